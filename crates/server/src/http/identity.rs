//! The cookie that tells a public server's visitors apart.

use axum::http::HeaderMap;
use axum::http::header::COOKIE;
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use riverrook_app::api::Failure;

use super::guard;

const NAME: &str = "riverrook";
/// The longest life that browsers allow. Each visit starts it again.
const LIFE: Duration = Duration::days(400);

/// A visitor's secret: 32 hexadecimal digits.
pub(super) struct Token(pub String);

impl Token {
    pub fn sent_in(headers: &HeaderMap) -> Option<Self> {
        // Another program's cookie on the same host need not be UTF-8.
        let lines = headers.get_all(COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        let ours = lines.flat_map(Cookie::split_parse).flatten().filter(|cookie| cookie.name() == NAME);
        let mut values = ours.map(|cookie| cookie.value().to_owned());
        values.find(|value| value.len() == 32 && value.bytes().all(|byte| byte.is_ascii_hexdigit())).map(Self)
    }

    pub fn random() -> Result<Self, Failure> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(Failure::internal)?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    pub fn number(&self) -> u128 {
        u128::from_str_radix(&self.0, 16).expect("a token is hexadecimal")
    }

    /// The `Set-Cookie` that answers a request with these headers.
    pub fn cookie(&self, headers: &HeaderMap) -> String {
        let is_https = guard::text(headers, "x-forwarded-proto") == Some("https");
        let cookie = Cookie::build((NAME, self.0.as_str())).path("/").max_age(LIFE);
        cookie.http_only(true).same_site(SameSite::Lax).secure(is_https).to_string()
    }
}
