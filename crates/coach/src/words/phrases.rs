//! What each language has to supply.

use riverrook_records::Cause;
use riverrook_rules::{Color, GameKind, Role};

type Text = &'static str;

/// A blank is `{name}`. One for a piece may ask for another of its `forms`, as in `{target:acc}`.
#[derive(Debug)]
pub(crate) struct Phrases {
    /// The forms that a piece's name has. The first three are its plain name, and one and two of it being won.
    pub forms: &'static [Text],
    /// Each name is its forms, separated by `|`.
    pub chess: &'static [(Role, Text)],
    pub xiangqi: &'static [(Role, Text)],
    /// Where Red's pieces have names of their own.
    pub red: &'static [(Role, Text)],
    /// White, Red and Black: as a subject, and as the owner of a piece.
    pub sides: [[Text; 2]; 3],
    /// The nine digits of Red's files.
    pub red_files: Text,
    pub the_king: Text,
    pub on_square: Text,
    pub on_file: Text,
    pub front_on_file: Text,
    pub rear_on_file: Text,

    pub full_stop: Text,
    pub has_capitals: bool,
    pub between_sentences: Text,
    pub comma: Text,
    pub and: Text,

    pub allows: Text,
    pub allows_because: Text,
    pub misses: Text,
    pub misses_because: Text,
    /// Stands for the moves of a line that is too long to spell out.
    pub and_so_on: Text,
    /// Puts a fact at the end of such a line.
    pub in_the_end: Text,
    pub leaves_undefended: Text,
    pub bad_exchange: Text,
    pub allows_mate: Text,
    pub misses_mate: Text,
    pub wins: Text,
    pub would_win: Text,
    pub in_return_for: Text,
    pub material: Text,
    pub chances_fall: Text,
    pub best_reply: Text,
    pub better: Text,
    /// These three refute a move without giving the answer away.
    pub there_is_mate: Text,
    pub there_is_material: Text,
    pub there_is_better: Text,

    pub clauses: Clauses,
    pub ideas: Ideas,
    pub labels: Labels,
    pub faults: Faults,
}

impl Phrases {
    /// A side as a subject, and as the owner of a piece.
    pub fn side(&self, game: GameKind, side: Color) -> [Text; 2] {
        self.sides[side.pick(usize::from(game == GameKind::Xiangqi), 2)]
    }

    pub fn capitalised(&self, text: &str) -> String {
        let first = text.chars().next().filter(|_| self.has_capitals);
        first.map_or(text.into(), |first| format!("{}{}", first.to_uppercase(), &text[first.len_utf8()..]))
    }

    pub fn sentence(&self, clause: &str) -> String {
        self.capitalised(clause) + self.full_stop
    }
}

/// One for each kind of fact.
#[derive(Debug)]
pub(crate) struct Clauses {
    pub undefended: Text,
    pub cheaper_attacker: Text,
    pub outnumbered: Text,
    pub underdefended: Text,
    pub recapture: Text,
    pub fork: Text,
    pub pin: Text,
    pub pinned_defender: Text,
    pub skewer: Text,
    pub discovered_attack: Text,
    pub trapped: Text,
    pub removes_defender: Text,
    pub cannon_screen: Text,
    pub doubled_cannons: Text,
    pub blocked_leg: Text,
    pub kings_bar_capture: Text,
    pub kings_bar_escape: Text,
    pub back_rank: Text,
    pub mate_threat: Text,
    pub checks: Text,
    pub promotion: Text,
    pub stalemate: Text,
    pub repetition: Text,
    pub perpetual: Text,
}

/// The steps of a hint.
#[derive(Debug)]
pub(crate) struct Ideas {
    pub mate: Text,
    pub capture: Text,
    pub recapture: Text,
    pub fork: Text,
    pub pin: Text,
    pub skewer: Text,
    pub discovered_attack: Text,
    pub trap: Text,
    pub remove_defender: Text,
    pub cannon: Text,
    pub promote: Text,
    pub attack_king: Text,
    pub win_material: Text,
    pub leave_check: Text,
    pub stop_mate: Text,
    pub save_piece: Text,
    pub exchange: Text,
    pub check: Text,
    pub quiet: Text,
    pub move_piece: Text,
}

/// The headings of a report.
#[derive(Debug)]
pub(crate) struct Labels {
    pub title: Text,
    pub accuracy: Text,
    pub winning_chances: Text,
    /// Inaccuracy, mistake and blunder: one of each, and the heading of their count.
    pub judgements: [[Text; 2]; 3],
    pub moves: Text,
    pub refutation: Text,
    pub best_line: Text,
    pub no_moves: Text,
    pub stopped: Text,
}

/// Says where and why a game's text could not be read.
#[derive(Debug)]
pub(crate) struct Faults {
    pub game_is_cut: Text,
    pub variation_is_cut: Text,
    /// Heads the text that was left.
    pub unread: Text,
    pub illegal: Text,
    pub ambiguous: Text,
    pub unreadable: Text,
    pub misnumbered: Text,
    pub misplaced: Text,
    pub truncated: Text,
}

impl Faults {
    pub fn cause(&self, cause: Cause) -> Text {
        match cause {
            Cause::Illegal => self.illegal,
            Cause::Ambiguous => self.ambiguous,
            Cause::Unreadable => self.unreadable,
            Cause::Misnumbered => self.misnumbered,
            Cause::Misplaced => self.misplaced,
            Cause::Truncated => self.truncated,
        }
    }
}
