//! Builds what the suites need under `target/`, and keeps it for the next run.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::job::Job;

/// The root of the checkout.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub struct Workshop {
    unlit: PathBuf,
    folder: PathBuf,
}

impl Workshop {
    /// Builds the command, so that what is timed is never stale.
    pub fn open() -> Result<Self> {
        let cargo = std::env::var_os("CARGO").unwrap_or("cargo".into());
        prepare(Command::new(cargo).args(["build", "--quiet", "--release", "--package", "unlit-cli"]))?;
        let this_program = std::env::current_exe()?;
        let folder = this_program.with_file_name("benchmarks");
        fs::create_dir_all(&folder)?;
        Ok(Self { unlit: this_program.with_file_name("unlit"), folder })
    }

    /// The `unlit` command with these arguments, split at spaces.
    pub fn unlit(&self, args: &str) -> Job {
        Job::new(&self.unlit).args(args.split_whitespace())
    }

    /// Where to keep a file of this name.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// The file of this name, written now unless an earlier run left it whole.
    pub fn input(&self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<PathBuf> {
        let (path, draft) = (self.path(name), self.path("draft"));
        if !path.exists() {
            let mut file = BufWriter::new(File::create(&draft)?);
            write(&mut file).and_then(|()| file.flush()).with_context(|| format!("cannot write {name}"))?;
            fs::rename(draft, &path)?;
        }
        Ok(path)
    }

    /// The interpreter of a private virtual environment that has these packages.
    pub fn python(&self, packages: &[&str]) -> Result<PathBuf> {
        let (home, python) = (self.path("venv"), self.path("venv/bin/python"));
        if !python.exists() {
            prepare(Command::new("python3").args(["-m", "venv"]).arg(home))?;
        }
        prepare(Command::new(&python).args(["-m", "pip", "install", "--quiet"]).args(packages))?;
        Ok(python)
    }
}

/// Runs a step that is not timed, such as a compiler, from the root of the checkout.
pub fn prepare(command: &mut Command) -> Result<()> {
    let status = command.current_dir(Path::new(ROOT)).status();
    ensure!(status.with_context(|| format!("cannot start {command:?}"))?.success(), "{command:?} failed");
    Ok(())
}
