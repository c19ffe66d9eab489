//! Times Unlit beside its baselines, checks the answers, and prints the ratios.
//!
//! `cargo benchmarks [SUITE...]` runs the named suites, or all of them.

mod job;
mod report;
mod scramble;
mod square;
mod suites;
mod workshop;

use anyhow::{Context, Result, ensure};

use crate::suites::SUITES;
use crate::workshop::Workshop;

fn main() -> Result<()> {
    let mut args = std::env::args_os().skip(1).peekable();
    if args.next_if_eq(job::STOPWATCH).is_some() {
        return job::stopwatch(args);
    }
    let menu: String = SUITES.iter().map(|suite| format!("\n  {:10}{}", suite.name, suite.about)).collect();
    if args.next_if(|arg| arg == "--help" || arg == "-h").is_some() {
        println!("Usage: cargo benchmarks [SUITE...]\n\nSuites:{menu}");
        return Ok(());
    }
    let find = |name| {
        let suite = SUITES.iter().find(|suite| name == suite.name);
        suite.with_context(|| format!("there is no suite called {name:?}; the suites are:{menu}"))
    };
    let mut chosen = args.map(find).collect::<Result<Vec<_>>>()?;
    if chosen.is_empty() {
        chosen.extend(SUITES);
    }
    ensure!(!cfg!(debug_assertions), "timings need a release build: run `cargo benchmarks`");
    let workshop = Workshop::open()?;
    let mut failures = 0;
    for suite in chosen {
        report::heading(suite.name, suite.about);
        if let Err(error) = (suite.run)(&workshop) {
            eprintln!("{} failed: {error:#}", suite.name);
            failures += 1;
        }
    }
    ensure!(failures == 0, "{failures} of the suites failed");
    Ok(())
}
