//! The pieces as SVG path data, each in a box of 100 by 100.

use crate::{Color, Piece, Role};

/// What every chess figure stands on.
pub const PEDESTAL: &str = "M24 89v-5c0-4 3-7 7-7h38c4 0 7 3 7 7v5z";

/// A chess figure's outline, and the lines drawn on it.
pub fn figure(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::Knight => (
            "M31 77c0-13 12-18 16-31-4 4-9 5-13 7-3 2-4 6-8 6-4 0-9-3-9-8 4-8 10-14 13-22 1-3 4-6 8-8l1-10 8 8\
             c20 0 30 20 25 58z",
            "M38 31l-2 3M23 51v.5M53 27c10 5 14 20 12 42",
        ),
        Role::Bishop => (
            "M47.5 19.3a5 5 0 1 1 5 0C62 27 69 36 69 46c0 6-3 11-8 14l3 7h-5l8 10H33l8-10h-5l3-7c-5-3-8-8-8-14 \
             0-10 7-19 16.5-26.7z",
            "M56 32l-8 14M41 60h18M43 67h14",
        ),
        Role::Rook => {
            ("M28 16h10v8h7v-8h10v8h7v-8h10v18l-8 7 2 28 5 8H29l5-8 2-28-8-7z", "M33 33h34M38 41h24M36 69h28")
        }
        Role::Queen => (
            "M31 77l2-10-16-34 18 18-2-28 12 25 5-30 5 30 12-25-2 28 18-18-16 34 2 10z\
             M12 29a4 4 0 1 1 8 0 4 4 0 1 1-8 0zM28 19a4 4 0 1 1 8 0 4 4 0 1 1-8 0zM46 14a4 4 0 1 1 8 0 4 4 0 1 1-8 0z\
             M64 19a4 4 0 1 1 8 0 4 4 0 1 1-8 0zM80 29a4 4 0 1 1 8 0 4 4 0 1 1-8 0z",
            "M36 66q14-4 28 0",
        ),
        Role::King => (
            "M47 8h6v7h7v6h-7v9c3 1 5 4 6 8 9-8 24-4 24 8 0 9-10 14-16 21l2 10H31l2-10c-6-7-16-12-16-21 \
             0-12 15-16 24-8 1-4 3-7 6-8v-9h-7v-6h7z",
            "M36 66q14-4 28 0M42 40q7 9 8 22 1-13 8-22",
        ),
        Role::Pawn | Role::Advisor | Role::Cannon => {
            ("M43 43a12 12 0 1 1 14 0c4 1 7 3 7 7h-7c0 11 4 20 12 27H31c8-7 12-16 12-27h-7c0-4 3-6 7-7z", "")
        }
    }
}

/// The strokes of a xiangqi piece's character.
pub fn character(piece: Piece) -> &'static str {
    match (piece.role(), piece.color()) {
        // 帅
        (Role::King, Color::White) => "M29 35v22M39 27v24q0 14-9 21M49 38v24M49 38h23v21q0 4-5 3M60 25v51",
        // 将
        (Role::King, Color::Black) => {
            "M38 25v50M27 36l5 8M26 61l11-8M56 25q-4 8-11 12M55 30h15q-7 14-24 19M52 37l4 4M45 55h30\
             M66 48v23q0 4-7 3M51 61l4 5"
        }
        // 仕
        (Role::Advisor, Color::White) => "M40 26q-5 14-14 23M35 41v32M44 45h31M59 27v42M47 69h24",
        // 士
        (Role::Advisor, Color::Black) => "M26 44h48M50 26v43M33 69h34",
        // 相
        (Role::Bishop, Color::White) => {
            "M26 39h20M37 26v48M37 40q-4 13-11 20M38 47l7 7M52 71V31h18v40M52 44h18M52 56h18M52 68h18"
        }
        // 象
        (Role::Bishop, Color::Black) => {
            "M44 23q-5 7-13 11M43 27h14l-5 7M35 35h31v10H35zM51 35q-1 13-21 18M47 49q10 12 5 23-2 4-8 2\
             M49 54q-8 6-19 8M52 61q-9 7-20 10M67 50l-11 6q5 10 15 13"
        }
        // 马
        (Role::Knight, _) => "M33 29h29l-2 21M39 36l-2 14h33q0 17-3 21-2 3-9 2M28 62h30",
        // 车
        (Role::Rook, _) => "M30 35h40M48 24q-5 14-13 25h32M26 62h48M52 41v35",
        // 炮
        (Role::Cannon, _) => {
            "M27 40l-1 10M44 38l-3 7M35 27v22q0 14-8 21M36 56l6 8M54 25q-2 9-7 15M52 34h20q0 18-2 21-1 2-4 2\
             M51 44h11v10H51M51 44v23q0 5 6 5h10q5 0 5-6"
        }
        // 兵
        (Role::Pawn | Role::Queen, Color::White) => {
            "M63 26q-12 4-26 5v27M37 42h31M58 42v16M26 58h48M43 65l-10 8M57 65l10 8"
        }
        // 卒
        (Role::Pawn | Role::Queen, Color::Black) => {
            "M49 23l2 6M30 33h40M40 39q-3 9-10 14M39 44l6 6M60 39q-2 7-7 11M60 44l9 8M26 61h48M50 54v23"
        }
    }
}
