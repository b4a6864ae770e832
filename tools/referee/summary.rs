//! The lines that stand above the closing one: a match's Elo and test, or a tournament's tables.

use console::{Alignment, measure_text_width, pad_str};

use crate::{
    hypotheses::{Hypotheses, Model},
    settings::{Pairing, Settings},
    statistics::{self, Decision, Origin, Pairs, Rating},
    tally::{Conduct, Score, Tally},
};

pub fn lines(tally: &Tally, settings: &Settings, names: &[String]) -> Vec<String> {
    let duel = tally.duel(Pairing::MATCH);
    let mut lines = if settings.is_tournament() {
        tables(tally, settings, names)
    } else {
        vec![
            format!("Results for {} against {}", names[0], names[1]),
            format!("As red: {}", duel.as_red),
            format!("As black: {}", duel.as_black),
        ]
    };
    lines.push(format!("Distinct games: {} of {}", tally.distinct_games(), tally.score().games()));
    lines.extend(
        names.iter().enumerate().map(|(player, name)| format!("{name}: {}", conduct(tally.conduct(player)))),
    );
    if !settings.is_tournament() {
        lines.extend(difference(duel.trials.pairs));
        lines.extend(settings.sprt.into_iter().flat_map(|hypotheses| test(duel.trials.pairs, hypotheses)));
    }
    lines
}

fn conduct(Conduct { effort, forfeits }: Conduct) -> String {
    let a_move = |total: u64| total as f64 / effort.moves.max(1) as f64;
    let causes = forfeits.iter().map(|(cause, count)| format!("{cause} {count}"));
    let causes = causes.reduce(|list, next| format!("{list}, {next}"));
    let forfeits = causes.map_or("no forfeits".to_owned(), |causes| format!("forfeits: {causes}"));
    format!(
        "{:.0} nodes and {:.3} ms a move, {forfeits}",
        a_move(effort.nodes),
        a_move(effort.time_us) / 1000.0
    )
}

fn difference(pairs: Pairs) -> Vec<String> {
    let Some(estimate) = pairs.estimate() else { return Vec::new() };
    let (elo, margin, percent) = (estimate.elo, estimate.margin, 100.0 * estimate.superiority);
    let mut lines = vec![
        format!("Pairs by points, 0 to 2: {:?}", pairs.0),
        format!("Elo: {elo:+.2} +/- {margin:.2} (95 %), superiority {percent:.2} %"),
    ];
    if estimate.is_padded {
        lines.push("Every pair ended alike, so the Elo line counts one more won and one more lost.".into());
    }
    lines
}

/// Such as `LLR 0.52 (-2.94, 2.94)`.
pub fn ratio(pairs: Pairs, hypotheses: Hypotheses) -> String {
    let [lower, upper] = statistics::bounds(hypotheses);
    format!("LLR {:.2} ({lower:.2}, {upper:.2})", pairs.log_likelihood_ratio(hypotheses))
}

fn test(pairs: Pairs, hypotheses: Hypotheses) -> [String; 2] {
    let Hypotheses { elo0, elo1, alpha, beta, model } = hypotheses;
    let verdict = match pairs.decision(hypotheses) {
        Some(Decision::Elo0) => "H0 accepted (elo0 fits better)",
        Some(Decision::Elo1) => "H1 accepted (elo1 fits better)",
        None => "undecided",
    };
    let model = if model == Model::Logistic { "logistic" } else { "normalized" };
    [
        format!("The test's bounds are in {model} Elo, with alpha={alpha} and beta={beta}."),
        format!("SPRT elo0={elo0} elo1={elo1}: {}, {verdict}", ratio(pairs, hypotheses)),
    ]
}

/// The standings and the cross table, both from the strongest down.
fn tables(tally: &Tally, settings: &Settings, names: &[String]) -> Vec<String> {
    let results: Vec<_> = settings.pairings().map(|pairing| (pairing, tally.duel(pairing).trials)).collect();
    let (origin, title) = if settings.gauntlet {
        (Origin::FirstPlayer, format!("Gauntlet, in logistic Elo from {}", names[0]))
    } else {
        (Origin::Average, "Round robin, in logistic Elo from the average".to_owned())
    };
    let ratings = statistics::ratings(names.len(), &results, origin);
    let mut order = Vec::from_iter(0..names.len());
    order.sort_by_key(|&player| -(ratings[player].elo * 1000.0).round() as i64);

    let mut standings =
        vec![["#", "Player", "Elo", "+/-", "Games", "Points", "%"].map(String::from).to_vec()];
    let mut cross = vec![vec!["#".to_owned(), "Won-lost-drawn".to_owned()]];
    for (rank, &player) in (1..).zip(&order) {
        let scores: Vec<_> = order.iter().map(|&rival| tally.score_between(player, rival)).collect();
        let (total, Rating { elo, margin }) = (scores.iter().copied().sum::<Score>(), ratings[player]);
        let head = [rank.to_string(), names[player].clone()];
        let rating = [format!("{:+}", elo.round() as i64), format!("{margin:.0}")];
        let rating = if total.games() > 0 { rating } else { [".".into(), ".".into()] };
        let sums =
            [total.games().to_string(), format!("{:.1}", total.points()), format!("{:.1}", total.percent())];
        standings.push([&head[..], &rating, &sums].concat());
        cross[0].push(format!("{rank}"));
        cross.push(head.into_iter().chain(scores.into_iter().map(cell)).collect());
    }
    let gap = || vec![String::new()];
    [vec![title + ", with 95 % intervals"], align(&standings), gap(), align(&cross), gap()].concat()
}

fn cell(score: Score) -> String {
    if score.games() == 0 { ".".into() } else { format!("{}-{}-{}", score.wins, score.losses, score.draws) }
}

/// Lines the columns up: the names on the left, and all else on the right.
fn align(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let fit = |(column, text): (usize, &String)| {
        pad_str(text, widths[column], if column == 1 { Alignment::Left } else { Alignment::Right }, None)
            .into_owned()
    };
    rows.iter().map(|row| row.iter().enumerate().map(fit).collect::<Vec<_>>().join("  ")).collect()
}
