//! `riverrook play`

mod input;
mod session;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::ensure;
use riverrook_app::game::saved::{self, Seating};
use riverrook_app::game::{CasualGame, SaveFile};
use riverrook_arena::{Effort, LiveGame, PlayerSpec};
use riverrook_engine::{EngineGame, Level};
use riverrook_records::{GameResult, Record};
use riverrook_rules::{Color, with_game};

use super::options::{self, ThinkingArgs};
use super::view::{View, ViewArgs};
use crate::args::PositionArgs;
use crate::output::say;
use session::Session;
#[cfg(feature = "web")]
use {crate::web::browser::BrowserArgs, riverrook_app::game::Invitation};

#[derive(Debug, clap::Args)]
#[command(after_help = options::PLAYER_HELP)]
pub struct Args {
    /// Play here instead of in the browser; --save and --resume imply it
    #[arg(long)]
    terminal: bool,
    /// The side that you play [default: white]
    #[arg(long, ignore_case = true)]
    side: Option<Side>,
    /// Who you play against [default: level 3, or with --depth, --nodes or --movetime the full engine]
    ///
    /// In the browser, with no side, position, opponent or limit given, the page goes on with its unfinished game, or
    /// else starts one against the opponent last chosen there (at first level 3).
    #[arg(long, value_name = "PLAYER")]
    opponent: Option<PlayerSpec>,
    /// How strong the opponent is, from 1, a beginner, to 20, full strength
    #[arg(long, value_name = "N", conflicts_with = "opponent", allow_negative_numbers = true)]
    level: Option<Level>,
    #[command(flatten)]
    position: PositionArgs,
    /// Seed for an opponent that chooses at random, --side random and the start position of --chess960
    #[arg(long)]
    seed: Option<u64>,
    /// Keep the game in this PGN file, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, or with the last game of any record file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves", "chess960"])]
    resume: Option<PathBuf>,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    thinking: ThinkingArgs,
    #[cfg(feature = "web")]
    #[command(flatten)]
    browser: BrowserArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Side {
    White,
    Red,
    Black,
    Random,
    /// Two people at one keyboard
    Both,
}

impl Args {
    pub fn run(&self) -> anyhow::Result<()> {
        #[cfg(feature = "web")]
        if !self.terminal && self.save.is_none() && self.resume.is_none() {
            return with_game!(self.position.game(), G => self.open_browser::<G>());
        }
        let Some(path) = &self.resume else { return with_game!(self.position.game(), G => self.play::<G>(None, None)) };
        ensure!(path != "-", "--resume needs a file, since the moves are read from standard input");
        let (record, own_file) = SaveFile::resume(path, say)?;
        let game = record.kind();
        ensure!(self.position.game.is_none_or(|asked| asked == game), "{} holds a game of {game}", path.display());
        if own_file.is_none() && self.save.is_none() {
            say(&format!("{} stays as it is: type save FILE to keep the game as it goes on.", path.display()));
        }
        with_game!(game, G => self.play::<G>(record.into_game(), own_file))
    }

    #[cfg(feature = "web")]
    fn open_browser<G: EngineGame>(&self) -> anyhow::Result<()> {
        if self.view != ViewArgs::default() {
            say("warning: --notation and --verbose apply only with --terminal");
        }
        let mut rng = self.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        let Seating { computer, opponent } = self.seating::<G>(None, &mut rng)?;
        let PositionArgs { fen, moves, chess960, .. } = &self.position;
        let has_position = fen.is_some() || moves.is_some() || *chess960;
        // With nothing chosen here, the page goes by the player's last settings.
        let has_opponent = self.opponent.is_some() || self.level.is_some() || self.thinking.is_given();
        if !has_position && !has_opponent && self.side.is_none() && self.thinking.tc.is_none() {
            return self.browser.open::<G>(None);
        }
        let opening = options::start::<G>(&self.position)?.draw(&mut rng);
        let computer = computer.map(|color| (color, opponent.or_movetime(riverrook_app::engines::DEFAULT_MOVETIME)));
        self.browser.open(Some(Invitation { opening, computer, time_control: self.thinking.tc }))
    }

    fn play<G: EngineGame>(&self, resumed: Option<Record<G>>, own_file: Option<SaveFile>) -> anyhow::Result<()> {
        let file = self.save.clone().map(|path| SaveFile::at(path, own_file.as_ref())).transpose()?.or(own_file);
        let mut rng = self.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        let mut seating = self.seating(resumed.as_ref(), &mut rng)?;
        let controls = seating.controls(self.thinking.tc);
        let game = match &resumed {
            Some(record) => LiveGame::resume(record, controls),
            None => LiveGame::new(options::start(&self.position)?.draw(&mut rng), controls),
        };
        if let Some(record) =
            resumed.as_ref().filter(|record| record.result != GameResult::Unfinished && game.ending().is_none())
        {
            say(&format!("The record ends {}; play goes on from its last position.", record.result));
        }

        let computer = seating.start_computer(&game)?;
        let names = seating.names(computer.as_deref());
        let mut view = View::new::<G>(&self.view, names)?;
        view.bottom = seating.computer.map_or(Color::White, |computer| !computer);
        let tags = resumed.map(|record| seating.carried_tags(&record.tags)).unwrap_or_default();
        let signals = crate::interrupt::stop_signals()?;
        let game = CasualGame { live: game, people: seating.people() };
        Session { game, view, seating, computer, tags, file, signals, turn_started: Instant::now() }.run()
    }

    /// Who plays: as the flags say, or else as in the resumed game.
    fn seating<G: EngineGame>(&self, resumed: Option<&Record<G>>, rng: &mut fastrand::Rng) -> anyhow::Result<Seating> {
        let computer = match (self.side, resumed) {
            (Some(Side::White | Side::Red), _) | (None, None) => Some(Color::Black),
            (Some(Side::Black), _) => Some(Color::White),
            (Some(Side::Random), _) => rng.choice(Color::ALL),
            (Some(Side::Both), _) => None,
            (None, Some(record)) => saved::computer_side(&record.tags).unwrap_or(Some(!record.final_position().turn())),
        };
        let mut opponent = self.opponent.clone().or(self.level.map(PlayerSpec::at_level));
        if let (None, Some(record), Some(_)) = (&opponent, resumed, computer) {
            opponent = saved::opponent(&record.tags, self.thinking.tc, self.thinking.effort())?;
        }
        let opponent = match opponent {
            Some(opponent) => opponent,
            None if self.thinking.is_given() => PlayerSpec::engine(Effort::default()),
            None => PlayerSpec::at_level(Level::GENTLE),
        };
        Ok(Seating { computer, opponent: self.thinking.complete(opponent).or_seed(self.seed) })
    }
}
