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
        name.unwrap_or_else(|| phrases.capitalised(phrases.side(self.game, side)[0]))
    }

    fn heading(&self, phrases: &Phrases) -> String {
        let [white, black] = Color::ALL.map(|side| self.player(side, phrases));
        format!("{white} – {black}  {}", self.result.as_str())
    }

    /// A side's accuracy and its count of each judgement, under their labels.
    fn summary(&self, side: Color, phrases: &Phrases) -> Vec<(&'static str, String)> {
        let accuracy =
            side.pick(self.accuracy.white, self.accuracy.black).map_or("–".into(), |it| format!("{it:.0}%"));
        let counts = Judgement::ALL.map(|judgement| {
            let count = self.moves.iter().filter(|it| it.side == side && it.judgement == Some(judgement)).count();
            (phrases.labels.judgements[judgement as usize][1], count.to_string())
        });
        [(phrases.labels.accuracy, accuracy)].into_iter().chain(counts).collect()
    }

    /// A sentence for each of the first few faults of the game's text.
    fn faults(&self, phrases: &Phrases) -> impl Iterator<Item = (String, &Unread)> {
        const MOST: usize = 10;
        self.unread.iter().take(MOST).map(move |unread| {
            let faults = &phrases.faults;
            let opening = if unread.variation { faults.variation_is_cut } else { faults.game_is_cut };
            let sentence = opening.replace("{why}", faults.cause(unread.cause)).replace("{place}", &unread.place());
            (phrases.sentence(&sentence), unread)
        })
    }

    /// What a reader must know about a review that does not cover a game.
    fn caveat(&self, phrases: &Phrases) -> Option<&'static str> {
        (self.plies == 0).then_some(phrases.labels.no_moves).or((!self.done).then_some(phrases.labels.stopped))
    }
}

impl ReviewedMove {
    /// `12... Nf6??`
    fn caption(&self) -> String {
        let symbol = self.judgement.map_or("", Judgement::symbol);
        format!("{}{} {}{symbol}", self.number, self.side.pick(".", "..."), self.text)
    }

    /// The judgement as a sentence, and then the explanation.
    fn comment(&self, phrases: &Phrases) -> Option<String> {
        let judgement = phrases.sentence(phrases.labels.judgements[self.judgement? as usize][0]);
        Some([&judgement, phrases.between_sentences, self.explanation.as_deref()?].concat())
    }
}

fn texts(line: &[Ply]) -> String {
    Vec::from_iter(line.iter().map(|ply| ply.text.as_str())).join(" ")
}
