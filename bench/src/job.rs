//! Runs a program and measures it.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// The hidden first argument that makes this program a [`stopwatch`].
pub const STOPWATCH: &str = "--stopwatch";

/// A command line that can be run again and again.
#[derive(Clone, Debug)]
pub struct Job {
    words: Vec<OsString>,
    stdin: Option<PathBuf>,
}

/// What one run took.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub time: Duration,
    /// The most bytes resident at once, if the work had a process to itself.
    pub memory: Option<u64>,
}

impl Job {
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self { words: vec![program.as_ref().into()], stdin: None }
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.words.extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    pub fn stdin(self, file: &Path) -> Self {
        Self { stdin: Some(file.into()), ..self }
    }

    /// Runs once, and returns the standard output as well.
    pub fn capture(&self) -> Result<(Usage, Vec<u8>)> {
        self.run(Stdio::piped())
    }

    /// Runs once with the output thrown away.
    pub fn measure(&self) -> Result<Usage> {
        Ok(self.run(Stdio::null())?.0)
    }

    fn run(&self, stdout: Stdio) -> Result<(Usage, Vec<u8>)> {
        let stdin = self.stdin.as_ref().map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
        let mut command = Command::new(std::env::current_exe()?);
        let output = command.arg(STOPWATCH).args(&self.words).stdin(stdin).stdout(stdout).output()?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        let failed = || format!("{:?} failed:\n{stderr}", self.words.join(" ".as_ref()));
        let last_line = stderr.lines().last().unwrap_or_default();
        let numbers: Vec<i64> = last_line.split(' ').map_while(|word| word.parse().ok()).collect();
        let [code, nanos, bytes] = numbers.try_into().ok().with_context(failed)?;
        ensure!(code == 0, failed());
        Ok((Usage { time: Duration::from_nanos(nanos as u64), memory: Some(bytes as u64) }, output.stdout))
    }
}

/// Runs the jobs in turn, so that they share any drift in the machine, and keeps the median round of each.
pub fn race<const N: usize>(rounds: usize, jobs: [&Job; N]) -> Result<[Usage; N]> {
    let mut runs = jobs.map(|_| Vec::new());
    for _ in 0..rounds {
        for (job, runs) in jobs.iter().zip(&mut runs) {
            runs.push(job.measure()?);
        }
    }
    Ok(runs.map(median))
}

/// The median time of work done in this process.
pub fn time<T>(rounds: usize, mut work: impl FnMut() -> T) -> Usage {
    let once = |_| {
        let started = Instant::now();
        std::hint::black_box(work());
        Usage { time: started.elapsed(), memory: None }
    };
    median((0..rounds).map(once).collect())
}

fn median(mut runs: Vec<Usage>) -> Usage {
    runs.sort_by_key(|usage| usage.time);
    runs[runs.len() / 2]
}

/// Runs a command line, then writes its exit status, time and peak memory to standard error.
///
/// Linux charges a new process with its parent's peak memory, so jobs are started from this fresh and small
/// process, not from the one that has held their inputs.
pub fn stopwatch(mut words: impl Iterator<Item = OsString>) -> Result<()> {
    let mut command = Command::new(words.next().context("no program to run")?);
    command.args(words);
    let started = Instant::now();
    let used = command.spawn()?.wait4()?;
    let nanos = started.elapsed().as_nanos();
    eprintln!("\n{} {nanos} {}", used.status.code().unwrap_or(-1), used.rusage.maxrss);
    Ok(())
}
