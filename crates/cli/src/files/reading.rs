//! The flags of a command that reads game records.

use std::path::PathBuf;

use riverrook_app::records::Inputs;
use riverrook_records::{Encoding, InputFormat, ReadOptions};
use riverrook_rules::notation::Language;
use riverrook_rules::{GameKind, Notation};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Overriding what is detected")]
pub struct ReadArgs {
    /// The input's format: pgn, wxf, fen, epd, cbf, cbr, cbl, json, xqf or dhtmlxq
    #[arg(long, value_name = "FORMAT")]
    from: Option<InputFormat>,
    /// The input's encoding: utf-8, utf-16le, latin1, gbk, big5, windows-1250...
    #[arg(long)]
    encoding: Option<Encoding>,
    /// chess or xiangqi
    #[arg(long)]
    game: Option<GameKind>,
    /// The input's notation, where wxf and vietnamese could both be meant
    #[arg(long, value_name = "NOTATION")]
    from_notation: Option<Notation>,
    /// The language of the input's chess piece letters: english, german, polish, french...
    #[arg(long, value_name = "LANGUAGE")]
    letters: Option<Language>,
    /// The number of Red's back rank in the input's xiangqi squares
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    ranks: Option<u8>,
    /// The start position of games that give none
    #[arg(long)]
    fen: Option<String>,
    /// Read chess games as Chess960
    #[arg(long)]
    chess960: bool,
}

impl ReadArgs {
    pub fn inputs(&self, paths: &[PathBuf]) -> Inputs {
        let options = ReadOptions {
            format: self.from,
            encoding: self.encoding,
            game: self.game,
            notation: self.from_notation,
            language: self.letters,
            ranks_from_one: self.ranks.map(|first| first == 1),
            chess960: self.chess960,
            fen: self.fen.clone(),
        };
        Inputs { paths: paths.into(), options }
    }
}
