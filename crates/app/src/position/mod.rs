//! Reads the position that a request names.

mod description;

pub use description::{LegalMove, Position};
use riverrook_engine::random_chess960_start;
use riverrook_rules::notation::{Language, Typist, read_history};
use riverrook_rules::svg::Picture;
use riverrook_rules::{Color, FaultReport, Game, GameKind, History, Move, Notation, Setup, read_fen, with_game};

use crate::Limits;
use crate::api::{ErrorCode, Failure};

wire! {
    /// Names a position by a start and the moves since, so that repetitions count.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct PositionSpec {
        /// The default is what the FEN shows, or else chess.
        pub game: Option<GameKind>,
        /// The default is the usual start, or a random one with `chess960`.
        pub fen: Option<String>,
        pub chess960: Option<bool>,
        /// In any notation of the game.
        pub moves: Option<Vec<String>>,
    }

    pub struct Faults {
        /// Empty for a sound position.
        pub faults: Vec<FaultReport>,
    }

    /// The castling rights of a position that is being set up, each as some of the letters `KQkq`.
    #[derive(Default)]
    pub struct CastlingRights {
        /// Those that the FEN gives.
        pub claimed: String,
        /// Those that have a king and a rook in place.
        pub possible: String,
    }
}

/// A position in a link.
#[derive(Debug, serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PositionQuery {
    /// The default is what the FEN shows, or else chess.
    game: Option<GameKind>,
    fen: Option<String>,
    /// In any notation, separated by spaces or commas.
    moves: Option<String>,
    /// Needs `fen`.
    chess960: Option<bool>,
}

#[derive(Debug, serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct NotationQuery {
    pub notation: Option<Notation>,
}

#[derive(Debug, serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct WritingQuery {
    pub notation: Option<Notation>,
    /// The language, such as `polish`, whose piece letters chess moves may have besides the English ones.
    pub letters: Option<String>,
}

#[derive(Debug, serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PictureQuery {
    /// Draw Black at the bottom.
    pub flip: Option<bool>,
}

/// The side that either game calls so, whatever the case.
pub fn side_named(name: &str) -> Option<Color> {
    let is_named = |side| GameKind::ALL.iter().any(|game| game.side_name(side).eq_ignore_ascii_case(name));
    Color::ALL.into_iter().find(|&side| is_named(side))
}

pub fn notation<G: Game>(choice: Option<Notation>) -> Result<Notation, Failure> {
    Notation::choose(choice, G::KIND).map_err(Failure::bad_request)
}

impl PositionSpec {
    pub fn kind(&self) -> GameKind {
        GameKind::named_or_of_fen(self.game, self.fen.as_deref()).unwrap_or_default()
    }

    pub fn start<G: Game>(&self) -> Result<G, Failure> {
        if self.chess960 == Some(true)
            && self.fen.is_none()
            && let Some(start) = random_chess960_start(&mut fastrand::Rng::new())
        {
            return Ok(start);
        }
        read_start(self.fen.as_deref(), self.chess960)
    }

    pub fn history<G: Game>(&self, notation: Notation, limits: &Limits) -> Result<History<G>, Failure> {
        self.history_in(notation, Language::ENGLISH, limits)
    }

    /// The same for a user of another language's piece `letters`, in which moves are then suggested too.
    fn history_in<G: Game>(
        &self,
        notation: Notation,
        letters: Language,
        limits: &Limits,
    ) -> Result<History<G>, Failure> {
        let texts = self.moves.as_deref().unwrap_or_default();
        limits.check_plies(texts.len())?;
        let mut history = History::new(self.start::<G>()?);
        let typist = Typist::of(G::KIND, texts, notation, letters);
        for (number, text) in (1..).zip(texts) {
            let (mv, _) = read_typed(history.position(), text, &typist).map_err(|mut failure| {
                if notation == Notation::San {
                    failure.candidates.iter_mut().flatten().for_each(|san| *san = letters.spell(san));
                }
                failure.at(format_args!("move {number} of the list"))
            })?;
            history.push(mv).map_err(Failure::internal)?;
        }
        Ok(history)
    }

    pub fn describe(&self, query: &WritingQuery, limits: &Limits) -> Result<Position, Failure> {
        let letters =
            query.letters.as_deref().map_or(Ok(Language::ENGLISH), str::parse).map_err(Failure::bad_request)?;
        with_game!(self.kind(), G => {
            let notation = notation::<G>(query.notation)?;
            Ok(Position::new(&self.history_in::<G>(notation, letters, limits)?, notation))
        })
    }

    /// What is wrong with the start position.
    pub fn faults(&self) -> Faults {
        let refusal = with_game!(self.kind(), G => self.start::<G>().err());
        Faults { faults: refusal.and_then(|refusal| refusal.faults).unwrap_or_default() }
    }

    /// A FEN that cannot be read has no rights.
    pub fn castling_rights(&self) -> CastlingRights {
        with_game!(self.kind(), G => {
            let Ok(setup) = read_setup::<G>(self.fen.as_deref(), self.chess960) else {
                return CastlingRights::default();
            };
            let possible = "KQkq".chars().filter(|&letter| setup.may_castle::<G>(letter)).collect();
            CastlingRights { claimed: setup.castling_wings::<G>(), possible }
        })
    }
}

impl PositionQuery {
    pub fn kind(&self) -> GameKind {
        GameKind::named_or_of_fen(self.game, self.fen.as_deref()).unwrap_or_default()
    }

    pub fn history<G: Game>(&self, limits: &Limits) -> Result<History<G>, Failure> {
        // Unlike a new game, a link must always give the same position.
        if self.chess960 == Some(true) && self.fen.is_none() {
            return Err(Failure::bad_request("chess960 needs a fen, to say which start position is meant"));
        }
        let start = read_start::<G>(self.fen.as_deref(), self.chess960)?;
        let history = read_history(start, self.moves.as_deref().unwrap_or_default(), G::DEFAULT_NOTATION)?;
        if limits.game.is_some() {
            limits.check_plies(history.moves().len())?;
        }
        Ok(history)
    }

    /// The position as SVG, with its last move marked.
    pub fn picture(&self, flipped: bool, limits: &Limits) -> Result<String, Failure> {
        with_game!(self.kind(), G => {
            let history = self.history::<G>(limits)?;
            Ok(Picture { flipped, last_move: history.last_step() }.draw(history.position()))
        })
    }
}

fn read_setup<G: Game>(fen: Option<&str>, chess960: Option<bool>) -> Result<Setup, Failure> {
    let setup = read_fen::<G>(fen.unwrap_or(G::START_FEN)).map_err(|error| Failure::bad_fen(error, G::KIND))?;
    Ok(Setup { chess960: chess960.unwrap_or(false), ..setup })
}

fn read_start<G: Game>(fen: Option<&str>, chess960: Option<bool>) -> Result<G, Failure> {
    Ok(G::from_setup(&read_setup::<G>(fen, chess960)?)?)
}

/// Reads a legal move or the null move, and gives the position after it too.
pub fn read_move<G: Game>(position: &G, text: &str, notation: Notation) -> Result<(Move, G), Failure> {
    read_typed(position, text, &Typist::of(G::KIND, &[text], notation, Language::ENGLISH))
}

fn read_typed<G: Game>(position: &G, text: &str, typist: &Typist) -> Result<(Move, G), Failure> {
    let mv = if text == "0000" { Move::NULL } else { typist.read(position, text)? };
    let next =
        after(position, mv).ok_or_else(|| Failure::new(ErrorCode::IllegalMove, "a side in check cannot pass"))?;
    Ok((mv, next))
}

fn after<G: Game>(position: &G, mv: Move) -> Option<G> {
    if mv.is_null() { position.pass() } else { Some(position.after(mv)) }
}
