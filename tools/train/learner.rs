//! Steps of AdamW on batches of lessons.

use fourfall::internal::Features;
use rand::{Rng, seq::IndexedRandom};

use crate::{floats::Floats, lessons::Lessons, loss::Losses, model::Model, pass::Pass};

pub const BATCH: usize = 1024;
const WEIGHT_DECAY: f32 = 0.02;
/// How much of the last steps' slopes, and of their squares, is remembered.
const MEMORY: f32 = 0.9;
const MEMORY_OF_SQUARES: f32 = 0.99;
/// The rate rises over so many steps, while those two are still rough.
const WARM_UP: f32 = 100.0;
/// The average takes a tenth of the model once in so many steps.
const AVERAGING: u32 = 16;
/// After this part of the settling the whole table is on its notches.
const SNAPPING: f32 = 0.7;

#[derive(Clone, Copy, Default)]
struct Moments {
    mean: Floats,
    square: Floats,
}

impl Moments {
    /// Which way to go, by about one where the slope has long been the same. The tiny terms keep out slow, denormal numbers.
    #[inline(always)]
    fn direction(&mut self, slope: Floats) -> Floats {
        self.mean = self.mean * MEMORY - slope * (1.0 - MEMORY) + Floats::splat(1e-20);
        self.square = self.square * MEMORY_OF_SQUARES
            + (slope * slope + Floats::splat(1e-8)) * (1.0 - MEMORY_OF_SQUARES);
        self.mean.over_root_of(self.square)
    }
}

pub struct Learner {
    model: Model,
    /// An average over the latest steps, which plays better than any one of them.
    pub average: Model,
    gradient: Vec<Floats>,
    moments: Vec<Moments>,
    /// The copies of a pattern also take a step together, so that each learns from the others' positions.
    shared: Vec<Moments>,
    copies: usize,
    steps: u32,
}

impl Learner {
    pub fn new(model: Model) -> Self {
        let (blocks, (copies, patterns)) = (model.weights.len(), Features::new(model.rules).pattern_rows());
        Self {
            average: model.clone(),
            model,
            gradient: vec![Floats::ZERO; blocks],
            moments: vec![Moments::default(); blocks],
            shared: vec![Moments::default(); 3 * patterns],
            copies,
            steps: 0,
        }
    }

    /// The losses of the average.
    pub fn measure(&self, file: &Lessons) -> Losses {
        let (mut pass, mut losses) = (Pass::default(), Losses::default());
        for lesson in &file.lessons {
            losses += pass.forward(&self.average, &file.view(lesson)).judged_by(lesson).0;
        }
        losses
    }

    /// Brings the table onto the notches that a file has, a few weights at a time, while the others make up for it and the
    /// rate falls to nothing. Plain rounding costs strength, and favours one colour by as much as 25 `cp`.
    pub fn settle(&mut self, files: &[&Lessons], steps: u32, rate: f32, rng: &mut impl Rng) {
        self.model = self.average.clone();
        for done in (1..=steps).map(|step| step as f32 / steps as f32) {
            let before = self.model.table().to_vec();
            self.step(files, rate * (1.0 - done), rng);
            self.model.snap(&before, 0.5 * done / SNAPPING);
        }
        self.model.keep_in_range();
        self.average = self.model.clone();
    }

    /// Learns from one batch, to which each file gives about as much.
    pub fn step(&mut self, files: &[&Lessons], rate: f32, rng: &mut impl Rng) {
        let mut pass = Pass::default();
        let pick = |_| files.choose(rng).and_then(|&file| Some((file, *file.lessons.choose(rng)?)));
        for (file, lesson) in (0..BATCH).filter_map(pick).collect::<Vec<_>>() {
            pass.learn(&self.model, &file.view(&lesson), &lesson, &mut self.gradient);
        }

        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP).min(1.0);
        let (weights, stride) = (&mut self.model.weights, self.shared.len());
        for (block, moments) in self.shared.iter_mut().enumerate() {
            let copies = (0..self.copies).map(|copy| copy * stride + block);
            let step = moments
                .direction(copies.clone().fold(Floats::ZERO, |sum, at| sum + self.gradient[at]))
                * rate;
            copies.for_each(|at| weights[at] += step);
        }
        for ((weight, moments), slope) in weights.iter_mut().zip(&mut self.moments).zip(&mut self.gradient) {
            *weight = *weight * (1.0 - rate * WEIGHT_DECAY) + moments.direction(std::mem::take(slope)) * rate;
        }
        if self.steps.is_multiple_of(AVERAGING) {
            self.model.keep_in_range();
            for (average, &weight) in self.average.weights.iter_mut().zip(&self.model.weights) {
                *average = *average * 0.9 + weight * 0.1;
            }
        }
    }
}
