//! The positions of an OpenBench book. OpenBench builds the engine alone, without the readers of records, so this
//! takes only what such books are: lines of FEN or EPD, or PGN whose main lines end in the positions.

use std::fs;
use std::path::Path;

use riverrook_rules::Game;

/// OpenBench plays Chess960 if the book's name has one of these.
const CHESS960_NAMES: [&str; 3] = ["FRC", "960", "FISCHER"];
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

pub fn read<G: Game>(path: &Path, chess960: bool) -> Result<Vec<G>, String> {
    let bytes = fs::read(path).map_err(|error| error.to_string())?;
    let text = String::from_utf8_lossy(&bytes);
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
    let is_named_chess960 = CHESS960_NAMES.iter().any(|word| name.contains(word));
    let chess960 = chess960 || (is_named_chess960 && G::KIND.has_chess960());

    let is_pgn = name.ends_with(".PGN");
    let mut reader = Reader { chess960, positions: Vec::new(), game: None, has_moves: false, open: Vec::new() };
    for (line, number) in text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..) {
        let read = if is_pgn { reader.read_pgn(line) } else { reader.read_epd(line) };
        read.map_err(|why| format!("line {number}: {why}"))?;
    }
    if let Some(bracket) = reader.open.last() {
        return Err(format!("a {bracket} is never closed"));
    }
    reader.end_game();
    if reader.positions.is_empty() { Err("it holds no position".into()) } else { Ok(reader.positions) }
}

struct Reader<G> {
    chess960: bool,
    positions: Vec<G>,
    /// Where the main line of the present game has come to.
    game: Option<G>,
    has_moves: bool,
    /// The brackets of the comment and the variations that the reader is in.
    open: Vec<char>,
}

impl<G: Game> Reader<G> {
    /// The counters follow the fourth field in a FEN, and are the operations `hmvc` and `fmvn` in EPD.
    fn read_epd(&mut self, line: &str) -> Result<(), String> {
        if line.is_empty() {
            return Ok(());
        }
        let words: Vec<&str> = line.split([' ', '\t', ';']).filter(|word| !word.is_empty()).collect();
        let (fields, rest) = words.split_at(words.len().min(4));
        let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
        let counter = |place: usize, opcode: &str| {
            let operand = rest.iter().skip_while(|&&word| word != opcode).nth(1);
            operand.or(rest.get(place).filter(|_| is_number(&rest[0]))).copied().filter(is_number)
        };
        let mut fen = fields.to_vec();
        if fields.len() == 4 {
            fen.extend([counter(0, "hmvc").unwrap_or("0"), counter(1, "fmvn").unwrap_or("1")]);
        }
        self.positions.push(self.position(&fen.join(" "))?);
        Ok(())
    }

    fn read_pgn(&mut self, line: &str) -> Result<(), String> {
        if !self.open.is_empty() || !line.starts_with('[') {
            return self.main_line(line).split_whitespace().try_for_each(|word| self.read_word(word));
        }
        if self.has_moves {
            self.end_game();
        }
        if let ["[FEN ", fen, ..] = line.split('"').collect::<Vec<_>>()[..] {
            self.game = Some(self.position(fen)?);
        }
        Ok(())
    }

    /// The line without its comments and variations.
    fn main_line(&mut self, line: &str) -> String {
        let mut kept = String::new();
        for letter in line.chars() {
            match (self.open.last(), letter) {
                (Some('{'), '}') | (Some('('), ')') => _ = self.open.pop(),
                (Some('{'), _) => {}
                (_, ';') => break,
                (_, '{' | '(') => {
                    self.open.push(letter);
                    kept.push(' ');
                }
                (Some(_), _) => {}
                (None, _) => kept.push(letter),
            }
        }
        kept
    }

    fn read_word(&mut self, word: &str) -> Result<(), String> {
        if RESULTS.contains(&word) {
            self.end_game();
            return Ok(());
        }
        let after_number = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let text = if after_number.starts_with('.') { after_number.trim_start_matches('.') } else { word };
        if !text.is_empty() && !text.starts_with('$') {
            let position = match self.game.take() {
                Some(position) => position,
                None => self.position(G::START_FEN)?,
            };
            let mv = position.read_move(text).map_err(|error| error.to_string())?;
            (self.game, self.has_moves) = (Some(position.after(mv)), true);
        }
        Ok(())
    }

    fn end_game(&mut self) {
        self.positions.extend(self.game.take());
        self.has_moves = false;
    }

    fn position(&self, fen: &str) -> Result<G, String> {
        G::from_fen_with(fen, self.chess960).map_err(|error| error.to_string())
    }
}
