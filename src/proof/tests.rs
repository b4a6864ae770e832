//! Proofs in tiny pieces, restarted, shared out and mishandled, against one search.

use std::{collections::BTreeMap, fs};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    Crew, Folder, Kind, Proof, ProveError, Record, Standing, Worker,
    facts::{Fact, Facts, State},
    jobs,
    outline::Outline,
};
use crate::{
    Game, Position, Precision, Stop, Verdict,
    solver::{Claim, Goal, ProofRequest, Solver},
    sys::time::Budget,
};

/// Rules and moves, with each outcome in each variant, and some that are decided at once.
const QUESTIONS: [(&str, &str); 13] = [
    ("classic 5x5", "-"),
    ("classic 6x4", "-"),
    ("classic 6x4", "3"),
    ("classic 7x6", "4444443353"),
    ("classic 7x6", "445566"),
    ("classic 7x6", "44556"),
    ("classic 5x4 connect 3", "-"),
    ("classic 6x5 connect 5", "3344"),
    ("classic 4x4 connect 6", "-"),
    ("popout 7x6", "4143"),
    ("popout 7x6", "414"),
    ("popout 6x5 connect 3", "1"),
    ("popout 4x4", "2"),
];

fn position(rules: &str, moves: &str) -> Position {
    *Game::parse(moves, rules.parse().unwrap()).unwrap().position()
}

fn solved(position: &Position) -> (Verdict, u64) {
    let request = ProofRequest { precision: Precision::Weak, ..ProofRequest::exact(Budget::unlimited()) };
    let solution = Solver::new(8).prove(&Game::starting_at(*position), &request, &mut |_| {});
    (solution.verdict, solution.nodes)
}

fn worker(solver: &Solver, fewest_nodes: u64) -> Worker<'_> {
    let mut worker = Worker::new(solver, 1, Stop::default());
    worker.fewest_nodes = fewest_nodes;
    worker
}

fn reread(record: &Record) -> Record {
    Record::parse(&record.to_string(), record.kind).unwrap()
}

#[test]
fn even_tiny_pieces_take_under_half_again_the_nodes_of_one_search() {
    // One board can halve or double by luck.
    let (mut pieces, mut in_pieces, mut whole) = (0, 0, 0);
    for rules in ["classic 6x6", "classic 8x4", "classic 5x8", "classic 7x5"] {
        let (solver, position) = (Solver::new(8), position(rules, "-"));
        let (mut proof, mut worker) = (Proof::new(position), worker(&solver, 2000));
        while let Some(result) = worker.advance(&mut proof) {
            assert!(proof.add(&result).unwrap());
            pieces += 1;
        }
        let (verdict, nodes) = solved(&position);
        assert_eq!(proof.standing().unwrap(), Standing::Proved(verdict));
        (in_pieces, whole) = (in_pieces + proof.nodes, whole + nodes);
    }
    assert!(pieces > 400 && in_pieces < whole * 3 / 2, "{pieces} pieces, {in_pieces} of {whole}");
}

#[test]
fn a_proof_goes_on_with_the_move_that_was_begun() {
    let root = Claim { position: position("classic 7x6", "-"), goal: Goal::Win, last: None };
    for reply in root.replies().unwrap() {
        let mut facts = Facts::default();
        for claim in [root, reply] {
            facts.add(Fact::new(&claim, State::Split, 1));
        }
        assert_eq!(
            Outline::of(root, Vec::new(), &mut facts).unwrap().first_leaf().path[0],
            reply.last.unwrap()
        );
    }
}

#[test]
fn a_proof_whose_file_is_cut_at_any_byte_goes_on_to_the_same_verdict() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    for (rules, moves) in QUESTIONS {
        let (dir, position, solver) = (tempfile::tempdir().unwrap(), position(rules, moves), Solver::new(8));
        let (dir, results) = (dir.path(), dir.path().join("results"));
        Folder::create(dir, &position).unwrap();
        for cuts_left in (0..5).rev() {
            let mut folder = Folder::open(dir, Folder::question(dir).unwrap().unwrap()).unwrap();
            let mut worker = worker(&solver, 300);
            while let Some(result) = worker.advance(&mut folder.proof) {
                assert!(folder.add(&result).unwrap());
                folder.standing().unwrap();
            }
            let mut reopened = Folder::open(dir, position).unwrap();
            assert_eq!(
                reopened.proof.standing().unwrap(),
                Standing::Proved(solved(&position).0),
                "{rules} {moves}"
            );
            assert!(reopened.damaged_lines <= 4 - cuts_left);
            let bytes = fs::read(&results).unwrap();
            fs::write(&results, &bytes[..random.random_range(0..bytes.len())]).unwrap();
        }
    }
}

#[test]
fn lost_repeated_and_late_results_do_no_harm() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    let mut most_jobs = 0;
    for (rules, moves) in QUESTIONS {
        let (position, solver) = (position(rules, moves), Solver::new(8));
        let (mut proof, mut in_the_post) = (Proof::new(position), Vec::new());
        loop {
            let count = random.random_range(1..10);
            let round = jobs(&mut proof, count);
            assert!(round.len() <= count && round == jobs(&mut proof, count));
            if round.is_empty() {
                break;
            }
            most_jobs = most_jobs.max(round.len());
            for job in round {
                let job = Record { nodes: 2000, ..reread(&job) };
                let result = reread(&worker(&solver, 500).work(&job).unwrap());
                in_the_post.extend(vec![result; random.random_range(0..3)]);
            }
            in_the_post.shuffle(random);
            for result in in_the_post.split_off(in_the_post.len() / 3) {
                proof.add(&result).unwrap();
                let nodes = proof.nodes;
                assert!(!proof.add(&result).unwrap() && proof.nodes == nodes);
            }
        }
        in_the_post.iter().for_each(|late| _ = proof.add(late).unwrap());
        assert_eq!(proof.standing().unwrap(), Standing::Proved(solved(&position).0), "{rules} {moves}");
    }
    assert!(most_jobs >= 5);
}

/// The nodes that pass until the proof is complete, if all workers are equally fast but the first `silent` never answer.
fn span_of_a_crew(proof: &mut Proof, count: usize, silent: usize, fewest_nodes: u64) -> u64 {
    let (solvers, mut crew): (Vec<_>, _) = ((0..count).map(|_| Solver::new(4)).collect(), Crew::new(count));
    crew.fewest_nodes = fewest_nodes;
    (0..silent).for_each(|number| _ = crew.job(number, proof));
    let mut busy: BTreeMap<_, Option<Record>> = (silent..count).map(|number| ((0, number), None)).collect();
    loop {
        let ((now, number), result) = busy.pop_first().unwrap();
        if let Some(result) = result {
            proof.add(&result).unwrap();
            crew.spread(number, &result);
        }
        let Some(job) = crew.job(number, proof) else { return now };
        let result = reread(&worker(&solvers[number], fewest_nodes / 5).work(&reread(&job)).unwrap());
        busy.insert((now + result.nodes, number), Some(result));
    }
}

#[test]
fn a_crew_comes_to_the_same_verdict_though_some_never_answer() {
    for (rules, moves) in QUESTIONS {
        let mut proof = Proof::new(position(rules, moves));
        span_of_a_crew(&mut proof, 4, 2, 2000);
        assert_eq!(
            proof.standing().unwrap(),
            Standing::Proved(solved(proof.position()).0),
            "{rules} {moves}"
        );
    }
}

#[test]
fn eight_workers_take_under_half_as_long_as_one_search() {
    let position = position("classic 6x7", "-");
    let (span, nodes) = (span_of_a_crew(&mut Proof::new(position), 8, 0, 10_000), solved(&position).1);
    assert!(span < nodes / 2, "{span} of {nodes}");
}

#[test]
fn what_one_worker_has_found_saves_another_the_search() {
    for (rules, moves) in [("classic 7x6", "4453"), ("classic 9x4", "5"), ("classic 6x10", "3333333333")] {
        let job = Crew::new(1).job(0, &mut Proof::new(position(rules, moves))).unwrap();
        let job = Record { nodes: 20_000, ..job };
        // The first piece is large enough for the whole.
        let work = |job: &Record| reread(&worker(&Solver::new(8), 10_000_000).work(job).unwrap());
        let first = work(&job);
        let (own, others): (Vec<Fact>, _) =
            first.facts.iter().partition(|fact| fact.key == job.root.position.symmetric_key());
        let second = work(&reread(&Record { facts: others, ..job.clone() }));
        assert_eq!(second.facts[0].state, own[0].state, "{rules}");
        assert!(second.nodes < first.nodes / 2, "{rules}: {} of {}", second.nodes, first.nodes);
    }
}

#[test]
fn every_fact_of_a_result_is_true() {
    for rules in ["classic 7x5", "classic 8x4", "classic 5x7"] {
        let job = Crew::new(1).job(0, &mut Proof::new(position(rules, "-"))).unwrap();
        let result = worker(&Solver::new(8), 5000).work(&Record { nodes: 50_000, ..job }).unwrap();
        let lessons: Vec<_> = result.facts.iter().filter_map(Fact::lesson).collect();
        assert!(lessons.len() > 30, "{rules}: {}", lessons.len());
        for lesson in lessons {
            let reaches = match solved(&Position::from_key(rules.parse().unwrap(), lesson.key).unwrap()).0 {
                Verdict::Win { .. } => true,
                verdict => verdict == Verdict::Draw && lesson.goal == Goal::NoLoss,
            };
            assert_eq!(lesson.holds, reaches, "{rules}: {lesson:?}");
        }
    }
}

fn first_result(proof: &mut Proof) -> Record {
    worker(&Solver::new(1), 500).work(&Record { nodes: 3000, ..jobs(proof, 1).remove(0) }).unwrap()
}

#[test]
fn a_line_with_any_sign_changed_or_its_end_cut_off_is_refused() {
    let line = first_result(&mut Proof::new(position("classic 6x5", "3"))).to_string();
    assert!(Record::parse(&line, Kind::Result).unwrap().facts.len() > 2);
    for index in 0..line.len() {
        let other = if &line[index..=index] == "1" { "2" } else { "1" };
        assert!(Record::parse(&[&line[..index], other, &line[index + 1..]].concat(), Kind::Result).is_err());
        assert!(Record::parse(&line[..index], Kind::Result).is_err());
    }
    let later = line.replacen(" 1 ", " 2 ", 1);
    assert!(matches!(Record::parse(&later, Kind::Result), Err(ProveError::Version(_))));
}

#[test]
fn a_result_for_another_question_or_against_an_earlier_one_is_refused() {
    let mut proof = Proof::new(position("classic 6x5", "3"));
    for (rules, moves) in
        [("classic 6x5", "2"), ("popout 6x5", "3"), ("classic 6x5 connect 5", "3"), ("classic 5x6", "3")]
    {
        let foreign = reread(&first_result(&mut Proof::new(position(rules, moves))));
        assert!(matches!(proof.add(&foreign), Err(ProveError::OtherQuestion(_))));
    }
    let result = first_result(&mut proof);
    let saying = |goal, holds| {
        let fact = Fact { goal, ..Fact::new(&result.root, State::Decided(holds), 1) };
        Record { facts: vec![fact], ..result.clone() }
    };
    assert!(proof.add(&saying(Goal::Win, true)).unwrap());
    assert!(matches!(proof.add(&saying(Goal::NoLoss, false)), Err(ProveError::Contradiction)));
}
