//! A request as its handler sees it.

use std::collections::BTreeMap;

use riverrook_library::Owner;
use riverrook_rules::Notation;
use serde::de::DeserializeOwned;
use utoipa::openapi::path::Parameter;

use crate::App;
use crate::api::{ErrorCode, Failure};
use crate::position::NotationQuery;

/// What only the front end knows of itself.
#[derive(Clone, Copy, Debug)]
pub struct Host {
    pub is_public: bool,
    /// In bytes.
    pub max_upload: usize,
}

#[derive(derive_more::Debug)]
pub struct Call<'a, 'sent> {
    pub app: &'a App,
    pub owner: &'a Owner,
    pub host: Host,
    /// The `{id}` of the path.
    pub id: Option<&'sent str>,
    /// What follows the `?`.
    pub query: &'sent str,
    pub body: &'sent [u8],
    #[debug(skip)]
    pub is_shutting_down: &'sent dyn Fn() -> bool,
}

impl Call<'_, '_> {
    pub(super) fn id(&self) -> Result<i64, Failure> {
        self.id.and_then(|id| id.parse().ok()).ok_or_else(|| Failure::new(ErrorCode::NotFound, "an id is a number"))
    }

    pub(super) fn query<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        // A form sends its unfilled fields as `name=`, which means the same as leaving them out.
        let filled = self.query.split('&').filter(|pair| !matches!(pair.split_once('='), Some((_, ""))));
        let filled = Vec::from_iter(filled).join("&");
        serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(form_urlencoded::parse(filled.as_bytes())))
            .map_err(|error| Failure::bad_request(format!("Failed to deserialize query string: {error}")))
    }

    pub(super) fn notation(&self) -> Result<Option<Notation>, Failure> {
        Ok(self.query::<NotationQuery>()?.notation)
    }

    /// For a route that has no single type to refuse an unknown parameter.
    pub(super) fn refuse_all_but(&self, known: &[Parameter]) -> Result<(), Failure> {
        let given: BTreeMap<String, String> = self.query()?;
        let known: Vec<&str> = known.iter().map(|parameter| parameter.name.as_str()).collect();
        let unknown: Vec<&str> = given.keys().map(String::as_str).filter(|name| !known.contains(name)).collect();
        if unknown.is_empty() {
            return Ok(());
        }
        let (unknown, taken) = (unknown.join("`, `"), known.join(", "));
        Err(Failure::bad_request(format!("unknown parameter `{unknown}`; this route takes {taken}")))
    }

    /// The body is read as JSON whatever its `Content-Type`, so that a plain `curl -d` works.
    pub(super) fn json<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        parse_json(self.body)
    }
}

pub fn parse_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, Failure> {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    serde_json::from_slice(json).map_err(|error| Failure::bad_request(format!("cannot read the JSON: {error}")))
}
