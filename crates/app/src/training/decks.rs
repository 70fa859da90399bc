//! Chooses what is trained, and how much.

use riverrook_library::training::{Deck, Source};
use riverrook_library::{Collection, GameSummary, Library, Owner};
use riverrook_rules::Color;

use super::Ending;
use crate::api::Failure;

const MOST_NEW_PER_DAY: u32 = 1000;

wire! {
    /// A deck to add: an `ending`, or a collection or a game.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct Enrolment {
        pub collection_id: Option<i64>,
        pub game_id: Option<i64>,
        /// Makes the games this side's repertoire. Without it they are problems.
        pub side: Option<Color>,
        /// The `name` of one of the `endings`.
        pub ending: Option<String>,
    }

    pub struct NewDeck {
        pub id: i64,
    }

    #[serde(deny_unknown_fields)]
    pub struct TrainingSettings {
        /// At most 1,000.
        pub new_per_day: u32,
    }
}

/// The deck's games are read when the queue is next looked at.
pub fn enrol(library: &Library, owner: &Owner, enrolment: &Enrolment) -> Result<NewDeck, Failure> {
    let Enrolment { collection_id, game_id, side, ending } = enrolment;
    let id = match (*collection_id, *game_id, ending) {
        (Some(id), None, None) => library.add_deck(owner, Source::Collection(id), *side)?,
        (None, Some(id), None) => library.add_deck(owner, Source::Game(id), *side)?,
        (None, None, Some(name)) if side.is_none() => {
            let ending = Ending::named(name)?;
            library.add_ending_deck(owner, ending.game, ending.number)?
        }
        _ => return Err(Failure::bad_request("name one collection, one game, or one ending without a side")),
    };
    Ok(NewDeck { id })
}

impl TrainingSettings {
    pub fn apply(&self, library: &Library, owner: &Owner) -> Result<(), Failure> {
        if self.new_per_day > MOST_NEW_PER_DAY {
            return Err(Failure::bad_request(format!("at most {MOST_NEW_PER_DAY} exercises a day can be new")));
        }
        Ok(library.set_new_per_day(owner, self.new_per_day)?)
    }
}

/// What a deck was added as, and what it is called.
pub(super) fn describe(
    library: &Library,
    owner: &Owner,
    collections: &[Collection],
    deck: &Deck,
) -> Result<(Enrolment, String), Failure> {
    let enrolment = Enrolment { side: deck.side, ..Default::default() };
    Ok(match deck.source {
        Source::Collection(id) => {
            let path = collections.iter().find(|it| it.id == id).map(|it| it.path.clone());
            (Enrolment { collection_id: Some(id), ..enrolment }, path.unwrap_or_default())
        }
        Source::Game(id) => (Enrolment { game_id: Some(id), ..enrolment }, title_of(&library.summary(owner, id)?)),
        Source::Ending(number) => {
            let ending = Ending::numbered(number)?;
            (Enrolment { ending: Some(ending.name.into()), ..enrolment }, ending.title.into())
        }
    })
}

pub(super) fn title_of(GameSummary { id, title, white, black, event, .. }: &GameSummary) -> String {
    let players = (!white.is_empty() && !black.is_empty()).then(|| format!("{white} – {black}"));
    title.clone().or(players).or(event.clone()).unwrap_or_else(|| format!("#{id}"))
}
