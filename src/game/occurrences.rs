//! How often each position of a PopOut game has occurred.

use std::{collections::HashMap, sync::Arc};

use super::{Board, Cells128, Player};

type Key = (Board<Cells128>, Player);

/// Every search copies its game to try moves in, so a copy must not cost more as the game grows. Copies share one map, and
/// each keeps its changes apart for as long as that is shared.
#[derive(Clone, Debug, Default)]
pub struct Occurrences {
    shared: Arc<HashMap<Key, u8>>,
    /// Counts that replace the shared ones.
    changed: HashMap<Key, u8>,
    /// The positions that have occurred twice or more, in the order of their second occurrence.
    twice: Vec<Key>,
}

impl Occurrences {
    pub fn count(&self, key: &Key) -> u8 {
        self.changed.get(key).or_else(|| self.shared.get(key)).copied().unwrap_or(0)
    }

    pub fn add(&mut self, key: Key) {
        let count = self.count(&key) + 1;
        self.twice.extend((count == 2).then_some(key));
        self.set(key, count);
    }

    /// Takes back the last [`Self::add`].
    pub fn remove(&mut self, key: Key) {
        let count = self.count(&key).saturating_sub(1);
        self.twice.truncate(self.twice.len() - usize::from(count == 1));
        self.set(key, count);
    }

    pub fn twice(&self) -> impl Iterator<Item = Key> {
        self.twice.iter().copied()
    }

    /// Each position that has occurred, and how often, in arbitrary order.
    pub fn all(&self) -> impl Iterator<Item = (Key, u8)> {
        let unchanged = self.shared.iter().filter(|(key, _)| !self.changed.contains_key(key));
        unchanged.chain(&self.changed).map(|(&key, &count)| (key, count)).filter(|&(_, count)| count > 0)
    }

    fn set(&mut self, key: Key, count: u8) {
        let Some(shared) = Arc::get_mut(&mut self.shared) else {
            if self.shared.get(&key).copied().unwrap_or(0) == count {
                self.changed.remove(&key);
            } else {
                self.changed.insert(key, count);
            }
            return;
        };
        for (key, count) in std::mem::take(&mut self.changed).into_iter().chain([(key, count)]) {
            if count == 0 {
                shared.remove(&key);
            } else {
                shared.insert(key, count);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_count_apart_and_hold_only_their_own_changes() {
        let [first, second] = [Player::Red, Player::Black].map(|player| (Board::default(), player));
        let mut original = Occurrences::default();
        original.add(first);
        let mut copy = original.clone();
        assert!(copy.changed.is_empty());
        copy.add(first);
        original.add(second);
        assert_eq!([original.count(&first), copy.count(&first), copy.count(&second)], [1, 2, 0]);
        assert_eq!((original.twice().count(), copy.twice().collect()), (0, vec![first]));
        drop(copy);
        original.remove(second);
        assert_eq!(original.all().collect::<Vec<_>>(), [(first, 1)]);
        assert!(original.changed.is_empty());
    }
}
