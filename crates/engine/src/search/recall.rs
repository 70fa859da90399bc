//! Reading a mate back from the hash table. With little time, a search could not find it again.

use riverrook_rules::Move;

use super::Search;
use super::proof::Mate;
use crate::table::Entry;
use crate::{EngineGame, Value};

impl<G: EngineGame> Search<'_, G> {
    /// The root's mate and the depth at which it was found, if its line can still be played out.
    pub(super) fn recall_mate(&mut self) -> Option<(Mate, i32)> {
        let entry = self.stored_mate()?;
        let mut line = self.mating_line(entry)?;
        line.reverse();
        Some((Mate { value: entry.score, line }, entry.depth))
    }

    fn stored_mate(&self) -> Option<Entry> {
        let entry = self.task.table.probe(self.path.table_key(), self.path.ply())?;
        (entry.mates() && !entry.best.is_null() && self.path.position().is_legal(entry.best)).then_some(entry)
    }

    /// Against the longest defence that the table knows, with the last move first.
    fn mating_line(&mut self, entry: Entry) -> Option<Vec<Move>> {
        let mut line = self.after(entry.best, |search| match search.path.score_if_stuck() {
            Some(score) => score.is_loss().then(Vec::new),
            None => search.longest_defence(entry.score),
        })?;
        line.push(entry.best);
        Some(line)
    }

    /// None if the rules let the defender off, as they may by a repetition that the earlier search had no part in.
    fn longest_defence(&mut self, mate: Value) -> Option<Vec<Move>> {
        let defences = self.path.position().legal_moves();
        let is_escape = |search: &mut Self| search.path.terminal_score().is_some_and(|score| !score.is_win());
        if self.path.terminal_score().is_some() || defences.iter().any(|&mv| self.after(mv, is_escape)) {
            return None;
        }
        let answers = defences.into_iter().filter_map(|mv| Some((mv, self.after(mv, |search| search.stored_mate())?)));
        let (defence, answer) = answers.filter(|it| it.1.score >= mate).min_by_key(|it| it.1.score)?;
        let mut line = self.after(defence, |search| search.mating_line(answer))?;
        line.push(defence);
        Some(line)
    }

    fn after<T>(&mut self, mv: Move, look: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(mv);
        let seen = look(self);
        self.path.pop();
        seen
    }
}
