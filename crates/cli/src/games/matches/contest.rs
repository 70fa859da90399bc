//! A match or a tournament from its flags to its result, wherever its games are played.

use std::io::Write;
use std::path::Path;

use anyhow::ensure;
use riverrook_app::job::JobFile;
use riverrook_app::matches::{self, Book};
use riverrook_app::records::inputs::is_standard_stream;
use riverrook_app::tournament::{self, Documents, Ledger, Terms};
use riverrook_arena::{Pairings, PlayerSpec, SprtStatus, Standings};
use riverrook_engine::EngineGame;
use riverrook_files::is_same_file;
use riverrook_rules::GameKind;
use serde::Serialize;

use super::progress::Progress;
use super::terms::TermsArgs;
use crate::output::say;
use crate::{args, output};

#[derive(Debug)]
pub struct Contest<'a> {
    /// A match is reported from its first player's side, and a tournament as a table.
    pub(super) is_match: bool,
    pub(super) players: Vec<PlayerSpec>,
    pub(super) pairings: Pairings,
    /// For each two players.
    pub(super) games: u32,
    pub(super) csv: Option<&'a Path>,
    pub(super) html: Option<&'a Path>,
    pub(super) flags: &'a TermsArgs,
}

#[derive(Serialize)]
struct Json<T> {
    #[serde(flatten)]
    result: T,
    seed: Option<u64>,
    interrupted: bool,
}

#[derive(Serialize)]
struct WithTest<T> {
    #[serde(flatten)]
    standings: T,
    sprt: Option<SprtStatus>,
}

impl<'a> Contest<'a> {
    pub fn command(&self) -> &'static str {
        if self.is_match { "match" } else { "tournament" }
    }

    pub fn outputs(&self) -> impl Iterator<Item = &'a Path> {
        [self.flags.pgn.as_deref(), self.csv, self.html].into_iter().flatten()
    }

    pub fn read_openings(&self) -> anyhow::Result<(GameKind, Book)> {
        self.flags.openings.read(self.games)
    }

    /// Checks the outputs, of which none may be another or the `job` file.
    pub fn documents(&self, job: Option<&Path>) -> anyhow::Result<Documents<'a>> {
        for (place, path) in self.outputs().enumerate() {
            ensure!(!self.outputs().take(place).any(|it| is_same_file(it, path)), "{} is named twice", path.display());
            ensure!(
                job.is_none_or(|job| !is_same_file(job, path)),
                "--job must name a file of its own, not the output"
            );
        }
        let has_dash = [self.csv, self.html].into_iter().flatten().any(is_standard_stream);
        ensure!(!has_dash, "--csv and --html need the name of a file, not -");
        Documents::reserve(self.csv, self.html)
    }

    /// The terms, before [`Self::settle_seed`] has given them their seed.
    pub fn terms<G: EngineGame>(&self, book: Book) -> anyhow::Result<Terms<'a, G>> {
        let flags = self.flags;
        Ok(Terms {
            players: self.players.iter().map(|player| flags.thinking.complete(player.clone())).collect(),
            pairings: self.pairings,
            settings: flags.settings(self.games),
            openings: flags.openings.arrange(book, 0)?,
            opening_plies: flags.openings.opening_plies,
            seed: 0,
            pgn: flags.pgn.as_deref(),
            notation: args::notation::<G>(flags.notation)?,
            is_local: false,
        })
    }

    /// Takes up `job` for this command, or empties it for `--restart`.
    pub fn adopt(&self, mut job: JobFile) -> anyhow::Result<JobFile> {
        if self.flags.restart {
            job.restart();
        }
        job.require_command(self.command(), say)?;
        Ok(job)
    }

    /// The seed is the one asked for, the job's own or a new one.
    pub fn settle_seed<G: EngineGame>(&self, terms: &mut Terms<G>, job: Option<&mut JobFile>) -> anyhow::Result<()> {
        let stored = job.as_ref().and_then(|job| job.recall("--seed"));
        terms.seed = self.flags.openings.seed.or(stored).unwrap_or_else(matches::fresh_seed);
        self.flags.openings.reseed(&mut terms.openings, terms.seed)?;
        job.map_or(Ok(()), |job| job.require("--seed", terms.seed))
    }

    /// Lets `play` add the games that `ledger` lacks, and gives the result. If that fails, the score so far still stands.
    pub fn conduct<G: EngineGame>(
        &self,
        terms: Terms<'a, G>,
        mut ledger: Ledger,
        documents: Documents,
        play: impl FnOnce(Terms<'a, G>, &mut Ledger, &Progress) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (seed, kept) = (terms.openings.seed, ledger.table().games());
        let played = ledger.check_build().and_then(|()| {
            if kept > 0 {
                let games = if kept == 1 { "1 game that was" } else { &format!("{kept} games that were") };
                say(&format!("Going on after {games} kept. --restart starts afresh."));
            }
            if ledger.is_over() {
                return Ok(());
            }
            let progress = Progress::new(ledger.table(), G::KIND, self.is_match);
            play(terms, &mut ledger, &progress)
        });
        if ledger.table().games() == 0 && played.is_err() {
            return played;
        }
        let (standings, is_over) = (ledger.table().standings(), ledger.is_over());
        let written = documents.write(&standings, G::KIND, seed, is_over, say);
        let printed = self.print(&ledger, G::KIND, seed);
        // Until the files are written, the job is all that there is of the games.
        if written.is_ok() {
            ledger.close();
        }
        played.and(written).and(printed)
    }

    fn print(&self, ledger: &Ledger, game: GameKind, seed: Option<u64>) -> anyhow::Result<()> {
        let (table, interrupted) = (ledger.table(), !ledger.is_over());
        if interrupted {
            say("Stopped. Games in progress are not counted.");
        }
        let first_match = &table.matches[0];
        let text = match (self.is_match, self.flags.json) {
            (true, true) => return output::json(&Json { result: first_match, seed, interrupted }),
            (false, true) => {
                let result = WithTest { standings: table.standings(), sprt: first_match.sprt() };
                return output::json(&Json { result, seed, interrupted });
            }
            (true, false) => first_match.summary(game, seed),
            (false, false) => {
                let test = first_match.sprt().map(|_| format!("\n{}", first_match.summary(game, None)));
                let standings = table.standings();
                tournament::text(&standings, game, seed) + &self.namesakes(&standings) + &test.unwrap_or_default()
            }
        };
        Ok(write!(output::stdout(), "{text}")?)
    }

    /// Says which numbered player is which, since the builds of one engine all give the same name.
    fn namesakes(&self, standings: &Standings) -> String {
        let is_numbered = |name: &str| name.rsplit_once(" #").is_some_and(|(_, number)| number.parse::<u32>().is_ok());
        let numbered = standings.players.iter().filter(|player| is_numbered(&player.name));
        let lines = Vec::from_iter(numbered.map(|it| format!("{} is {}", it.name, self.players[it.entry])));
        if lines.is_empty() { String::new() } else { format!("\n{}\n", lines.join("\n")) }
    }
}
