//! Writes the JavaScript that calls the compiled module: `bindgen MODULE FOLDER`.
//!
//! It does the job of wasm-bindgen's own command, in the version that `Cargo.lock` pairs with the module.

use anyhow::Context;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let (module, folder) = arguments.next().zip(arguments.next()).context("usage: bindgen MODULE FOLDER")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("riverrook").web(true)?.omit_default_module_path(true);
    bindgen.remove_name_section(true).generate(folder)
}
