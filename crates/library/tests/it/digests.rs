use riverrook_coach::Digest;
use riverrook_library::{Owner, SavedReview};

use crate::{HOME, import, library, record};

#[test]
fn a_digest_lasts_as_long_as_its_review_and_its_game() {
    let (library, _folder) = library();
    import(&library, "1. e4 *");
    let (game, digest) = (library.get(HOME, 1).unwrap(), Digest { opening: vec![(1, 0.5)], ..Digest::default() });
    let review = || library.save_review(HOME, &game, &SavedReview::default()).unwrap();
    let keep = || library.save_digest(HOME, &game, &digest, [true, false]).unwrap();
    let kept = || library.studied(HOME, &[1], None).unwrap().remove(0).digest;

    review();
    keep();
    assert_eq!(kept().as_ref(), Some(&digest));
    assert!(library.studied(&Owner::visitor("stranger", 1), &[1], None).unwrap().is_empty());
    review();
    assert_eq!(kept(), None);
    keep();
    library.save(HOME, &game, &record("1. d4 *")).unwrap();
    assert_eq!(kept(), None);
}
