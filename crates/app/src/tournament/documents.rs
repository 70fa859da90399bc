//! The files that get a tournament's standings.

use std::io::Write;
use std::path::Path;

use anyhow::Context;
use riverrook_arena::Standings;
use riverrook_files::{Kind, Reservation};
use riverrook_rules::GameKind;

#[derive(Debug)]
pub struct Documents<'a> {
    /// The CSV file and the page.
    wanted: [Option<(&'a Path, Reservation)>; 2],
}

impl<'a> Documents<'a> {
    /// A file that cannot be written shows now, and not after the last game.
    pub fn reserve(csv: Option<&'a Path>, html: Option<&'a Path>) -> anyhow::Result<Self> {
        let reserve = |path: Option<&'a Path>, kind| path.map(|path| Reservation::new(path, kind)).transpose();
        Ok(Self { wanted: [csv.zip(reserve(csv, Kind::StandingsCsv)?), html.zip(reserve(html, Kind::StandingsHtml)?)] })
    }

    pub fn write(
        self,
        standings: &Standings,
        game: GameKind,
        seed: Option<u64>,
        is_complete: bool,
        say: impl Fn(&str),
    ) -> anyhow::Result<()> {
        for (wanted, text) in self.wanted.into_iter().zip([super::csv(standings), super::html(standings, game, seed)]) {
            let Some((path, reservation)) = wanted else { continue };
            let mut file = reservation.open()?;
            file.write_all(text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))?;
            if let Some(partial) = file.finish(is_complete)? {
                say(&format!("The unfinished result is in {}.", partial.display()));
            }
        }
        Ok(())
    }
}
