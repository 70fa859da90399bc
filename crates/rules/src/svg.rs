//! A position as an SVG picture.
//!
//! Pieces and their Chinese characters are paths, so the picture needs no font but some sans-serif for the
//! coordinates. It has no ids or style sheet either, so any number of pictures can stand in one page.

mod shapes;

use std::fmt::{self, Display, Formatter};
use std::marker::PhantomData;

use crate::{Color, Game, GameKind, Move, Piece, Setup, Square};

/// The side of a square in the picture's units, and of the box that a piece is drawn in.
const CELL: usize = 100;
const MARGIN: usize = 40;
const UNITS_PER_PIXEL: usize = 2;

const FRAME: &str = "#4a3728";
const LIGHT_SQUARE: &str = "#efdcb9";
const DARK_SQUARE: &str = "#b58a62";
const WOOD: &str = "#ecce96";
const DISC: &str = "#fdf4dd";
const INK: &str = "#1f1b18";
const RED_INK: &str = "#bd2318";
const LAST_MOVE: &str = "#7fb238";
/// Arrows show what a move allows, in red as on the page.
const ARROW: &str = "#c0271d";
const CHECK: &str = "#e5322d";

/// How to draw a board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Picture {
    /// Draw Black at the bottom.
    pub flipped: bool,
    /// Its squares are marked. For castling, give the king's [written target](Game::written_target).
    pub last_move: Option<Move>,
}

impl Picture {
    /// A complete SVG document.
    pub fn draw<G: Game>(&self, position: &G) -> String {
        self.draw_marked(position, &[], false)
    }

    /// The same with arrows, or rings where they have no end. `numbers_files` labels a xiangqi board's files as each
    /// side counts them.
    #[doc(hidden)]
    pub fn draw_marked<G: Game>(
        &self,
        position: &G,
        arrows: &[(Square, Option<Square>)],
        numbers_files: bool,
    ) -> String {
        let numbers_files = match G::KIND {
            GameKind::Chess => false,
            GameKind::Xiangqi => numbers_files,
        };
        let (setup, checked) = (&position.to_setup(), position.in_check().then(|| position.king(position.turn())));
        Drawing::<G> { picture: *self, setup, checked, arrows, numbers_files, game: PhantomData }.to_string()
    }

    /// Draws pieces that need not make a valid position.
    pub fn draw_setup<G: Game>(&self, setup: &Setup) -> String {
        Drawing::<G> { picture: *self, setup, checked: None, arrows: &[], numbers_files: false, game: PhantomData }
            .to_string()
    }
}

struct Drawing<'a, G> {
    picture: Picture,
    setup: &'a Setup,
    /// The square of a king in check.
    checked: Option<Square>,
    arrows: &'a [(Square, Option<Square>)],
    numbers_files: bool,
    game: PhantomData<G>,
}

impl<G: Game> Display for Drawing<'_, G> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = (G::FILES * CELL + 2 * MARGIN, G::RANKS * CELL + 2 * MARGIN);
        let (shown_width, shown_height) = (width / UNITS_PER_PIXEL, height / UNITS_PER_PIXEL);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" "#)?;
        writeln!(
            f,
            r#"width="{shown_width}" height="{shown_height}" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        writeln!(f, "<title>{} position {}</title>", G::KIND, html_escape::encode_text(&self.setup.to_fen::<G>()))?;
        writeln!(f, r#"<rect width="{width}" height="{height}" rx="12" fill="{FRAME}"/>"#)?;
        match G::KIND {
            GameKind::Chess => self.squares(f)?,
            GameKind::Xiangqi => self.lines(f)?,
        }
        self.coordinates(f)?;
        self.marks(f)?;
        for (piece, square) in self.setup.pieces() {
            let (x, y) = self.corner(square);
            write!(
                f,
                r#"<g class="{} {}" "#,
                G::KIND.side_name(piece.color()).to_lowercase(),
                G::KIND.role_name(piece.role())
            )?;
            write!(f, r#"transform="translate({x} {y})">"#)?;
            match G::KIND {
                GameKind::Chess => figure(piece, f)?,
                GameKind::Xiangqi => disc(piece, f)?,
            }
            writeln!(f, "</g>")?;
        }
        for &(from, to) in self.arrows {
            self.arrow(from, to, f)?;
        }
        writeln!(f, "</svg>")
    }
}

impl<G: Game> Drawing<'_, G> {
    /// The top left corner of a square's cell.
    fn corner(&self, square: Square) -> (usize, usize) {
        let (file, rank) = (square.file::<G>(), square.rank::<G>());
        let (column, row) =
            if self.picture.flipped { (G::FILES - 1 - file, rank) } else { (file, G::RANKS - 1 - rank) };
        (MARGIN + column * CELL, MARGIN + row * CELL)
    }

    fn surface(&self, color: &str, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = (G::FILES * CELL, G::RANKS * CELL);
        writeln!(f, r#"<rect x="{MARGIN}" y="{MARGIN}" width="{width}" height="{height}" fill="{color}"/>"#)
    }

    fn squares(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.surface(LIGHT_SQUARE, f)?;
        write!(f, r#"<path fill="{DARK_SQUARE}" d=""#)?;
        for square in Square::all::<G>().filter(|square| (square.file::<G>() + square.rank::<G>()).is_multiple_of(2)) {
            let (x, y) = self.corner(square);
            write!(f, "M{x} {y}h{CELL}v{CELL}h-{CELL}z")?;
        }
        writeln!(f, r#""/>"#)
    }

    /// The xiangqi board looks the same from both sides.
    fn lines(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.surface(WOOD, f)?;
        let at = |index: usize| MARGIN + CELL / 2 + index * CELL;
        write!(f, r#"<path fill="none" stroke="{FRAME}" stroke-width="2.5" d=""#)?;
        for row in 0..G::RANKS {
            write!(f, "M{} {}H{}", at(0), at(row), at(8))?;
        }
        for column in 0..G::FILES {
            let across_river = if matches!(column, 0 | 8) { 'L' } else { 'M' };
            write!(f, "M{x} {}V{}{across_river}{x} {}V{}", at(0), at(4), at(5), at(9), x = at(column))?;
        }
        for top in [0, 7] {
            let (left, right, top, bottom) = (at(3), at(5), at(top), at(top + 2));
            write!(f, "M{left} {top}L{right} {bottom}M{right} {top}L{left} {bottom}")?;
        }
        // Corner marks on the points where cannons and pawns start.
        let points = [(1, 2), (7, 2), (0, 3), (2, 3), (4, 3), (6, 3), (8, 3)];
        for (column, row) in points.into_iter().flat_map(|(column, row)| [(column, row), (column, 9 - row)]) {
            for (dx, dy) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
                if !matches!((column, dx), (0, -1) | (8, 1)) {
                    write!(f, "M{} {}m{} {}v{}h{}", at(column), at(row), 7 * dx, 19 * dy, -12 * dy, 12 * dx)?;
                }
            }
        }
        writeln!(f, r#""/>"#)
    }

    fn coordinates(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const HALF_TEXT_HEIGHT: usize = 9;
        write!(f, r#"<g fill="{LIGHT_SQUARE}" font-family="sans-serif" font-size="25" text-anchor="middle">"#)?;
        let mut label = |x, y, text: &str| write!(f, r#"<text x="{x}" y="{}">{text}</text>"#, y + HALF_TEXT_HEIGHT);
        for file in 0..G::FILES {
            let square = Square::new::<G>(file, 0);
            let (x, below) = (self.corner(square).0 + CELL / 2, MARGIN + G::RANKS * CELL + MARGIN / 2 - 1);
            if self.numbers_files {
                let column = (x - MARGIN) / CELL;
                label(x, MARGIN / 2, &(column + 1).to_string())?;
                label(x, below, &(G::FILES - column).to_string())?;
            } else {
                label(x, below, &square.name::<G>()[..1])?;
            }
        }
        for square in (0..G::RANKS).filter(|_| !self.numbers_files).map(|rank| Square::new::<G>(0, rank)) {
            label(MARGIN / 2, self.corner(square).1 + CELL / 2, &square.name::<G>()[1..])?;
        }
        writeln!(f, "</g>")
    }

    fn arrow(&self, from: Square, to: Option<Square>, f: &mut Formatter<'_>) -> fmt::Result {
        let centre = |square| <[usize; 2]>::from(self.corner(square)).map(|edge| (edge + CELL / 2) as f64);
        let [x, y] = centre(from);
        let Some([to_x, to_y]) = to.map(centre) else {
            return writeln!(f, r#"<circle cx="{x}" cy="{y}" r="48" fill="none" stroke="{ARROW}" stroke-width="7"/>"#);
        };
        let (shaft, angle) = ((to_x - x).hypot(to_y - y) - 40.0, (to_y - y).atan2(to_x - x).to_degrees());
        write!(f, r#"<path fill="{ARROW}" opacity="0.8" transform="translate({x} {y}) rotate({angle:.1})" "#)?;
        writeln!(f, r#"d="M20 -8H{shaft:.0}v-16l40 24l-40 24v-16H20z"/>"#)
    }

    fn marks(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let moved = self.picture.last_move.filter(|mv| !mv.is_null()).into_iter().flat_map(|mv| [mv.from(), mv.to()]);
        let checked = self.checked.map(|king| (king, CHECK));
        let rounding = match G::KIND {
            GameKind::Chess => 0,
            GameKind::Xiangqi => CELL / 4,
        };
        for (square, color) in moved.map(|square| (square, LAST_MOVE)).chain(checked) {
            let (x, y) = self.corner(square);
            write!(f, r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" rx="{rounding}" "#)?;
            writeln!(f, r#"fill="{color}" opacity="0.6"/>"#)?;
        }
        Ok(())
    }
}

fn figure(piece: Piece, f: &mut Formatter<'_>) -> fmt::Result {
    let (body, details) = shapes::figure(piece.role());
    let (fill, detail) = piece.color().pick(("#fdfbf5", INK), ("#37322e", "#d8d2c6"));
    write!(f, r#"<path fill="{fill}" stroke="{INK}" stroke-width="3" d="{body}{}"/>"#, shapes::PEDESTAL)?;
    write!(f, r#"<path fill="none" stroke="{detail}" stroke-width="2.5" d="{details}M34 77h32"/>"#)
}

fn disc(piece: Piece, f: &mut Formatter<'_>) -> fmt::Result {
    let ink = if piece.color() == Color::White { RED_INK } else { INK };
    write!(f, r#"<circle cx="50" cy="50" r="45" fill="{DISC}" stroke="{FRAME}" stroke-width="2"/>"#)?;
    write!(f, r#"<circle cx="50" cy="50" r="39" fill="none" stroke="{ink}" stroke-width="2"/>"#)?;
    write!(f, r#"<path fill="none" stroke="{ink}" stroke-width="4.5" d="{}"/>"#, shapes::character(piece))
}
