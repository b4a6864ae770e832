//! The true proof numbers of a graph with cycles, and the draws that they show.
//!
//! Suppose that every open leaf goes the attacker's way, and work back from the leaves: a position is won if some move leads to
//! a lost one, and lost if all moves lead to won ones. Taking the smallest numbers first gives each position its cheapest proof,
//! as in Knuth's generalisation of Dijkstra's algorithm (1977).
//!
//! What this never reaches is refuted for good. The defender has a move that stays among those positions, and the attacker has
//! none that leaves them: they are a *closed set*, in which play goes round until a repetition ends it.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    node::Aim,
    store::{NodeId, Store},
};
use crate::{solver::NodeCounter, sys::counter::Interrupted};

/// Each position counts as this many nodes on the way down, and again on the way back.
const NODES_FOR_A_POSITION: u32 = 2;
const NONE: u32 = u32::MAX;

/// What the work needs to know of one position.
#[derive(Clone, Copy, Default)]
struct Place {
    is_reached: bool,
    /// For each [`Aim`], how many more of its moves must get their numbers before it has its own.
    waits_for: [u8; 2],
    /// The start of its list in `parents`.
    first_parent: u32,
}

/// Works out the numbers of all that the root depends on, and returns how many positions those are.
pub fn solve(store: &mut Store, root: NodeId, counter: &mut NodeCounter) -> Result<usize, Interrupted> {
    let mut count = || (0..NODES_FOR_A_POSITION).try_for_each(|_| counter.count());
    let mut places = vec![Place { first_parent: NONE, ..Place::default() }; store.len()];
    // Linked lists: a parent, and where the next one is.
    let mut parents = Vec::<(NodeId, u32)>::new();
    // The bits of positive numbers sort as the numbers do.
    let mut ready = BinaryHeap::new();

    let (mut region, mut done) = (vec![root], 0);
    places[root.0 as usize].is_reached = true;
    while let Some(&id) = region.get(done) {
        count()?;
        done += 1;
        // A panic in a listener can leave a descent unfinished.
        store[id].is_on_path = false;
        let node = &store[id];
        if node.is_leaf() || node.verdict().is_some() {
            let open = Aim::BOTH.into_iter().filter(|&aim| !node.is_refuted(aim));
            ready.extend(open.map(|aim| Reverse((node.number(aim).to_bits(), id, aim))));
            continue;
        }
        places[id.0 as usize].waits_for = [1, store.children(id).len() as u8];
        for &child in store.children(id) {
            let place = &mut places[child.0 as usize];
            region.extend((!std::mem::replace(&mut place.is_reached, true)).then_some(child));
            parents.push((id, place.first_parent));
            place.first_parent = parents.len() as u32 - 1;
        }
    }

    while let Some(Reverse((bits, child, reply))) = ready.pop() {
        count()?;
        let (mut link, aim) = (places[child.0 as usize].first_parent, reply.for_reply());
        while let Some(&(id, next)) = parents.get(link as usize) {
            link = next;
            let waits_for = &mut places[id.0 as usize].waits_for[aim as usize];
            if *waits_for == 0 || store[id].is_refuted(aim) {
                continue;
            }
            *waits_for -= 1;
            if *waits_for > 0 {
                continue;
            }
            if bits == 0 {
                store[id] = store.updated(id);
            } else if aim == Aim::Win {
                store[id].numbers[aim as usize] = aim.combine([f32::from_bits(bits)].into_iter());
            } else {
                store[id].numbers[aim as usize] =
                    aim.combine(store.children(id).iter().map(|&child| store[child].number(reply)));
            }
            ready.push(Reverse((store[id].number(aim).to_bits(), id, aim)));
        }
    }

    for &id in &region {
        let unreached =
            Aim::BOTH.into_iter().filter(|&aim| places[id.0 as usize].waits_for[aim as usize] > 0);
        unreached.for_each(|aim| store[id].refuted[aim as usize] = true);
    }
    Ok(region.len())
}
