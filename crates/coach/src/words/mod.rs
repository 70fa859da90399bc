//! Claims as sentences, in five languages. The translations are model-made.

mod phrases;
mod speaker;

use std::str::FromStr;

pub use phrases::Phrases;
use serde::{Deserialize, Serialize};
pub(crate) use speaker::Speaker;

/// The language of the coach's sentences. The default is `en`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, derive_more::Display)]
#[display("{}", self.code())]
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
        match self {
            Self::En => "en",
            Self::Pl => "pl",
            Self::Vi => "vi",
            Self::Th => "th",
            Self::Zh => "zh",
        }
    }
}

impl FromStr for Language {
    type Err = String;

    /// Also reads a tag or a locale, such as `zh-CN` or `pl_PL.UTF-8`.
    fn from_str(tag: &str) -> Result<Self, String> {
        let code = tag.split(['-', '_']).next().unwrap_or_default();
        riverrook_rules::names::choose("language", code, &Self::ALL)
    }
}
