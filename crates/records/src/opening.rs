//! The names of openings, found by position so that transpositions count.

use std::collections::HashMap;
use std::sync::LazyLock;

use riverrook_rules::notation::read_moves;
use riverrook_rules::{Game, GameKind, Xiangqi};
use serde::Serialize;

/// No named line is longer, even allowing for a few moves lost in transposing.
const DEEPEST_PLY: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Opening {
    /// The ECO code in chess, the ECCO code in xiangqi.
    pub code: &'static str,
    /// In English.
    pub name: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chinese: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vietnamese: Option<&'static str>,
}

/// The opening that this very position is named for.
pub fn find<G: Game>(position: &G) -> Option<Opening> {
    match G::KIND {
        GameKind::Chess if position.is_chess960() => None,
        GameKind::Chess => {
            let named = esca::openings::lookup(&esca::Position::from_fen(&position.fen()).ok()?)?;
            Some(Opening { code: named.eco, name: named.name, chinese: None, vietnamese: None })
        }
        GameKind::Xiangqi => XIANGQI.get(&position.key()).copied(),
    }
}

/// The opening of the last named position in a line.
pub fn of_line<G: Game>(positions: impl IntoIterator<Item = G>) -> Option<Opening> {
    let positions: Vec<G> = positions.into_iter().take(DEEPEST_PLY + 1).collect();
    positions.iter().rev().find_map(find)
}

/// By position key. A line and its mirror image share a name.
static XIANGQI: LazyLock<HashMap<u64, Opening>> = LazyLock::new(|| {
    let mut openings = HashMap::new();
    for row in include_str!("xiangqi-openings.tsv").lines().filter(|row| !row.starts_with('#')) {
        let [code, line, name, chinese, vietnamese] =
            Vec::from_iter(row.split('\t')).try_into().expect("a row has five columns");
        let opening = Opening { code, name, chinese: Some(chinese), vietnamese: Some(vietnamese) };
        let (mut position, mut mirrored) = (Xiangqi::start(), Xiangqi::start());
        for mv in read_moves(&Xiangqi::start(), line).expect("the table's lines are legal") {
            position.play_unchecked(mv);
            mirrored.play_unchecked(mv.mirrored::<Xiangqi>());
        }
        openings.extend([(position.key(), opening), (mirrored.key(), opening)]);
    }
    openings
});
