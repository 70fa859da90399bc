//! Compiles the kernels to PTX, which the driver turns into code for whichever GPU it finds.

use std::env;
use std::path::PathBuf;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_CUDA").is_none() {
        return;
    }
    for source in ["kernels", "knowledge", "rules"] {
        println!("cargo::rerun-if-changed=../{source}/src");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let status = Command::new(env::var_os("CARGO").expect("Cargo sets it"))
        .args(["rustc", "--package=riverrook-kernels", "--profile=kernels", "--crate-type=staticlib", "--locked"])
        .args(["--target=nvptx64-nvidia-cuda", "-Zbuild-std=core,alloc", "--target-dir"])
        .arg(out.join("target"))
        .arg("--")
        .arg(format!("--emit=asm={}", out.join("kernels.ptx").display()))
        // Kernels are not yet part of stable Rust.
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTFLAGS", "-Ctarget-cpu=sm_75 -Zunstable-options -Cpanic=immediate-abort")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()
        .expect("Cargo can be run");
    assert!(status.success(), "the GPU's kernels did not compile; they need `rustup component add rust-src`");
}
