//! An array in a GPU's memory. One compiler lays out the types for both devices, so values are copied as bytes.

use crate::{Error, Gpu};

#[derive(Debug)]
pub(crate) struct Buffer<T> {
    gpu: Gpu,
    pub address: *mut T,
    pub length: usize,
}

impl<T> Buffer<T> {
    pub fn zeroed(gpu: &Gpu, length: usize) -> Result<Self, Error> {
        Ok(Self { gpu: gpu.clone(), address: gpu.0.allocate(length * size_of::<T>())?.cast(), length })
    }

    pub fn of(gpu: &Gpu, values: &[T]) -> Result<Self, Error> {
        let buffer = Self::zeroed(gpu, values.len())?;
        // SAFETY: both sides have that length.
        unsafe { gpu.0.upload(values.as_ptr().cast(), buffer.address.cast(), size_of_val(values)) }?;
        Ok(buffer)
    }

    pub fn zero(&mut self) -> Result<(), Error> {
        // SAFETY: that is its length.
        unsafe { self.gpu.0.zero(self.address.cast(), self.length * size_of::<T>()) }
    }

    /// The first `count` values, once all launches have ended.
    ///
    /// # Safety
    /// Their bytes are valid for the type, which owns nothing.
    pub unsafe fn read(&self, count: usize) -> Result<Vec<T>, Error> {
        assert!(count <= self.length);
        let mut values = Vec::<T>::with_capacity(count);
        // SAFETY: both sides have room, and the caller answers for the bytes.
        unsafe {
            self.gpu.0.download(self.address.cast(), values.as_mut_ptr().cast(), count * size_of::<T>())?;
            values.set_len(count);
        }
        Ok(values)
    }
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        // SAFETY: it was allocated so.
        unsafe { self.gpu.0.free(self.address.cast(), self.length * size_of::<T>()) };
    }
}
