//! A GPU, and what is asked of its driver.

use std::ffi::c_void;
use std::fmt::Debug;
use std::sync::Arc;

use riverrook_kernels::{Kernel, Warp};

use crate::emulator::Emulator;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this program was built without GPU support: build it with `--features gpu`")]
    NotBuilt,
    #[error("NVIDIA's driver was not found")]
    NoDriver,
    #[error("NVIDIA's driver finds no usable GPU: {0}")]
    NoGpu(String),
    #[error("{name} cannot run the kernels, which need a GPU and a driver of 2019 or later: {cause}")]
    TooOld { name: String, cause: String },
    #[error("the GPU has no room for another {} MiB", .bytes.div_ceil(1 << 20))]
    Full { bytes: usize },
    #[error("the GPU failed: {0}")]
    Failed(String),
}

/// A kernel as the driver knows it.
#[cfg_attr(not(feature = "cuda"), expect(dead_code))]
pub(crate) struct Entry {
    pub name: String,
    /// In warps.
    pub block: usize,
}

impl Entry {
    pub fn of<K: Kernel>() -> Self {
        Self { name: K::entry(), block: K::BLOCK }
    }
}

/// Work is done in the order that it is asked for, and a download waits for it. Addresses are the device's own.
pub(crate) trait Driver: Debug + Send + Sync {
    fn name(&self) -> &str;
    /// The warps of a kernel that the device runs at once.
    fn resident_warps(&self, entry: &Entry) -> Result<usize, Error>;
    fn free_bytes(&self) -> Result<usize, Error>;
    /// Zeroed, and aligned for any type.
    fn allocate(&self, bytes: usize) -> Result<*mut u8, Error>;
    unsafe fn free(&self, address: *mut u8, bytes: usize);
    unsafe fn zero(&self, address: *mut u8, bytes: usize) -> Result<(), Error>;
    unsafe fn upload(&self, from: *const u8, to: *mut u8, bytes: usize) -> Result<(), Error>;
    unsafe fn download(&self, from: *const u8, to: *mut u8, bytes: usize) -> Result<(), Error>;
    /// `run` is the kernel as the processor has it.
    unsafe fn launch(
        &self,
        entry: &Entry,
        kernel: *const c_void,
        run: &dyn Fn(Warp),
        warps: usize,
    ) -> Result<(), Error>;
}

#[derive(Clone, Debug)]
pub struct Gpu(pub(crate) Arc<dyn Driver>);

impl Gpu {
    /// The first of NVIDIA's GPUs.
    pub fn open() -> Result<Self, Error> {
        cfg_select! {
            feature = "cuda" => Ok(Self(Arc::new(crate::cuda::Cuda::open()?))),
            _ => Err(Error::NotBuilt),
        }
    }

    /// Runs the kernels on the processor, for tests.
    pub fn emulated() -> Self {
        Self(Arc::new(Emulator))
    }

    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// # Safety
    /// As for [`Kernel::run`], with this device's memory.
    pub(crate) unsafe fn launch<K: Kernel>(&self, kernel: &K, warps: usize) -> Result<(), Error> {
        // SAFETY: passed on to the caller.
        unsafe { self.0.launch(&Entry::of::<K>(), std::ptr::from_ref(kernel).cast(), &|warp| kernel.run(warp), warps) }
    }
}
