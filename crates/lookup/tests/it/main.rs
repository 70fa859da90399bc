use riverrook_engine::{EngineGame, Tablebase, ending};
use riverrook_lookup::Syzygy;
use riverrook_rules::{Chess, Game};

#[test]
#[ignore = "reads ../shared/data"]
fn the_built_in_tables_agree_with_syzygy() {
    let syzygy = Syzygy::open_all(riverrook_testdata::path("chess/syzygy").to_str().unwrap()).unwrap();
    let (mut rng, mut compared) = (fastrand::Rng::with_seed(1), 0);
    for material in Chess::endings().materials() {
        for _ in 0..2000 {
            let Some(position) = Chess::endings().position(material, rng.usize(..)) else { continue };
            // A move further on there may be a capture en passant.
            let next = rng.choice(position.legal_moves()).map(|mv| position.after(mv));
            for position in [position].into_iter().chain(next) {
                assert_eq!(ending::probe(&position), syzygy.probe(&position), "{position:?}");
                compared += 1;
            }
        }
    }
    assert!(compared > 80_000, "{compared}");
}
