//! The dialogue of a game in the terminal.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use riverrook_app::api::ErrorCode;
use riverrook_app::game::saved::Seating;
use riverrook_app::game::{Action, CasualGame, SaveFile};
use riverrook_arena::{Player, Thought};
use riverrook_engine::{EngineGame, Signals};
use riverrook_records::Tags;
use riverrook_rules::notation::{move_number, write_moves};
use riverrook_rules::{Color, GameKind, Notation};

use super::input::{HELP, Input, Request};
use crate::games::view::View;
use crate::output::{self, say};

/// Lists are broken to fit the narrowest usual terminal.
const WIDTH: usize = 78;

pub struct Session<G: EngineGame> {
    pub game: CasualGame<G>,
    pub view: View,
    pub seating: Seating,
    /// `None` when two people play.
    pub computer: Option<Box<dyn Player<G>>>,
    /// Carried over from a resumed game.
    pub tags: Tags,
    /// Rewritten after every change.
    pub file: Option<SaveFile>,
    pub signals: Signals,
    /// When the side to move began to think.
    pub turn_started: Instant,
}

impl<G: EngineGame> Session<G> {
    pub fn run(mut self) -> anyhow::Result<()> {
        self.save()?;
        let mut input = Input::open()?;
        let show = |text: &str| write!(output::stdout(), "{text}");
        let examples = match G::KIND {
            GameKind::Chess => "e4, Nf3 or g1f3",
            GameKind::Xiangqi => "h2e2 or C2=5",
        };
        show(&format!("Moves look like {examples}. Type help for the commands.\n"))?;
        if !self.is_computers_turn() {
            show(&self.board())?;
        }
        loop {
            if self.is_computers_turn() {
                show(&self.let_computer_move())?;
            }
            let Some(line) = input.line(&self.prompt(), &self.signals)? else { break };
            let request = Request::parse(&line);
            if request == Request::Quit {
                break;
            }
            match self.answer(request) {
                Ok(text) => show(&text)?,
                Err(refusal) => say(&format!("{refusal:#}")),
            }
        }
        Ok(show(&self.farewell()?)?)
    }

    fn is_computers_turn(&self) -> bool {
        !self.game.is_over() && !self.game.is_person(self.game.turn())
    }

    fn prompt(&self) -> String {
        let position = self.game.live.position();
        match self.game.live.ending() {
            Some(_) => "undo, save or quit> ".to_owned(),
            None => format!("{} {}> ", move_number(position), G::KIND.side_name(position.turn())),
        }
    }

    fn board(&self) -> String {
        self.view.board(&self.game.live) + "\n" + &self.suggestion().unwrap_or_default()
    }

    fn suggestion(&self) -> Option<String> {
        let next = self.seating.next_level(self.game.live.ending()?)?;
        Some(format!("For the next game, try --level {next}.\n"))
    }

    fn let_computer_move(&mut self) -> String {
        let Some(computer) = &mut self.computer else { return String::new() };
        // Drawn only in a terminal, and gone when the move is made.
        let status = ProgressBar::new_spinner().with_message("Thinking");
        status.enable_steady_tick(Duration::from_millis(200));
        let mut progress = |thought: &Thought| {
            status.set_message(format!("Thinking, at depth {}", thought.depth.unwrap_or(1)));
        };
        let moved = self.game.live.ask(computer.as_mut(), &self.signals, &mut progress).is_some();
        status.finish_and_clear();
        if moved {
            self.view.log(&self.game.live);
        }
        if moved || self.game.is_over() { self.changed(moved) } else { "\n".to_owned() }
    }

    /// Saves and shows the game after a change. The board waits for the computer's answer, if one is due.
    fn changed(&mut self, moved: bool) -> String {
        self.turn_started = Instant::now();
        if let Err(error) = self.save() {
            say(&format!("warning: {error:#}"));
        }
        let announcement = self.view.last_move(&self.game.live).filter(|_| moved).map(|text| text + "\n");
        announcement.unwrap_or_default() + &if self.is_computers_turn() { String::new() } else { self.board() }
    }

    /// What to print in answer, or why the request is refused.
    fn answer(&mut self, request: Request<'_>) -> anyhow::Result<String> {
        if !self.game.is_over() {
            self.game.live.check_flag(self.turn_started.elapsed());
            if self.game.is_over() {
                return Ok(self.changed(false));
            }
        }
        let position = self.game.live.position();
        Ok(match request {
            Request::Move(_) | Request::Hint | Request::Draw | Request::Resign | Request::Legal
                if self.game.is_over() =>
            {
                bail!("The game is over: type undo, save FILE or quit.")
            }
            Request::Move(text) => self.act(Action::Move { r#move: text.into() })?,
            Request::Undo => self.act(Action::TakeBack {})?,
            Request::Draw => self.act(Action::OfferDraw {})?,
            Request::Resign => self.act(Action::Resign { side: position.turn() })?,
            Request::Hint => self.hint()?,
            Request::Legal => {
                let mut moves: Vec<_> =
                    position.legal_moves().into_iter().map(|mv| position.write_move(mv, self.view.notation)).collect();
                moves.sort();
                wrapped(moves)
            }
            Request::Moves if self.game.live.history().moves().is_empty() => "No move has been played.\n".to_owned(),
            Request::Moves => self.move_list(),
            Request::Board => self.board(),
            Request::Flip => {
                self.view.bottom = !self.view.bottom;
                self.board()
            }
            Request::Fen => position.fen() + "\n",
            Request::Pgn => self.pgn()?,
            Request::Save(path) => self.save_as(path)?,
            Request::Help => format!("{HELP}\n"),
            Request::Nothing | Request::Quit => String::new(),
        })
    }

    fn act(&mut self, action: Action) -> anyhow::Result<String> {
        let before = self.game.live.history().clone();
        if let Err(refusal) = self.game.act(&action, self.view.notation, self.turn_started.elapsed()) {
            match refusal.code {
                ErrorCode::DrawDeclined => return Ok("The draw is declined.\n".to_owned()),
                ErrorCode::NothingToTakeBack => bail!("You have no move to take back."),
                _ => bail!(refusal),
            }
        }
        let (earlier, plies) = (before.moves().len(), self.game.live.history().moves().len());
        let shown = self.changed(plies > earlier);
        let taken = Vec::from_iter((plies..earlier).map(|ply| self.view.numbered_move(&before, ply)));
        Ok(if taken.is_empty() { shown } else { format!("Took back {}\n{shown}", taken.join(" and ")) })
    }

    fn hint(&self) -> anyhow::Result<String> {
        let mv = self.game.hint(&self.signals)?;
        let [text, coordinates] = [self.view.notation, Notation::Coordinate]
            .map(|notation| self.game.live.position().write_move(mv, notation));
        Ok(if text == coordinates { format!("Hint: {text}\n") } else { format!("Hint: {text} ({coordinates})\n") })
    }

    fn move_list(&self) -> String {
        let history = self.game.live.history();
        wrapped(history.positions().iter().zip(history.moves()).enumerate().map(|(ply, (position, &mv))| {
            match position.turn() {
                Color::Black if ply > 0 => position.write_move(mv, self.view.notation),
                _ => self.view.numbered_move(history, ply),
            }
        }))
    }

    fn pgn(&self) -> anyhow::Result<String> {
        Ok(self.seating.record(&self.game, self.view.names(), &self.tags)?.to_pgn(self.view.notation))
    }

    fn save(&mut self) -> anyhow::Result<()> {
        let pgn = self.pgn()?;
        self.file.as_mut().map_or(Ok(()), |file| file.write(pgn, say))
    }

    fn save_as(&mut self, path: Option<PathBuf>) -> anyhow::Result<String> {
        let file = path.map(|path| SaveFile::at(path, self.file.as_ref())).transpose()?;
        let mut file = file.or(self.file.clone()).context("Name a file: save game.pgn")?;
        file.write(self.pgn()?, say)?;
        Ok(format!("Saved in {}, and again after every move.\n", self.file.insert(file).path().display()))
    }

    /// Says how to go on with an unfinished game, so that leaving never loses it.
    fn farewell(&mut self) -> anyhow::Result<String> {
        if self.game.is_over() || self.game.live.played().is_empty() {
            return Ok(String::new());
        }
        let is_saved = self.save().is_ok();
        let flags = match &self.file {
            Some(file) if is_saved => vec![("resume", Some(file.path().display().to_string()))],
            _ => self.flags(),
        };
        let mut command = "riverrook play --terminal".to_owned();
        for (flag, value) in flags {
            if let Some(value) = value {
                command += &format!(" --{flag} {}", shlex::try_quote(&value)?);
            }
        }
        Ok(format!("To go on with this game:\n  {command}\n"))
    }

    /// The flags of `play` that lead back to this position, with full clocks.
    fn flags(&self) -> Vec<(&'static str, Option<String>)> {
        let (history, computer) = (self.game.live.history(), self.seating.computer);
        let person = !computer.unwrap_or(Color::Black);
        let side = if computer.is_some() { G::KIND.side_name(person) } else { "both" };
        vec![
            ("game", Some(G::KIND.to_string())),
            ("side", Some(side.to_lowercase())),
            ("opponent", computer.map(|_| self.seating.opponent.to_string())),
            ("tc", self.game.live.clock(person).map(|clock| clock.control().to_string())),
            ("fen", Some(history.start().explicit_fen()).filter(|fen| fen != G::START_FEN)),
            ("moves", Some(write_moves(history.start(), history.moves(), Notation::Coordinate).join(" "))),
        ]
    }
}

/// Breaks a list into lines, but never inside an item such as `12. O-O`.
fn wrapped(items: impl IntoIterator<Item = String>) -> String {
    const NO_BREAK: &str = "\u{a0}";
    let text = Vec::from_iter(items.into_iter().map(|item| item.replace(' ', NO_BREAK))).join(" ");
    let options = textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&text, options).replace(NO_BREAK, " ") + "\n"
}
