use riverrook_engine::network::{LANES, Mark, PLANES};
use riverrook_engine::{EngineGame, Network};
use riverrook_rules::{Chess, Color, Game, Setup, Xiangqi};

fn refusal(bytes: &[u8]) -> String {
    Network::<Chess>::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn the_shipped_files_read_and_write_back_unchanged() {
    assert!(Chess::built_in_network().to_bytes() == include_bytes!("../../networks/chess.nnue"));
    assert!(Xiangqi::built_in_network().to_bytes() == include_bytes!("../../networks/xiangqi.nnue"));
}

/// Spells the format out, so that a change which would strand users' files fails here.
#[test]
fn a_version_3_file_keeps_its_meaning() {
    let (inputs, mut bytes) = (736, b"RRNN\x03\x00\xe0\x02\x20\x00\x01\x00".to_vec());
    bytes.extend([100f32, 300.0, 100.0, 100.0, 200.0].iter().flat_map(|units| units.to_le_bytes()));
    assert_eq!((Mark::Loose as usize, PLANES), (6, 16));
    // A plane's input 0 is the viewer's own pawn on a2. It puts the first neuron at 1 if it is loose, and else at 0.6.
    let mut hidden = vec![0i8; PLANES * inputs * LANES];
    (hidden[0], hidden[Mark::Loose as usize * inputs * LANES]) = (-51, 102);
    bytes.extend(hidden.into_iter().map(i8::cast_unsigned));
    let (mut bias, mut output, mut direct) = (vec![0; LANES], vec![0; 2 * LANES], vec![0; inputs]);
    (bias[0], output[0], direct[0]) = (204, 64, 60);
    bytes.extend([bias, output, vec![-7], direct].concat().into_iter().flat_map(i16::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());

    let network = Network::<Chess>::from_bytes(&bytes).unwrap();
    for (fen, units) in [
        ("k7/8/8/8/8/8/P7/2K5 w", 400 + 30 - 7),
        ("k7/8/8/8/8/8/7P/5K2 w", 400 + 30 - 7),
        ("k7/8/8/8/8/8/P7/K7 w", 144 + 30 - 7),
        ("k7/8/8/8/8/8/P7/K7 b", 256 - 30 - 7),
    ] {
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
    for version in [0, 2, 9] {
        assert!(refusal(&[b"RRNN".as_slice(), &[version, 0]].concat()).contains(&format!("format version {version}")));
    }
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
