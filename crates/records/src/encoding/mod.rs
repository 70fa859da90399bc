//! The encodings that text is read and written in.

pub mod tables;
mod utf8;

use std::borrow::Cow;
use std::str::FromStr;

use riverrook_rules::Notation;

use self::tables::Decode;

/// A text encoding, parsed from one of its usual names: `utf-8`, `utf-16le`, `latin1`, `gbk`, `big5`, `cp1250`...
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", _0.name())]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub(crate) const UTF_8: Self = Self(&encoding_rs::UTF_8_INIT);
    pub(crate) const UTF_16LE: Self = Self(&encoding_rs::UTF_16LE_INIT);
    pub(crate) const GB18030: Self = Self(&encoding_rs::GB18030_INIT);

    /// All but UTF-16 are.
    pub fn is_writable(self) -> bool {
        self.0.output_encoding() == self.0
    }

    pub(crate) fn is_single_byte(self) -> bool {
        self.0.is_single_byte()
    }

    /// The likeliest encoding. `is_whole` says that nothing follows `bytes`.
    #[doc(hidden)]
    pub fn guess(bytes: &[u8], is_whole: bool) -> Self {
        if utf8::fits(bytes, is_whole) { Self::UTF_8 } else { tables::get().guess(bytes, is_whole) }
    }

    /// The encoding whose byte order mark starts `bytes`, and the mark's length.
    pub(crate) fn of_mark(bytes: &[u8]) -> Option<(Self, usize)> {
        encoding_rs::Encoding::for_bom(bytes).map(|(encoding, length)| (Self(encoding), length))
    }

    /// The text, and whether any bytes did not decode. A byte order mark is taken for text.
    #[doc(hidden)]
    pub fn decode(self, bytes: &[u8]) -> (String, bool) {
        if bytes.is_empty() { (String::new(), false) } else { self.decoder()(bytes, true) }
    }

    pub(crate) fn decoder(self) -> Decode {
        if self == Self::UTF_8 { utf8::decoder() } else { tables::get().decoder(self) }
    }

    /// The bytes, and whether the encoding lacked any character.
    pub(crate) fn encode(self, text: &str) -> (Cow<'_, [u8]>, bool) {
        if self == Self::UTF_8 || text.is_empty() {
            return (text.as_bytes().into(), false);
        }
        let (bytes, has_gaps) = tables::get().encode(self, text);
        (bytes.into(), has_gaps)
    }

    /// `notation`, or else its traditional form, if the encoding has the characters of its moves.
    pub(crate) fn fit(self, notation: Notation) -> Option<Notation> {
        let holds = |characters| !self.encode(characters).1;
        match notation {
            Notation::Chinese if holds("车马帅将进后炮１") => Some(notation),
            Notation::Chinese | Notation::ChineseTraditional => {
                holds("車馬帥將進後炮１").then_some(Notation::ChineseTraditional)
            }
            _ => Some(notation),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("unknown encoding {0:?}; try utf-8, utf-16le, utf-16be, latin1, gbk, big5 or windows-1250")]
pub struct UnknownEncoding(String);

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Self, UnknownEncoding> {
        let find = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let hyphenated = name.to_ascii_lowercase().replace("utf16", "utf-16");
        let found = find(&hyphenated).or_else(|| find(&name.replace(['-', '_'], "")));
        found.map(Encoding).ok_or_else(|| UnknownEncoding(name.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, UTF_8, UTF_16BE, WINDOWS_1252};

    use super::*;

    #[test]
    fn encodings_go_by_their_usual_names() {
        for (name, expected) in [("Latin-1", WINDOWS_1252), ("utf8", UTF_8), ("UTF16BE", UTF_16BE), ("big-5", BIG5)] {
            assert_eq!(name.parse::<Encoding>().unwrap(), Encoding(expected));
        }
        assert!("klingon".parse::<Encoding>().is_err());
    }
}
