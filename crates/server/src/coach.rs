//! Puts questions to the coach within the server's limits, and gives its answers the API's types.

use riverrook_app::api::{ErrorCode, Failure, Language, PositionSpec, Verdict};
use riverrook_app::position;
use riverrook_coach::{Coach, Settings};
use riverrook_engine::EngineGame;
use riverrook_rules::{History, Notation};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use crate::search::Searcher;

/// How the coach is to speak.
#[derive(Clone, Copy, Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub(crate) struct Voice {
    pub language: Option<Language>,
    pub notation: Option<Notation>,
}

impl Voice {
    pub fn language(self) -> riverrook_coach::Language {
        self.language.map_or(Ok(Default::default()), |language| recast(&language)).expect("the coach speaks all five")
    }
}

/// The coach's shapes are the API's, so one reads as the other.
pub(crate) fn recast<T: DeserializeOwned>(value: &impl Serialize) -> Result<T, Failure> {
    serde_json::to_value(value).and_then(serde_json::from_value).map_err(Failure::internal)
}

/// Asks about a position that has a move. The question gives nothing if it is stopped.
pub(crate) async fn ask<G: EngineGame, A: Serialize, T: DeserializeOwned + Send + 'static>(
    searcher: &Searcher,
    voice: Voice,
    spec: PositionSpec,
    question: impl FnOnce(&Coach, &History<G>, Notation) -> Result<Option<A>, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let (notation, limit) = (position::notation::<G>(voice.notation)?, searcher.visitor.app.limits.search_time);
    let history = searcher.visitor.work(move |app, _| spec.history::<G>(notation, &app.limits)).await?;
    if history.position().count_moves() == 0 {
        return Err(Failure::new(ErrorCode::GameOver, "the game is over: there is no legal move"));
    }
    let _memory = searcher.visitor.claim_history(&history)?;
    let search = searcher.run(Some(limit), move |_, signals| {
        let settings = Settings { signals: signals.clone(), ..Settings::default() };
        let coach = Coach { settings, language: voice.language(), notation: Some(notation) };
        let too_slow = || Failure::new(ErrorCode::Busy, format!("the coach had no answer in {} s", limit.as_secs()));
        recast(&question(&coach, &history, notation)?.ok_or_else(too_slow)?)
    });
    search.await
}

/// Judges a move. A puzzle's `answer` is accepted whatever the engine now thinks of it.
pub(crate) async fn judge<G: EngineGame>(
    searcher: &Searcher,
    voice: Voice,
    spec: PositionSpec,
    text: String,
    answer: Option<String>,
) -> Result<Verdict, Failure> {
    let question = move |coach: &Coach, history: &History<G>, notation| {
        let position = history.position();
        let answer = answer.and_then(|answer| position.read_move(&answer).ok());
        Ok(coach.judge(history, position.read_move_as(&text, notation)?, answer))
    };
    ask(searcher, voice, spec, question).await
}
