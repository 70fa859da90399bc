//! The dialogue of a game in the terminal.

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use riverrook_arena::{Effort, LiveGame, Player, PlayerSpec, Points, Thought, Turn, suggested_level};
use riverrook_engine::{EngineGame, Signals};
use riverrook_files::is_same_file;
use riverrook_records::Tags;
use riverrook_rules::{Color, GameKind, Notation};

use super::input::{HELP, Input, Request};
use super::save_file::SaveFile;
use super::saved::{self, Seating};
use crate::games::view::{self, View, warn};
use crate::output;

const HINT_TIME: Duration = Duration::from_millis(500);
/// Lists are broken to fit the narrowest usual terminal.
const WIDTH: usize = 78;

pub struct Session<G: EngineGame> {
    pub game: LiveGame<G>,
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
                Err(refusal) => warn(&format!("{refusal:#}")),
            }
        }
        Ok(show(&self.farewell())?)
    }

    fn is_computers_turn(&self) -> bool {
        self.game.ending().is_none() && self.seating.computer == Some(self.game.position().turn())
    }

    fn prompt(&self) -> String {
        let position = self.game.position();
        match self.game.ending() {
            Some(_) => "undo, save or quit> ".to_owned(),
            None => format!("{} {}> ", view::move_number(position), G::KIND.side_name(position.turn())),
        }
    }

    fn board(&self) -> String {
        self.view.board(&self.game) + "\n" + &self.suggestion().unwrap_or_default()
    }

    /// After a game against a level, the one to play next.
    fn suggestion(&self) -> Option<String> {
        let points = Points::of(!self.seating.computer?, self.game.ending()?.winner);
        let next = suggested_level(&[(self.seating.opponent.level()?, points)]);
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
        let moved = self.game.ask(computer.as_mut(), &self.signals, &mut progress).is_some();
        status.finish_and_clear();
        if moved {
            self.view.log(&self.game);
        }
        if moved || self.game.ending().is_some() { self.changed(moved) } else { "\n".to_owned() }
    }

    /// Saves and shows the game after a change. The board waits for the computer's answer, if one is due.
    fn changed(&mut self, moved: bool) -> String {
        self.turn_started = Instant::now();
        if let Err(error) = self.save() {
            warn(&format!("warning: {error:#}"));
        }
        let announcement = self.view.last_move(&self.game).filter(|_| moved).map(|text| text + "\n");
        announcement.unwrap_or_default() + &if self.is_computers_turn() { String::new() } else { self.board() }
    }

    /// What to print in answer, or why the request is refused.
    fn answer(&mut self, request: Request<'_>) -> anyhow::Result<String> {
        if self.game.ending().is_none() {
            self.game.check_flag(self.turn_started.elapsed());
            if self.game.ending().is_some() {
                return Ok(self.changed(false));
            }
        }
        let position = self.game.position();
        Ok(match request {
            Request::Move(_) | Request::Hint | Request::Draw | Request::Resign | Request::Legal
                if self.game.ending().is_some() =>
            {
                bail!("The game is over: type undo, save FILE or quit.")
            }
            Request::Move(text) => {
                let mv = position.read_move_as(text, self.view.notation)?;
                let plies = self.game.played().len();
                self.game.play(mv, self.turn_started.elapsed())?;
                self.changed(self.game.played().len() > plies)
            }
            Request::Undo => self.undo()?,
            Request::Hint => self.hint()?,
            Request::Draw if self.seating.computer.is_some_and(|computer| !self.game.accepts_draw(computer)) => {
                "The draw is declined.\n".to_owned()
            }
            Request::Draw => {
                self.game.agree_draw();
                self.changed(false)
            }
            Request::Resign => {
                self.game.resign(position.turn());
                self.changed(false)
            }
            Request::Legal => {
                let mut moves: Vec<_> =
                    position.legal_moves().into_iter().map(|mv| position.write_move(mv, self.view.notation)).collect();
                moves.sort();
                wrapped(moves)
            }
            Request::Moves if self.game.history().moves().is_empty() => "No move has been played.\n".to_owned(),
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

    /// Goes back to before the person's last move.
    fn undo(&mut self) -> anyhow::Result<String> {
        let history = self.game.history();
        let plies = history.moves().len();
        let is_persons = |position: &G| self.seating.computer != Some(position.turn());
        let ply =
            history.positions()[..plies].iter().rposition(is_persons).context("You have no move to take back.")?;
        let taken: Vec<String> = (ply..plies).map(|ply| self.view.numbered_move(&self.game, ply)).collect();
        for _ in ply..plies {
            self.game.take_back();
        }
        Ok(format!("Took back {}\n{}", taken.join(" and "), self.changed(false)))
    }

    fn hint(&self) -> anyhow::Result<String> {
        let mut adviser = PlayerSpec::engine(Effort { movetime: Some(HINT_TIME), ..Effort::default() }).start::<G>()?;
        let reply = adviser.think(&Turn::untimed(self.game.history().clone()), &self.signals, &mut |_| {})?;
        let [text, coordinates] = [self.view.notation, Notation::Coordinate]
            .map(|notation| self.game.position().write_move(reply.mv, notation));
        Ok(if text == coordinates { format!("Hint: {text}\n") } else { format!("Hint: {text} ({coordinates})\n") })
    }

    fn move_list(&self) -> String {
        let history = self.game.history();
        wrapped(history.positions().iter().zip(history.moves()).enumerate().map(|(ply, (position, &mv))| {
            match position.turn() {
                Color::Black if ply > 0 => position.write_move(mv, self.view.notation),
                _ => self.view.numbered_move(&self.game, ply),
            }
        }))
    }

    fn pgn(&self) -> anyhow::Result<String> {
        Ok(saved::record(&self.game, self.view.names(), &self.seating, &self.tags)?.to_pgn(self.view.notation))
    }

    fn save(&mut self) -> anyhow::Result<()> {
        let pgn = self.pgn()?;
        self.file.as_mut().map_or(Ok(()), |file| file.write(pgn))
    }

    fn save_as(&mut self, path: Option<PathBuf>) -> anyhow::Result<String> {
        match path.filter(|path| !self.file.as_ref().is_some_and(|file| is_same_file(file.path(), path))) {
            Some(path) => {
                let mut file = SaveFile::new(path)?;
                file.write(self.pgn()?)?;
                self.file = Some(file);
            }
            None => self.save()?,
        }
        let file = self.file.as_ref().context("Name a file: save game.pgn")?;
        Ok(format!("Saved in {}, and again after every move.\n", file.path().display()))
    }

    /// Says how to go on with an unfinished game, so that leaving never loses it.
    fn farewell(&mut self) -> String {
        if self.game.ending().is_some() || self.game.played().is_empty() {
            return String::new();
        }
        let is_saved = self.save().is_ok();
        let arguments = match &self.file {
            Some(file) if is_saved => format!("--resume {}", saved::quoted(&file.path().display().to_string())),
            _ => saved::arguments(&self.game, &self.seating),
        };
        format!("To go on with this game:\n  riverrook play --terminal {arguments}\n")
    }
}

fn wrapped(words: impl IntoIterator<Item = impl Display>) -> String {
    // A character beyond ASCII is taken to be two columns wide, as the Chinese ones are.
    let width = |text: &str| text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum::<usize>();
    let mut lines: Vec<String> = Vec::new();
    for word in words.into_iter().map(|word| word.to_string()) {
        match lines.last_mut().filter(|line| width(line) + width(&word) < WIDTH) {
            Some(line) => line.extend([" ", &word]),
            None => lines.push(word),
        }
    }
    lines.join("\n") + "\n"
}
