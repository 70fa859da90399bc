//! Moving the weights: one thread for each neuron of each family, and one for each other parameter.

use alloc::string::String;

use riverrook_knowledge::Inputs;
use riverrook_knowledge::units::HIDDEN_ONE;

use super::{Layout, Rule, Rules};
use crate::sums::Weights;
use crate::{Kernel, Warp};

/// A hidden weight as the forward pass reads it.
#[inline(always)]
pub fn rounded(weight: f32) -> u8 {
    Weights::byte((weight * f32::from(HIDDEN_ONE) + 0.5f32.copysign(weight)) as i8)
}

#[derive(Debug)]
#[repr(C)]
pub struct Step {
    pub layout: Layout,
    pub inputs: *const Inputs,
    pub rules: Rules,
    /// Four arrays with the one layout. The gradient is zeroed.
    pub parameters: *mut f32,
    pub gradient: *mut f32,
    pub means: *mut f32,
    pub mean_squares: *mut f32,
    /// The inputs' rows in bytes.
    pub hidden: *mut u8,
}

impl Step {
    pub fn threads(layout: &Layout) -> usize {
        layout.parameters() - layout.inputs * layout.width
    }

    #[inline(always)]
    unsafe fn advance(&self, rule: Rule, place: usize, slope: f32, shift: f32) -> f32 {
        // SAFETY: the caller has this place to itself.
        unsafe {
            let (mut mean, mut mean_square) = (*self.means.add(place), *self.mean_squares.add(place));
            let weight = rule.advance(*self.parameters.add(place), slope, &mut mean, &mut mean_square) + shift;
            (*self.means.add(place), *self.mean_squares.add(place)) = (mean, mean_square);
            (*self.parameters.add(place), *self.gradient.add(place)) = (weight, 0.0);
            weight
        }
    }

    #[inline(always)]
    unsafe fn advance_family(&self, family: usize, neuron: usize) {
        // SAFETY: the caller has this neuron of the family and its members to itself.
        unsafe {
            let place = |row: usize| row * self.layout.width + neuron;
            let (members, shared) = ((*self.inputs).family(family).map(place), place(self.layout.family_row(family)));
            let slope = members.clone().map(|member| *self.gradient.add(member)).sum();
            let (before, rule) = (*self.parameters.add(shared), self.rules.for_members(family));
            let shift = rule.shift(before, self.advance(self.rules.family, shared, slope, 0.0));
            for member in members {
                *self.hidden.add(member) = rounded(self.advance(rule, member, *self.gradient.add(member), shift));
            }
        }
    }
}

impl Kernel for Step {
    fn entry() -> String {
        "step".into()
    }

    #[inline(always)]
    unsafe fn run(&self, warp: Warp) {
        let layout = &self.layout;
        for thread in warp.threads().filter(|&thread| thread < Self::threads(layout)) {
            let place = layout.inputs * layout.width + thread;
            let (row, neuron) = (place / layout.width, place % layout.width);
            // SAFETY: no two threads have the same place.
            unsafe {
                if (layout.family_row(0)..layout.output_row(0, 0)).contains(&row) {
                    self.advance_family(row - layout.family_row(0), neuron);
                } else {
                    let rule = if row < layout.rows() { self.rules.layer } else { self.rules.linear };
                    self.advance(rule, place, *self.gradient.add(place), 0.0);
                }
            }
        }
    }
}
