//! Moves a model's weights along their gradient on the processor, by the optimiser's [`Rules`].

use std::ops::Range;

use riverrook_kernels::fit::{Rule, Rules};

use super::model::{Model, Part, Shape, add};
use super::whitening::Whitening;

#[derive(Debug)]
pub(super) struct Optimiser {
    pub mean: Model,
    pub mean_square: Model,
}

impl Optimiser {
    pub fn new(shape: Shape) -> Self {
        Self { mean: Model::zeros(shape), mean_square: Model::zeros(shape) }
    }

    /// Takes a step along the sum of `gradients`, and zeroes them.
    #[inline(always)]
    pub fn step(&mut self, model: &mut Model, gradients: &mut [Model], rules: &Rules, whitening: Option<&Whitening>) {
        let (gradient, others) = gradients.split_first_mut().expect("there is always one thread");
        for other in others {
            for (sums, terms) in gradient.parts_mut().into_iter().zip(other.parts_mut()) {
                add(sums, terms);
                terms.fill(0.0);
            }
        }

        let shape = model.shape;
        if let Some(whitening) = whitening {
            whitening.apply(&mut gradient.hidden[..shape.inputs * shape.width]);
        }
        let (mut slope, mut shift) = (vec![0.0; shape.width], vec![0.0; shape.width]);
        for (number, (family, members)) in shape.families().enumerate() {
            slope.fill(0.0);
            for member in members.clone() {
                add(&mut slope, &gradient.hidden[shape.row(member)]);
            }
            gradient.hidden[shape.row(family)].copy_from_slice(&slope);
            shift.copy_from_slice(&model.hidden[shape.row(family)]);
            self.advance(rules.family, Part::Hidden, shape.row(family), model, gradient);

            let rule = rules.for_members(number);
            for (shift, new) in shift.iter_mut().zip(&model.hidden[shape.row(family)]) {
                *shift = rule.shift(*shift, *new);
            }
            for member in members {
                self.advance(rule, Part::Hidden, shape.row(member), model, gradient);
                add(&mut model.hidden[shape.row(member)], &shift);
            }
        }
        self.advance(rules.layer, Part::Hidden, shape.row(shape.inputs), model, gradient);
        self.advance(rules.layer, Part::Output, 0..model.output.len(), model, gradient);
        self.advance(rules.linear, Part::Linear, 0..model.linear.len(), model, gradient);
    }

    #[inline(always)]
    fn advance(&mut self, rule: Rule, part: Part, places: Range<usize>, model: &mut Model, gradient: &mut Model) {
        let [weights, slopes, means, mean_squares] =
            [model, gradient, &mut self.mean, &mut self.mean_square].map(|numbers| {
                &mut numbers.parts_mut().into_iter().nth(part as usize).expect("it is listed")[places.clone()]
            });
        for (((weight, slope), mean), mean_square) in weights.iter_mut().zip(slopes).zip(means).zip(mean_squares) {
            *weight = rule.advance(*weight, std::mem::take(slope), mean, mean_square);
        }
    }
}
