//! A failure as an HTTP answer.

use axum::Json;
use axum::http::header::RETRY_AFTER;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use riverrook_app::api::{ErrorCode, Failure};

#[derive(Debug)]
pub(crate) struct Refusal(pub Failure);

impl Refusal {
    pub fn wrong_method(method: &Method) -> Self {
        Self(Failure::new(ErrorCode::MethodNotAllowed, format!("this route does not take {method}")))
    }
}

impl<E: Into<Failure>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let retry = match self.0.code {
            ErrorCode::TooManyRequests => Some([(RETRY_AFTER, "1")]),
            ErrorCode::Busy => Some([(RETRY_AFTER, "5")]),
            _ => None,
        };
        (status(self.0.code), retry, Json(self.0)).into_response()
    }
}

fn status(code: ErrorCode) -> StatusCode {
    match code {
        ErrorCode::BadRequest
        | ErrorCode::BadPosition
        | ErrorCode::IllegalMove
        | ErrorCode::AmbiguousMove
        | ErrorCode::BadRecord => StatusCode::BAD_REQUEST,
        ErrorCode::Forbidden => StatusCode::FORBIDDEN,
        ErrorCode::NotFound => StatusCode::NOT_FOUND,
        ErrorCode::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        ErrorCode::Stale
        | ErrorCode::NameTaken
        | ErrorCode::NotYourTurn
        | ErrorCode::GameOver
        | ErrorCode::NothingToTakeBack
        | ErrorCode::DrawDeclined
        | ErrorCode::TooManyGames => StatusCode::CONFLICT,
        ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        ErrorCode::TooManyRequests => StatusCode::TOO_MANY_REQUESTS,
        ErrorCode::Busy => StatusCode::SERVICE_UNAVAILABLE,
        ErrorCode::DiskFull | ErrorCode::StorageLimit => StatusCode::INSUFFICIENT_STORAGE,
        ErrorCode::EngineFailed | ErrorCode::Storage | ErrorCode::Internal => StatusCode::INTERNAL_SERVER_ERROR,
    }
}
