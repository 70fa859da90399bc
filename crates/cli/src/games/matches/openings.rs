//! The flags that choose a match's openings.

use std::path::PathBuf;

use anyhow::Context;
use riverrook_app::matches::{Book, Openings};
use riverrook_app::records::inputs;
use riverrook_engine::EngineGame;
use riverrook_records::ReadOptions;
use riverrook_rules::GameKind;

use crate::args::PositionArgs;
use crate::games::options;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Openings")]
pub struct OpeningArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// Take the openings from this EPD, FEN or PGN file [default: balanced random moves]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    openings: Option<PathBuf>,
    /// Plies to take from each game of the file [default: all], or to play at random [default: 8; 0 after --fen]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    pub opening_plies: Option<u16>,
    /// Seed of the random openings [default: a new one]. A file is shuffled by it [default: taken in order]
    #[arg(long)]
    pub seed: Option<u64>,
}

impl OpeningArgs {
    /// The game of the match and, if there is a file, the openings for so many `games`.
    pub fn read(&self, games: u32) -> anyhow::Result<(GameKind, Book)> {
        let mut book = Book::new(games, self.seed);
        let Some(path) = &self.openings else { return Ok((self.position.game(), book)) };
        let PositionArgs { game, chess960, .. } = self.position;
        for (entry, number) in
            inputs::entries(path, &ReadOptions { game, chess960, ..ReadOptions::default() })?.zip(1..)
        {
            book.add(number, entry?).with_context(|| inputs::cannot_read(path))?;
        }
        Ok((game.or(book.game()).with_context(|| inputs::cannot_read(path))?, book))
    }

    /// `seed` chooses the openings if they are random.
    pub fn arrange<G: EngineGame>(&self, book: Book, seed: u64) -> anyhow::Result<Openings<G>> {
        Ok(match &self.openings {
            Some(path) => Openings::from_book(book, self.opening_plies, path.display())?,
            None => self.random(seed)?,
        })
    }

    pub fn reseed<G: EngineGame>(&self, openings: &mut Openings<G>, seed: u64) -> anyhow::Result<()> {
        if self.openings.is_none() {
            *openings = self.random(seed)?;
        }
        Ok(())
    }

    fn random<G: EngineGame>(&self, seed: u64) -> anyhow::Result<Openings<G>> {
        Ok(Openings::random(options::start(&self.position)?, self.opening_plies, seed)?)
    }
}
