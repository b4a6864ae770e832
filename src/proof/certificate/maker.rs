//! Walking through a strategy, and choosing in each position the good move that seems to need the fewest lemmas.

use std::{collections::TryReserveError, fmt::Write};

use super::{
    lemma::{Lemma, number},
    lookahead::Lookahead,
};
use crate::{
    game::Position,
    solver::{Attempt, Claim, Goal, Notebook, Solver},
    sys::time::{Budget, Stop},
    value::Verdict,
};

/// How far the winner of a classic game looks for plans. For a draw or in PopOut, looking further saves no lemmas.
const DEPTH: u32 = 3;
/// A move that the solver cannot confirm in this many nodes is passed over, as one that would need many lemmas.
const NODES_TO_CONFIRM: u64 = 5000;
const LONGEST_LINE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CertificateError {
    #[error(
        "the system has no memory for a certificate this large; the proof is kept, and a smaller --hash leaves more"
    )]
    NoMemory,
    #[error("the solver needs more memory for this certificate; the proof is kept, so give a larger --hash")]
    SmallHash,
    #[error("stopped before the certificate was complete; the proof is kept")]
    Stopped,
    #[error("the solver finds no strategy for the result on record, so that cannot be trusted")]
    NoStrategy,
}

impl From<TryReserveError> for CertificateError {
    fn from(_: TryReserveError) -> Self {
        Self::NoMemory
    }
}

enum Step {
    /// To find a lemma for a true claim.
    Prove(Claim),
    Write(Lemma),
}

pub struct Maker<'a> {
    pub solver: &'a Solver,
    pub stop: Stop,
}

impl Maker<'_> {
    /// The certificate of a verdict, which must be right. `report` hears of the number of lemmas so far.
    pub fn make(
        &self,
        position: &Position,
        verdict: Verdict,
        report: &mut dyn FnMut(usize),
    ) -> Result<String, CertificateError> {
        let (rules, verdict) = (position.rules(), verdict.without_length());
        let (variant, size, connect) = (rules.variant(), rules.size(), rules.connect());
        let mut text = format!(
            "fourfall-certificate 1\n{variant} {size} connect {connect}\n{} {verdict}\n",
            number(position)
        );
        let goal = if verdict == Verdict::Draw { Goal::NoLoss } else { Goal::Win };
        let mut lookahead = Lookahead::new(goal)?;
        let mut starts = Vec::new();
        if !matches!(verdict, Verdict::Win { .. }) {
            starts = lookahead.open_replies(position).ok_or(CertificateError::NoStrategy)?;
        }
        starts.extend((!matches!(verdict, Verdict::Loss { .. })).then_some(*position));
        starts.retain(|_| rules.has_room_for_a_line());

        let prove = |position, goal| Step::Prove(Claim { position, goal, last: None });
        let (mut steps, mut lemmas) = (Vec::from_iter(starts.into_iter().map(|start| prove(start, goal))), 0);
        while let Some(step) = steps.pop() {
            match step {
                Step::Prove(claim) if lookahead.is_listed(&claim.position) => {}
                Step::Prove(mut claim) => {
                    let (lemma, open) = self.choose(&mut lookahead, &mut claim)?;
                    let below = open.into_iter().map(|next| prove(next, claim.goal.for_reply().for_reply()));
                    steps.try_reserve(below.len() + 1)?;
                    // A win comes after the lemmas that it rests on. A draw may rest on itself, so it counts at once.
                    if goal.is_win() {
                        steps.extend([Step::Write(lemma)].into_iter().chain(below));
                    } else {
                        steps.extend(below.chain([Step::Write(lemma)]));
                    }
                }
                Step::Write(lemma) => {
                    if lookahead.list(&lemma.position)? {
                        text.try_reserve(LONGEST_LINE)?;
                        _ = writeln!(text, "{lemma}");
                        lemmas += 1;
                        report(lemmas);
                    }
                }
            }
        }
        Ok(text)
    }

    /// A lemma for a true claim, and the positions that it leaves to others. A PopOut win has its goal raised to the
    /// shortest win that is known, so that each move brings the end nearer.
    fn choose(
        &self,
        lookahead: &mut Lookahead,
        claim: &mut Claim,
    ) -> Result<(Lemma, Vec<Position>), CertificateError> {
        let position = claim.position;
        let options: Vec<_> = lookahead.options(&position).collect();
        if let Some(lemma) = lookahead.last_lemma(&position, &options) {
            return Ok((lemma, Vec::new()));
        }
        let attempt = self.test(claim, None);
        if self.stop.is_requested() {
            return Err(CertificateError::Stopped);
        }
        let holds = attempt.answer(claim.goal).ok_or(CertificateError::SmallHash)?;
        let sure = attempt.best.filter(|_| holds);
        let sure = sure.ok_or(CertificateError::NoStrategy)?;
        claim.goal = attempt.reached.filter(|_| claim.goal.is_win()).unwrap_or(claim.goal);

        let depth = if !position.variant.has_pops() && claim.goal.is_win() { DEPTH } else { 0 };
        let mut ranked: Vec<_> = options
            .into_iter()
            .map(|(mv, open)| (lookahead.total(&open, depth, f32::MAX), mv, open))
            .collect();
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0).then((one.1 != sure).cmp(&(other.1 != sure))));
        let refutes =
            |reply: Claim| self.test(&reply, Some(NODES_TO_CONFIRM)).answer(reply.goal) == Some(false);
        let good = ranked.into_iter().find(|&(_, mv, _)| mv == sure || refutes(claim.after(mv)));
        good.map(|(_, mv, open)| (Lemma { position, mv, plan: None }, open))
            .ok_or(CertificateError::NoStrategy)
    }

    fn test(&self, claim: &Claim, nodes: Option<u64>) -> Attempt {
        let recall =
            || Some(self.solver.recall(&claim.position)).filter(|known| known.answer(claim.goal).is_some());
        recall().unwrap_or_else(|| {
            let attempt = self.solver.test(
                claim,
                Budget { nodes, ..Budget::until(self.stop.clone()) },
                1,
                &Notebook::closed(),
            );
            recall().unwrap_or(attempt)
        })
    }
}

#[test]
fn a_wrong_verdict_gets_no_certificate() {
    let maker = Maker { solver: &Solver::new(1), stop: Stop::default() };
    let drawn = Position::new("classic 4x4".parse().unwrap());
    for verdict in [Verdict::Win { plies: None }, Verdict::Loss { plies: None }] {
        assert_eq!(maker.make(&drawn, verdict, &mut |_| {}), Err(CertificateError::NoStrategy));
    }
}
