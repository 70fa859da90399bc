//! The tree as XQF, CBF and CBR store it: a flat list of moves, depth first, each saying what follows it.

use riverrook_rules::{Game, Move, Xiangqi};

use crate::warning::{Faults, Rest};
use crate::{Limit, NodeId, Problem, Record, slots};

pub struct Branch {
    /// What stands in its place, if it is not a move on the board.
    pub mv: Result<Move, String>,
    pub has_child: bool,
    /// Whether an alternative comes after all that follows this move.
    pub has_sibling: bool,
    pub comment: String,
    /// Where it stands in a text.
    pub offset: usize,
}

/// Adds the moves that follow the start position. At least one is expected.
pub fn read(
    mut branches: impl Iterator<Item = Branch>,
    record: &mut Record<Xiangqi>,
    faults: &mut Faults,
) -> Result<(), Limit> {
    // Where each move that has been promised will belong, and whether that is in a variation.
    let mut promised = vec![(NodeId::ROOT, record.start().clone(), false)];
    let mut offset = 0;
    while let Some((after, position, is_variation)) = promised.pop() {
        let Some(branch) = branches.next() else {
            faults.end_line(offset, &position, Problem::Truncated, Rest { after, is_variation, text: "" });
            break;
        };
        offset = branch.offset;
        let off_board = |_| Problem::Malformed("the move has a square that is not on the board".into());
        let checked = branch.mv.as_ref().map_err(off_board).and_then(|&mv| Ok(slots::check(&position, mv)?));
        // An alternative to a bad move of the game would pass for the move that was played.
        let reads_siblings = checked.is_ok() || is_variation;
        if branch.has_sibling && reads_siblings {
            promised.push((after, position.clone(), true));
        }
        match checked {
            Ok(mv) => {
                let id = record.add(after, mv)?;
                if !branch.comment.is_empty() {
                    record.notes_mut(id).add_comment(&branch.comment);
                }
                promised.extend(branch.has_child.then(|| (id, position.after(mv), is_variation)));
            }
            Err(problem) => {
                let first = Branch { has_sibling: branch.has_sibling && !reads_siblings, ..branch };
                let text = &as_text(first, &mut branches);
                faults.end_line(offset, &position, problem, Rest { after, is_variation, text });
            }
        }
    }
    if let Some(surplus) = branches.find(|branch| branch.mv.is_ok()) {
        faults.add(surplus.offset, Problem::Malformed("moves follow the end of the game; they are left out".into()));
    }
    Ok(())
}

/// A move and all that it promises, in coordinates. Each line after the first starts with `| N:`, where N counts the
/// plies before it in this text's tree.
fn as_text(first: Branch, branches: &mut impl Iterator<Item = Branch>) -> String {
    let (mut text, mut forks, mut ply) = (String::new(), Vec::new(), 0);
    for branch in std::iter::once(first).chain(branches) {
        text += &branch.mv.map_or_else(|stored| stored, slots::coordinates);
        if !branch.comment.is_empty() {
            text.extend([" {", &branch.comment, "}"]);
        }
        forks.extend(branch.has_sibling.then_some(ply));
        if branch.has_child {
            ply += 1;
            text.push(' ');
        } else if let Some(fork) = forks.pop() {
            ply = fork;
            text += &format!(" | {fork}: ");
        } else {
            break;
        }
    }
    text
}
