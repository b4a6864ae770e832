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
    /// The side that is winning the argument mostly needs one child, and the other has to try all. So only the levels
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
