//! The loss and its slopes, with one warp for each example.

use alloc::string::String;
use core::array::from_fn;

use riverrook_knowledge::head::{DIRECT_FACT, FACTS, NEURONS};
use riverrook_knowledge::units::{HIDDEN_ONE, bucket};

use super::head::{FULL_SQUARE, PER_LOGIT, Tail, dot, fact};
use super::{Example, Layout, Notes, Roll, Slopes};
use crate::sums::{Sums, UNIT, Weights};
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
    /// These have an example, a pair of accumulators, its [`Notes`] and a running sum of losses for each warp.
    pub examples: *const Example,
    pub accumulators: *mut Sums,
    pub notes: *mut f32,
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

    /// The weights of a neuron of the head's second layer, from an input on.
    #[inline(always)]
    unsafe fn second<T: Copy>(&self, neuron: usize, input: usize) -> T {
        let place = self.layout.head_start() + self.layout.head().second(neuron).start + input;
        // SAFETY: the caller names a neuron, and inputs that are aligned for the type.
        unsafe { *self.parameters.add(place).cast() }
    }

    #[inline(always)]
    unsafe fn tail(&self, bucket: usize) -> Tail<'_> {
        let (head, layout) = (self.parameters.wrapping_add(self.layout.head_start()), self.layout.head());
        // SAFETY: the caller names a bucket.
        unsafe {
            Tail {
                third: &*head.add(layout.third(0).start).cast(),
                output: &*head.add(layout.output(bucket).start).cast(),
            }
        }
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

            let (notes, first_fact) = (Notes(layout.head()), 2 * layout.width);
            let note = |place: usize, number: f32| *self.notes.add(slot * notes.length() + place) = number;

            let (mut logit, mut direct, mut second) = (0.0, 0.0, [0.0; NEURONS]);
            warp.share(2 * units, |place| {
                let (view, unit) = view_and_unit(place);
                let sums = rows.apply(Sums::new([0; UNIT]), view, self.hidden.add(unit), units as u32);
                *accumulators.add(place) = sums;
                let (values, weights) = self.neurons(sums, layout.output_row(bucket, view), unit);
                let squares = values.map(|value| value * value);
                logit += dot(&squares, &weights);
                (0..UNIT).for_each(|neuron| note(place * UNIT + neuron, FULL_SQUARE * squares[neuron]));
                second =
                    from_fn(|n| second[n] + FULL_SQUARE * dot(&squares, &self.second::<Floats>(n, place * UNIT).0));
            });
            warp.share(example.pieces as usize, |piece| {
                let weight = |view| *self.parameters.add(layout.direct(rows.get(piece, view)));
                direct += (weight(0) - weight(1)) / 2.0;
            });
            let direct = warp.float_total(direct);
            warp.share(FACTS, |place| {
                let fact = fact(&example.material, direct, place);
                note(first_fact + place, fact);
                second = from_fn(|neuron| second[neuron] + fact * self.second::<f32>(neuron, first_fact + place));
            });
            let tail = self.tail(bucket);
            let read = tail.forward(second.map(|sum| warp.float_total(sum)));
            let rest = direct + dot(&read, tail.output) + *self.parameters.add(layout.output_bias(bucket));
            let expected = sigmoid(warp.float_total(logit) + rest);
            let miss = expected - example.label;
            let slope = 2.0 * miss * expected * (1.0 - expected);
            let by_head = tail.backward(&read, slope);
            let through_head = |n: usize| by_head.second[n] * self.second::<f32>(n, first_fact + DIRECT_FACT);
            let by_direct = slope + PER_LOGIT * (0..NEURONS).map(through_head).sum::<f32>();

            // Each view has two members: the slopes by its neurons' sums, and those by its output weights.
            let (by_sums, by_output) = (|view| 4 * slot + view, |view| 4 * slot + 2 + view);
            warp.share(2 * units, |place| {
                let (view, unit) = view_and_unit(place);
                let (values, weights) = self.neurons(*accumulators.add(place), layout.output_row(bucket, view), unit);
                let mut by_squares = weights.map(|weight| slope * weight);
                for (neuron, slope) in by_head.second.into_iter().enumerate() {
                    let Floats(weights) = self.second(neuron, place * UNIT);
                    by_squares = from_fn(|n| by_squares[n] + FULL_SQUARE * slope * weights[n]);
                }
                let by_sum = |n: usize| if values[n] < 1.0 { 2.0 * by_squares[n] * values[n] } else { 0.0 };
                for half in 0..2 {
                    let (first, part) = (half * Slopes::COUNT, 2 * unit + half);
                    *roll.slopes(layout, by_sums(view), part) = Slopes::new(|n| by_sum(first + n));
                    *roll.slopes(layout, by_output(view), part) =
                        Slopes::new(|n| slope * values[first + n] * values[first + n]);
                }
            });
            warp.share(2 * rows.length as usize, |item| roll.enrol(rows.get(item / 2, item % 2), by_sums(item % 2)));
            warp.share(2, |view| {
                roll.enrol(layout.bias_row(), by_sums(view));
                roll.enrol(layout.output_row(bucket, view), by_output(view));
                *roll.linear_slopes.add(by_sums(view)) = if view == 0 { by_direct / 2.0 } else { -by_direct / 2.0 };
                *roll.linear_slopes.add(by_output(view)) = slope / 2.0;
            });
            if warp.leads() {
                *self.losses.add(slot) += miss * miss;
                read.into_iter().enumerate().for_each(|(place, value)| note(notes.value(place), value));
                for neuron in 0..NEURONS {
                    note(notes.slope(neuron), by_head.second[neuron]);
                    note(notes.slope(NEURONS + neuron), by_head.third[neuron]);
                }
                (0..layout.buckets)
                    .for_each(|row| note(notes.slope(2 * NEURONS + row), slope * f32::from(row == bucket)));
            }
        }
    }
}
