//! A unit of the last layer that is never above zero gets no slope, and so would stay useless however long the training.

use fourfall::internal::PHASES;
use rand::{Rng, RngExt, seq::IndexedRandom};

use crate::{
    floats::{Floats, WIDTH},
    layer::Layer,
    lessons::Lessons,
    model::Model,
    pass::Pass,
};

/// The units that no lesson wakes.
pub fn dead_units(model: &Model, files: &[&Lessons]) -> Vec<usize> {
    let (mut pass, mut greatest) = (Pass::default(), [Floats::ZERO; 2]);
    for (file, lesson) in files.iter().flat_map(|file| file.lessons.iter().map(move |lesson| (file, lesson)))
    {
        pass.forward(model, &file.view(lesson));
        greatest = [greatest[0].max(pass.board[0]), greatest[1].max(pass.board[1])];
    }
    (0..2 * WIDTH).filter(|unit| greatest[unit / WIDTH].channels()[unit % WIDTH] == 0.0).collect()
}

/// Makes each `dead` unit a rough copy of a living one. Nothing reads it yet, so the network's opinions stay the same.
pub fn revive(model: &mut Model, dead: &[usize], rng: &mut impl Rng) {
    let living: Vec<_> = (0..2 * WIDTH).filter(|unit| !dead.contains(unit)).collect();
    let (matrix, biases) = (model.board.0, model.board_bias);
    let inputs = (matrix..matrix + Layer::<3, 2>::BLOCKS).chain(biases..biases + 2 * PHASES).step_by(2);
    for &unit in dead {
        let Some(&parent) = living.choose(rng) else { return };
        let (block, channel) = (unit / WIDTH, unit % WIDTH);
        for row in inputs.clone() {
            let weight = model.weights[row + parent / WIDTH].channels()[parent % WIDTH];
            model.weights[row + block].channels_mut()[channel] = weight + rng.random_range(-0.03..0.03);
        }
        for kind in 0..2 {
            model.weights[model.outputs + 2 * kind + block].channels_mut()[channel] = 0.0;
            model.weights[model.queries[kind].0 + unit] = Floats::ZERO;
        }
    }
    model.keep_in_range();
}
