//! The report in words: sections of figures, each with what lies behind it. Nothing here is markup.

use std::fmt::Write;

use riverrook_coach::{Fault, Language, Phrases};
use riverrook_rules::notation::write_moves;
use riverrook_rules::{Color, Game, GameKind, Notation, with_game};

use super::exits::PLIES_AFTER;
use super::games::OwnGame;
use super::{Exit, Group, Place, PlayerReport, Results, Stretch};

/// The openings that are shown. JSON has them all.
const MOST_OPENINGS: usize = 15;
const MOST_MOTIFS: usize = 12;

pub(super) struct Section<'a> {
    pub name: &'static str,
    pub figures: Vec<Figure<'a>>,
}

pub(super) struct Figure<'a> {
    /// Names it in a request.
    pub key: String,
    pub label: String,
    pub bar: Bar,
    pub value: String,
    pub details: String,
    pub behind: Behind<'a>,
}

pub(super) enum Bar {
    Results(Results),
    /// From 0 to 1.
    Good(f64),
    Bad(f64),
}

#[derive(Clone, Copy)]
pub(super) enum Behind<'a> {
    Games(&'a [i64]),
    Faults(&'a [Place]),
    Exit(&'a Exit),
}

pub(super) struct Layout<'a> {
    pub report: &'a PlayerReport,
    pub language: Language,
    /// A game that it does not suit is written in its usual one.
    pub notation: Option<Notation>,
}

pub(super) fn percent(value: Option<f64>) -> String {
    value.map_or("–".into(), |value| format!("{value:.0}%"))
}

impl<'a> Layout<'a> {
    pub fn phrases(&self) -> &'static Phrases {
        self.language.phrases()
    }

    pub fn word(&self, name: &str) -> String {
        self.phrases().get(&format!("report-{name}"))
    }

    pub fn counted(&self, name: &str, count: impl ToString) -> String {
        self.phrases().format(&format!("report-{name}"), &[("value", &count.to_string())])
    }

    pub fn notation_for(&self, game: GameKind) -> Notation {
        Notation::choose(self.notation, game).or(Notation::choose(None, game)).expect("every game has a notation")
    }

    pub fn title(&self) -> String {
        match (&self.report.names[..], &self.report.player) {
            (_, None) => self.word("title-played-here"),
            ([only], _) => self.counted("title", &only.name),
            (_, Some(player)) => self.counted("title", player),
        }
    }

    /// What a reader must know of the games that were counted.
    pub fn notes(&self) -> Vec<String> {
        const MOST_NAMES: usize = 10;
        let PlayerReport { names, results, unclear, left_out, .. } = self.report;
        let mut shown = Vec::from_iter(names.iter().take(MOST_NAMES).map(|it| format!("{} ({})", it.name, it.games)));
        shown.extend((names.len() > MOST_NAMES).then(|| "…".into()));
        let counts = [("unreviewed", results.games - results.reviewed), ("unclear", *unclear), ("left-out", *left_out)];
        let counts = counts.into_iter().filter(|&(_, count)| count > 0).map(|(name, count)| self.counted(name, count));
        let matched = (!names.is_empty()).then(|| self.counted("names", shown.join("; ")));
        (results.games == 0).then(|| self.word("no-games")).into_iter().chain(matched).chain(counts).collect()
    }

    pub fn totals(&self) -> [(String, String); 6] {
        let Results { games, wins, draws, losses, score, accuracy, .. } = self.report.results;
        let totals = [
            ("games", games.to_string()),
            ("wins", wins.to_string()),
            ("draws", draws.to_string()),
            ("losses", losses.to_string()),
            ("score", percent(score)),
            ("accuracy", percent(accuracy)),
        ];
        totals.map(|(name, value)| (self.word(name), value))
    }

    /// Those that have something to show.
    pub fn sections(&self) -> Vec<Section<'a>> {
        let report = self.report;
        let groups = |groups: &'a [Group], label: &dyn Fn(&Group) -> String| {
            Vec::from_iter(groups.iter().map(|group| self.group(group, label(group))))
        };
        let phase = |group: &Group| self.word(group.name.as_deref().unwrap_or_default());
        let openings = &report.openings[..report.openings.len().min(MOST_OPENINGS)];
        let sections = [
            ("periods", groups(&report.periods, &|it| it.name.clone().unwrap_or_else(|| self.word("undated")))),
            ("motifs", self.motifs()),
            ("outcomes", report.outcomes.iter().map(|it| self.outcome(it)).collect()),
            ("sides", groups(&report.sides, &|it| self.side(it.game, it.side))),
            ("phases", report.phases.iter().map(|it| self.phase(it)).collect()),
            ("last-phases", groups(&report.last_phases, &phase)),
            ("clocks", self.clocks()),
            ("openings", groups(openings, &|it| format!("{} · {}", self.opening(it), self.side(it.game, it.side)))),
            ("exits", report.exits.iter().map(|it| self.exit(it)).collect()),
        ];
        let section = |(name, mut figures): (&'static str, Vec<Figure<'a>>)| {
            figures.iter_mut().for_each(|figure| figure.key = format!("{name}:{}", figure.key));
            (!figures.is_empty()).then_some(Section { name, figures })
        };
        sections.into_iter().filter_map(section).collect()
    }

    fn side(&self, game: Option<GameKind>, side: Option<Color>) -> String {
        let Some((game, side)) = game.zip(side) else { return String::new() };
        let name = self.phrases().capitalised(&self.phrases().side(game, side));
        let has_both_games = self.report.sides.iter().any(|group| group.game != Some(game));
        if has_both_games { format!("{name} ({})", self.word(game.name())) } else { name }
    }

    fn opening(&self, group: &Group) -> String {
        let translated = self.game(group.ids[0]).game.opening.as_ref().and_then(|opening| match self.language {
            Language::Zh => opening.chinese.clone(),
            Language::Vi => opening.vietnamese.clone(),
            _ => None,
        });
        translated.or(group.name.clone()).unwrap_or_default()
    }

    fn record(&self, Results { games, wins, draws, losses, .. }: Results) -> String {
        format!("{} (+{wins} ={draws} −{losses})", self.counted("count-games", games))
    }

    fn group(&self, group: &'a Group, label: String) -> Figure<'a> {
        let Group { name, game, side, results, ids } = group;
        let accuracy = results.accuracy.map(|it| format!(" · {}", self.counted("with-accuracy", percent(Some(it)))));
        let key = [game.map(GameKind::name), side.map(|side| side.pick("white", "black")), name.as_deref()];
        Figure {
            key: Vec::from_iter(key.into_iter().flatten()).join(":"),
            label,
            bar: Bar::Results(*results),
            value: percent(results.score),
            details: self.record(*results) + &accuracy.unwrap_or_default(),
            behind: Behind::Games(ids),
        }
    }

    fn outcome(&self, group: &'a Group) -> Figure<'a> {
        let Results { games, accuracy, .. } = group.results;
        Figure {
            bar: Bar::Results(Results { games: self.report.results.games, ..group.results }),
            value: games.to_string(),
            details: accuracy.map(|_| self.counted("with-accuracy", percent(accuracy))).unwrap_or_default(),
            ..self.group(group, self.word(group.name.as_deref().unwrap_or_default()))
        }
    }

    fn motifs(&self) -> Vec<Figure<'a>> {
        let motifs = &self.report.motifs;
        let figures = motifs.iter().take(MOST_MOTIFS).map(|it| Figure {
            key: it.motif.clone(),
            label: self.phrases().find(&format!("motif-{}", it.motif)).unwrap_or_else(|| it.motif.clone()),
            bar: Bar::Bad(it.count as f64 / motifs[0].count as f64),
            value: it.count.to_string(),
            details: String::new(),
            behind: Behind::Faults(&it.positions),
        });
        figures.collect()
    }

    fn stretch(&self, stretch: &'a Stretch, bar: Bar, value: String) -> Figure<'a> {
        let counts = [self.counted("count-moves", stretch.moves), self.counted("count-mistakes", stretch.mistakes)];
        let (key, label, behind) = (stretch.name.into(), self.word(stretch.name), Behind::Faults(&stretch.positions));
        Figure { key, label, bar, value, details: counts.join(" · "), behind }
    }

    fn phase(&self, phase: &'a Stretch) -> Figure<'a> {
        self.stretch(phase, Bar::Good(phase.accuracy / 100.0), percent(Some(phase.accuracy)))
    }

    fn clocks(&self) -> Vec<Figure<'a>> {
        let rate = |it: &Stretch| 100.0 * it.mistakes as f64 / f64::from(it.moves);
        let worst = self.report.clocks.iter().map(rate).fold(1.0, f64::max);
        let figure = |it| self.stretch(it, Bar::Bad(rate(it) / worst), percent(Some(rate(it))));
        self.report.clocks.iter().map(figure).collect()
    }

    fn exit(&self, exit: &'a Exit) -> Figure<'a> {
        let moves = with_game!(exit.game, G => write_moves(&G::start(), &exit.line, self.notation_for(exit.game)));
        let numbered = moves.chunks(2).zip(1..).map(|(pair, number)| format!("{number}.\u{a0}{}", pair.join(" ")));
        let worst = self.report.exits.iter().map(|it| it.loss).fold(1.0, f64::max);
        Figure {
            key: format!("{}:{}", exit.side.pick("white", "black"), exit.fen),
            label: Vec::from_iter(numbered).join(" "),
            bar: Bar::Bad(exit.loss / worst),
            value: format!("−{:.0}", exit.loss),
            details: format!("{} · {}", self.side(Some(exit.game), Some(exit.side)), self.record(exit.results)),
            behind: Behind::Exit(exit),
        }
    }

    pub fn game(&self, id: i64) -> &'a OwnGame {
        &self.report.games.by_id[&id]
    }

    /// The player's faults behind a figure, each with its game's id.
    pub fn faults(&self, behind: Behind) -> Vec<(i64, &'a Fault)> {
        let within = |id: i64, first: u32, plies: u32| {
            let is_within = move |fault: &&Fault| fault.ply >= first && fault.ply - first < plies;
            self.game(id).faults().iter().filter(is_within).map(move |fault| (id, fault))
        };
        match behind {
            Behind::Games(ids) => ids.iter().flat_map(|&id| within(id, 0, u32::MAX)).collect(),
            Behind::Faults(places) => places.iter().flat_map(|it| within(it.id, it.ply, 1)).collect(),
            Behind::Exit(it) => it.positions.iter().flat_map(|it| within(it.id, it.ply, PLIES_AFTER as u32)).collect(),
        }
    }

    /// For a terminal. Labels come last, since their width there is anyone's guess.
    pub fn text(&self) -> String {
        let totals = self.totals().map(|(label, value)| format!("{label} {value}")).join(" · ");
        let mut lines = [vec![self.title(), totals], self.notes()].concat();
        for Section { name, figures } in self.sections() {
            lines.extend([String::new(), self.word(name), self.word(&format!("{name}.about"))]);
            for Figure { label, value, details, .. } in figures {
                let mut line = format!("{value:>6}  {label}");
                if !details.is_empty() {
                    write!(line, "  ·  {details}").expect("a string takes any write");
                }
                lines.push(line);
            }
        }
        lines.iter().map(|line| line.replace(char::is_control, "\u{FFFD}") + "\n").collect()
    }
}
