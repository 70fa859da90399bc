//! The static site's second module: [`Tables`] for text that is not UTF-8. `crates/wasm/src/encodings.rs` calls it.
//!
//! This crate is internal to Riverrook, and empty on any other target.
#![cfg(target_family = "wasm")]

use js_sys::{Array, Uint8Array};
use riverrook_records::encoding_tables::{BuiltIn, Decode, Tables};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn guess(bytes: &[u8], is_whole: bool) -> String {
    BuiltIn.guess(bytes, is_whole).to_string()
}

#[wasm_bindgen]
pub fn encode(encoding: &str, text: &str) -> Result<Array, JsError> {
    let (bytes, has_gaps) = BuiltIn.encode(encoding.parse()?, text);
    Ok(Array::of2(&Uint8Array::from(bytes.as_slice()), &has_gaps.into()))
}

#[wasm_bindgen]
pub fn decoder(encoding: &str) -> Result<Decoder, JsError> {
    Ok(Decoder(BuiltIn.decoder(encoding.parse()?)))
}

#[wasm_bindgen]
#[expect(missing_debug_implementations, reason = "a closure has none")]
pub struct Decoder(Decode);

#[wasm_bindgen]
impl Decoder {
    pub fn decode(&mut self, bytes: &[u8], is_last: bool) -> Array {
        let (text, has_bad_bytes) = self.0(bytes, is_last);
        Array::of2(&text.into(), &has_bad_bytes.into())
    }
}
