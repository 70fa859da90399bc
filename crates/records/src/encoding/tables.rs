//! The work on text that is not UTF-8, which takes large tables.
//!
//! A native program has them built in. In a browser they are a module of their own, so that play need not wait for them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::Encoding;

/// Takes a stream's next bytes, and whether they are its last. Gives their text, and whether any did not decode.
pub type Decode = Box<dyn FnMut(&[u8], bool) -> (String, bool) + Send + Sync>;

pub trait Tables: Sync {
    /// The likeliest encoding other than UTF-8. `is_whole` says that nothing follows `bytes`.
    fn guess(&self, bytes: &[u8], is_whole: bool) -> Encoding;

    /// It takes a byte order mark for text.
    fn decoder(&self, encoding: Encoding) -> Decode;

    /// Also gives whether the encoding lacked any character.
    fn encode(&self, encoding: Encoding, text: &str) -> (Vec<u8>, bool);
}

#[derive(Debug)]
pub struct BuiltIn;

impl Tables for BuiltIn {
    fn guess(&self, bytes: &[u8], is_whole: bool) -> Encoding {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, is_whole);
        Encoding(detector.guess(None, Utf8Detection::Deny))
    }

    fn decoder(&self, encoding: Encoding) -> Decode {
        let mut decoder = encoding.0.new_decoder_without_bom_handling();
        Box::new(move |bytes, is_last| {
            let most = decoder.max_utf8_buffer_length(bytes.len()).expect("a block is small");
            let mut text = String::with_capacity(most);
            let (_, _, has_bad_bytes) = decoder.decode_to_string(bytes, &mut text, is_last);
            (text, has_bad_bytes)
        })
    }

    fn encode(&self, encoding: Encoding, text: &str) -> (Vec<u8>, bool) {
        let (bytes, _, has_gaps) = encoding.0.encode(text);
        (bytes.into(), has_gaps)
    }
}

#[cfg(not(target_family = "wasm"))]
pub(super) fn get() -> &'static dyn Tables {
    &BuiltIn
}

#[cfg(target_family = "wasm")]
static HOSTED: std::sync::OnceLock<&dyn Tables> = std::sync::OnceLock::new();

/// Only the first call counts.
#[cfg(target_family = "wasm")]
pub fn set(tables: &'static dyn Tables) {
    HOSTED.get_or_init(|| tables);
}

#[cfg(target_family = "wasm")]
pub(super) fn get() -> &'static dyn Tables {
    *HOSTED.get().expect("the host has set the tables")
}
