//! Who played the games of a search.

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

use riverrook_rules::Color;
use serde::Serialize;

use crate::catalogue::Field;
use crate::{Filter, Library, Owner, Result, fold};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct PlayerName {
    pub name: String,
    pub games: u32,
}

impl Library {
    /// The commonest first. Names that a search cannot tell apart count as one.
    pub fn commonest_players(&self, owner: &Owner, filter: &Filter, most: usize) -> Result<Vec<PlayerName>> {
        self.sifted(owner, filter, |sieve| {
            // Each name's games, and a seat at which its spelling can be read.
            let mut names: HashMap<String, (u32, i64, usize)> = HashMap::new();
            for shelf in sieve.shelves()? {
                for (side, field) in [Field::White, Field::Black].into_iter().enumerate() {
                    let text = sieve.catalogue.read(shelf.block, field)?;
                    let lines = text.split('\n').zip(&shelf.states).enumerate();
                    for (slot, (name, _)) in lines.filter(|(_, (name, state))| state.is_present() && !name.is_empty()) {
                        match names.get_mut(name) {
                            Some((games, ..)) => *games += 1,
                            None => _ = names.insert(name.into(), (1, shelf.block.id(slot), side)),
                        }
                    }
                }
            }
            let mut seats = Vec::from_iter(names.into_values());
            seats.sort_unstable_by_key(|&(games, id, side)| (Reverse(games), id, side));
            let mut select =
                sieve.catalogue.transaction.prepare_cached("SELECT white, black FROM records WHERE id = ?")?;
            let spelled = |(games, id, side): (u32, i64, usize)| {
                Ok(PlayerName { name: select.query_row([id], |row| row.get(side))?, games })
            };
            seats.into_iter().take(most).map(spelled).collect()
        })
    }
}

/// The side whose folded name has all these words. Where both have, as `Li` and `Lin` do, the closer fit wins.
pub(crate) fn side_named(words: &[String], names: &[String; 2]) -> Option<Color> {
    let fit = |name: &String| {
        if words.is_empty() || !words.iter().all(|word| name.contains(word)) {
            return None;
        }
        let own = fold::words(Some(name));
        let has_whole_words = words.iter().all(|word| own.contains(word));
        Some((has_whole_words, has_whole_words && own.len() == words.len()))
    };
    match fit(&names[0]).cmp(&fit(&names[1])) {
        Ordering::Greater => Some(Color::White),
        Ordering::Less => Some(Color::Black),
        Ordering::Equal => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_side_is_the_one_whose_name_fits_best() {
        let side = |player, names: [&str; 2]| side_named(&fold::words(Some(player)), &names.map(fold::fold));
        assert_eq!(side("胡荣华", ["吕  钦", "胡榮華"]), Some(Color::Black));
        assert_eq!(side("li", ["Li, Chao", "Lin, Yi"]), Some(Color::White));
        assert_eq!(side("li", ["Li, Chao", "Li"]), Some(Color::Black));
        assert_eq!(side("polgar", ["Polgar, Judit", "Polgár, Zsuzsa"]), None);
        assert_eq!(side("chao yi", ["Li, Chao", "Lin, Yi"]), None);
        assert_eq!(side(" ", ["Li", ""]), None);
    }
}
