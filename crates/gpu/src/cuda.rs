//! NVIDIA's driver.

use std::ffi::{CString, c_void};
use std::ptr;

use cudarc::driver::result::{self, DriverError, ctx, device, module, occupancy, primary_ctx, stream};
use cudarc::driver::sys::{self, CUcontext, CUdevice, CUdevice_attribute, CUfunction, CUjit_option, CUmodule};
use riverrook_kernels::{WARP, Warp};

use crate::Error;
use crate::device::{Driver, Entry};

const KERNELS: &str = concat!(include_str!(concat!(env!("OUT_DIR"), "/kernels.ptx")), "\0");
/// For a thread. A multiprocessor has so many for just one block of self-play, and with fewer it is slower.
const REGISTERS: usize = 128;

/// The context and the module last as long as the program.
#[derive(Debug)]
pub(crate) struct Cuda {
    name: String,
    device: CUdevice,
    context: CUcontext,
    module: CUmodule,
}

// SAFETY: the driver's handles may be used by any thread that has made the context current, as each call here does.
unsafe impl Send for Cuda {}
// SAFETY: as above.
unsafe impl Sync for Cuda {}

fn described(error: DriverError) -> String {
    error.error_string().map_or_else(|_| format!("{:?}", error.0), |text| text.to_string_lossy().into())
}

impl From<DriverError> for Error {
    fn from(error: DriverError) -> Self {
        Self::Failed(described(error))
    }
}

impl Cuda {
    pub fn open() -> Result<Self, Error> {
        // SAFETY: the handles come from the driver, and the image ends with a zero.
        unsafe {
            if !sys::is_culib_present() {
                return Err(Error::NoDriver);
            }
            let device =
                result::init().and_then(|()| device::get(0)).map_err(|error| Error::NoGpu(described(error)))?;
            let (name, context) = (device::get_name(device)?, primary_ctx::retain(device)?);
            ctx::set_current(context)?;
            let (mut module, mut option) = (ptr::null_mut(), CUjit_option::CU_JIT_MAX_REGISTERS);
            let mut value = ptr::without_provenance_mut(REGISTERS);
            match sys::cuModuleLoadDataEx(&mut module, KERNELS.as_ptr().cast(), 1, &mut option, &mut value).result() {
                Ok(()) => Ok(Self { name, device, context, module }),
                Err(error) => Err(Error::TooOld { name, cause: described(error) }),
            }
        }
    }

    fn call<T>(&self, call: impl FnOnce() -> Result<T, DriverError>) -> Result<T, Error> {
        // SAFETY: the context is never released.
        Ok(unsafe { ctx::set_current(self.context) }.and_then(|()| call())?)
    }

    fn function(&self, entry: &Entry) -> Result<CUfunction, Error> {
        // SAFETY: the module is never unloaded.
        self.call(|| unsafe {
            module::get_function(self.module, CString::new(&*entry.name).expect("a name has no zero"))
        })
    }
}

// The unsafe blocks here rest on their callers' addresses being within what was allocated.
impl Driver for Cuda {
    fn name(&self) -> &str {
        &self.name
    }

    fn resident_warps(&self, entry: &Entry) -> Result<usize, Error> {
        let (function, threads) = (self.function(entry)?, (entry.block * WARP) as i32);
        // SAFETY: the handles come from the driver.
        self.call(|| unsafe {
            let units =
                device::get_attribute(self.device, CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?;
            Ok((units * occupancy::max_active_block_per_multiprocessor(function, threads, 0)?) as usize * entry.block)
        })
    }

    fn free_bytes(&self) -> Result<usize, Error> {
        Ok(self.call(result::mem_get_info)?.0)
    }

    fn allocate(&self, bytes: usize) -> Result<*mut u8, Error> {
        // SAFETY: it is zeroed before anything reads it.
        unsafe {
            let address = match self.call(|| Ok(result::malloc_sync(bytes.max(1))))? {
                Err(DriverError(sys::CUresult::CUDA_ERROR_OUT_OF_MEMORY)) => return Err(Error::Full { bytes }),
                other => ptr::without_provenance_mut(other? as usize),
            };
            self.zero(address, bytes).map(|()| address)
        }
    }

    unsafe fn free(&self, address: *mut u8, _: usize) {
        // SAFETY: see above. A device that has failed says so to the next download.
        self.call(|| unsafe { result::free_sync(address as u64) }).ok();
    }

    unsafe fn zero(&self, address: *mut u8, bytes: usize) -> Result<(), Error> {
        // SAFETY: see above.
        self.call(|| unsafe { result::memset_d8_async(address as u64, 0, bytes, stream::null()) })
    }

    unsafe fn upload(&self, from: *const u8, to: *mut u8, bytes: usize) -> Result<(), Error> {
        // SAFETY: see above.
        self.call(|| unsafe { sys::cuMemcpyHtoD_v2(to as u64, from.cast(), bytes) }.result())
    }

    unsafe fn download(&self, from: *const u8, to: *mut u8, bytes: usize) -> Result<(), Error> {
        // SAFETY: see above.
        self.call(|| unsafe { sys::cuMemcpyDtoH_v2(to.cast(), from as u64, bytes) }.result())
    }

    unsafe fn launch(
        &self,
        entry: &Entry,
        kernel: *const c_void,
        _: &dyn Fn(Warp),
        mut warps: usize,
    ) -> Result<(), Error> {
        let (function, blocks) = (self.function(entry)?, warps.div_ceil(entry.block) as u32);
        let (block, arguments) = ((entry.block * WARP) as u32, &mut [kernel.cast_mut(), (&raw mut warps).cast()]);
        // SAFETY: every entry takes its kernel and the number of warps, and the driver copies both before it returns.
        self.call(|| unsafe {
            result::launch_kernel(function, (blocks, 1, 1), (block, 1, 1), 0, stream::null(), arguments)
        })
    }
}
