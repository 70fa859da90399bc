//! The report as HTML without scripts. The page shows the same charts as the file, and fetches each figure's list when
//! it is opened.

use std::fmt::{Result, Write};

use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};
use riverrook_coach::{Fault, Judgement};
use riverrook_rules::svg::Picture;
use riverrook_rules::{Color, Game, Move, Notation, with_game};

use super::layout::{Bar, Behind, Figure, Layout, Section, percent};
use super::{Exit, Group, Results};
use crate::library::read_position;

const CHARTS_STYLE: &str = include_str!("charts.css");
const FILE_STYLE: &str = include_str!("file.css");
/// The longest list behind a figure.
const MOST_LISTED: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    Page,
    File,
}

fn written(write: impl FnOnce(&mut String) -> Result) -> String {
    let mut out = String::new();
    write(&mut out).expect("a string takes any write");
    out
}

impl Layout<'_> {
    /// A page that needs no other file.
    pub fn file(&self) -> String {
        format!(
            "<!doctype html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{title}</title>\n\
             <meta name=\"generator\" content=\"Riverrook report\">\n<style>\n{FILE_STYLE}{CHARTS_STYLE}</style>\n\
             </head>\n<body>\n<main>\n<h1>{title}</h1>\n{}</main>\n</body>\n</html>\n",
            self.language,
            written(|out| self.body(out, Medium::File)),
            title = text(&self.title()),
        )
    }

    pub fn charts(&self) -> String {
        format!("<style>\n{CHARTS_STYLE}</style>\n{}", written(|out| self.body(out, Medium::Page)))
    }

    /// What is behind a figure, with links to the page's other views.
    pub fn linked_list(&self, behind: Behind) -> String {
        written(|out| self.list(out, behind, Medium::Page))
    }

    fn body(&self, out: &mut String, medium: Medium) -> Result {
        writeln!(out, r#"<div class="player-report">"#)?;
        if self.report.results.games > 0 {
            writeln!(out, r#"<dl class="totals">"#)?;
            for (label, value) in self.totals() {
                writeln!(out, "<div><dt>{label}</dt><dd>{value}</dd></div>")?;
            }
            writeln!(out, "</dl>")?;
        }
        self.notes().iter().try_for_each(|note| writeln!(out, r#"<p class="about">{}</p>"#, text(note)))?;
        writeln!(out, r#"<div class="sections"><div>"#)?;
        // The columns are fixed here, or sections would jump between them whenever a figure is opened.
        let sections = self.sections();
        let half = sections.iter().map(|section| section.figures.len()).sum::<usize>() / 2;
        let (mut drawn, mut is_first_column) = (0, true);
        for Section { name, figures } in sections {
            if is_first_column && drawn + figures.len() / 2 > half {
                is_first_column = false;
                writeln!(out, "</div><div>")?;
            }
            drawn += figures.len();
            writeln!(out, r#"<section class="of-{name}"><h2>{}</h2>"#, self.word(name))?;
            writeln!(out, r#"<p class="about">{}</p>"#, self.word(&format!("{name}.about")))?;
            if name == "periods" {
                self.trend(out)?;
            }
            figures.iter().try_for_each(|figure| self.figure(out, figure, medium))?;
            writeln!(out, "</section>")?;
        }
        writeln!(out, "</div></div>\n</div>")
    }

    /// The score and the accuracy as lines. The figures below it hold the same numbers.
    fn trend(&self, out: &mut String) -> Result {
        let periods = Vec::from_iter(self.report.periods.iter().filter(|group| group.name.is_some()));
        let [first, .., last] = periods[..] else { return Ok(()) };
        let x = |index: usize| 12.0 + 85.0 * index as f64 / (periods.len() - 1) as f64;
        let y = |value: f64| 130.0 - 1.2 * value;
        let (score, accuracy) = (self.word("score"), self.word("accuracy"));
        write!(out, r#"<svg class="trend" width="100%" height="155" role="img" aria-label="{score}, {accuracy}">"#)?;
        for value in [0.0, 50.0, 100.0] {
            write!(out, r#"<line class="grid" x1="12%" x2="97%" y1="{0}" y2="{0}"/>"#, y(value))?;
            write!(out, r#"<text y="{}">{}</text>"#, y(value) + 4.0, percent(Some(value)))?;
        }
        let name = |group: &Group| text(group.name.as_deref().unwrap_or_default()).into_owned();
        write!(out, r#"<text x="12%" y="150">{}</text>"#, name(first))?;
        write!(out, r#"<text x="97%" y="150" text-anchor="end">{}</text>"#, name(last))?;
        let scores = Vec::from_iter(periods.iter().map(|group| group.results.score));
        let accuracies = Vec::from_iter(periods.iter().map(|group| group.results.accuracy));
        for (class, values) in [("of-score", scores), ("of-accuracy", accuracies)] {
            let points = Vec::from_iter(values.iter().enumerate().filter_map(|(at, &it)| Some((x(at), y(it?)))));
            write!(out, r#"<g class="{class}">"#)?;
            for ((x1, y1), (x2, y2)) in points.iter().zip(points.iter().skip(1)) {
                write!(out, r#"<line x1="{x1:.1}%" y1="{y1:.1}" x2="{x2:.1}%" y2="{y2:.1}"/>"#)?;
            }
            points.iter().try_for_each(|(x, y)| write!(out, r#"<circle cx="{x:.1}%" cy="{y:.1}" r="3"/>"#))?;
            write!(out, "</g>")?;
        }
        write!(out, r#"</svg><p class="legend"><span class="of-score">{score}</span> "#)?;
        writeln!(out, r#"<span class="of-accuracy">{accuracy}</span></p>"#)
    }

    fn figure(&self, out: &mut String, figure: &Figure, medium: Medium) -> Result {
        let Figure { key, label, bar, value, details, behind } = figure;
        write!(out, r#"<div class="figure" data-figure="{}"><details><summary>"#, attribute(key))?;
        write!(out, r#"<span class="label">{}</span> <b>{value}</b> <span class="bar">"#, text(label))?;
        let mut part =
            |class, share: f64| write!(out, r#"<i class="{class}" style="width:{:.1}%"></i>"#, 100.0 * share);
        match *bar {
            Bar::Good(share) => part("good", share)?,
            Bar::Bad(share) => part("bad", share)?,
            Bar::Results(Results { games, wins, draws, losses, .. }) => {
                for (class, count) in [("good", wins), ("even", draws), ("bad", losses)] {
                    part(class, count as f64 / games as f64)?;
                }
            }
        }
        write!(out, r#"</span> <small>{}</small></summary>"#, text(details))?;
        if let Behind::Exit(exit) = behind {
            write!(out, r#"<div class="diagram">{}</div>"#, diagram(exit))?;
        }
        write!(out, r#"<div class="behind">"#)?;
        if medium == Medium::File {
            self.list(out, *behind, medium)?;
        }
        write!(out, "</div></details>")?;
        if medium == Medium::Page && !self.faults(*behind).is_empty() {
            let practise = self.word("practise");
            let name = attribute(label);
            write!(out, r#"<button type="button" aria-label="{practise}: {name}">{practise}</button>"#)?;
        }
        writeln!(out, "</div>")
    }

    fn list(&self, out: &mut String, behind: Behind, medium: Medium) -> Result {
        let game_item = |id: i64, ply: Option<u32>| {
            let view = if ply.is_none() && self.game(id).digest().is_some() { "review" } else { "analyse" };
            let address = self.address(view, id, ply);
            let accuracy = self.game(id).digest().and_then(|digest| digest.accuracy);
            let accuracy = accuracy.map(|it| self.counted("with-accuracy", percent(Some(it))));
            (address, self.heading(id), Vec::from_iter(self.date(id).into_iter().chain(accuracy)))
        };
        let fault_item = |(id, fault): (i64, &Fault)| {
            let game = self.game(id).game.game;
            let (played, best) = with_game!(game, G => captions::<G>(fault, self.notation_for(game)))?;
            let details = best.map(|best| self.counted("better", best)).into_iter().chain([self.heading(id)]);
            let address = self.address("review", id, Some(fault.ply + 1));
            Some((address, played, Vec::from_iter(details.chain(self.date(id)))))
        };
        let (count, items): (_, Vec<_>) = match behind {
            Behind::Games(ids) => (ids.len(), ids.iter().take(MOST_LISTED).map(|&id| game_item(id, None)).collect()),
            Behind::Exit(Exit { positions, .. }) => {
                (positions.len(), positions.iter().take(MOST_LISTED).map(|it| game_item(it.id, Some(it.ply))).collect())
            }
            Behind::Faults(places) => {
                (places.len(), self.faults(behind).into_iter().take(MOST_LISTED).filter_map(fault_item).collect())
            }
        };
        if count == 0 {
            return write!(out, r#"<p class="about">{}</p>"#, self.word("no-mistakes"));
        }
        // A list that scrolls must be within the keyboard's reach, which links see to.
        writeln!(out, "<ol{}>", if medium == Medium::File { r#" tabindex="0""# } else { "" })?;
        for (address, label, details) in items {
            let (label, details) = (text(&label), details.join(" · "));
            match medium {
                Medium::Page => write!(out, r#"<li><a href="{address}">{label}</a>"#)?,
                Medium::File => write!(out, "<li>{label}")?,
            }
            writeln!(out, " <small>{}</small></li>", text(&details))?;
        }
        if count > MOST_LISTED {
            writeln!(out, "<li>{}</li>", self.counted("more", count - MOST_LISTED))?;
        }
        write!(out, "</ol>")
    }

    /// The board is shown from the player's side.
    fn address(&self, view: &str, id: i64, ply: Option<u32>) -> String {
        let ply = ply.map(|ply| format!("&amp;ply={ply}")).unwrap_or_default();
        format!("/{view}?id={id}{ply}&amp;side={}", self.game(id).side.pick("white", "black"))
    }

    fn heading(&self, id: i64) -> String {
        let game = &self.game(id).game;
        let [white, black] = Color::ALL.map(|side| match game.names[side.index()].as_str() {
            "" => self.phrases().capitalised(&self.phrases().side(game.game, side)),
            name => name.into(),
        });
        format!("{white} – {black} {}", game.result.as_str().replace('-', "\u{2011}"))
    }

    fn date(&self, id: i64) -> Option<String> {
        self.game(id).game.date.clone()
    }
}

/// `12... Nf6??`, and the better move.
fn captions<G: Game>(fault: &Fault, notation: Notation) -> Option<(String, Option<String>)> {
    let position = read_position::<G>(&fault.fen).ok()?;
    let write = |bits| {
        let mv = Move::from_bits(bits);
        position.is_legal(mv).then(|| position.write_move(mv, notation))
    };
    let (dots, symbol) = (position.turn().pick(".", "..."), fault.judgement.map_or("", Judgement::symbol));
    let played = write(fault.played).unwrap_or_default();
    Some((format!("{}{dots} {played}{symbol}", position.move_number()), fault.best.and_then(write)))
}

fn diagram(exit: &Exit) -> String {
    let picture = Picture { flipped: exit.side == Color::Black, last_move: None };
    with_game!(exit.game, G => G::from_fen(&exit.fen).map(|it| picture.draw_marked(&it, &[], true)).unwrap_or_default())
}
