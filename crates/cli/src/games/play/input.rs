//! What the person at the terminal types.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use riverrook_engine::Signals;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

const LONGEST_LINE: u64 = 4096;

pub const HELP: &str = "\
Type a move in any notation, or one of these:
  undo         take back your last move
  hint         suggest a move
  draw         offer a draw
  resign       give up the game
  legal        list the legal moves
  moves        list the moves played
  board, flip  draw the board again; turn it round
  fen, pgn     print the position; the game
  save FILE    keep the game in FILE, now and after every move
  quit         leave";

/// One typed line.
#[derive(Debug, PartialEq, Eq)]
pub enum Request<'a> {
    Move(&'a str),
    Undo,
    Hint,
    Draw,
    Resign,
    Legal,
    Moves,
    Board,
    Flip,
    Fen,
    Pgn,
    Save(Option<PathBuf>),
    Help,
    Quit,
    Nothing,
}

impl<'a> Request<'a> {
    pub fn parse(line: &'a str) -> Self {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => Self::Nothing,
            ("undo" | "takeback" | "take-back" | "back", "") | ("take", "back") => Self::Undo,
            ("hint", "") => Self::Hint,
            ("draw", "") => Self::Draw,
            ("resign", "") => Self::Resign,
            ("legal", "") => Self::Legal,
            ("moves" | "history", "") => Self::Moves,
            ("board", "") => Self::Board,
            ("flip", "") => Self::Flip,
            ("fen", "") => Self::Fen,
            ("pgn", "") => Self::Pgn,
            ("save", "") => Self::Save(None),
            ("save", path) => Self::Save(Some(path_as_typed(path))),
            ("help" | "?", "") => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            _ => Self::Move(line),
        }
    }
}

/// No shell has seen this path, yet people type it as for one.
fn path_as_typed(text: &str) -> PathBuf {
    let text = text.trim_matches(['"', '\'']);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

/// Standard input: with line editing at a terminal, and plain lines from a pipe.
pub enum Input {
    Terminal(Box<DefaultEditor>),
    /// Read on a thread of its own, so that Ctrl-C ends the wait.
    Pipe(Receiver<String>),
}

impl Input {
    pub fn open() -> anyhow::Result<Self> {
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            let config = rustyline::Config::builder().auto_add_history(true).build();
            return Ok(Self::Terminal(Box::new(DefaultEditor::with_config(config)?)));
        }
        let (sender, lines) = mpsc::sync_channel(0);
        thread::spawn(move || std::iter::from_fn(piped_line).try_for_each(|line| sender.send(line)));
        Ok(Self::Pipe(lines))
    }

    /// The next line; `None` at the end of input or on Ctrl-C.
    pub fn line(&mut self, prompt: &str, signals: &Signals) -> anyhow::Result<Option<String>> {
        while !signals.is_stopped() {
            match self {
                Self::Terminal(editor) => match editor.readline(prompt) {
                    Ok(line) => return Ok(Some(line)),
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => break,
                    Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                        crate::output::say("That was not UTF-8: check the terminal's encoding.");
                    }
                    Err(error) => return Err(error.into()),
                },
                Self::Pipe(lines) => match lines.recv_timeout(Duration::from_millis(50)) {
                    Ok(line) => return Ok(Some(line)),
                    Err(RecvTimeoutError::Disconnected) => break,
                    Err(RecvTimeoutError::Timeout) => {}
                },
            }
        }
        Ok(None)
    }
}

fn piped_line() -> Option<String> {
    let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
    (&mut stdin).take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
    if !line.ends_with(b"\n") {
        stdin.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&line).into_owned())
}
