//! Enums whose variants have the names that users type.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

/// Gives an enum `ALL`, `name`, `Display`, and a `FromStr` whose error calls a variant by the `noun`.
#[macro_export]
macro_rules! names {
    ($enum:ty, $noun:literal: $($variant:ident = $name:literal),+) => {
        impl $enum {
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$variant),+];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }

        impl core::fmt::Display for $enum {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl core::str::FromStr for $enum {
            type Err = String;

            fn from_str(name: &str) -> Result<Self, String> {
                $crate::names::choose($noun, name, &Self::ALL)
            }
        }
    };
}

/// The one of `choices` that is called `name`, or a refusal that lists them all.
pub fn choose<T: Copy + Display>(noun: &str, name: &str, choices: &[T]) -> Result<T, String> {
    let chosen = choices.iter().find(|choice| choice.to_string().eq_ignore_ascii_case(name.trim()));
    chosen.copied().ok_or_else(|| format!("unknown {noun} {name:?}: choose {}", list(choices)))
}

pub fn list(choices: &[impl Display]) -> String {
    Vec::from_iter(choices.iter().map(ToString::to_string)).join(if choices.len() == 2 { " or " } else { ", " })
}
