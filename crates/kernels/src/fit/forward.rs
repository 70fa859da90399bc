//! The loss and its slopes, with one warp for each example.

use alloc::string::String;
use core::array::from_fn;

use riverrook_knowledge::units::{HIDDEN_ONE, bucket};

use super::{Example, Layout, Roll, Slopes};
use crate::sums::{Head, Rows, Sums, UNIT, Weights};
use crate::{Kernel, Warp, sigmoid};

#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Floats([f32; UNIT]);

#[derive(Debug)]
#[repr(C)]
pub struct Forward {
    pub layout: Layout,
    pub parameters: *const f32,
    /// The inputs' rows in bytes.
    pub hidden: *const Weights,
    /// These have an example, a pair of accumulators and a running sum of losses for each warp.
    pub examples: *const Example,
    pub accumulators: *mut Sums,
    pub losses: *mut f32,
    pub roll: Roll,
}

impl Forward {
    #[inline(always)]
    unsafe fn floats(&self, row: usize, unit: usize) -> [f32; UNIT] {
        // SAFETY: the caller names a unit of a row, and those are aligned.
        unsafe { *self.parameters.add(row * self.layout.width + unit * UNIT).cast::<Floats>() }.0
    }

    /// A unit's clipped values, and their output weights.
    #[inline(always)]
    unsafe fn neurons(&self, sums: Sums, output_row: usize, unit: usize) -> ([f32; UNIT], [f32; UNIT]) {
        // SAFETY: the caller names a unit and a row.
        let (bias, weights) = unsafe { (self.floats(self.layout.bias_row(), unit), self.floats(output_row, unit)) };
        let value = |neuron| sums.value(neuron) as f32 * (1.0 / f32::from(HIDDEN_ONE)) + bias[neuron];
        (from_fn(|neuron| value(neuron).clamp(0.0, 1.0)), weights)
    }
}

impl Kernel for Forward {
    fn entry() -> String {
        "forward".into()
    }

    #[inline(always)]
    unsafe fn run(&self, warp: Warp) {
        // SAFETY: a warp writes only what belongs to its example, and each lane only its own units.
        unsafe {
            let (layout, roll, slot, units) = (&self.layout, &self.roll, warp.number, self.layout.width / UNIT);
            let (example, accumulators) = (&*self.examples.add(slot), self.accumulators.add(slot * 2 * units));
            let (rows, bucket) = (&example.rows, bucket(example.pieces as usize, layout.buckets));
            let view_and_unit = |place: usize| if place < units { (0, place) } else { (1, place - units) };

            let mut logit = 0.0;
            warp.share(2 * units, |place| {
                let (view, unit) = view_and_unit(place);
                let sums = rows.apply(
                    Head { group: rows.first(), length: example.length, surplus: example.length as i32 },
                    Sums::new([0; UNIT]),
                    view,
                    self.hidden.add(unit),
                    units as u32,
                );
                *accumulators.add(place) = sums;
                let (values, weights) = self.neurons(sums, layout.output_row(bucket, view), unit);
                logit += (0..UNIT).map(|neuron| values[neuron] * values[neuron] * weights[neuron]).sum::<f32>();
            });
            warp.share(example.pieces as usize, |piece| {
                let direct = |view| *self.parameters.add(layout.direct(Rows::get(rows, piece, view)));
                logit += (direct(0) - direct(1)) / 2.0;
            });
            let expected = sigmoid(warp.float_total(logit) + *self.parameters.add(layout.output_bias(bucket)));
            let miss = expected - example.label;
            let slope = 2.0 * miss * expected * (1.0 - expected);

            // Each view has two members: the slopes by its neurons' sums, and those by its output weights.
            let (by_sums, by_output) = (|view| 4 * slot + view, |view| 4 * slot + 2 + view);
            warp.share(2 * units, |place| {
                let (view, unit) = view_and_unit(place);
                let (values, weights) = self.neurons(*accumulators.add(place), layout.output_row(bucket, view), unit);
                let by_sum = |n: usize| if values[n] < 1.0 { 2.0 * slope * weights[n] * values[n] } else { 0.0 };
                for half in 0..2 {
                    let (first, part) = (half * Slopes::COUNT, 2 * unit + half);
                    *roll.slopes(layout, by_sums(view), part) = Slopes::new(|n| by_sum(first + n));
                    *roll.slopes(layout, by_output(view), part) =
                        Slopes::new(|n| slope * values[first + n] * values[first + n]);
                }
            });
            warp.share(2 * example.length as usize, |item| {
                roll.enrol(Rows::get(rows, item / 2, item % 2), by_sums(item % 2));
            });
            warp.share(2, |view| {
                roll.enrol(layout.bias_row(), by_sums(view));
                roll.enrol(layout.output_row(bucket, view), by_output(view));
                *roll.linear_slopes.add(by_sums(view)) = if view == 0 { slope / 2.0 } else { -slope / 2.0 };
                *roll.linear_slopes.add(by_output(view)) = slope / 2.0;
            });
            if warp.leads() {
                *self.losses.add(slot) += miss * miss;
            }
        }
    }
}
