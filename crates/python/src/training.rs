//! Daily training, for `riverrook.Library`.

use pyo3::prelude::*;
use riverrook_app::Task;
use riverrook_app::api::Failure;
use riverrook_app::review::Voice;
use riverrook_app::training::{self, DrillMove, Enrolment, TrainingQuery, TrainingSettings};
use serde::Serialize;

use crate::background;
use crate::errors::refused;
use crate::library::{HOME, Library, request};
use crate::objects::{Object, plain};

#[pyclass(module = "riverrook._native", frozen)]
#[derive(Debug)]
pub struct Trainer(Py<Library>);

impl Trainer {
    fn search<'py, T: Serialize + Send>(
        &self,
        py: Python<'py>,
        check: impl FnOnce(&riverrook_app::App) -> Result<Task<T>, Failure> + Send,
    ) -> PyResult<Object<'py>> {
        let app = &self.0.get().0;
        plain(py, &background::run(py, |signals, _| check(app)?.finish(app, HOME, signals))?.map_err(refused)?)
    }
}

#[pymethods]
impl Trainer {
    #[new]
    fn new(library: Py<Library>) -> Self {
        Self(library)
    }

    fn overview<'py>(&self, py: Python<'py>, query: Object<'py>) -> PyResult<Object<'py>> {
        let query: TrainingQuery = request(&query)?;
        self.0.get().answer(py, |app| training::whole_overview(&app.library, HOME, &query))
    }

    /// Gives the deck's id.
    fn enrol<'py>(&self, py: Python<'py>, collection: Option<&str>, enrolment: Object<'py>) -> PyResult<Object<'py>> {
        let (library, enrolment) = (self.0.get(), request::<Enrolment>(&enrolment)?);
        library.answer(py, |app| {
            let collection_id = collection.map(|name| library.collection(name)).transpose()?;
            Ok(training::enrol(&app.library, HOME, &Enrolment { collection_id, ..enrolment })?.id)
        })
    }

    fn remove<'py>(&self, py: Python<'py>, deck: i64) -> PyResult<Object<'py>> {
        self.0.get().answer(py, |app| Ok(app.library.remove_deck(HOME, deck)?))
    }

    fn configure<'py>(&self, py: Python<'py>, settings: Object<'py>) -> PyResult<Object<'py>> {
        let settings: TrainingSettings = request(&settings)?;
        self.0.get().answer(py, |app| settings.apply(&app.library, HOME))
    }

    fn open<'py>(&self, py: Python<'py>, id: i64, voice: Object<'py>) -> PyResult<Object<'py>> {
        let voice: Voice = request(&voice)?;
        self.0.get().answer(py, |app| training::open(app, HOME, id, voice))
    }

    fn play<'py>(&self, py: Python<'py>, id: i64, turn: Object<'py>, voice: Object<'py>) -> PyResult<Object<'py>> {
        let (turn, voice): (DrillMove, Voice) = (request(&turn)?, request(&voice)?);
        self.search(py, |app| training::play(app, HOME, id, &turn, voice))
    }

    fn solution<'py>(&self, py: Python<'py>, id: i64, turn: Object<'py>, voice: Object<'py>) -> PyResult<Object<'py>> {
        let (turn, voice): (DrillMove, Voice) = (request(&turn)?, request(&voice)?);
        self.search(py, |app| training::solution(app, HOME, id, &turn, voice))
    }
}
