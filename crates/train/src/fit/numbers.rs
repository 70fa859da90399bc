//! Long arrays of floats, placed so that rows picked from all over them are read fast.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

/// They start on a page, so no vector straddles two cache lines.
#[derive(Debug)]
pub(super) struct Numbers {
    memory: MmapMut,
    count: usize,
}

const HUGE_PAGE: usize = 2 << 20;

impl Numbers {
    pub fn zeros(count: usize) -> Self {
        let bytes = count * size_of::<f32>();
        let huge = bytes >= HUGE_PAGE / 2;
        let memory = MmapMut::map_anon(if huge { bytes.next_multiple_of(HUGE_PAGE) } else { bytes });
        let memory = memory.expect("the model fits in memory");
        // Huge pages spare most address translations. Where they are refused, a fit is only slower.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Self { memory, count }
    }
}

impl Deref for Numbers {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.memory)[..self.count]
    }
}

impl DerefMut for Numbers {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut bytemuck::cast_slice_mut(&mut self.memory)[..self.count]
    }
}
