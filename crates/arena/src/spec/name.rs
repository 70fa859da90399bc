//! What a player is called in records and reports. Such a name is only shown, and never read back.

use std::path::Path;

use riverrook_lab::{Algorithm, TablesSource};

use super::{AlgorithmSpec, Effort, PlayerKind, PlayerSpec};

impl PlayerSpec {
    /// The given name, or else the kind of player with the settings that most often tell two of them apart.
    pub fn display_name(&self) -> String {
        self.display_name_as(None)
    }

    /// The same for an engine that may have a name of its own.
    pub fn display_name_as(&self, own_name: Option<&str>) -> String {
        if let Some(name) = &self.name {
            return name.clone();
        }
        let (usual_name, evaluation, effort) = match &self.kind {
            PlayerKind::Engine(engine) => ("Riverrook".into(), engine.network.as_deref().map(file_name), self.effort),
            PlayerKind::Algorithm(spec) => {
                (spec.algorithm.name().into(), spec.evaluation_name(), spec.effort_that_matters(self.effort))
            }
            PlayerKind::Command(command) => (file_name(&command.program), None, self.effort),
            PlayerKind::Script(script) => return super::script::stem(&script.path),
        };
        let settings = [
            self.level().map(|level| format!("level {level}")),
            evaluation,
            effort.depth.map(|depth| format!("depth {depth}")),
            effort.nodes.map(|nodes| format!("{nodes} nodes")),
            effort.movetime.map(|time| format!("{} s a move", time.as_millis() as f64 / 1e3)),
        ];
        let settings: Vec<String> = settings.into_iter().flatten().collect();
        let name = own_name.unwrap_or(&usual_name);
        if settings.is_empty() { name.to_owned() } else { format!("{name} ({})", settings.join(", ")) }
    }
}

impl AlgorithmSpec {
    fn evaluation_name(&self) -> Option<String> {
        if self.algorithm == Algorithm::Random {
            return None;
        }
        Some(match (self.evaluation.file(), &self.evaluation.tables) {
            (Some(file), _) => file_name(file),
            (None, Some(TablesSource::Text(_))) => "own tables".into(),
            (None, _) => self.evaluation.kind().to_string(),
        })
    }

    fn effort_that_matters(&self, effort: Effort) -> Effort {
        if !self.algorithm.has_depth() {
            return Effort::default();
        }
        Effort { depth: effort.depth_of(self.algorithm), ..effort }
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
