//! What an outside engine says while it searches.

use riverrook_engine::Score;

/// What a score means that comes without `cp` or `mate`.
pub(super) type BareScore = fn(i32) -> Score;

/// The lines that matter; UCI and UCCI differ so little here that one reader serves both.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Output<'a> {
    Info(Info<'a>),
    /// The move as written.
    BestMove(&'a str),
    NoMove,
    Resign,
    /// What the host of a Python file says in the place of a move.
    ScriptFault {
        is_illegal_move: bool,
        text: String,
    },
}

/// The fields of one `info` line.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Info<'a> {
    /// Which of the best lines it is about, from 0.
    pub rank: usize,
    /// Whether the true score may lie beyond this one.
    pub is_bound: bool,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub score: Option<Score>,
    pub pv: Vec<&'a str>,
}

impl<'a> Output<'a> {
    pub fn parse(line: &'a str, bare_score: BareScore) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            ["info", ref fields @ ..] => Info::parse(fields, bare_score).map(Self::Info),
            ["bestmove", .., "resign"] => Some(Self::Resign),
            ["bestmove"] | ["nobestmove", ..] => Some(Self::NoMove),
            ["bestmove", text, ..] => Some(Self::BestMove(text)),
            ["scriptfault", kind, ref text @ ..] => Some(Self::ScriptFault {
                is_illegal_move: kind == "illegal",
                text: text.join(" ").replace(char::is_control, ""),
            }),
            _ => None,
        }
    }
}

impl<'a> Info<'a> {
    fn parse(mut fields: &[&'a str], bare_score: BareScore) -> Option<Self> {
        let mut info = Self::default();
        while let [word, rest @ ..] = fields {
            match (*word, rest) {
                ("string" | "message", _) => break,
                ("multipv", [rank, ..]) => info.rank = rank.parse::<usize>().ok()?.checked_sub(1)?,
                ("lowerbound" | "upperbound", _) => info.is_bound = true,
                ("depth", [depth, ..]) => info.depth = depth.parse().ok(),
                ("nodes", [nodes, ..]) => info.nodes = nodes.parse().ok(),
                ("score", ["mate", moves, ..]) => info.score = small_number(moves).map(Score::Mate),
                ("score", ["cp", cp, ..]) => info.score = small_number(cp).map(Score::Cp),
                // ElephantEye lists its book's moves at depth 0, with their weights in the place of scores.
                ("score", [_, "pv", ..]) if info.depth == Some(0) => return None,
                ("score", [points, ..]) => info.score = small_number(points).map(bare_score),
                ("pv", moves) => info.pv = moves.to_vec(),
                _ => {}
            }
            fields = rest;
        }
        Some(info)
    }
}

/// A number that is safe to negate and to double.
fn small_number(text: &str) -> Option<i32> {
    text.parse().ok().map(|number: i32| number.clamp(-1_000_000, 1_000_000))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_protocols_are_read() {
        let info = |depth, nodes, score, pv: &[&'static str]| {
            Some(Output::Info(Info { depth, nodes, score, pv: pv.to_vec(), ..Info::default() }))
        };
        for (line, expected) in [
            (
                "info depth 8 seldepth 11 multipv 1 score cp -16 nodes 1993 pv e2e4\te7e5",
                info(Some(8), Some(1993), Some(Score::Cp(-16)), &["e2e4", "e7e5"]),
            ),
            ("info depth 6 score 4 pv b0c2", info(Some(6), None, Some(Score::Cp(8)), &["b0c2"])),
            ("info depth 4 score -9996", info(Some(4), None, Some(Score::Mate(-2)), &[])),
            ("info depth 0 score 1200 pv h2e2", None),
            ("info score mate -3 depth x", info(None, None, Some(Score::Mate(-3)), &[])),
            ("info string depth 9 score cp 1", info(None, None, None, &[])),
            ("info multipv 2 upperbound", Some(Output::Info(Info { rank: 1, is_bound: true, ..Info::default() }))),
            ("bestmove h2e2 ponder h9g7 draw", Some(Output::BestMove("h2e2"))),
            ("bestmove h2e2 ponder h9g7 resign", Some(Output::Resign)),
            ("nobestmove", Some(Output::NoMove)),
            ("Unknown command: bestmove", None),
        ] {
            assert_eq!(Output::parse(line, riverrook_engine::ucci::score), expected, "{line}");
        }
    }
}
