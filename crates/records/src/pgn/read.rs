//! From the tokens of one game to its record: tags, start position, and the dialect in which the moves make sense.

use riverrook_rules::notation::{Dialect, Language, Signs, looks_like_move, spelled_move_length};
use riverrook_rules::{Chess, Color, Game, GameKind, Notation, Xiangqi, with_game};

use super::numbers::Number;
use super::replay::{Movetext, Replay, replay};
use super::scan::Section;
use super::start::{self, Rules};
use super::tag_pair::unescape;
use super::token::{Kind, Token};
use super::{epd, heading};
use crate::warning::Faults;
use crate::{AnyRecord, Encoding, Entry, GameResult, Limit, NodeId, Problem, ReadOptions, Tags, limits};

/// The dialect of the last game of each kind. The next is tried in it first, which settles a game too short to tell.
#[derive(Default)]
pub struct Habits([Option<Dialect>; 2]);

/// `None` if the section is not a game but other text.
pub fn section(
    text: &str,
    line: usize,
    section: &Section,
    options: &ReadOptions,
    guess: Option<Encoding>,
    habits: &mut Habits,
) -> Option<Entry> {
    let first_move = if section.tags.is_empty() { heading::moves_start(text, section)? } else { 0 };
    let first_tag = section.tags.first().map(|tag| tag.name.start);
    let position = section.tokens.iter().find(|token| token.kind == Kind::Position);
    let tokens = &section.tokens[first_move..];
    let offset = first_tag.or(position.or(tokens.first()).map(|token| token.start())).unwrap_or_default();

    let mut faults = Faults::default();
    section.unclosed_comment.into_iter().for_each(|offset| faults.add(offset, Problem::UnclosedComment));
    section.stray_tag.into_iter().for_each(|offset| faults.add(offset, Problem::TagAmongMoves));
    // Read as GBK or the like, a letter of Latin-1 and the `}` after it are one character.
    if let Some((offset, guess)) = section.inner_brace.zip(guess.filter(|guess| !guess.is_single_byte())) {
        faults.add(offset, Problem::HiddenBrace(guess));
    }
    let record = Source::new(text, section, tokens, position.copied(), offset, options, &mut faults)
        .and_then(|source| source.read(habits, &mut faults))
        .unwrap_or_else(|problem| {
            faults.add(offset, problem);
            None
        });
    Some(faults.into_entry(record, Some((text, line))))
}

/// A game before its moves are read.
struct Source<'a> {
    text: &'a str,
    tokens: &'a [Token],
    /// Where the game starts in `text`.
    offset: usize,
    has_tag_pairs: bool,
    tags: Tags,
    fen: Option<String>,
    /// The prose above the moves, and that below them.
    remarks: [String; 2],
    rules: Rules,
    options: &'a ReadOptions,
}

impl<'a> Source<'a> {
    fn new(
        text: &'a str,
        section: &Section,
        tokens: &'a [Token],
        position: Option<Token>,
        offset: usize,
        options: &'a ReadOptions,
        faults: &mut Faults,
    ) -> Result<Self, Problem> {
        let has_tag_pairs = !section.tags.is_empty();
        let mut tags = read_tags(text, section, faults)?;
        let (text, footer) = text.split_at(section.footer.unwrap_or(text.len()));
        let mut above = Vec::new();
        if !has_tag_pairs {
            let lines = &text[..tokens.first().map_or(text.len(), |token| token.start())];
            let (start, end) = position.map_or((0, 0), |position| (position.start(), position.end()));
            above.extend([&lines[..start], &lines[end..]].map(|lines| heading::read(lines, true, &mut tags)));
        }
        let below = heading::read(footer, false, &mut tags);
        let (line_fen, remark) = position.map(|line| epd::read(line.text(text), &mut tags)).transpose()?.unzip();
        above.extend(remark);
        above.retain(|remark| !remark.is_empty());
        let fen = line_fen.or_else(|| tags.known("FEN").or(options.fen.as_deref()).map(String::from));
        let rules = Rules::of(&tags, fen.as_deref())?;
        Ok(Self { text, tokens, offset, has_tag_pairs, tags, fen, remarks: [above.join("\n"), below], rules, options })
    }

    fn movetext(&self) -> Movetext<'a> {
        Movetext { text: self.text, tokens: self.tokens, has_fen: self.fen.is_some() }
    }

    fn read(self, habits: &mut Habits, faults: &mut Faults) -> Result<Option<AnyRecord>, Problem> {
        if self.is_fragment() {
            return Err(Problem::MissingStart);
        }
        // A FEN with a wrong number of ranks gets the message of the game that it is closer to.
        let by_ranks = |fen: &String| {
            let ranks = fen.split('/').count();
            GameKind::ALL.into_iter().min_by_key(|&game| with_game!(game, G => G::RANKS.abs_diff(ranks)))
        };
        if let Some(kind) = self.options.game.or(self.rules.game).or(self.fen.as_ref().and_then(by_ranks)) {
            return with_game!(kind, G => {
                let replay = self.best_replay::<G>(habits, faults)?;
                Ok(self.finish(replay, habits, faults))
            });
        }
        let chess = self.best_replay::<Chess>(habits, faults)?;
        if chess.has_bad_move {
            // One move more proves nothing: `1. e4 e5 2. Ke1` is legal in xiangqi.
            let xiangqi = self.best_replay::<Xiangqi>(habits, faults)?;
            let (as_chess, as_xiangqi) = (chess.merit(), xiangqi.merit());
            let reads_further = as_xiangqi > as_chess && (as_chess.0 == 0 || as_xiangqi.0 > as_chess.0 + 1);
            if reads_further || (as_chess.0 == 0 && self.words().any(|word| spelled_move_length(word).is_some())) {
                return Ok(self.finish(xiangqi, habits, faults));
            }
        }
        Ok(self.finish(chess, habits, faults))
    }

    /// Whether these are moves from the middle of a game, which might be legal in the start position by chance.
    fn is_fragment(&self) -> bool {
        let number = |&token: &Token| Number::of(token, self.text);
        let first = self.tokens.iter().find(|token| token.kind != Kind::Comment);
        !self.has_tag_pairs && self.fen.is_none() && first.and_then(number).is_some_and(|number| number.value > 1)
    }

    fn best_replay<G: Game>(&self, habits: &Habits, faults: &mut Faults) -> Result<Replay<G>, Problem> {
        let (chess960, is_language_open) = match G::KIND {
            GameKind::Chess => (self.rules.chess960 || self.options.chess960, self.options.language.is_none()),
            GameKind::Xiangqi => (false, false),
        };
        let (start, has_lost_rights) = start::position::<G>(self.fen.as_deref(), chess960)?;
        if has_lost_rights {
            faults.add(self.offset, Problem::ImpossibleRights);
        }
        let declared = self.tags.get("Format").and_then(|name| name.parse().ok()).map(Dialect::of);
        let habit = declared.or(habits.0[G::KIND as usize]).map(|dialect| self.overridden(dialect));
        let first = habit.unwrap_or_else(|| self.overridden(Dialect::of(G::DEFAULT_NOTATION)));
        let mut best = replay(&start, self.movetext(), first);
        if !best.has_bad_move {
            return if is_language_open { self.check_language(&start, best, faults) } else { Ok(best) };
        }

        let mut candidates = Dialect::candidates(G::KIND, self.words());
        if is_language_open && self.words().any(|word| word.starts_with('P')) {
            candidates.push(Dialect { language: Language::DUTCH, ..first });
        }
        let mut rival = None;
        for dialect in candidates.into_iter().map(|dialect| self.overridden(dialect)) {
            if dialect == first || dialect == best.dialect {
                continue;
            }
            let other = replay(&start, self.movetext(), dialect);
            if other.merit() > best.merit() {
                (best, rival) = (other, None);
            } else if other.merit() == best.merit() && !other.has_moves_of(&best) {
                rival = Some(dialect.language);
            }
        }
        let is_english_with_pawn_letters = |rival| {
            (best.dialect.language, rival) == (Language::ENGLISH, Language::DUTCH) && !self.has_bare_pawn_move()
        };
        match rival.filter(|&language| language != best.dialect.language && !is_english_with_pawn_letters(language)) {
            Some(language) => Err(Problem::AmbiguousLetters(best.dialect.language, language)),
            None => Ok(best),
        }
    }

    /// Legal moves do not prove a language that was only remembered, nor that `P` is a pawn.
    fn check_language<G: Game>(
        &self,
        start: &G,
        mut best: Replay<G>,
        faults: &mut Faults,
    ) -> Result<Replay<G>, Problem> {
        let rival = |language, best: &Replay<G>| {
            let other = replay(start, self.movetext(), Dialect { language, ..best.dialect });
            (!other.has_bad_move && !other.has_moves_of(best)).then_some(other)
        };
        let remembered = best.dialect.language;
        if remembered != Language::ENGLISH
            && let Some(english) = rival(Language::ENGLISH, &best)
        {
            // The doubt holds for the next game too, so the remembered dialect stays.
            best = Replay { dialect: best.dialect, ..english };
            if remembered == Language::DUTCH && best.has_letter_p && self.has_bare_pawn_move() {
                return Err(Problem::AmbiguousLetters(Language::ENGLISH, Language::DUTCH));
            }
            faults.add(self.offset, Problem::AssumedEnglish(remembered));
        } else if best.has_letter_p && self.has_bare_pawn_move() && rival(Language::DUTCH, &best).is_some() {
            return Err(Problem::AmbiguousLetters(remembered, Language::DUTCH));
        }
        Ok(best)
    }

    fn words(&self) -> impl Iterator<Item = &'a str> {
        self.tokens.iter().filter(|token| token.kind == Kind::Word).map(|token| token.text(self.text))
    }

    /// Whoever writes `P` for a pawn does so every time.
    fn has_bare_pawn_move(&self) -> bool {
        self.words().any(|word| matches!(word.as_bytes(), [b'a'..=b'h', ..]) && looks_like_move(word))
    }

    fn overridden(&self, detected: Dialect) -> Dialect {
        let signs = |notation| if notation == Notation::Vietnamese { Signs::Vietnamese } else { Signs::Wxf };
        Dialect {
            language: self.options.language.unwrap_or(detected.language),
            ranks_from_one: self.options.ranks_from_one.unwrap_or(detected.ranks_from_one),
            signs: self.options.notation.map_or(detected.signs, signs),
        }
    }

    fn finish<G: Game>(mut self, replay: Replay<G>, habits: &mut Habits, faults: &mut Faults) -> Option<AnyRecord> {
        // With a bad first move, it takes tags or a position, and something like a move, to make a game.
        let is_nothing = replay.record.move_count() == 0
            && replay.has_bad_move
            && !((self.has_tag_pairs || self.fen.is_some()) && self.words().any(looks_like_move));
        faults.append(replay.faults);
        if is_nothing || replay.is_past_limit {
            return None;
        }
        if !replay.has_bad_move {
            habits.0[G::KIND as usize] = Some(replay.dialect);
        }
        let mut record = replay.record;
        record.result = self.result(record.start().turn(), faults);
        record.tags = self.tags;
        let [above, below] = self.remarks;
        if !above.is_empty() {
            let notes = record.notes_mut(NodeId::ROOT);
            let introduction = std::mem::take(&mut notes.comment);
            notes.add_comment(&above);
            notes.add_comment(&introduction);
        }
        if !below.is_empty() {
            record.notes_mut(record.main_line().last().unwrap_or(NodeId::ROOT)).add_comment(&below);
        }
        Some(record.into())
    }

    fn result(&mut self, first: Color, faults: &mut Faults) -> GameResult {
        let is_decided = |result: &GameResult| *result != GameResult::Unfinished;
        let value = self.tags.get("Result").unwrap_or_default().to_owned();
        let in_tag = Some(GameResult::from_field(&value, first, &mut self.tags)).filter(is_decided);
        let mut ending = self.tokens.iter().rev().filter(|token| token.kind != Kind::Comment);
        let last = match ending.next() {
            // A result alone in parentheses is the game's; after moves it is a variation's.
            Some(close) if close.kind == Kind::Close => {
                ending.next().filter(|_| ending.next().is_some_and(|token| token.kind == Kind::Open))
            }
            last => last,
        };
        let Some((Kind::Result(moves), offset)) = last.map(|token| (token.kind, token.start())) else {
            return in_tag.unwrap_or_default();
        };
        let moves = moves.with_first_mover(first, &self.text[offset..]);
        if let Some(tag) = in_tag.filter(|&tag| tag != moves && is_decided(&moves)) {
            faults.add(offset, Problem::ConflictingResult { tag, moves });
        }
        in_tag.unwrap_or(moves)
    }
}

fn read_tags(text: &str, section: &Section, faults: &mut Faults) -> Result<Tags, Limit> {
    if section.tags.len() > limits::TAGS {
        return Err(Limit::Tags);
    }
    let mut tags = Tags::with_capacity(section.tags.len(), section.tags.last().map_or(0, |last| last.value.end));
    for pair in &section.tags {
        let (name, value) = (&text[pair.name.clone()], &text[pair.value.clone()]);
        let usual = ["FEN", "SetUp", "Variant", "Result"].into_iter().find(|usual| usual.eq_ignore_ascii_case(name));
        if let Some(dropped) = tags.insert(usual.unwrap_or(name), &unescape(value)) {
            faults.add(pair.name.start, Problem::RepeatedTag { name: name.into(), dropped: dropped.into() });
        }
    }
    Ok(tags)
}
