//! The file of an unfinished job: a line of settings, then a line for each outcome. `docs/cluster.md` gives the layout.
//!
//! A line counts once its line break is written, so a kill leaves at most one unfinished line, at the end.

mod packed;

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, bail, ensure};
pub use packed::{Bytes, Line};
use riverrook_engine::{EngineGame, Limits, Signals};
use riverrook_rules::{Chess, History, Xiangqi, zobrist};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::records::inputs::cannot_read;

const OPENING: &str = r#"{"riverrook_job":"#;
/// The setting that names the Riverrook that began the job.
const BUILD: &str = "Riverrook";
const VERSION: u32 = 1;
/// More than any sound header holds. It keeps a wrong file from being read without end.
const MOST_HEADER_BYTES: u64 = 1 << 20;

#[derive(Debug, Serialize, Deserialize)]
struct Header {
    #[serde(rename = "riverrook_job")]
    version: u32,
    #[serde(default)]
    settings: BTreeMap<String, Value>,
}

/// Until the job has something to keep, the file is empty, and it goes away with this value.
#[derive(Debug)]
pub struct JobFile {
    path: PathBuf,
    file: File,
    header: Header,
    /// Where the outcomes start, once the header is written.
    header_bytes: Option<u64>,
    /// Nobody has asked for the file, so the work may go on if it cannot be written.
    pub is_dispensable: bool,
}

impl JobFile {
    /// Creates the file or takes it up, as its only user. Any other file is refused untouched.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let name = path.display();
        let foreign = || format!("{name} is not a job file: name another with --job");
        ensure!(fs::metadata(path).map_or(true, |found| found.is_file()), foreign());
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.with_context(|| cannot_write(path))?;
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            bail!("a running job is using {name}: for a second one, name another file with --job");
        }

        let mut line = Vec::new();
        BufReader::new((&file).take(MOST_HEADER_BYTES))
            .read_until(b'\n', &mut line)
            .with_context(|| cannot_read(path))?;
        ensure!(line.iter().copied().zip(OPENING.bytes()).all(|(found, wanted)| found == wanted), foreign());
        let header_bytes = line.ends_with(b"\n").then_some(line.len() as u64);
        let header = match header_bytes {
            Some(_) => serde_json::from_slice(&line).ok().with_context(|| damaged(path, 1))?,
            None => Header { version: VERSION, settings: BTreeMap::new() },
        };
        let version = header.version;
        ensure!(
            version == VERSION,
            "{name} has format version {version}, which this program cannot read: upgrade Riverrook"
        );
        Ok(Self { path: path.into(), file, header, header_bytes, is_dispensable: false })
    }

    /// The setting as the job was started with it.
    pub fn recall<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.header.settings.get(name)?).ok()
    }

    /// The Riverrook that began the job, if it plays differently from this one.
    pub fn other_build(&self) -> Option<String> {
        self.recall(BUILD).filter(|stored| *stored != build())
    }

    /// Refuses the job of another command, and warns of one that another Riverrook began.
    pub fn require_command(&mut self, command: &str, say: impl Fn(&str)) -> anyhow::Result<()> {
        self.require("the command", command)?;
        match self.other_build() {
            Some(build) => say(&format!("warning: the job was begun with another Riverrook, {build}")),
            None => self.require(BUILD, build())?,
        }
        Ok(())
    }

    /// Whether its settings are stored.
    pub fn is_begun(&self) -> bool {
        self.header_bytes.is_some()
    }

    /// Gives up what is stored.
    pub fn restart(&mut self) {
        self.header.settings.clear();
        self.header_bytes = None;
        // A kill must not bring it back. If this fails, so does the first write.
        self.cut_at(0).ok();
    }

    /// Notes a setting of a new job, and refuses one that an older job had otherwise.
    pub fn require(&mut self, name: &str, value: impl Serialize) -> anyhow::Result<()> {
        // By way of text, like the stored value, whose last digit may have changed on that way.
        let value: Value = serde_json::from_str(&serde_json::to_string(&value)?)?;
        if self.header_bytes.is_none() {
            self.header.settings.insert(name.to_owned(), value);
            return Ok(());
        }
        let stored = self.header.settings.get(name).unwrap_or(&Value::Null);
        let (before, now) = (plain(stored), plain(&value));
        ensure!(*stored == value, "an unfinished job has {name} {before}, not {now}: {}", self.advice());
        Ok(())
    }

    /// What to do about a command that does not fit the job.
    pub fn advice(&self) -> String {
        format!("run it as before, or delete {} to start afresh", self.path.display())
    }

    /// Gives `take` each stored outcome, and counts them. New ones are added after the last.
    pub fn replay<T: DeserializeOwned>(
        &mut self,
        mut take: impl FnMut(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<usize> {
        let Some(mut end) = self.header_bytes else { return Ok(0) };
        self.file.seek(SeekFrom::Start(end))?;
        let (mut reader, mut line, mut count) = (BufReader::new(&self.file), Vec::new(), 0);
        while reader.read_until(b'\n', &mut line).with_context(|| cannot_read(&self.path))? > 0 && line.ends_with(b"\n")
        {
            count += 1;
            take(serde_json::from_slice(&line).ok().with_context(|| damaged(&self.path, count + 1))?)?;
            end += line.len() as u64;
            line.clear();
        }
        self.cut_at(end)?;
        Ok(count)
    }

    /// Stores the settings, unless they are stored already.
    pub fn begin(&mut self) -> anyhow::Result<()> {
        if self.header_bytes.is_none() {
            self.cut_at(0)?;
            self.header_bytes = Some(self.write_line(serde_json::to_string(&self.header)?)?);
            // The output must not outlast a power cut without its settings.
            self.file.sync_data().with_context(|| cannot_write(&self.path))?;
        }
        Ok(())
    }

    pub fn append(&mut self, outcome: &impl Serialize) -> anyhow::Result<()> {
        self.begin()?;
        self.write_line(serde_json::to_string(outcome)?).map(drop)
    }

    /// Deletes the file of a job that is done.
    pub fn finish(mut self) {
        self.header_bytes = None;
    }

    fn write_line(&self, line: String) -> anyhow::Result<u64> {
        let line = line + "\n";
        (&self.file).write_all(line.as_bytes()).with_context(|| cannot_write(&self.path))?;
        Ok(line.len() as u64)
    }

    fn cut_at(&mut self, length: u64) -> anyhow::Result<()> {
        let cut = self.file.set_len(length).and_then(|()| self.file.seek(SeekFrom::End(0)));
        cut.map(drop).with_context(|| cannot_write(&self.path))
    }
}

impl Drop for JobFile {
    fn drop(&mut self) {
        if self.header_bytes.is_none() {
            fs::remove_file(&self.path).ok();
        }
    }
}

/// The version, and the nodes of a short search in each game: two builds of one version may play differently.
pub fn build() -> String {
    fn nodes<G: EngineGame>() -> u64 {
        let limits = Limits { depth: Some(8), ..Limits::default() };
        riverrook_engine::Engine::<G>::new()
            .search(&History::default(), &limits, &Signals::default(), &mut |_| {})
            .nodes
    }
    static BUILD: LazyLock<String> =
        LazyLock::new(|| format!("{} ({}-{})", env!("CARGO_PKG_VERSION"), nodes::<Chess>(), nodes::<Xiangqi>()));
    BUILD.clone()
}

/// Stands for a large setting, such as a network.
pub fn fingerprint(value: &impl Serialize) -> anyhow::Result<String> {
    let hash = serde_json::to_vec(value)?.into_iter().fold(0, |hash, byte| zobrist::mix(hash ^ u64::from(byte)));
    Ok(format!("#{hash:016x}"))
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn damaged(path: &Path, line: usize) -> String {
    format!("{} is damaged at line {line}: cut it before that line to keep the rest", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST_FORMAT: &str = "{\"riverrook_job\":1,\"settings\":{\"--nodes\":500}}\n[1,2]\n[3]\n[4,5]\n";

    fn complete(path: &Path, nodes: u32) -> anyhow::Result<JobFile> {
        let mut job = JobFile::open(path)?;
        job.require("--nodes", nodes)?;
        let stored = job.replay(|_: Vec<u8>| Ok(()))?;
        [&[1, 2][..], &[3], &[4, 5]].iter().skip(stored).try_for_each(|outcome| job.append(outcome))?;
        Ok(job)
    }

    #[test]
    fn a_job_cut_at_any_byte_goes_on_to_the_same_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.job");
        for length in 0..=FIRST_FORMAT.len() {
            fs::write(&path, &FIRST_FORMAT[..length]).unwrap();
            complete(&path, 500).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), FIRST_FORMAT, "cut at {length}");
        }
        complete(&path, 500).unwrap().finish();
        assert!(!path.exists());
    }

    #[test]
    fn other_settings_and_other_files_are_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.job");
        for (text, nodes, cause) in [
            (FIRST_FORMAT, 600, "has --nodes 500, not 600"),
            (&FIRST_FORMAT.replace("[3]", "[3"), 500, "damaged at line 3"),
            ("{\"riverrook_job\":2}\n", 500, "format version 2"),
            ("1. e4 e5", 500, "not a job file"),
            ("\n", 500, "not a job file"),
        ] {
            fs::write(&path, text).unwrap();
            let message = complete(&path, nodes).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }

    #[test]
    fn a_job_has_one_user_and_leaves_no_file_without_an_outcome() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.job");
        let job = JobFile::open(&path).unwrap();
        assert!(JobFile::open(&path).unwrap_err().to_string().contains("a running job"));
        assert!(path.exists());
        drop(job);
        assert!(!path.exists());
    }
}
