//! Seeded choices that come out the same in WebAssembly. `fastrand`'s own depend on the width of `usize`.

use fastrand::Rng;

fn index_below(rng: &mut Rng, count: usize) -> usize {
    rng.u64(..count as u64) as usize
}

pub fn choose<T: Copy>(rng: &mut Rng, items: &[T]) -> Option<T> {
    (!items.is_empty()).then(|| items[index_below(rng, items.len())])
}

pub fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    for last in 1..items.len() {
        items.swap(last, index_below(rng, last + 1));
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::*;

    #[test]
    fn a_seed_means_what_it_does_to_fastrand_on_64_bits() {
        for seed in 0..40 {
            let (mut ours, mut theirs) = (Rng::with_seed(seed), Rng::with_seed(seed));
            let (mut our_items, mut their_items) = (Vec::from_iter(0..seed), Vec::from_iter(0..seed));
            shuffle(&mut ours, &mut our_items);
            theirs.shuffle(&mut their_items);
            assert_eq!(our_items, their_items);
            assert_eq!(choose(&mut ours, &our_items), theirs.choice(their_items));
        }
    }
}
