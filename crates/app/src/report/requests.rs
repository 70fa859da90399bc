//! What can be asked of a report.

use std::cmp::Reverse;
use std::collections::HashSet;

use riverrook_coach::Language;
use riverrook_library::{Library, Owner, PlayerName};
use riverrook_rules::Notation;
use serde::{Deserialize, Serialize};

use super::PlayerReport;
use super::games::{OwnGames, games_played_here, player_of};
use super::layout::{Behind, Layout};
use crate::api::{ErrorCode, Failure};
use crate::library::GameQuery;
use crate::records::Download;
use crate::review::batch::resume;

const MOST_NAMES: usize = 12;
/// The puzzles of one sitting.
const MOST_PUZZLES: usize = 30;
/// Keeps a request from the page short.
const DIGESTS_A_REQUEST: usize = 40;

impl PlayerReport {
    pub fn of_search(library: &Library, owner: &Owner, search: &GameQuery) -> Result<Self, Failure> {
        Ok(Self::new(player_of(search), OwnGames::read(library, owner, search, usize::MAX)?))
    }

    pub fn text(&self, language: Language, notation: Option<Notation>) -> String {
        Layout { report: self, language, notation }.text()
    }

    /// A page that needs no other file.
    pub fn html(&self, language: Language, notation: Option<Notation>) -> String {
        Layout { report: self, language, notation }.file()
    }
}

/// Whom a report on a search could be about.
#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct Players {
    /// The commonest first.
    pub names: Vec<PlayerName>,
    /// The games that a person played here against an engine.
    pub played_here: usize,
}

pub fn players(library: &Library, owner: &Owner, search: &GameQuery) -> Result<Players, Failure> {
    Ok(Players {
        names: library.commonest_players(owner, &search.filter(library, owner)?, MOST_NAMES)?,
        played_here: games_played_here(library, owner, search)?.len(),
    })
}

#[derive(Debug, Default, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ReportRequest {
    pub search: GameQuery,
    pub language: Option<Language>,
    /// A game that it does not suit is written in its usual one.
    pub notation: Option<Notation>,
}

/// The report as the page shows it.
#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct Charts {
    pub title: String,
    /// Each figure has its name in `data-figure`.
    pub html: String,
    pub games: usize,
    /// Games with moves and no finished review.
    pub unreviewed: usize,
    /// Reviews from an earlier release that are not counted yet. Ask again until there are none.
    pub pending: usize,
}

impl ReportRequest {
    fn layout<'a>(&self, report: &'a PlayerReport) -> Layout<'a> {
        Layout { report, language: self.language.unwrap_or_default(), notation: self.notation }
    }

    pub fn charts(&self, library: &Library, owner: &Owner) -> Result<Charts, Failure> {
        let games = OwnGames::read(library, owner, &self.search, DIGESTS_A_REQUEST)?;
        let lacking = games.by_id.values().filter(|own| own.game.plies > 0 && own.digest().is_none()).count();
        let (unreviewed, pending) = (lacking - games.pending, games.pending);
        let report = PlayerReport::new(player_of(&self.search), games);
        let layout = self.layout(&report);
        Ok(Charts { title: layout.title(), html: layout.charts(), games: report.results.games, unreviewed, pending })
    }

    pub fn download(&self, library: &Library, owner: &Owner) -> Result<Download, Failure> {
        let content = self.layout(&PlayerReport::of_search(library, owner, &self.search)?).file().into();
        Ok(Download { name: "report.html".into(), media_type: "text/html; charset=utf-8", content, losses: Vec::new() })
    }
}

#[derive(Debug, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FigureRequest {
    pub report: ReportRequest,
    /// Such as `motifs:fork`, `phases:endgame` or `sides:chess:white`.
    pub figure: String,
}

#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct PuzzleIds {
    pub puzzles: Vec<i64>,
}

impl FigureRequest {
    /// The games or positions behind the figure, as HTML with links.
    pub fn list(&self, library: &Library, owner: &Owner) -> Result<String, Failure> {
        let report = PlayerReport::of_search(library, owner, &self.report.search)?;
        let layout = self.report.layout(&report);
        Ok(layout.linked_list(self.find(&layout)?))
    }

    /// The worst mistakes behind the figure, and among equals the latest. Those that are no puzzles yet become so.
    pub fn practise(&self, library: &Library, owner: &Owner) -> Result<PuzzleIds, Failure> {
        let report = PlayerReport::of_search(library, owner, &self.report.search)?;
        let layout = self.report.layout(&report);
        let mut faults = layout.faults(self.find(&layout)?);
        faults.sort_by_key(|(_, fault)| Reverse(fault.judgement));
        let mut seen = HashSet::new();
        let mut puzzles = Vec::new();
        for (id, fault) in faults.into_iter().filter(|(_, fault)| seen.insert(&fault.fen)).take(MOST_PUZZLES) {
            puzzles.extend(resume(library, owner, id)?.1.puzzle_at(fault.ply as usize).map(|puzzle| (id, puzzle)));
        }
        Ok(PuzzleIds { puzzles: library.add_puzzles(owner, &puzzles)? })
    }

    fn find<'a>(&self, layout: &Layout<'a>) -> Result<Behind<'a>, Failure> {
        let mut figures = layout.sections().into_iter().flat_map(|section| section.figures);
        let found = figures.find(|figure| figure.key == self.figure).map(|figure| figure.behind);
        found.ok_or_else(|| Failure::new(ErrorCode::NotFound, format!("the report has no figure {:?}", self.figure)))
    }
}
