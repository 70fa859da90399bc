//! Turns bytes into text with `\n` line ends, a block at a time.
//!
//! Decoding comes before any parsing, because the second byte of a GBK or Big5 character can equal `{`, `]` or `\`.

use std::io::{self, Read};

use crate::Encoding;
use crate::encoding::tables::Decode;

const BLOCK_BYTES: u64 = 256 * 1024;

/// The whole text of `input`, decoded as a [`Reader`](crate::Reader) would.
#[doc(hidden)]
pub fn read_text(mut input: impl Read, encoding: Option<Encoding>) -> io::Result<String> {
    let mut head = Vec::new();
    input.by_ref().take(BLOCK_BYTES).read_to_end(&mut head)?;
    let mut stream = TextStream::new(head, input, encoding);
    while !stream.is_complete {
        stream.decode_block()?;
    }
    Ok(stream.text)
}

/// A window on the text of a stream: the caller consumes from its front and extends its back.
pub(crate) struct TextStream<R> {
    input: R,
    undecoded: Vec<u8>,
    /// `None` while all has been ASCII, which says nothing about the encoding.
    encoding: Option<Encoding>,
    decode: Decode,
    guess: Option<Encoding>,
    has_bad_bytes: bool,
    /// The line of the first bad byte among what was consumed since the caller last asked.
    bad_line: Option<usize>,
    after_carriage_return: bool,
    text: String,
    consumed: usize,
    line: usize,
    is_complete: bool,
}

impl<R: Read> TextStream<R> {
    /// `head` is what has already been read from `input`.
    pub fn new(mut head: Vec<u8>, input: R, encoding: Option<Encoding>) -> Self {
        let (marked, mark_length) = Encoding::of_mark(&head).unzip();
        head.drain(..mark_length.unwrap_or(0));
        let encoding = marked.or(encoding);
        TextStream {
            input,
            undecoded: head,
            encoding,
            decode: encoding.unwrap_or(Encoding::UTF_8).decoder(),
            guess: None,
            has_bad_bytes: false,
            bad_line: None,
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

    pub fn encoding(&self) -> Encoding {
        self.encoding.unwrap_or(Encoding::UTF_8)
    }

    /// See [`Entry::guessed_encoding`](crate::Entry::guessed_encoding).
    pub fn guess(&self) -> Option<Encoding> {
        self.guess
    }

    /// The first line with bytes that did not decode, among those consumed since the last call.
    pub fn take_bad_line(&mut self) -> Option<usize> {
        self.bad_line.take()
    }

    pub fn consume(&mut self, bytes: usize) {
        let text = &self.text[self.consumed..][..bytes];
        if self.has_bad_bytes && self.bad_line.is_none() {
            self.bad_line = text.find(char::REPLACEMENT_CHARACTER).map(|at| self.line + count_lines(&text[..at]));
        }
        self.line += count_lines(text);
        self.consumed += bytes;
    }

    /// Doubles the text in view, so that a caller who rescans it each time still takes linear time.
    pub fn extend(&mut self) -> io::Result<()> {
        self.text.drain(..std::mem::take(&mut self.consumed));
        let wanted = 2 * self.text.len() + 1;
        while self.text.len() < wanted && !self.is_complete {
            self.decode_block()?;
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
        if !self.is_complete {
            let read = self.input.by_ref().take(BLOCK_BYTES).read_to_end(&mut self.undecoded)?;
            self.is_complete = (read as u64) < BLOCK_BYTES;
        }
        Ok(())
    }

    fn decode_block(&mut self) -> io::Result<()> {
        self.read_block()?;
        if self.encoding.is_none() && !self.undecoded.is_ascii() {
            // The first bytes that tell anything may be the last of their block.
            self.read_block()?;
            let guess = Encoding::guess(&self.undecoded, self.is_complete);
            (self.encoding, self.decode) = (Some(guess), guess.decoder());
            self.guess = (guess != Encoding::UTF_8).then_some(guess);
        }
        let (block, has_bad_bytes) = (self.decode)(&self.undecoded, self.is_complete);
        self.has_bad_bytes |= has_bad_bytes;
        self.undecoded.clear();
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

#[cfg(test)]
mod tests {
    use encoding_rs::GBK;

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
    fn block_borders_split_no_character_and_no_line_end() {
        for padding in 0..14 {
            let text = "x".repeat(64 + BLOCK_BYTES as usize - padding) + &"\n炮二平五".repeat(20);
            let windows = text.replace('\n', "\r\n");
            assert!(decode(windows.as_bytes()) == text);
            assert!(decode(&GBK.encode(&windows).0) == text);
        }
    }
}
