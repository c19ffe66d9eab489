//! The Python module beside NumPy. The script times and checks both, since they share its process.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::job::{Job, Usage};
use crate::report;
use crate::workshop::{ROOT, Workshop};

pub fn run(workshop: &Workshop) -> Result<()> {
    let python = workshop.python(&["numpy", ROOT])?;
    let (_, output) = Job::new(python).args([format!("{ROOT}/bench/peers/numpy_batch.py")]).capture()?;
    let (ours, numpy) = str::from_utf8(&output)?.trim().split_once(' ').context("expected two times")?;
    let usage = |seconds: &str| {
        seconds.parse().map(|time| Usage { time: Duration::from_secs_f64(time), memory: None })
    };
    report::compare("1 M classic boards, solve_many", usage(ours)?, "NumPy products", usage(numpy)?);
    Ok(())
}
