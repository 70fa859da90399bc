//! Writes the JavaScript that calls a compiled module: `bindgen MODULE FOLDER NAME`.
//!
//! It does the job of wasm-bindgen's own command, in the version that `Cargo.lock` pairs with the module.

use anyhow::Context;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [module, folder, name] = arguments.as_array().context("usage: bindgen MODULE FOLDER NAME")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.omit_default_module_path(true);
    bindgen.remove_name_section(true).generate(folder)
}
