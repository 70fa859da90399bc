use riverrook_engine::network::{LANES, Mark, PLANES, USUAL_WIDTH};
use riverrook_engine::{EngineGame, Network};
use riverrook_rules::{Chess, Color, Game, Setup, Xiangqi};

fn refusal(bytes: &[u8]) -> String {
    Network::<Chess>::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn the_shipped_files_read_and_write_back_unchanged() {
    assert!(Chess::built_in_network().to_bytes() == include_bytes!("../../networks/chess.nnue"));
    assert!(Xiangqi::built_in_network().to_bytes() == include_bytes!("../../networks/xiangqi.nnue"));
    assert_eq!(Chess::built_in_network().weights().hidden_bias.len(), USUAL_WIDTH);
    assert_eq!(Xiangqi::built_in_network().weights().hidden_bias.len(), USUAL_WIDTH);
}

/// Spells the format out, so that a change which would strand users' files fails here.
#[test]
fn a_version_1_file_keeps_its_meaning() {
    let (inputs, mut bytes) = (736, b"RRNN\x01\x00\xe0\x02\x20\x00\x01\x00".to_vec());
    bytes.extend([100f32, 200.0, 200.0].iter().flat_map(|units| units.to_le_bytes()));
    let (mut hidden, mut output, mut direct) = (vec![0i16; inputs * LANES], vec![0; 2 * LANES], vec![0; inputs]);
    // Input 0 is the viewer's own pawn on a2.
    (hidden[0], output[0], direct[0]) = (255, 64, 60);
    bytes.extend([hidden, vec![0; LANES], output, vec![7], direct].concat().into_iter().flat_map(i16::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let network = Network::<Chess>::from_bytes(&bytes).unwrap();
    for (fen, units) in [("k7/8/8/8/8/8/P7/K7 w", 437), ("k7/8/8/8/8/8/7P/7K w", 437), ("k7/8/8/8/8/8/P7/K7 b", -23)] {
        assert_eq!(network.evaluate(&Chess::from_fen(fen).unwrap()).0, units, "{fen}");
    }
}

#[test]
fn a_version_2_file_keeps_its_meaning() {
    let (inputs, mut bytes) = (736, b"RRNN\x02\x00\xe0\x02\x20\x00\x01\x00".to_vec());
    bytes.extend([100f32, 200.0, 200.0].iter().flat_map(|units| units.to_le_bytes()));
    // The only hidden weight, 255, is for the viewer's own pawn on a2 while it is loose.
    let loose_pawn = Mark::Loose as usize * inputs * LANES;
    assert_eq!((Mark::Loose as usize, PLANES), (6, 16));
    bytes.extend(
        [vec![0; loose_pawn], vec![0x80, 255, 0], vec![0; (PLANES * inputs + 1) * LANES - loose_pawn - 1]].concat(),
    );
    bytes.extend([vec![64], vec![0; 2 * LANES - 1], vec![0xf9, 60], vec![0; inputs - 1]].concat());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let network = Network::<Chess>::from_bytes(&bytes).unwrap();
    for (fen, units) in [("k7/8/8/8/8/8/P7/2K5 w", 423), ("k7/8/8/8/8/8/P7/K7 w", 23)] {
        assert_eq!(network.evaluate(&Chess::from_fen(fen).unwrap()).0, units, "{fen}");
    }
    assert!(network.to_bytes() == bytes);
}

#[test]
fn a_damaged_file_is_refused_with_the_cause() {
    let sound = Network::<Chess>::material().to_bytes();
    for length in (4..40).chain([1000, sound.len() - 1]) {
        assert!(refusal(&sound[..length]).contains("damaged"), "cut at {length}");
    }
    for at in (5..sound.len()).step_by(9973) {
        let mut bytes = sound.clone();
        bytes[at] ^= 4;
        assert!(refusal(&bytes).contains("checksum"), "changed at {at}");
    }
    assert!(refusal(b"").contains("not a Riverrook network"));
    assert!(refusal(b"RRNN\x09\x00").contains("version 9"));
    assert!(refusal(&Network::<Xiangqi>::material().to_bytes()).contains("for xiangqi, not chess"));
}

fn both_sides_are_judged_alike<G: EngineGame>() {
    let (network, mut position, mut rng) = (G::built_in_network(), G::start(), fastrand::Rng::with_seed(2));
    for _ in 0..60 {
        position.play(rng.choice(position.legal_moves()).unwrap()).unwrap();
        let mut swapped = Setup { turn: !position.turn(), ..Setup::default() };
        for (piece, square) in position.pieces() {
            swapped.board[square.relative_to::<G>(Color::Black).index()] = Some(piece.role().of(!piece.color()));
        }
        assert_eq!(network.evaluate(&G::from_setup(&swapped).unwrap()), network.evaluate(&position), "{position:?}");
    }
}

#[test]
fn swapping_colours_changes_nothing() {
    both_sides_are_judged_alike::<Chess>();
    both_sides_are_judged_alike::<Xiangqi>();
}
