//! A review as a web page that needs no other file and runs no script.

use std::fmt::{self, Display, Formatter};

use html_escape::encode_text;
use riverrook_records::with_record;
use riverrook_rules::svg::Picture;
use riverrook_rules::{Color, Game, History, Move, Notation, Square};

use crate::words::Phrases;
use crate::{Judgement, Language, Report, Review, ReviewedMove};

const STYLE: &str = include_str!("report.css");
const GRAPH_WIDTH: f64 = 900.0;
const GRAPH_HEIGHT: f64 = 180.0;

/// The parts of a page, so that games can be written as they are finished: `start`, any number of `game`, `END`.
#[derive(Clone, Copy, Debug)]
pub struct Html {
    pub language: Language,
    pub notation: Option<Notation>,
}

impl Html {
    pub const END: &str = "</body>\n</html>\n";

    pub fn start(self) -> String {
        let (language, title) = (self.language, self.language.phrases().get("label-title"));
        format!(
            "<!doctype html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n"
        )
    }

    /// `number` tells the links of one game from another's.
    pub fn game(self, review: &Review, number: usize) -> String {
        let (report, phrases) = (&review.report(self.language, self.notation), self.language.phrases());
        let numbers_files = !matches!(self.notation, Some(Notation::Coordinate | Notation::Iccs));
        with_record!(review.record(), record => {
            Article { report, game: record.history(), number, numbers_files, phrases }.to_string()
        })
    }
}

struct Article<'a, G> {
    report: &'a Report,
    game: History<G>,
    number: usize,
    numbers_files: bool,
    phrases: &'static Phrases,
}

impl<G: Game> Display for Article<'_, G> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { report, phrases, .. } = self;
        writeln!(f, "<article>\n<h2>{}</h2>", encode_text(&report.heading(phrases)))?;
        let details = ["Event", "Date"].into_iter().filter_map(|tag| report.tags.known(tag));
        writeln!(f, "<p class=\"details\">{}</p>", encode_text(&Vec::from_iter(details).join(" · ")))?;
        for (sentence, unread) in report.faults(phrases) {
            writeln!(f, "<div class=\"fault\">\n<p>{}</p>", encode_text(&sentence))?;
            if !unread.text.is_empty() {
                writeln!(f, "<p>{}: <code>{}</code></p>", phrases.get("fault-unread"), encode_text(&unread.text))?;
            }
            writeln!(f, "</div>")?;
        }
        report.caveat(phrases).map_or(Ok(()), |caveat| writeln!(f, "<p>{caveat}</p>"))?;
        if !report.moves.is_empty() {
            self.table(f)?;
            self.graph(f)?;
            self.moves(f)?;
            self.judged().try_for_each(|(ply, reviewed, class)| self.card(ply, reviewed, class, f))?;
        }
        writeln!(f, "</article>")
    }
}

/// The style of a move that has an explanation.
fn class(reviewed: &ReviewedMove) -> Option<&'static str> {
    reviewed.explanation.as_ref().map(|_| reviewed.judgement.map_or("giveaway", Judgement::name))
}

impl<G: Game> Article<'_, G> {
    fn judged(&self) -> impl Iterator<Item = (usize, &ReviewedMove, &'static str)> {
        self.report.moves.iter().enumerate().filter_map(|(ply, it)| Some((ply, it, class(it)?)))
    }

    fn anchor(&self, ply: usize) -> String {
        format!("game-{}-ply-{}", self.number, ply + 1)
    }

    fn table(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [white, black] = Color::ALL.map(|side| encode_text(&self.report.player(side, self.phrases)).into_owned());
        writeln!(f, "<table>\n<tr><td></td><th>{white}</th><th>{black}</th></tr>")?;
        let [white, black] = Color::ALL.map(|side| self.report.summary(side, self.phrases));
        for ((label, white), (_, black)) in white.into_iter().zip(black) {
            writeln!(f, "<tr><th scope=\"row\">{label}</th><td>{white}</td><td>{black}</td></tr>")?;
        }
        writeln!(f, "</table>")
    }

    fn graph(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (report, label) = (self.report, self.phrases.get("label-winning-chances"));
        let x = |ply: usize| GRAPH_WIDTH * ply as f64 / report.plies as f64;
        let y = |chances: f64| GRAPH_HEIGHT * (1.0 - chances / 100.0);
        let (middle, end) = (y(50.0), x(report.moves.len()));
        writeln!(f, "<h3>{label}</h3>")?;
        writeln!(
            f,
            r#"<svg class="graph {}" viewBox="0 0 {GRAPH_WIDTH} {GRAPH_HEIGHT}" aria-label="{label}">"#,
            G::KIND
        )?;
        write!(f, r#"<rect width="{end:.1}" height="{GRAPH_HEIGHT}"/><path d="M0 {GRAPH_HEIGHT}"#)?;
        let chances = report.start_chances.into_iter().chain(report.moves.iter().map(|it| it.chances));
        chances.enumerate().try_for_each(|(ply, chances)| write!(f, "L{:.1} {:.1}", x(ply), y(chances)))?;
        writeln!(f, r#"V{GRAPH_HEIGHT}z"/><line x2="{GRAPH_WIDTH}" y1="{middle}" y2="{middle}"/>"#)?;
        for (ply, reviewed, class) in self.judged() {
            let (anchor, caption, x, y) = (self.anchor(ply), reviewed.caption(), x(ply + 1), y(reviewed.chances));
            write!(f, r##"<a href="#{anchor}" class="{class}"><title>{caption}</title>"##)?;
            writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="6"/></a>"#)?;
        }
        writeln!(f, "</svg>")
    }

    fn moves(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "<h3>{}</h3>\n<p class=\"moves\">", self.phrases.get("label-moves"))?;
        for (ply, reviewed) in self.report.moves.iter().enumerate() {
            match class(reviewed) {
                Some(class) => {
                    writeln!(f, r##"<a href="#{}" class="{class}">{}</a>"##, self.anchor(ply), reviewed.caption())?;
                }
                None if reviewed.side == Color::White || ply == 0 => {
                    writeln!(f, "<span>{}</span>", reviewed.caption())?;
                }
                None => writeln!(f, "<span>{}</span>", reviewed.text)?,
            }
        }
        writeln!(f, "</p>")
    }

    fn card(&self, ply: usize, reviewed: &ReviewedMove, class: &str, f: &mut Formatter<'_>) -> fmt::Result {
        let (before, mv) = (&self.game.positions()[ply], self.game.moves()[ply]);
        let square = |name: &String| Square::parse::<G>(name).expect("a mark names a square");
        let marks =
            Vec::from_iter(reviewed.marks.iter().map(|mark| (square(&mark.from), mark.to.as_ref().map(square))));
        let last_move = Some(Move::new(mv.from(), before.written_target(mv)));
        let picture = Picture { flipped: reviewed.side == Color::Black, last_move };
        writeln!(f, r#"<section id="{}" class="{class}">"#, self.anchor(ply))?;
        f.write_str(&picture.draw_marked(&self.game.positions()[ply + 1], &marks, self.numbers_files))?;
        writeln!(f, "<div>\n<h3>{} <small>{}</small></h3>", reviewed.caption(), reviewed.score)?;
        writeln!(f, "<p>{}</p>\n<dl>", encode_text(&reviewed.comment(self.phrases).unwrap_or_default()))?;
        for (label, line) in reviewed.lines(self.phrases) {
            writeln!(f, "<dt>{label}</dt><dd>{line}</dd>")?;
        }
        writeln!(f, "</dl>\n</div>\n</section>")
    }
}
