//! The processor in a GPU's place: one warp after another.

use std::alloc::{self, Layout};
use std::ffi::c_void;

use riverrook_kernels::Warp;

use crate::Error;
use crate::device::{Driver, Entry};

#[derive(Debug)]
pub(crate) struct Emulator;

fn layout(bytes: usize) -> Layout {
    Layout::from_size_align(bytes.max(1), 256).expect("no buffer fills the address space")
}

// The unsafe blocks here rest on their callers' addresses being within what was allocated.
impl Driver for Emulator {
    fn name(&self) -> &str {
        "an emulated GPU"
    }

    fn resident_warps(&self, _: &Entry) -> Result<usize, Error> {
        Ok(1)
    }

    fn free_bytes(&self) -> Result<usize, Error> {
        Ok(usize::MAX)
    }

    fn allocate(&self, bytes: usize) -> Result<*mut u8, Error> {
        // SAFETY: the size is not zero.
        Some(unsafe { alloc::alloc_zeroed(layout(bytes)) })
            .filter(|start| !start.is_null())
            .ok_or(Error::Full { bytes })
    }

    unsafe fn free(&self, address: *mut u8, bytes: usize) {
        // SAFETY: see above.
        unsafe { alloc::dealloc(address, layout(bytes)) };
    }

    unsafe fn zero(&self, address: *mut u8, bytes: usize) -> Result<(), Error> {
        // SAFETY: see above.
        unsafe { address.write_bytes(0, bytes) };
        Ok(())
    }

    unsafe fn upload(&self, from: *const u8, to: *mut u8, bytes: usize) -> Result<(), Error> {
        // SAFETY: see above.
        unsafe { to.copy_from_nonoverlapping(from, bytes) };
        Ok(())
    }

    unsafe fn download(&self, from: *const u8, to: *mut u8, bytes: usize) -> Result<(), Error> {
        // SAFETY: see above.
        unsafe { self.upload(from, to, bytes) }
    }

    unsafe fn launch(&self, _: &Entry, _: *const c_void, run: &dyn Fn(Warp), warps: usize) -> Result<(), Error> {
        (0..warps).for_each(|number| run(Warp { number }));
        Ok(())
    }
}
