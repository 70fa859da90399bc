//! Writing `info`, `bestmove` and `pophash`.

use std::fmt::Write;

use riverrook_engine::{Analysis, Bound, Line, Remembered, Score, ucci};
use riverrook_rules::notation::coordinate;
use riverrook_rules::{Game, Move};

use crate::Dialect;

/// A draw offer is accepted at this many centipawns or fewer.
const ACCEPTS_DRAW_AT: i32 = -50;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub dialect: Dialect,
    /// The number of White's back rank.
    pub first_rank: usize,
    pub show_wdl: bool,
}

impl Style {
    /// One `info` line for each line of the analysis.
    pub fn info<G: Game>(self, position: &G, analysis: &Analysis) -> String {
        let Analysis { depth, selective_depth, nodes, hashfull, tablebase_hits, .. } = *analysis;
        let (time, nps) = (analysis.elapsed.as_millis(), analysis.nodes_per_second());
        let describe = |(index, line): (usize, &Line)| {
            let (number, score, pv) = (index + 1, self.score(line), self.moves(position, &line.pv).join(" "));
            match self.dialect {
                _ if pv.is_empty() => format!("info depth 0 score {score}"),
                Dialect::Uci => format!(
                    "info depth {depth} seldepth {selective_depth} multipv {number} score {score} \
                     nodes {nodes} nps {nps} hashfull {hashfull} tbhits {tablebase_hits} time {time} pv {pv}"
                ),
                Dialect::Ucci if analysis.lines.len() == 1 => {
                    format!("info time {time} nodes {nodes}\ninfo depth {depth} score {score} pv {pv}")
                }
                Dialect::Ucci => {
                    format!("info depth {depth} multipv {number} score {score} time {time} nodes {nodes} pv {pv}")
                }
            }
        };
        analysis.lines.iter().enumerate().map(describe).collect::<Vec<_>>().join("\n")
    }

    fn score(self, line: &Line) -> String {
        let mut text = match (self.dialect, line.score) {
            (Dialect::Ucci, score) => return ucci::points(score).to_string(),
            (Dialect::Uci, Score::Cp(cp)) => format!("cp {cp}"),
            (Dialect::Uci, Score::Mate(moves)) => format!("mate {moves}"),
        };
        if line.bound == Bound::Lower {
            text += " lowerbound";
        }
        if self.show_wdl && !line.pv.is_empty() {
            let _ = write!(text, " wdl {} {} {}", line.wdl.win, line.wdl.draw, line.wdl.loss);
        }
        text
    }

    pub fn best_move<G: Game>(self, position: &G, line: &Line, draw_offered: bool) -> String {
        let mut text = match self.moves(position, &line.pv).as_slice() {
            [] => return self.no_move().into(),
            [best] => format!("bestmove {best}"),
            [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
        };
        let worse = match line.score {
            Score::Cp(cp) => cp <= ACCEPTS_DRAW_AT,
            Score::Mate(moves) => moves < 0,
        };
        if self.dialect == Dialect::Ucci && draw_offered && worse {
            text += " draw";
        }
        text
    }

    pub fn no_move(self) -> &'static str {
        match self.dialect {
            Dialect::Uci => "bestmove (none)",
            Dialect::Ucci => "nobestmove",
        }
    }

    /// The answer to UCCI's `probe`.
    pub fn pop_hash<G: Game>(self, position: &G, Remembered { best, at_least, at_most, depth }: Remembered) -> String {
        let mut words = vec!["pophash".to_owned()];
        words.extend(best.map(|mv| format!("bestmove {}", coordinate::write(position, mv, self.first_rank))));
        for (name, bound) in [("lowerbound", at_least), ("upperbound", at_most)] {
            words.extend(bound.map(|score| format!("{name} {} depth {depth}", ucci::points(score))));
        }
        words.join(" ")
    }

    fn moves<G: Game>(self, start: &G, moves: &[Move]) -> Vec<String> {
        let write = |position: &mut G, &mv| {
            let text = coordinate::write(position, mv, self.first_rank);
            *position = position.after(mv);
            Some(text)
        };
        moves.iter().scan(start.clone(), write).collect()
    }
}
