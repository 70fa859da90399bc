//! A game's tree, of which `riverrook.Game` and `riverrook.GameNode` are views.

pub mod files;

use std::iter::successors;

use pyo3::prelude::*;
use riverrook_engine::WhiteScore;
use riverrook_records::{self as records, AnyRecord, NodeId, Notes, Score, Tags, with_record};
use riverrook_rules::{Game, History, Notation, with_game};

use crate::board::Board;
use crate::errors::{bad_record, named, notation_for};
use crate::objects::{self, Object};
use crate::{arguments, engine};

#[pyclass(module = "riverrook._native", from_py_object)]
#[derive(Clone, Debug)]
pub struct Record(pub AnyRecord);

/// A place in one [`Record`].
#[pyclass(module = "riverrook._native", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node(NodeId);

#[pymethods]
impl Record {
    #[classattr]
    const ROOT: Node = Node(NodeId::ROOT);

    #[new]
    fn new(board: &Board) -> PyResult<Self> {
        let record =
            with_game!(board.kind(), G => records::Record::from_history(&board.history::<G>()?).map(Into::into));
        record.map(Self).map_err(bad_record)
    }

    #[getter]
    fn game(&self) -> &'static str {
        self.0.kind().name()
    }

    /// The tags, with the result among them.
    fn headers(&self) -> Vec<(&str, &str)> {
        let tags = self.0.tags().iter().filter(|&(name, _)| name != "Result");
        tags.chain([("Result", self.0.result().as_str())]).collect()
    }

    fn set_headers(&mut self, headers: Vec<(String, String)>) -> PyResult<()> {
        let mut tags = Tags::default();
        headers.into_iter().for_each(|(name, value)| tags.set(&name, value));
        let result = named(tags.get("Result").unwrap_or("*"))?;
        if self.0.tags().get("Result").is_none() {
            tags.remove("Result");
        }
        with_record!(&mut self.0, record => (record.tags, record.result) = (tags, result));
        Ok(())
    }

    /// Every move as its parent, itself and its `Move`. Parents and earlier alternatives come first.
    fn walk<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Node, Node, Object<'py>)>> {
        with_record!(&self.0, record => record.walk().map(|(id, before)| {
            let parent = record.parent(id).unwrap_or(NodeId::ROOT);
            Ok((Node(parent), Node(id), objects::mv(py, &before, record.move_at(id))?))
        }).collect())
    }

    fn board(&self, node: Node) -> Board {
        with_record!(&self.0, record => history(record, node.0).into())
    }

    fn add<'py>(&mut self, parent: Node, r#move: &Object<'py>) -> PyResult<(Node, Object<'py>)> {
        with_record!(&mut self.0, record => {
            let history = history(record, parent.0);
            let mv = arguments::mv(history.position(), r#move)?;
            let object = objects::mv(r#move.py(), history.position(), mv)?;
            Ok((Node(record.add(parent.0, mv).map_err(bad_record)?), object))
        })
    }

    fn comment(&self, node: Node) -> &str {
        &self.notes(node).comment
    }

    fn set_comment(&mut self, node: Node, comment: String) {
        with_record!(&mut self.0, record => record.notes_mut(node.0).comment = comment);
    }

    fn starting_comment(&self, node: Node) -> &str {
        &self.notes(node).comment_before
    }

    fn set_starting_comment(&mut self, node: Node, comment: String) {
        with_record!(&mut self.0, record => record.notes_mut(node.0).comment_before = comment);
    }

    fn glyphs(&self, node: Node) -> &[u8] {
        &self.notes(node).glyphs
    }

    fn set_glyphs(&mut self, node: Node, glyphs: Vec<i128>) -> PyResult<()> {
        let glyphs = glyphs.into_iter().map(|glyph| crate::errors::within("a glyph", glyph, 0..=u8::MAX));
        let glyphs = glyphs.collect::<PyResult<_>>()?;
        with_record!(&mut self.0, record => record.notes_mut(node.0).glyphs = glyphs);
        Ok(())
    }

    fn clock(&self, node: Node) -> Option<f64> {
        self.notes(node).clock.map(|clock| clock.as_secs_f64())
    }

    fn score<'py>(&self, py: Python<'py>, node: Node) -> PyResult<Option<Object<'py>>> {
        let score = self.notes(node).evaluation.map(|evaluation| match evaluation.score {
            Score::Cp(cp) => WhiteScore::Cp { cp },
            Score::Mate(mate) => {
                let mover = || with_record!(&self.0, record => !history(record, node.0).position().turn());
                WhiteScore::Mate { mate, winner: (mate == 0).then(mover) }
            }
        });
        score.map(|score| engine::score(py, score)).transpose()
    }

    /// The code and the name.
    fn opening(&self) -> Option<(&'static str, &'static str)> {
        with_record!(&self.0, record => record.opening()).map(|opening| (opening.code, opening.name))
    }

    /// The fields of each `riverrook.Unread`.
    fn unread(&self) -> Vec<(&'static str, bool, String, String, String)> {
        self.0.unread().into_iter().map(|it| (it.cause.name(), it.variation, it.number, it.word, it.text)).collect()
    }

    fn pgn(&self, notation: Option<&str>) -> PyResult<String> {
        Ok(self.0.to_pgn(Some(notation_for(self.0.kind(), notation)?)))
    }

    /// PGN without the tags, which a user may have made to contradict the moves.
    fn untagged_pgn(&self) -> String {
        let mut untagged = self.0.clone();
        with_record!(&mut untagged, record => record.tags = Tags::default());
        untagged.to_pgn(Some(Notation::Coordinate))
    }
}

impl Record {
    fn notes(&self, node: Node) -> &Notes {
        with_record!(&self.0, record => record.notes(node.0))
    }
}

/// The moves from the start to a node.
fn history<G: Game>(record: &records::Record<G>, node: NodeId) -> History<G> {
    let path: Vec<NodeId> = successors(Some(node), |&id| record.parent(id)).collect();
    let mut history = History::new(record.start().clone());
    for &id in path.iter().rev().skip(1) {
        history.push(record.move_at(id)).expect("a record's moves are legal");
    }
    history
}
