//! Hands the work on text that is not UTF-8 to the module of `crates/wasm-encodings`.

use js_sys::{Array, Uint8Array};
use riverrook_records::Encoding;
use riverrook_records::encoding_tables::{Decode, Tables};
use wasm_bindgen::prelude::*;

use crate::page::page;

#[wasm_bindgen]
extern "C" {
    pub type Encodings;

    #[wasm_bindgen(method)]
    fn guess(this: &Encodings, bytes: &[u8], is_whole: bool) -> String;

    #[wasm_bindgen(method)]
    fn encode(this: &Encodings, encoding: &str, text: &str) -> Array;

    #[wasm_bindgen(method)]
    fn decoder(this: &Encodings, encoding: &str) -> Decoder;

    type Decoder;

    #[wasm_bindgen(method)]
    fn decode(this: &Decoder, bytes: &[u8], is_last: bool) -> Array;

    #[wasm_bindgen(method)]
    fn free(this: &Decoder);
}

pub(crate) struct OtherModule;

impl Tables for OtherModule {
    fn guess(&self, bytes: &[u8], is_whole: bool) -> Encoding {
        page().encodings().guess(bytes, is_whole).parse().expect("both modules know the same encodings")
    }

    fn decoder(&self, encoding: Encoding) -> Decode {
        let decoder = OwnedDecoder(page().encodings().decoder(&encoding.to_string()));
        Box::new(move |bytes, is_last| decoder.decode(bytes, is_last))
    }

    fn encode(&self, encoding: Encoding, text: &str) -> (Vec<u8>, bool) {
        let pair = page().encodings().encode(&encoding.to_string(), text);
        (Uint8Array::from(pair.get(0)).to_vec(), pair.get(1).is_truthy())
    }
}

/// A file may take a decoder for each comment, too many to leave to the garbage collector.
struct OwnedDecoder(Decoder);

impl OwnedDecoder {
    fn decode(&self, bytes: &[u8], is_last: bool) -> (String, bool) {
        let pair = self.0.decode(bytes, is_last);
        (pair.get(0).as_string().expect("the text comes first"), pair.get(1).is_truthy())
    }
}

impl Drop for OwnedDecoder {
    fn drop(&mut self) {
        self.0.free();
    }
}
