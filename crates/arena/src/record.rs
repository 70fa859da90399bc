//! Between a game being played and its record.

use riverrook_records::{Evaluation, GameResult, Limit, NodeId, Record};
use riverrook_rules::{Color, Game, WhiteScore};

use crate::clock::TimeControl;
use crate::game::{LiveGame, Played};
use crate::player::Thought;

const TIME_CONTROL_TAGS: [&str; 2] = ["WhiteTimeControl", "BlackTimeControl"];

impl<G: Game> LiveGame<G> {
    /// The game so far, dated today, with each move's score and times, and a last comment that says why it ended.
    pub fn record(&self, event: &str, names: [&str; 2]) -> Result<Record<G>, Limit> {
        let mut record = Record::from_history(self.history())?;
        record.tags.set("Event", event);
        record.tags.set("Date", chrono::Local::now().date_naive().to_string().replace('-', "."));
        for (color, name) in Color::ALL.into_iter().zip(names) {
            record.set_player(color, name);
        }
        let controls =
            Color::ALL.map(|color| self.clock(color).map_or("-".into(), |clock| clock.control().to_string()));
        match controls {
            [white, black] if white == black => record.tags.set("TimeControl", white),
            odds => TIME_CONTROL_TAGS.into_iter().zip(odds).for_each(|(tag, control)| record.tags.set(tag, control)),
        }

        let line: Vec<NodeId> = record.main_line().collect();
        for (&node, played) in line.iter().rev().zip(self.played().iter().rev()) {
            let notes = record.notes_mut(node);
            notes.evaluation = played.evaluation();
            notes.clock = played.clock.map(|clock| clock.remaining());
            notes.elapsed = Some(played.elapsed);
        }
        if let Some(ending) = self.ending() {
            record.result = GameResult::won_by(ending.winner);
            record.tags.set("Termination", ending.cause.termination());
            record.notes_mut(line.last().copied().unwrap_or(NodeId::ROOT)).comment = ending.describe(G::KIND);
        }
        Ok(record)
    }

    /// Takes up a record's main line, with the scores and times of its last moves. Its result is set aside.
    ///
    /// Where `controls` has none for a side, the record's own applies, provided that it has the times to go with it.
    pub fn resume(record: &Record<G>, controls: [Option<TimeControl>; 2]) -> Self {
        let line: Vec<NodeId> = record.main_line().collect();
        let timed = line.iter().rev().take_while(|&&node| record.notes(node).elapsed.is_some()).count();
        let recorded = |color: Color| {
            let tag = record.tags.get(TIME_CONTROL_TAGS[color.index()]).or(record.tags.get("TimeControl"));
            tag?.parse().ok().filter(|_| timed > 0 || line.is_empty())
        };
        let history = record.history();
        let movers: Vec<Color> = history.positions().iter().map(G::turn).collect();
        let mut game = Self::new(history, Color::ALL.map(|color| controls[color.index()].or_else(|| recorded(color))));
        for (&node, &color) in line.iter().zip(&movers).skip(line.len() - timed) {
            let notes = record.notes(node);
            let thought = notes.evaluation.map(|evaluation| Thought::recorded(evaluation, color)).unwrap_or_default();
            game.note(color, record.move_at(node), notes.elapsed.unwrap_or_default(), thought);
        }
        game
    }
}

impl Played {
    fn evaluation(&self) -> Option<Evaluation> {
        Some(Evaluation { score: self.score()?.for_side(Color::White), depth: self.thought.depth })
    }
}

impl Thought {
    fn recorded(Evaluation { score, depth }: Evaluation, mover: Color) -> Self {
        Self { score: Some(WhiteScore::new(score).for_side(mover)), depth, ..Self::default() }
    }
}
