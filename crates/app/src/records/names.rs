//! The names of files as text. An archive made on Windows unpacks with names in GBK, Big5 or the like.

use std::ffi::OsStr;

use riverrook_records::Encoding;

/// The encoding of the names that are not UTF-8.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NameEncoding(Encoding);

impl NameEncoding {
    /// One name is often too short to tell, so the guess is made from all that belong together.
    pub fn guess(names: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut lines = Vec::new();
        for name in names.into_iter().filter(|name| name.as_ref().to_str().is_none()) {
            lines.extend(name.as_ref().as_encoded_bytes());
            lines.push(b'\n');
        }
        Self(Encoding::guess(&lines, false))
    }

    pub fn read(self, name: &OsStr) -> String {
        let decoded = || self.0.decode(name.as_encoded_bytes()).0;
        name.to_str().map_or_else(decoded, Into::into).replace(char::is_control, "\u{FFFD}")
    }
}
