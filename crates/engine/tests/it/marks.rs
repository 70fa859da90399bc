use riverrook_engine::EngineGame;
use riverrook_engine::network::{Mark, Marks, PLANES, Placement};
use riverrook_rules::{Bitboard, Chess, Color, Game, Role, Square, Xiangqi, zobrist};

fn marks_of<G: EngineGame>(position: &G, moved: impl Fn(Square) -> Square, swapped: bool) -> Marks<G::Bits> {
    let mut placement = Placement::EMPTY;
    for (piece, square) in position.pieces() {
        placement.insert(piece.role().of(if swapped { !piece.color() } else { piece.color() }), moved(square));
    }
    G::marks(&placement).0
}

fn listed<B: Bitboard>(marks: Marks<B>, moved: impl Fn(Square) -> Square) -> Vec<(usize, usize)> {
    let mut list = Vec::new();
    marks.for_each(|plane, square| list.push((plane, moved(square).index())));
    list.sort_unstable();
    list
}

/// They do not depend on the order in which moves are generated.
fn random_positions<G: Game>() -> impl Iterator<Item = G> {
    (0..5000u64).scan(G::start(), |position, step| {
        let mv = position.legal_moves().into_iter().min_by_key(|mv| zobrist::mix(step << 16 | u64::from(mv.to_bits())));
        *position = mv.filter(|_| position.move_number() < 80).map_or_else(G::start, |mv| position.after(mv));
        Some(position.clone())
    })
}

/// One set of marks serves both views, each perhaps mirrored.
fn marks_ignore_colour_and_wing<G: EngineGame>() {
    for position in random_positions::<G>() {
        let plain = marks_of(&position, |square| square, false);
        let (mirror, flip) = (Square::mirrored::<G>, |square: Square| square.relative_to::<G>(Color::Black));
        assert_eq!(listed(plain, mirror), listed(marks_of(&position, mirror, false), |square| square), "{position:?}");
        assert_eq!(listed(plain, flip), listed(marks_of(&position, flip, true), |square| square), "{position:?}");
        assert!(listed(plain, |square| square).iter().all(|&(_, at)| position.occupied().has(Square::from_index(at))));
    }
}

#[test]
fn marks_lie_on_pieces_and_are_symmetric() {
    marks_ignore_colour_and_wing::<Chess>();
    marks_ignore_colour_and_wing::<Xiangqi>();
}

fn marks_agree_with_attackers<G: EngineGame>() {
    for position in random_positions::<G>() {
        let marks = marks_of(&position, |square| square, false);
        for (piece, at) in position.pieces().filter(|(piece, _)| piece.role() != Role::King) {
            let attackers = position.attackers(at, position.occupied());
            let [ours, theirs] = [piece.color(), !piece.color()].map(|side| attackers & position.by_color(side));
            let by = |role| (theirs & position.by_role(role)).any();
            let found = [Mark::Loose, Mark::Hanging, Mark::ByKnight, Mark::ByRook].map(|mark| marks[mark].has(at));
            let wanted = [!ours.any(), !ours.any() && theirs.any(), by(Role::Knight), by(Role::Rook)];
            assert_eq!(found, wanted, "{piece:?} in {position:?}");
        }
    }
}

#[test]
fn marks_agree_with_the_rules() {
    marks_agree_with_attackers::<Chess>();
    marks_agree_with_attackers::<Xiangqi>();
}

fn assert_marked<G: EngineGame>(fen: &str, mark: Mark, squares: &str) {
    let marks = marks_of(&G::from_fen(fen).unwrap(), |square| square, false);
    let wanted = Vec::from_iter(squares.split(' ').map(|name| Square::parse::<G>(name).unwrap()));
    assert_eq!(Vec::from_iter(marks[mark].squares()), wanted, "{mark:?} in {fen}");
}

#[test]
fn marks_mean_what_they_say() {
    assert_marked::<Chess>("4k3/8/2n5/1B6/8/8/8/4K3 w", Mark::Pinned, "c6");
    assert_marked::<Chess>("4k3/8/2n1n3/8/3P4/4P3/8/3RK3 w", Mark::Harried, "c6 e6");
    assert_marked::<Chess>("6k1/5ppp/8/8/8/8/8/R3K3 w", Mark::ByRook, "g8");
    assert_marked::<Chess>("7k/7p/8/P5P1/8/8/8/K7 w", Mark::Free, "a5");
    assert_marked::<Chess>("7k/8/8/P5P1/8/8/8/K7 w", Mark::Besieging, "a5");
    assert_marked::<Xiangqi>("4k4/4a4/4b4/9/9/9/9/4C4/9/3K5 w", Mark::Pinned, "e7 e8");
    assert_marked::<Xiangqi>("4k4/9/9/9/9/9/9/4C4/9/3K5 w", Mark::ByBishop, "e9");
    assert_marked::<Xiangqi>("4k4/9/9/2r6/9/9/9/2N6/9/3K5 w", Mark::Harried, "c6");
}

/// A network's weights are for these very marks, so a change to them would silently spoil users' files.
#[test]
fn the_marks_of_format_version_2_stay_as_they_are() {
    fn counts<G: EngineGame>() -> [usize; PLANES] {
        let mut counts = [0; PLANES];
        let mut count =
            |position| marks_of::<G>(&position, |square| square, false).for_each(|plane, _| counts[plane] += 1);
        random_positions::<G>().for_each(&mut count);
        counts
    }
    let chess =
        [109738, 9206, 7104, 6174, 7778, 7046, 33753, 16102, 5965, 4564, 1193, 12314, 12054, 43003, 9734, 17005];
    let xiangqi = [130124, 9110, 3162, 10032, 1158, 9604, 65229, 16921, 3115, 3876, 1442, 3244, 0, 2336, 0, 2201];
    assert_eq!([counts::<Chess>(), counts::<Xiangqi>()], [chess, xiangqi]);
}
