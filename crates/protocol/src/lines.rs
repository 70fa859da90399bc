//! Lines in and out.

use std::fmt::Display;
use std::io::{BufRead, Read, Write};
use std::sync::{Arc, Mutex};

use crate::Dialect;

pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The start of a line that is over the limit.
pub struct Overlong(pub String);

/// The next line, or `None` at the end of the input. Bytes that are not UTF-8 spoil only their own word.
pub fn read(input: &mut impl BufRead) -> Option<Result<String, Overlong>> {
    let mut bytes = Vec::new();
    input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
    if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        return Some(Err(Overlong(line)));
    }
    Some(Ok(line))
}

/// The output, shared by the threads. Lines never interleave.
#[derive(Clone)]
pub struct Output {
    writer: Arc<Mutex<dyn Write + Send>>,
    pub dialect: Dialect,
}

impl Output {
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self { writer: Arc::new(Mutex::new(writer)), dialect: Dialect::Uci }
    }

    /// Sends one or more lines at once. Returns whether anyone is still listening.
    pub fn send(&self, text: impl Display) -> bool {
        let text = format!("{text}\n");
        self.writer
            .lock()
            .is_ok_and(|mut writer| writer.write_all(text.as_bytes()).and_then(|()| writer.flush()).is_ok())
    }

    /// Sends a message for the user, on one line whatever it quotes.
    pub fn note(&self, message: impl Display) {
        let kind = match self.dialect {
            Dialect::Uci => "string",
            Dialect::Ucci => "message",
        };
        self.send(format_args!("info {kind} {}", message.to_string().replace(char::is_control, " ")));
    }
}
