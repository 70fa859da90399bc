//! `riverrook selfplay`

use std::io::Write;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use riverrook_app::matches;
use riverrook_arena::{Adjudication, Effort, Played, PlayerSpec};
use riverrook_engine::{EngineGame, Signals};
use riverrook_files::PgnLog;
use riverrook_records::GameJson;
use riverrook_rules::with_game;

use super::options::{self, ThinkingArgs};
use super::view::{View, ViewArgs};
use crate::args::PositionArgs;
use crate::output;

#[derive(Debug, clap::Args)]
#[command(after_help = options::PLAYER_HELP)]
pub struct Args {
    /// Who plays White, or Red [default: the built-in engine, at 300 ms a move]
    #[arg(long, visible_alias = "red", value_name = "PLAYER")]
    white: Option<PlayerSpec>,
    /// Who plays Black [default: the same]
    #[arg(long, value_name = "PLAYER")]
    black: Option<PlayerSpec>,
    #[command(flatten)]
    position: PositionArgs,
    /// Seed for the players that choose at random and, unless a position is given, for four random plies to open with
    #[arg(long)]
    seed: Option<u64>,
    /// Call the game a draw after this many moves
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_moves: Option<u32>,
    /// Pause after each move
    #[arg(long, value_name = "MS", default_value_t = 0)]
    delay: u32,
    /// Add the game to this PGN file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Print only the game, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    thinking: ThinkingArgs,
}

impl Args {
    pub fn run(&self) -> anyhow::Result<()> {
        with_game!(self.position.game(), G => self.play::<G>())
    }

    fn play<G: EngineGame>(&self) -> anyhow::Result<()> {
        let players =
            [&self.white, &self.black].map(|spec| spec.clone().unwrap_or(PlayerSpec::engine(Effort::default())));
        let players = players.map(|spec| self.thinking.complete(spec));
        let (mut game, [mut white, mut black]) =
            matches::exhibition(players, options::start::<G>(&self.position)?, self.seed)?;
        let view = View::new::<G>(&self.view, [white.name().to_owned(), black.name().to_owned()])?;
        let log = self.pgn.as_deref().map(PgnLog::open).transpose()?;
        let signals = crate::interrupt::stop_signals()?;

        let adjudication = Adjudication { max_moves: self.max_moves, ..Adjudication::default() };
        let mut end_shown = game.ending().is_some();
        self.show(&view.board(&game))?;
        let shown = game.play_out([white.as_mut(), black.as_mut()], adjudication, &signals, |game| {
            view.log(game);
            let score = game.played().last().and_then(Played::score).map(|score| format!(" ({score})"));
            let announcement = view.last_move(game).unwrap_or_default() + &score.unwrap_or_default();
            self.show(&format!("\n{announcement}\n{}", view.board(game)))?;
            end_shown = game.ending().is_some();
            self.pause(&signals);
            anyhow::Ok(())
        });

        let record = game.record("Riverrook self-play", view.names())?;
        if let Some(mut log) = log {
            log.append(&record.to_pgn(view.notation))?;
        }
        shown?;
        match game.ending() {
            _ if self.json => output::json(&GameJson::new(&record, view.notation)),
            // A forfeit comes without a move.
            Some(_) if !end_shown => self.show(&view.board(&game)),
            Some(_) => Ok(()),
            None => self.show("\nStopped.\n"),
        }
    }

    fn show(&self, text: &str) -> anyhow::Result<()> {
        if !self.json {
            write!(output::stdout(), "{text}")?;
        }
        Ok(())
    }

    fn pause(&self, signals: &Signals) {
        let until = Instant::now() + Duration::from_millis(self.delay.into());
        while let Some(left) = until.checked_duration_since(Instant::now()).filter(|_| !signals.is_stopped()) {
            thread::sleep(left.min(Duration::from_millis(50)));
        }
    }
}
