//! A review as a document: plain text, annotated PGN or a web page.

mod html;
mod pgn;
mod text;

pub use html::Html;
use riverrook_records::Unread;
use riverrook_rules::Color;
pub use text::text;

use crate::words::Phrases;
use crate::{Judgement, Ply, Report, ReviewedMove};

impl Report {
    /// The player's name, or else the side's.
    fn player(&self, side: Color, phrases: &Phrases) -> String {
        let name = self.tags.player(side).map(|name| name.replace(char::is_control, "\u{FFFD}"));
        name.unwrap_or_else(|| phrases.capitalised(&phrases.side(self.game, side)))
    }

    fn heading(&self, phrases: &Phrases) -> String {
        let [white, black] = Color::ALL.map(|side| self.player(side, phrases));
        format!("{white} – {black}  {}", self.result.as_str())
    }

    /// A side's accuracy and its count of each judgement, under their labels.
    fn summary(&self, side: Color, phrases: &Phrases) -> Vec<(String, String)> {
        let accuracy =
            side.pick(self.accuracy.white, self.accuracy.black).map_or("–".into(), |it| format!("{it:.0}%"));
        let counts = Judgement::ALL.map(|judgement| {
            let count = self.moves.iter().filter(|it| it.side == side && it.judgement == Some(judgement)).count();
            (phrases.get(&format!("judgement-{judgement}.count")), count.to_string())
        });
        [(phrases.get("label-accuracy"), accuracy)].into_iter().chain(counts).collect()
    }

    /// A sentence for each of the first few faults of the game's text.
    fn faults(&self, phrases: &Phrases) -> impl Iterator<Item = (String, &Unread)> {
        const MOST: usize = 10;
        self.unread.iter().take(MOST).map(move |unread| {
            let id = if unread.variation { "fault-variation-is-cut" } else { "fault-game-is-cut" };
            let why = phrases.get(&format!("fault-{}", unread.cause.name()));
            (phrases.sentence(&phrases.format(id, &[("why", &why), ("place", &unread.place())])), unread)
        })
    }

    /// What a reader must know about a review that does not cover a game.
    fn caveat(&self, phrases: &Phrases) -> Option<String> {
        if self.plies == 0 {
            return Some(phrases.get("label-no-moves"));
        }
        if self.done { None } else { Some(phrases.get("label-stopped")) }
    }
}

impl ReviewedMove {
    /// `12... Nf6??`
    fn caption(&self) -> String {
        let symbol = self.judgement.map_or("", Judgement::symbol);
        format!("{}{} {}{symbol}", self.number, self.side.pick(".", "..."), self.text)
    }

    /// Any judgement as a sentence, and then the explanation.
    fn comment(&self, phrases: &Phrases) -> Option<String> {
        let judgement = self.judgement.map(|it| phrases.sentence(&phrases.get(&format!("judgement-{it}"))));
        Some(phrases.paragraph(judgement.into_iter().chain([self.explanation.clone()?])))
    }

    /// The refutation and the best line, where they have moves, under their labels.
    fn lines(&self, phrases: &Phrases) -> impl Iterator<Item = (String, String)> {
        let lines = [("label-refutation", &self.refutation), ("label-best-line", &self.best_line)];
        let texts = |line: &[Ply]| Vec::from_iter(line.iter().map(|ply| ply.text.as_str())).join(" ");
        lines.into_iter().filter(|(_, line)| !line.is_empty()).map(move |(id, line)| (phrases.get(id), texts(line)))
    }
}
