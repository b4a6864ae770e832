//! Cutting the open part of a proof into jobs.
//!
//! A job may start with an empty table, and then finds nothing that another has found. Cut finely, a proof costs many
//! times as much. So the jobs of a round cover all that is likely to be needed, neighbouring moves stay together, and
//! nothing is cut that is less than one worker's part of the whole.

use std::ops::Range;

use super::{Kind, Proof, Record, outline::Outline, record::MOST_FACTS};

/// The nodes of a job, from under a tenth of a second to about ten minutes.
const FEWEST_NODES: u64 = 500_000;
const MOST_NODES: u64 = 4_000_000_000;
/// A round may take this many times the nodes of all before it. Each loses its tables, so there should be few.
const GROWTH: u64 = 4;

/// Up to `count` jobs, and at least one unless the proof is complete. They depend only on what is proved, so a job
/// whose result is lost comes again.
pub fn jobs(proof: &mut Proof, count: usize) -> Vec<Record> {
    let Some(root) = proof.outline_of_moves() else { return Vec::new() };
    let whole = Share::of(&root);
    let least = ((root.spent() as f64 + whole.nodes) / count as f64).min(MOST_NODES as f64);
    let (mut chosen, mut waiting) = (Vec::new(), vec![whole]);
    // The largest share is the last.
    while let Some(share) = waiting.pop() {
        let is_wanted = chosen.len() + waiting.len() + 1 < count && share.nodes >= least;
        match (is_wanted || share.job(&root, 0).facts.len() > MOST_FACTS).then(|| share.parts()).flatten() {
            Some(parts) => {
                for part in parts {
                    waiting.insert(waiting.partition_point(|other| other.nodes < part.nodes), part);
                }
            }
            None => chosen.push(share),
        }
    }
    chosen.truncate(count);
    let nodes = root.spent().saturating_mul(GROWTH) / chosen.len() as u64;
    chosen.iter().map(|share| share.job(&root, nodes.clamp(FEWEST_NODES, MOST_NODES))).collect()
}

/// Some neighbouring moves of one claim.
struct Share<'a> {
    outline: &'a Outline,
    moves: Range<usize>,
    /// An estimate of what they still need.
    nodes: f64,
}

impl<'a> Share<'a> {
    /// All moves of a claim, of which only the first is needed if the claim is true.
    fn of(outline: &'a Outline) -> Self {
        Self {
            outline,
            moves: 0..outline.open.len(),
            nodes: outline.nodes_left(false).max(outline.nodes_left(true)),
        }
    }

    /// Smaller shares that are likely to decide this one, unless nothing is known below it.
    fn parts(&self) -> Option<Vec<Self>> {
        let Self { outline, moves, .. } = self;
        let first = outline.open.get(moves.start)?;
        if moves.len() == 1 || moves.len() == outline.open.len() && outline.looks_true() {
            return first.split.map(|_| vec![Self::of(first)]);
        }
        let costs = outline.nodes_left_by_move();
        let part = |moves: Range<usize>| Self { outline, nodes: costs[moves.clone()].iter().sum(), moves };
        let halves =
            (moves.start + 1..moves.end).map(|middle| [part(moves.start..middle), part(middle..moves.end)]);
        let larger = |[one, other]: &[Self; 2]| one.nodes.max(other.nodes);
        halves.min_by(|one, other| larger(one).total_cmp(&larger(other))).map(Vec::from)
    }

    fn job(&self, root: &Outline, nodes: u64) -> Record {
        let Outline { path, split, failed, open, .. } = self.outline;
        let open = &open[self.moves.clone()];
        let facts = split.iter().chain(failed).copied().chain(open.iter().flat_map(Outline::facts)).collect();
        let moves = open.iter().filter_map(|reply| reply.claim.last).collect();
        Record { kind: Kind::Job, root: root.claim, path: path.clone(), moves, nodes, facts }
    }
}
