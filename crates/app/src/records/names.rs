//! The names of files as text. An archive made on Windows unpacks with names in GBK, Big5 or the like.

use std::ffi::OsStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The encoding of the names that are not UTF-8.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NameEncoding(&'static encoding_rs::Encoding);

impl NameEncoding {
    /// One name is often too short to tell, so the guess is made from all that belong together.
    pub fn guess(names: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        for name in names.into_iter().filter(|name| name.as_ref().to_str().is_none()) {
            detector.feed(name.as_ref().as_encoded_bytes(), false);
            detector.feed(b"\n", false);
        }
        Self(detector.guess(None, Utf8Detection::Deny))
    }

    pub fn read(self, name: &OsStr) -> String {
        let decoded = || self.0.decode_without_bom_handling(name.as_encoded_bytes()).0;
        name.to_str().map_or_else(decoded, Into::into).replace(char::is_control, "\u{FFFD}")
    }
}
