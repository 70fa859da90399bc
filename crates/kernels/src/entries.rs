//! What the driver sees of this crate.

use core::alloc::{GlobalAlloc, Layout};
use core::arch::nvptx::{_block_dim_x, _block_idx_x, _thread_idx_x};

use riverrook_rules::{Chess, Xiangqi};

use crate::fit::{Forward, Gather, List, Step, Whiten};
use crate::play::Play;
use crate::{Kernel, WARP, Warp};

macro_rules! entries {
    ($($name:ident: $kernel:ty),+) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "ptx-kernel" fn $name(kernel: $kernel, warps: usize) {
            // SAFETY: the launch keeps the kernel's own conditions.
            unsafe {
                let number = (_block_idx_x() * _block_dim_x() + _thread_idx_x()) as usize / WARP;
                if number < warps {
                    kernel.run(Warp { number });
                }
            }
        }
    )+};
}

entries!(play_chess: Play<Chess>, play_xiangqi: Play<Xiangqi>, list_chess: List<Chess>, list_xiangqi: List<Xiangqi>);
entries!(forward: Forward, gather: Gather, whiten: Whiten, step: Step);

/// The rules need a heap for text, which no kernel reads or writes.
struct NoHeap;

// SAFETY: it refuses every request.
unsafe impl GlobalAlloc for NoHeap {
    unsafe fn alloc(&self, _: Layout) -> *mut u8 {
        core::ptr::null_mut()
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static HEAP: NoHeap = NoHeap;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: it ends the launch, and the driver reports an error.
    unsafe { core::arch::nvptx::trap() }
}
