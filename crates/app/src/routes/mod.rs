//! The table of requests and their answers. The server and the static site both answer from it.

mod about;
mod call;
mod collections;
mod entries;
mod games;
mod lab;
mod levels;
mod library;
mod positions;
mod practice;
mod records;
mod reply;
mod reports;
mod reviews;
mod training;

use std::sync::LazyLock;

pub use call::{Call, Host, parse_json};
pub use reply::Reply;
use riverrook_coach::Language;
use riverrook_library::{Owner, Sort};
use riverrook_records::Format;
use utoipa::Path;
use utoipa::openapi::HttpMethod;

use crate::api::{ClientMessage, Failure, ServerMessage};
use crate::review::ReviewFormat;
use crate::{App, Task};

type Answer = Result<Reply, Failure>;
type Searching = Result<Task<Reply>, Failure>;
/// Each call does a part of the work, and the last gives the reply.
pub type Parts<'sent> = Box<dyn FnMut(&App, &Owner) -> Result<Option<Reply>, Failure> + 'sent>;

#[derive(Debug)]
pub struct Route {
    pub method: &'static str,
    /// It may have one part `{id}`.
    pub path: String,
    pub handler: Handler,
    pub takes: Takes,
    pub purpose: Purpose,
}

/// Each kind of work has workers of its own, so that a move never waits behind a large file or a search.
#[derive(Clone, Copy, Debug)]
pub enum Handler {
    Quick(fn(&Call) -> Answer),
    /// It takes as long as a record or a file is large.
    Records(fn(&Call) -> Answer),
    /// The same, where it takes so long that it is done in parts.
    Import(for<'sent> fn(&Call<'_, 'sent>) -> Result<Parts<'sent>, Failure>),
    /// It checks the request at once, and gives the search.
    Search(fn(&Call) -> Searching),
}

/// A request's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    Json,
    File,
}

/// A public server counts imports apart and stops them earlier, so that people can play when no more can be imported.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Import,
    Play,
}

/// Declares each route for both [`ROUTES`] and [`Document`]. Its method and path are those of its handler's attribute.
macro_rules! routes {
    ($($module:ident::$name:ident: $work:ident, $takes:ident, $purpose:ident;)*) => {
        pub static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| pastey::paste!(vec![$(
            Route::new::<$module::[<__path_ $name>]>(Handler::$work($module::$name), Takes::$takes, Purpose::$purpose)
        ),*]));

        /// The OpenAPI document of these routes.
        #[derive(Debug, utoipa::OpenApi)]
        #[openapi(
            info(title = "Riverrook", description = "Play, analyse and keep games of chess and xiangqi."),
            paths($($module::$name),*),
            components(schemas(Failure, ClientMessage, ServerMessage, Format, Language, ReviewFormat, Sort))
        )]
        pub struct Document;
    };
}

routes! {
    about::server: Quick, Nothing, Play;
    collections::list: Quick, Nothing, Play;
    collections::create: Quick, Json, Import;
    collections::change: Quick, Json, Play;
    collections::delete: Records, Nothing, Play;
    collections::restore: Records, Nothing, Play;
    collections::move_games: Records, Json, Import;
    collections::move_games_back: Records, Json, Import;
    entries::add: Records, Json, Import;
    entries::open: Records, Nothing, Play;
    entries::save: Records, Json, Import;
    entries::revert: Records, Json, Import;
    games::create: Quick, Json, Play;
    games::state: Quick, Nothing, Play;
    games::act: Quick, Json, Play;
    games::record: Records, Nothing, Play;
    games::download: Records, Nothing, Play;
    lab::tree: Search, Json, Play;
    lab::toy_tree: Quick, Json, Play;
    lab::evaluation: Search, Json, Play;
    levels::list: Quick, Nothing, Play;
    library::search: Quick, Nothing, Play;
    library::neighbours: Quick, Nothing, Play;
    library::explore: Quick, Json, Play;
    library::delete: Quick, Nothing, Play;
    library::restore: Quick, Nothing, Play;
    library::import: Import, File, Import;
    library::export: Quick, Nothing, Play;
    positions::describe: Quick, Json, Play;
    positions::faults: Quick, Json, Play;
    positions::castling: Quick, Json, Play;
    positions::best_move: Search, Nothing, Play;
    positions::picture: Quick, Nothing, Play;
    practice::judge: Search, Json, Play;
    practice::hint: Search, Json, Play;
    practice::puzzles: Records, Nothing, Play;
    practice::attempt: Search, Json, Play;
    practice::delete_puzzle: Quick, Nothing, Play;
    records::read: Records, File, Play;
    records::write: Records, Json, Play;
    reports::backlog: Records, Json, Play;
    reports::backlog_step: Search, Json, Play;
    reports::players: Records, Nothing, Play;
    reports::player_report: Records, Nothing, Play;
    reports::export_report: Records, Json, Play;
    reports::charts: Records, Json, Play;
    reports::figure: Records, Json, Play;
    reports::practise_figure: Records, Json, Play;
    reviews::saved: Records, Nothing, Play;
    reviews::advance: Search, Nothing, Play;
    reviews::export_review: Records, Nothing, Play;
    training::overview: Records, Nothing, Import;
    training::settings: Quick, Json, Play;
    training::enrol: Quick, Json, Play;
    training::remove: Records, Nothing, Play;
    training::open: Records, Nothing, Play;
    training::play: Search, Json, Play;
    training::solution: Search, Json, Play;
}

impl Route {
    fn new<Declared: Path>(handler: Handler, takes: Takes, purpose: Purpose) -> Self {
        let method = match Declared::methods()[..] {
            [HttpMethod::Get] => "GET",
            [HttpMethod::Post] => "POST",
            [HttpMethod::Delete] => "DELETE",
            _ => unreachable!("a route has one of these methods"),
        };
        Self { method, path: Declared::path(), handler, takes, purpose }
    }

    /// The route of a request, for a front end that has no router. A fixed path comes before one with an id.
    pub fn find(method: &str, path: &str) -> Option<&'static Self> {
        let routes = || ROUTES.iter().filter(|route| route.method == method);
        routes().find(|route| route.path == path).or_else(|| routes().find(|route| route.id_in(path).is_some()))
    }

    /// The part of a request's `path` that stands for `{id}`.
    pub fn id_in<'a>(&self, path: &'a str) -> Option<&'a str> {
        let (before, after) = self.path.split_once("{id}")?;
        path.strip_prefix(before)?.strip_suffix(after).filter(|id| !id.contains('/'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_route_is_found_by_its_own_address_and_no_other() {
        for route in ROUTES.iter() {
            let path = route.path.replace("{id}", "12");
            assert!(std::ptr::eq(Route::find(route.method, &path).unwrap(), route), "{} {path}", route.method);
            assert_eq!(route.id_in(&path), (path != route.path).then_some("12"));
        }
        assert!(Route::find("GET", "/api/games/1/2").is_none());
        assert!(Route::find("DELETE", "/api/server").is_none());
    }
}
