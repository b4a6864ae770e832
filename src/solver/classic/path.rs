//! How far along its tree a search is.

/// Further from the root than this, a node is too small a part to matter.
const LEVELS: usize = 16;

/// For each node on the way from the root to where the search is, by its number of empty cells: how many of its
/// children are done, and how many it has.
pub struct Path([(u8, u8); 128]);

impl Path {
    pub fn new() -> Self {
        Self([(0, 1); _])
    }

    #[inline(always)]
    pub fn note(&mut self, empties: u32, done: usize, children: usize) {
        self.0[empties as usize % self.0.len()] = (done as u8, children as u8);
    }

    /// An estimate of the part of the search that is done.
    ///
    /// The side that reaches its target mostly needs one child, and the other has to try all. So only the levels
    /// of the side with more children done count. The first children there are the dearest, since later ones find much
    /// of their work in the table.
    pub fn fraction(&self, root_empties: u32) -> f32 {
        let levels = |side| self.0[..=root_empties as usize].iter().rev().take(LEVELS).skip(side).step_by(2);
        let done_by = |side| levels(side).map(|&(done, _)| u32::from(done)).sum::<u32>();
        let (mut fraction, mut part) = (0.0, 1.0);
        for &(done, children) in levels(usize::from(done_by(1) > done_by(0))) {
            let share = |done: u8| 1.0 - (1.0 - f32::from(done) / f32::from(children)).powi(2);
            fraction += part * share(done);
            part *= share(done + 1) - share(done);
        }
        fraction
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fraction_follows_the_side_that_has_to_try_every_child() {
        let fraction = |levels: &[usize]| {
            let mut path = Path::new();
            (0..).zip(levels).for_each(|(level, &done)| path.note(40 - level, done, 4));
            path.fraction(40)
        };
        assert_eq!(fraction(&[0, 0, 0, 0]), 0.0);
        assert_eq!(fraction(&[0, 2, 0, 0]), 0.75);
        assert_eq!(fraction(&[1, 2, 0, 2]), 0.75 + 0.1875 * 0.75);
        assert_eq!(fraction(&[2, 0, 2, 1]), fraction(&[1, 2, 0, 2]));
    }
}
