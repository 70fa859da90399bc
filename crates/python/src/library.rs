//! The library, for `riverrook.Library`. Requests and answers have the shapes of the HTTP API.

use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use riverrook_app::api::Failure;
use riverrook_app::engines::Registry;
use riverrook_app::library::collections::{self, CollectionPlace, MoveRequest};
use riverrook_app::library::{GameQuery, ImportEvent, explore, export_to_file, import_files, unchanged};
use riverrook_app::records::Inputs;
use riverrook_app::report::PlayerReport;
use riverrook_app::review::batch::review_search;
use riverrook_app::{App, Limits};
use riverrook_coach::{DEFAULT_NODES, Effort, Settings};
use riverrook_engine::{THREADS, all_cores};
use riverrook_library::Owner;
use riverrook_rules::with_game;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::background;
use crate::board::Board;
use crate::errors::{LibraryError, bad_argument, named, named_if_given, refused, within_if_given};
use crate::objects::{Object, plain};
use crate::records::Record;
use crate::records::files::Reader;
use crate::review::consultant;

pub(crate) const HOME: &Owner = &Owner::home();

#[pyclass(module = "riverrook._native", frozen)]
#[derive(Debug)]
pub struct Library(pub(crate) App);

impl Library {
    /// Works without the GIL, and gives the answer as plain values.
    pub(crate) fn answer<'py, T: Serialize + Send>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&App) -> Result<T, Failure> + Send,
    ) -> PyResult<Object<'py>> {
        plain(py, &py.detach(|| work(&self.0)).map_err(refused)?)
    }

    pub(crate) fn collection(&self, name: &str) -> Result<i64, Failure> {
        Ok(collections::named(&self.0.library, HOME, name)?.id)
    }
}

pub(crate) fn request<T: DeserializeOwned>(fields: &Object) -> PyResult<T> {
    pythonize::depythonize(fields).map_err(bad_argument)
}

fn failed(error: impl std::fmt::Display) -> PyErr {
    LibraryError::new_err(format!("{error:#}"))
}

#[pymethods]
impl Library {
    #[new]
    fn new(py: Python<'_>, folder: Option<PathBuf>) -> PyResult<Self> {
        let folder =
            folder.or_else(riverrook_cli::usual_library).ok_or_else(|| bad_argument("name the library's folder"))?;
        let library = py.detach(|| riverrook_library::Library::open(&folder)).map_err(failed)?;
        Ok(Self(App::new(Limits::default(), library, Registry::default())))
    }

    /// Gives the report and the warnings.
    fn import_files<'py>(
        &self,
        py: Python<'py>,
        paths: Vec<PathBuf>,
        into: Option<&str>,
        reading: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<(Object<'py>, Vec<String>)> {
        let (files, warnings) = (Inputs { paths, options: Reader::options(py, reading)? }, Mutex::new(Vec::new()));
        let parent = into.map(|name| self.collection(name)).transpose().map_err(refused)?;
        let (report, outcome) = background::run(py, |signals, _| {
            import_files(&self.0.library, HOME, &files, parent, signals, |event| {
                if let ImportEvent::Warning(warning) = event {
                    warnings.lock().push(warning);
                }
            })
        })?;
        let named = report.skipped.iter().filter(|file| file.was_named).map(|file| format!("; {file}"));
        outcome.map_err(|error| failed(format!("{error:#}{}", String::from_iter(named))))?;
        Ok((plain(py, &report)?, warnings.into_inner()))
    }

    fn search<'py>(&self, py: Python<'py>, query: Object<'py>) -> PyResult<Object<'py>> {
        let query: GameQuery = request(&query)?;
        self.answer(py, |app| query.list(&app.library, HOME))
    }

    fn export(&self, py: Python<'_>, path: PathBuf, query: Object<'_>) -> PyResult<usize> {
        let (library, query) = (&self.0.library, request::<GameQuery>(&query)?);
        let ids = py.detach(|| query.ids(library, HOME)).map_err(refused)?;
        py.detach(|| export_to_file(library, HOME, &ids, &path)).map_err(failed).map(|()| ids.len())
    }

    fn explore<'py>(
        &self,
        py: Python<'py>,
        board: Board,
        notation: Option<&str>,
        query: Object<'py>,
    ) -> PyResult<Object<'py>> {
        let (query, notation): (GameQuery, _) = (request(&query)?, named_if_given(notation)?);
        with_game!(board.kind(), G => {
            let history = board.history::<G>()?;
            self.answer(py, |app| explore(&app.library, HOME, history.position(), &query, notation))
        })
    }

    /// `progress` is called with the games that are done and with all.
    fn review<'py>(
        &self,
        py: Python<'py>,
        query: Object<'py>,
        nodes: Option<i128>,
        threads: Option<i128>,
        engine: Option<&str>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Object<'py>> {
        let (query, progress): (GameQuery, _) = (request(&query)?, progress.map(Arc::new));
        let effort = Effort::Nodes(within_if_given("nodes", nodes, 1..=u64::MAX)?.unwrap_or(DEFAULT_NODES));
        let threads = within_if_given("threads", threads, THREADS)?.unwrap_or_else(all_cores);
        let consultant = consultant(engine, effort)?;
        let report = background::run(py, |signals, caller| {
            let (consultant, settings) =
                (consultant, Settings { effort, threads, signals: signals.clone(), ..Settings::default() });
            review_search(&self.0.library, HOME, &query, &settings, consultant.as_ref(), |report| {
                if let Some(progress) = progress.clone() {
                    let counts = (report.games - report.remaining, report.games);
                    caller.run(move |py| progress.call1(py, counts).map(drop));
                }
            })
        })?;
        plain(py, &report.map_err(refused)?)
    }

    /// Gives the figures, and the report as text and as a web page.
    fn report<'py>(
        &self,
        py: Python<'py>,
        query: Object<'py>,
        language: &str,
        notation: Option<&str>,
    ) -> PyResult<Object<'py>> {
        let (query, language, notation): (GameQuery, _, _) =
            (request(&query)?, named(language)?, named_if_given(notation)?);
        self.answer(py, |app| {
            let report = PlayerReport::of_search(&app.library, HOME, &query)?;
            let (text, page) = (report.text(language, notation), report.html(language, notation));
            Ok((report, text, page))
        })
    }

    /// Gives the record and its revision.
    fn get(&self, id: i64) -> PyResult<(Record, u64)> {
        self.0.library.get(HOME, id).map(|stored| (Record(stored.record), stored.revision)).map_err(refused)
    }

    /// Gives the id, and what PGN could not hold.
    fn add<'py>(&self, py: Python<'py>, record: Record, collection: Option<&str>) -> PyResult<Object<'py>> {
        self.answer(py, |app| {
            let (id, losses) =
                app.library.add(HOME, &record.0, collection.map(|it| self.collection(it)).transpose()?)?;
            Ok((id, Vec::from_iter(losses.iter().map(ToString::to_string))))
        })
    }

    /// Gives the new revision, and what PGN could not hold.
    fn save<'py>(&self, py: Python<'py>, id: i64, record: Record, revision: Option<u64>) -> PyResult<Object<'py>> {
        self.answer(py, |app @ App { library, .. }| {
            let old = match revision {
                Some(revision) => unchanged(app, HOME, id, revision)?,
                None => library.get(HOME, id)?,
            };
            let losses = library.save(HOME, &old, &record.0)?;
            Ok((library.revision(HOME, id)?, Vec::from_iter(losses.iter().map(ToString::to_string))))
        })
    }

    fn versions<'py>(&self, py: Python<'py>, id: i64) -> PyResult<Object<'py>> {
        self.answer(py, |app| Ok(app.library.versions(HOME, id)?))
    }

    fn revert<'py>(&self, py: Python<'py>, id: i64, version: i64) -> PyResult<Object<'py>> {
        self.answer(py, |App { library, .. }| Ok(library.revert(HOME, &library.get(HOME, id)?, version)?))
    }

    fn delete<'py>(&self, py: Python<'py>, ids: Vec<i64>) -> PyResult<Object<'py>> {
        self.answer(py, |app| Ok(app.library.delete(HOME, &ids)?))
    }

    fn restore<'py>(&self, py: Python<'py>, ids: Vec<i64>) -> PyResult<Object<'py>> {
        self.answer(py, |app| Ok(app.library.restore(HOME, &ids)?))
    }

    fn collections<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.answer(py, |app| Ok(app.library.collections(HOME)?))
    }

    /// Makes a collection at a path, or moves the one called `name` there.
    fn place_collection<'py>(&self, py: Python<'py>, name: Option<&str>, path: &str) -> PyResult<Object<'py>> {
        self.answer(py, |App { library, .. }| {
            let place = CollectionPlace::of_path(library, HOME, path)?;
            name.map_or_else(|| place.create(library, HOME), |name| place.apply(library, HOME, self.collection(name)?))
        })
    }

    /// Gives its id.
    fn delete_collection<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
        self.answer(py, |app| self.collection(name).and_then(|id| collections::delete(app, HOME, id).map(|_| id)))
    }

    fn restore_collection<'py>(&self, py: Python<'py>, id: i64) -> PyResult<Object<'py>> {
        self.answer(py, |app| collections::restore(app, HOME, id))
    }

    fn move_games<'py>(&self, py: Python<'py>, games: Vec<i64>, to: Option<&str>, stay: bool) -> PyResult<Object<'py>> {
        self.answer(py, |app| {
            MoveRequest { games, to: to.map(|it| self.collection(it)).transpose()?, stay }.apply(&app.library, HOME)
        })
    }
}
