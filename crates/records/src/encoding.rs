//! Turns bytes in an unknown encoding into text with `\n` line ends, a block at a time.
//!
//! Decoding comes before any parsing, because the second byte of a GBK or Big5 character can equal `{`, `]` or `\`.

use std::io::{self, Read};
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Decoder, GBK, ISO_8859_2, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1252};
use riverrook_rules::Notation;

const BLOCK_BYTES: u64 = 256 * 1024;
const SAMPLE_LINES: usize = 200;

/// A text encoding, parsed from one of its usual names: `utf-8`, `utf-16le`, `latin1`, `gbk`, `big5`, `cp1250`...
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// A window on the text of a stream: the caller consumes from its front and extends its back.
pub(crate) struct TextStream<R> {
    input: R,
    undecoded: Vec<u8>,
    decoding: Decoding,
    after_carriage_return: bool,
    text: String,
    consumed: usize,
    line: usize,
    is_complete: bool,
}

enum Decoding {
    Known(Decoder),
    /// UTF-8 wherever that is valid, and `legacy` elsewhere: collections are often joined from files of both kinds.
    Detected {
        legacy: Option<&'static encoding_rs::Encoding>,
    },
}

impl<R: Read> TextStream<R> {
    /// `head` is what has already been read from `input`.
    pub fn new(head: Vec<u8>, input: R, encoding: Option<Encoding>) -> Self {
        let decoding = match encoding.map(|chosen| chosen.0).or_else(|| detect_utf16(&head)) {
            Some(encoding) => Decoding::Known(encoding.new_decoder()),
            None => Decoding::Detected { legacy: None },
        };
        TextStream {
            input,
            undecoded: head,
            decoding,
            after_carriage_return: false,
            text: String::new(),
            consumed: 0,
            line: 1,
            is_complete: false,
        }
    }

    pub fn text(&self) -> &str {
        &self.text[self.consumed..]
    }

    /// Whether [`text`](Self::text) reaches the end of the input.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The number of the line on which [`text`](Self::text) starts.
    pub fn line(&self) -> usize {
        self.line
    }

    pub fn consume(&mut self, bytes: usize) {
        self.line += count_lines(&self.text()[..bytes]);
        self.consumed += bytes;
    }

    /// Doubles the text in view, so that a caller who rescans it each time still takes linear time.
    pub fn extend(&mut self) -> io::Result<()> {
        self.text.drain(..std::mem::take(&mut self.consumed));
        let wanted = 2 * self.text.len() + 1;
        while self.text.len() < wanted && !self.is_complete {
            self.read_block()?;
        }
        Ok(())
    }

    /// Consumes all before the first short mark that `find` locates, or everything.
    pub fn skip_until(&mut self, find: impl Fn(&str) -> Option<usize>) -> io::Result<()> {
        const LONGEST_MARK: usize = 256;
        loop {
            let text = self.text();
            if let Some(start) = find(text).or(self.is_complete.then_some(text.len())) {
                self.consume(start);
                return Ok(());
            }
            self.consume(text.floor_char_boundary(text.len().saturating_sub(LONGEST_MARK)));
            self.extend()?;
        }
    }

    fn read_block(&mut self) -> io::Result<()> {
        let read = self.input.by_ref().take(BLOCK_BYTES).read_to_end(&mut self.undecoded)?;
        self.is_complete = (read as u64) < BLOCK_BYTES;
        let mut block = String::new();
        let used = match &mut self.decoding {
            Decoding::Known(decoder) => {
                block.reserve(decoder.max_utf8_buffer_length(self.undecoded.len()).expect("a block is small"));
                decoder.decode_to_string(&self.undecoded, &mut block, self.is_complete).1
            }
            Decoding::Detected { legacy } => {
                let whole = if self.is_complete { self.undecoded.len() } else { whole_characters(&self.undecoded) };
                decode_mixed(&self.undecoded[..whole], legacy, &mut block);
                whole
            }
        };
        self.undecoded.drain(..used);
        self.append_with_unix_line_ends(&block);
        Ok(())
    }

    fn append_with_unix_line_ends(&mut self, block: &str) {
        for piece in block.split_inclusive('\r') {
            let is_pair = self.after_carriage_return && piece.starts_with('\n');
            self.after_carriage_return = piece.ends_with('\r');
            self.text.push_str(&piece[usize::from(is_pair)..piece.len() - usize::from(self.after_carriage_return)]);
            if self.after_carriage_return {
                self.text.push('\n');
            }
        }
    }
}

pub(crate) fn count_lines(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

pub(crate) fn detect_utf16(head: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(head) {
        return (encoding != UTF_8).then_some(encoding);
    }
    // Even a Chinese record has digits, spaces and line ends, whose high byte is zero.
    let zeros = |parity| head.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let dominates = |these: usize, those: usize| these > head.len() / 16 && these > 3 * those;
    let (even, odd) = (zeros(0), zeros(1));
    if dominates(odd, even) { Some(UTF_16LE) } else { dominates(even, odd).then_some(UTF_16BE) }
}

/// How many of the bytes can be decoded without cutting a line or, failing that, a character.
fn whole_characters(bytes: &[u8]) -> usize {
    let after_line = memchr::memrchr2(b'\n', b'\r', bytes).map(|end| end + 1);
    // No encoding read here continues a character with a byte below '0'.
    let after_word = || bytes.iter().rposition(|&byte| byte < b'0').map(|end| end + 1);
    let before_utf8_character = || bytes.iter().rposition(|&byte| byte & 0xC0 != 0x80).filter(|&start| start > 0);
    after_line.or_else(after_word).or_else(before_utf8_character).unwrap_or(bytes.len())
}

fn decode_mixed(bytes: &[u8], legacy: &mut Option<&'static encoding_rs::Encoding>, text: &mut String) {
    if let Ok(valid) = str::from_utf8(bytes) {
        // Only a few characters can all be valid by chance, so the full blocks of a large file are not searched.
        let is_chance = bytes.len() < BLOCK_BYTES as usize / 2 && is_xiangqi(bytes) && is_jumble(valid);
        let as_gbk = is_chance.then(|| GBK.decode_without_bom_handling_and_without_replacement(bytes)).flatten();
        return text.push_str(as_gbk.as_deref().unwrap_or(valid));
    }
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    let foreign = lines().filter(|line| str::from_utf8(line).is_err());
    let sample: Vec<u8> = foreign.take(SAMPLE_LINES).flatten().copied().collect();
    let encoding = by_move_characters(&sample).or(*legacy).unwrap_or_else(|| guess_legacy(&sample, is_xiangqi(bytes)));
    // Latin-1 is the answer for want of evidence, so later blocks may overrule it.
    *legacy = (encoding != WINDOWS_1252 && encoding != UTF_8).then_some(encoding);
    for line in lines() {
        // A short line of GBK can be valid UTF-8 by chance, though hardly with a three-byte character in it.
        let is_credible = |line: &&str| encoding.is_single_byte() || line.chars().all(|c| c.len_utf8() != 2);
        match str::from_utf8(line).ok().filter(is_credible) {
            Some(valid) => text.push_str(valid),
            None => text.push_str(&encoding.decode_without_bom_handling(line).0),
        }
    }
}

/// Whether text looks like GBK taken for UTF-8: no character over two bytes, and neighbours from different scripts.
fn is_jumble(text: &str) -> bool {
    const SCRIPT_STARTS: [char; 6] = ['\u{370}', '\u{400}', '\u{530}', '\u{590}', '\u{600}', '\u{700}'];
    // Signs and the usual accents go with any script.
    let is_letter = |c: char| c >= 'À' && !('\u{300}'..='\u{323}').contains(&c);
    let script = |c: char| SCRIPT_STARTS.partition_point(|&start| start <= c);
    let clash = |(one, next)| is_letter(one) && is_letter(next) && script(one) != script(next);
    text.chars().all(|c| c.len_utf8() <= 2) && text.chars().zip(text.chars().skip(1)).any(clash)
}

/// GBK and Big5 decode each other without an error, but only the right one yields moves.
fn by_move_characters(sample: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let count = |encoding: &'static encoding_rs::Encoding| {
        let text = encoding.decode_without_bom_handling(sample).0;
        let is_numeral = |c: char| c.is_numeric() || "一二三四五六七八九".contains(c);
        text.split(['进', '進', '退', '平']).skip(1).filter(|after| after.starts_with(is_numeral)).count()
    };
    let counts = [UTF_8, BIG5, GBK].map(|encoding| (count(encoding), encoding));
    counts.into_iter().filter(|&(moves, _)| moves > 0).max_by_key(|&(moves, _)| moves).map(|(_, encoding)| encoding)
}

fn is_xiangqi(bytes: &[u8]) -> bool {
    ["[Red", "Chinese Chess", "[DhtmlXQ", "START{", "iangqi"]
        .iter()
        .any(|sign| memchr::memmem::find(bytes, sign.as_bytes()).is_some())
}

/// The most likely encoding of text that is not UTF-8.
pub(crate) fn guess_legacy(sample: &[u8], is_xiangqi: bool) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, true);
    let guess = detector.guess(None, Utf8Detection::Deny);

    let high_bytes = sample.iter().filter(|byte| !byte.is_ascii()).count();
    let high_pairs = sample.windows(2).filter(|pair| !pair[0].is_ascii() && !pair[1].is_ascii()).count();
    let decodes = |encoding: &&'static encoding_rs::Encoding| !encoding.decode_without_bom_handling(sample).1;
    if is_xiangqi && 4 * high_pairs >= high_bytes {
        // Two or three names are too little for the detector, which then may answer Korean or Cyrillic.
        let order = if guess == BIG5 || is_rare_in_gbk(sample) { [BIG5, GBK] } else { [GBK, BIG5] };
        return order.into_iter().find(decodes).unwrap_or(if guess == BIG5 { BIG5 } else { GBK });
    }
    if 3 * high_pairs >= high_bytes && high_pairs >= 3 {
        return guess;
    }
    // A few accents cannot tell one Latin code page from the next, but Latin-1 has only signs such as ³ and ¹ where
    // the Central European pages have Polish letters.
    let is_polish =
        |pair: &[u8]| b"\xA3\xB1\xB3\xB6\xB9\xBC\x8C\x9F".contains(&pair[0]) && pair[1].is_ascii_lowercase();
    match sample.windows(2).any(is_polish) {
        true if guess == ISO_8859_2 => ISO_8859_2,
        true => WINDOWS_1250,
        false => WINDOWS_1252,
    }
}

/// Whether a good part of the characters lie outside GB 2312, as about half of those of Big5 text do.
fn is_rare_in_gbk(sample: &[u8]) -> bool {
    let (mut rare, mut all) = (0, 0);
    let mut bytes = sample.iter();
    while let Some(&lead) = bytes.next() {
        if !lead.is_ascii() {
            all += 1;
            let is_low_trail = bytes.next().is_some_and(|&trail| trail < 0xA1);
            // Traditional characters in GBK have low second bytes too, but mostly first bytes that Big5 seldom uses.
            rare += usize::from((0xA4..=0xAF).contains(&lead) || (is_low_trail && (0xA1..=0xC6).contains(&lead)));
        }
    }
    3 * rare > all
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8]) -> String {
        let (head, rest) = bytes.split_at(bytes.len().min(64));
        let mut stream = TextStream::new(head.to_vec(), rest, None);
        while !stream.is_complete() {
            stream.extend().unwrap();
        }
        stream.text().to_owned()
    }

    #[test]
    fn detects_legacy_encodings_from_little_text() {
        for (encoding, text) in [
            (WINDOWS_1252, "[White \"Müller\"]\n[Black \"Muñoz, José\"]"),
            (WINDOWS_1252, "[Red \"Müller\"]\n1. h2e2"),
            (WINDOWS_1252, "1. e4 {très bien} ½-½"),
            (WINDOWS_1250, "[White \"Soćko, Bartłomiej\"]"),
            (encoding_rs::WINDOWS_1251, "[White \"Ботвинник, Михаил\"]"),
            (GBK, "1. 炮二平五"),
            (GBK, "[Red \"郑惟桐\"]\n1. C2=5 *"),
            (UTF_8, "[Red \"«Иван» Đào Müller\"]\n1. C2=5 *"),
            (BIG5, "1. 炮二平五"),
            (GBK, "[Red \"谢\"]\n[Black \"吕钦\"]\n1. h2e2"),
            (BIG5, "[Red \"徐天利\"]\n[Black \"呂欽\"]\n1. h2e2"),
            (BIG5, "[Red \"許功蓋\"]\n1. 馬二進三"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text, "{}", encoding.name());
        }
    }

    #[test]
    fn reads_a_file_joined_from_utf8_and_latin1() {
        assert_eq!(decode(b"R\xC3\xA9ti\nR\xE9ti\n"), "Réti\nRéti\n");
    }

    #[test]
    fn block_borders_split_no_character_and_no_line_end() {
        for padding in 0..14 {
            let text = "x".repeat(BLOCK_BYTES as usize - padding) + &"\n炮二平五".repeat(20);
            let windows = text.replace('\n', "\r\n");
            assert!(decode(windows.as_bytes()) == text);
            assert!(decode(&GBK.encode(&windows).0) == text);
        }
        let one_word = "炮".repeat(100_000);
        assert!(decode(one_word.as_bytes()) == one_word);
    }

    #[test]
    fn encodings_go_by_their_usual_names() {
        for (name, expected) in [("Latin-1", WINDOWS_1252), ("utf8", UTF_8), ("UTF16BE", UTF_16BE), ("big-5", BIG5)] {
            assert_eq!(name.parse::<Encoding>().unwrap(), Encoding(expected));
        }
        assert!("klingon".parse::<Encoding>().is_err());
    }
}
