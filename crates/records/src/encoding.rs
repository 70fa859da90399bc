//! The encodings that text is read and written in.

use std::str::FromStr;

use riverrook_rules::Notation;

/// A text encoding, parsed from one of its usual names: `utf-8`, `utf-16le`, `latin1`, `gbk`, `big5`, `cp1250`...
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", _0.name())]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Encoding {
    /// All but UTF-16 are.
    pub fn is_writable(self) -> bool {
        self.0.output_encoding() == self.0
    }

    /// `notation`, or else its traditional form, if the encoding has the characters of its moves.
    pub(crate) fn fit(self, notation: Notation) -> Option<Notation> {
        let holds = |characters| !self.0.encode(characters).2;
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
