//! Makes the C library give freed memory back to the system.
#![allow(unsafe_code)]

/// Once glibc has seen a large block freed, it keeps such blocks for reuse, separately for each thread. Every worker
/// would then stay as large as its largest job. Naming the size from which blocks are mapped prevents that.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(crate) fn return_large_blocks() {
    // SAFETY: this takes two integers, and changes the setting under the allocator's own lock.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn return_large_blocks() {}
