//! A child process spoken to in lines, which can never make its parent wait past a deadline.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;
use web_time::Instant;

use crate::spec::CommandSpec;

const LONGEST_LINE: u64 = 1 << 20;
/// With this many lines unread the engine has to wait, so that a flood cannot fill memory.
const BACKLOG: usize = 64;
/// How long an engine that is ending gets to do so by itself.
const EXIT_GRACE: Duration = Duration::from_millis(500);

/// Why no line came.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Silence {
    Timeout,
    /// The process is gone; the text says how it went.
    Ended(String),
}

#[derive(Debug)]
pub(super) struct Process {
    /// `None` once it has been ended.
    child: Option<Child>,
    input: Sender<String>,
    output: Receiver<io::Result<String>>,
    errors: Arc<Mutex<Errors>>,
    /// Disconnects once all of standard error has been read.
    errors_read: Receiver<()>,
}

type Listener = Box<dyn Fn(&str) + Send>;

/// What becomes of the lines on standard error.
#[derive(Default, derive_more::Debug)]
struct Errors {
    last: String,
    #[debug(skip)]
    listener: Option<Listener>,
}

impl Process {
    pub fn spawn(spec: &CommandSpec) -> io::Result<Self> {
        let mut child = match start(&spec.program, &spec.args) {
            // Debian installs engines in a folder that is not on everyone's PATH.
            Err(error) if error.kind() == io::ErrorKind::NotFound && spec.program.components().count() == 1 => {
                start(&Path::new("/usr/games").join(&spec.program), &spec.args)?
            }
            started => started?,
        };
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three streams are piped");

        let (input, to_write) = mpsc::channel::<String>();
        let (read, output) = mpsc::sync_channel(BACKLOG);
        let errors = Arc::<Mutex<Errors>>::default();
        let (reading_errors, errors_read) = mpsc::channel();
        let process = Self { child: Some(child), input, output, errors: Arc::clone(&errors), errors_read };
        // Each thread ends when its pipe or its channel closes.
        thread::Builder::new().spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || lines(stdout).try_for_each(|line| read.send(line)))?;
        thread::Builder::new().spawn(move || {
            for line in lines(stderr).flatten() {
                let mut errors = errors.lock();
                errors.listener.iter().for_each(|listen| listen(&line));
                if !line.is_empty() {
                    errors.last = line;
                }
            }
            drop(reading_errors);
        })?;
        Ok(process)
    }

    /// Gives `listener` each line that comes on standard error from now on.
    pub fn pass_on_errors(&self, listener: impl Fn(&str) + Send + 'static) {
        self.errors.lock().listener = Some(Box::new(listener));
    }

    /// Queues a line. A process that has gone shows in [`Self::receive`].
    pub fn send(&self, line: &str) {
        self.input.send(format!("{line}\n")).ok();
    }

    pub fn receive(&mut self, deadline: Instant) -> Result<String, Silence> {
        let wait = deadline.checked_duration_since(Instant::now()).ok_or(Silence::Timeout)?;
        match self.output.recv_timeout(wait) {
            Ok(Ok(line)) => Ok(line.trim_start().to_owned()),
            Ok(Err(error)) => {
                self.kill();
                Err(Silence::Ended(error.to_string()))
            }
            Err(RecvTimeoutError::Timeout) => Err(Silence::Timeout),
            Err(RecvTimeoutError::Disconnected) => Err(Silence::Ended(self.describe_end())),
        }
    }

    /// Skips lines up to one that is just `word`.
    pub fn expect(&mut self, word: &str, deadline: Instant) -> Result<(), Silence> {
        while self.receive(deadline)? != word {}
        Ok(())
    }

    pub fn kill(&mut self) {
        self.end(Duration::ZERO);
    }

    fn describe_end(&mut self) -> String {
        let how = self.end(EXIT_GRACE).map_or("it closed its output".to_owned(), |status| status.to_string());
        // Its last words may still be in the pipe, which a child that it detached can hold open for ever.
        self.errors_read.recv_timeout(EXIT_GRACE).ok();
        let complaint = &self.errors.lock().last;
        if complaint.is_empty() { how } else { format!("{how}, after {:?}", excerpt(complaint.trim_start())) }
    }

    /// Kills what is left after `grace`. Gives the status if the process ended by itself.
    fn end(&mut self, grace: Duration) -> Option<ExitStatus> {
        let mut child = self.child.take()?;
        let deadline = Instant::now() + grace;
        let status = loop {
            match child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(2)),
                status => break status.ok().flatten(),
            }
        };
        // The group holds the real engine when the command is a wrapper script.
        #[cfg(unix)]
        rustix::process::kill_process_group(rustix::process::Pid::from_child(&child), rustix::process::Signal::KILL)
            .ok();
        child.kill().ok();
        child.wait().ok();
        status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        // Dropping the sender closes the engine's input, for those that know no `quit`.
        self.input = mpsc::channel().0;
        self.end(EXIT_GRACE);
    }
}

fn start(program: &Path, args: &[String]) -> io::Result<Child> {
    let mut command = Command::new(program);
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // In a group of its own it does not get the terminal's Ctrl-C, which would look like a crash.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.spawn()
}

/// Lines without their ends, in any encoding: Chinese engines often give their names in GBK.
fn lines(stream: impl Read) -> impl Iterator<Item = io::Result<String>> {
    let mut reader = BufReader::new(stream);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        match (&mut reader).take(LONGEST_LINE + 1).read_until(b'\n', &mut line).ok()? as u64 {
            0 => None,
            1..=LONGEST_LINE => Some(Ok(String::from_utf8_lossy(&line).trim_end().to_owned())),
            _ => Some(Err(io::Error::other("it wrote a line of more than 1 MiB"))),
        }
    })
}

/// As much of an engine's text as is fit to show.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().filter(|c| !c.is_control()).take(100).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn last_words_are_awaited_from_a_slow_reader() {
        let args = ["-c", "read go; printf 'a\\nb\\nc\\nlast\\n' >&2; exit 3"].map(String::from).into();
        let mut process =
            Process::spawn(&CommandSpec { program: "sh".into(), args, ..CommandSpec::default() }).unwrap();
        process.pass_on_errors(|_| thread::sleep(Duration::from_millis(10)));
        process.send("go");
        let end = process.receive(Instant::now() + Duration::from_secs(30));
        assert_eq!(end, Err(Silence::Ended("exit status: 3, after \"last\"".to_owned())));
    }
}
