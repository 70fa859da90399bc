//! A language's messages, from its Fluent file.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use riverrook_rules::{Color, GameKind, Role};

use super::Language;

#[doc(hidden)]
#[expect(missing_debug_implementations, reason = "a bundle has none")]
pub struct Phrases {
    bundle: FluentBundle<FluentResource>,
    has_capitals: bool,
}

impl Language {
    #[doc(hidden)]
    pub fn phrases(self) -> &'static Phrases {
        macro_rules! load {
            ($file:literal, has_capitals: $has_capitals:literal) => {{
                static PHRASES: OnceLock<Phrases> = OnceLock::new();
                let source = concat!(include_str!($file), "\n", include_str!(concat!("report/", $file)));
                PHRASES.get_or_init(|| Phrases::new(self, source, $has_capitals))
            }};
        }
        match self {
            Self::En => load!("en.ftl", has_capitals: true),
            Self::Pl => load!("pl.ftl", has_capitals: true),
            Self::Vi => load!("vi.ftl", has_capitals: true),
            Self::Th => load!("th.ftl", has_capitals: false),
            Self::Zh => load!("zh.ftl", has_capitals: false),
        }
    }
}

impl Phrases {
    fn new(language: Language, source: &str, has_capitals: bool) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![language.code().parse().expect("the code is a language's")]);
        // Marks of text direction would end up in PGN and in the terminal.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(source.into()).expect("the file is valid Fluent");
        bundle.add_resource(resource).expect("no message is there twice");
        Self { bundle, has_capitals }
    }

    /// A message without variables.
    pub fn get(&self, id: &str) -> String {
        self.format(id, &[])
    }

    /// The same, where there may be no such message.
    pub fn find(&self, id: &str) -> Option<String> {
        self.bundle.has_message(id).then(|| self.get(id))
    }

    /// `id` names a message, or one of its attributes as in `side-red.owner`.
    pub fn format(&self, id: &str, variables: &[(&str, &str)]) -> String {
        let pattern = match id.split_once('.') {
            Some((id, name)) => self.bundle.get_message(id).and_then(|it| Some(it.get_attribute(name)?.value())),
            None => self.bundle.get_message(id).and_then(|message| message.value()),
        };
        let pattern = pattern.unwrap_or_else(|| panic!("there is no message {id}"));
        let (variables, mut errors) = (FluentArgs::from_iter(variables.iter().copied()), Vec::new());
        let text = self.bundle.format_pattern(pattern, Some(&variables), &mut errors);
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        text.into()
    }

    /// A side as the subject of a sentence.
    pub fn side(&self, game: GameKind, side: Color) -> String {
        self.get(&format!("side-{}", game.side_name(side).to_lowercase()))
    }

    /// A side as the owner of a piece.
    pub fn owner(&self, game: GameKind, side: Color) -> String {
        self.get(&format!("side-{}.owner", game.side_name(side).to_lowercase()))
    }

    /// A piece's name. Its `form` is `one` or `two` of it being won, or one of the language's cases.
    pub fn noun(&self, game: GameKind, role: Role, side: Color, form: Option<&str>) -> String {
        let attribute = form.map(|form| format!(".{form}")).unwrap_or_default();
        self.format(&format!("{game}-{}{attribute}", game.role_name(role)), &[("side", side.pick("white", "black"))])
    }

    pub fn capitalised(&self, text: &str) -> String {
        match text.chars().next() {
            Some(first) if self.has_capitals => format!("{}{}", first.to_uppercase(), &text[first.len_utf8()..]),
            _ => text.into(),
        }
    }

    pub fn sentence(&self, clause: &str) -> String {
        self.capitalised(clause) + &self.get("full-stop")
    }

    pub fn paragraph(&self, sentences: impl IntoIterator<Item = String>) -> String {
        Vec::from_iter(sentences).join(&self.get("between-sentences"))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::fs;

    use riverrook_rules::{Game, with_game};

    use super::*;

    /// The variables of each message's first line, without their cases. A piece's name need not depend on its side.
    fn variables(language: Language) -> BTreeMap<String, BTreeSet<String>> {
        let read = |folder| fs::read_to_string(format!("{}/src/{folder}/{language}.ftl", env!("CARGO_MANIFEST_DIR")));
        let source = ["words", "words/report"].map(|folder| read(folder).unwrap()).concat();
        let cases = language.phrases().get("cases");
        let name = |variable: &str| match variable.split_once('-') {
            Some((name, case)) => {
                assert!(cases.split(' ').any(|known| known == case), "{language}: {variable}");
                name.to_owned()
            }
            None => variable.to_owned(),
        };
        let lines = source.lines().filter(|line| line.starts_with(char::is_alphabetic));
        let messages = lines.map(|line| line.trim_end_matches("{ $side ->").split_once(" =").unwrap());
        let names = |text: &str| text.split(' ').filter_map(|word| word.strip_prefix('$')).map(name).collect();
        messages.map(|(id, text)| (id.into(), names(text))).collect()
    }

    #[test]
    fn every_language_has_every_message_with_the_same_variables() {
        assert!(variables(Language::En).len() > 100);
        for language in Language::ALL {
            assert_eq!(variables(language), variables(Language::En), "{language}");
        }
    }

    #[test]
    fn every_language_has_every_form_of_every_side_piece_and_judgement() {
        for phrases in Language::ALL.map(Language::phrases) {
            let cases = phrases.get("cases");
            let forms = Vec::from_iter(["one", "two"].into_iter().chain(cases.split_whitespace()));
            for (game, side) in GameKind::ALL.into_iter().flat_map(|game| Color::ALL.map(|side| (game, side))) {
                assert!(!phrases.side(game, side).is_empty() && !phrases.owner(game, side).is_empty());
                for &role in with_game!(game, G => G::ROLES) {
                    assert!(forms.iter().all(|&form| !phrases.noun(game, role, side, Some(form)).is_empty()));
                }
            }
            for judgement in crate::Judgement::ALL {
                assert!(!phrases.get(&format!("judgement-{judgement}.count")).is_empty());
            }
        }
    }
}
