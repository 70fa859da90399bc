//! The files of an experiment: its table as CSV, its chart, and the tree of its deepest search.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};
use riverrook_engine::{EngineGame, Signals};
use riverrook_files::{Kind, Output, is_same_file};
use riverrook_lab::{Experiment, Results, csv, svg};

use crate::records::inputs::is_standard_stream;

#[derive(Debug)]
pub struct Documents<'a> {
    /// The table, the chart and the tree. One that is printed has no file.
    wanted: Vec<Option<(&'a Path, Option<Output>)>>,
    tree_nodes: usize,
}

impl<'a> Documents<'a> {
    /// A path that cannot be written, or that is `taken` by an input, shows now and not after an hour's search.
    pub fn create(paths: [Option<&'a Path>; 3], mut taken: Vec<&'a Path>, tree_nodes: usize) -> anyhow::Result<Self> {
        for path in paths.into_iter().flatten().filter(|path| !is_standard_stream(path)) {
            ensure!(!taken.iter().any(|other| is_same_file(other, path)), "{} is named twice", path.display());
            taken.push(path);
        }
        let create = |(path, kind): (Option<&'a Path>, Kind)| {
            let Some(path) = path.filter(|path| !is_standard_stream(path)) else { return Ok(path.zip(Some(None))) };
            let ends_in = |other| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(other));
            let misleads = kind == Kind::Svg && ["png", "jpg", "jpeg", "pdf"].into_iter().any(ends_in);
            ensure!(!misleads, "{}: pictures are drawn as SVG, so end the name in .svg", path.display());
            Ok(Some((path, Some(Output::create(path, kind)?))))
        };
        let wanted = paths.into_iter().zip([Kind::LabCsv, Kind::Svg, Kind::Svg]).map(create);
        Ok(Self { wanted: wanted.collect::<anyhow::Result<_>>()?, tree_nodes })
    }

    pub fn write<G: EngineGame>(
        self,
        experiment: &Experiment<G>,
        Results { runs, interrupted, .. }: &Results,
        signals: &Signals,
        mut stream: impl Write,
        say: impl Fn(&str),
    ) -> anyhow::Result<()> {
        // The deepest row is searched again with the recorder, which would have slowed the row's time.
        let tree = || {
            let deepest = experiment.deepest_search(runs).filter(|_| !signals.is_stopped());
            let Some((search, evaluation)) = deepest else { return Ok(None) };
            say(&format!("Drawing the tree of {} at depth {}.", search.algorithm, search.depth));
            let Experiment { history, notation, .. } = experiment;
            let tree = search.record(history.position(), evaluation, signals, *notation, self.tree_nodes);
            let tree = tree.map_err(anyhow::Error::from_boxed)?;
            if let Some(notice) = tree.cut_notice().filter(|_| tree.finished) {
                say(&format!("{notice} --tree-nodes sets the limit."));
            }
            Ok(tree.finished.then(|| svg::tree(&svg::title(history, *notation), &tree)))
        };
        let texts: [&dyn Fn() -> anyhow::Result<Option<String>>; 3] =
            [&|| Ok(Some(csv(runs))), &|| Ok(Some(experiment.chart(runs))), &tree];
        for (wanted, text) in self.wanted.into_iter().zip(texts) {
            let Some((path, file)) = wanted else { continue };
            match (text()?, file) {
                (None, _) => say("No tree is drawn, since its search was stopped or skipped."),
                (Some(text), None) => stream.write_all(text.as_bytes())?,
                (Some(text), Some(mut file)) => {
                    file.write_all(text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))?;
                    if let Some(partial) = file.finish(!interrupted)? {
                        say(&format!("The unfinished result is in {}.", partial.display()));
                    }
                }
            }
        }
        Ok(())
    }
}
