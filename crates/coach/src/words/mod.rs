//! Claims as sentences, in five languages. The translations are model-made.

mod en;
mod phrases;
mod pl;
mod speaker;
mod th;
mod vi;
mod zh;

use std::fmt;
use std::str::FromStr;

pub(crate) use phrases::Phrases;
use serde::{Deserialize, Serialize};
pub(crate) use speaker::Speaker;

/// The language of the coach's sentences. The default is `en`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub enum Language {
    #[default]
    En,
    Pl,
    Vi,
    Th,
    /// Simplified Chinese.
    Zh,
}

impl Language {
    pub const ALL: [Self; 5] = [Self::En, Self::Pl, Self::Vi, Self::Th, Self::Zh];

    pub const fn code(self) -> &'static str {
        ["en", "pl", "vi", "th", "zh"][self as usize]
    }

    pub(crate) fn phrases(self) -> &'static Phrases {
        [&en::PHRASES, &pl::PHRASES, &vi::PHRASES, &th::PHRASES, &zh::PHRASES][self as usize]
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

impl FromStr for Language {
    type Err = String;

    /// Also reads a tag or a locale, such as `zh-CN` or `pl_PL.UTF-8`.
    fn from_str(tag: &str) -> Result<Self, String> {
        let code = tag.split(['-', '_']).next().unwrap_or_default();
        let found = Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(code));
        found.ok_or_else(|| format!("unknown language {tag:?}: choose {}", Self::ALL.map(Self::code).join(", ")))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// The blanks of each phrase, by its field's name, read from the debug form so that no field can be left out.
    fn blanks(language: Language) -> Vec<(String, BTreeSet<String>)> {
        let phrases = language.phrases();
        // Thai vowels come out as escapes, which have braces too.
        let text = format!("{phrases:#?}").replace("\\u{", "");
        let fields = text.lines().filter_map(|line| line.trim().split_once(": \""));
        let names = |phrase: &str| {
            let blanks = phrase.split('{').skip(1).map(|rest| rest.split_once('}').expect("a blank is closed").0);
            let name = |blank: &str| {
                let (name, form) = blank.split_once(':').unwrap_or((blank, phrases.forms[0]));
                assert!(phrases.forms.contains(&form), "{language}: {phrase}");
                name.to_owned()
            };
            blanks.map(name).collect()
        };
        fields.map(|(field, phrase)| (field.into(), names(phrase))).collect()
    }

    #[test]
    fn every_language_fills_the_same_blanks_and_has_every_form() {
        assert!(blanks(Language::En).len() > 60);
        for language in Language::ALL {
            assert_eq!(blanks(language), blanks(Language::En), "{language}");
            let phrases = language.phrases();
            for (_, noun) in [phrases.chess, phrases.xiangqi, phrases.red].concat() {
                assert_eq!(noun.split('|').count(), phrases.forms.len(), "{language}: {noun}");
            }
            assert_eq!((phrases.chess.len(), phrases.xiangqi.len()), (6, 7));
        }
    }
}
