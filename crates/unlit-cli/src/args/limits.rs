//! The options that bound a search.

use std::time::Duration;

use unlit::Limits;

use super::Search;
use crate::Failure;

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct LimitArgs {
    /// Seconds to spend on each board, or `none`
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_time)]
    #[arg(allow_negative_numbers = true)]
    time_limit: TimeLimit,

    /// Memory for a search, such as 512M or 8G [default: what is available]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<u64>,

    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Name each method as it starts, on standard error
    #[arg(long, short)]
    verbose: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct TimeLimit(Option<Duration>);

impl LimitArgs {
    /// Call it before anything is read, since a large read uses the threads.
    pub fn start_threads(&self) -> Result<(), Failure> {
        // Otherwise the pool starts itself, and only if some job is large enough to use it.
        if let Some(threads) = self.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
            pool.map_err(|error| Failure::new(format!("cannot start {threads} threads: {error}")))?;
        }
        Ok(())
    }

    /// Sets up Ctrl-C and the progress line, and runs `work` under them.
    pub fn run<T>(&self, work: impl FnOnce(Search) -> Result<T, Failure>) -> Result<T, Failure> {
        let limits = self.time_limit.0.map_or_else(Limits::default, |time| Limits::default().with_time(time));
        Search::run(limits, self.memory_limit, self.verbose, work)
    }
}

fn parse_time(text: &str) -> Result<TimeLimit, &'static str> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(TimeLimit(None));
    }
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.map(|time| TimeLimit(Some(time))).ok_or("expected seconds, such as 0.5 or 60, or `none`")
}

/// Every unit is a power of 1024, however it is spelt.
fn parse_size(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a size, such as 512M or 1.5G";
    let text = text.to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(|c: char| c.is_alphabetic()).unwrap_or(text.len()));
    let is_unit = |prefix: &&str| matches!(unit.strip_prefix(prefix), Some("" | "b" | "ib"));
    let power = ["", "k", "m", "g", "t"].iter().position(is_unit).ok_or(EXPECTED)?;
    let number = number.trim().parse::<f64>().ok().filter(|&number| number > 0.0).ok_or(EXPECTED)?;
    Ok((number * (1u64 << (10 * power)) as f64) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_any_usual_spelling() {
        for text in ["1536M", "1.5G", "1.5 GiB", "1536mb", "1572864k", "1610612736"] {
            assert_eq!(parse_size(text), Ok(3 << 29), "{text}");
        }
        for text in ["", "G", "0", "-1G", "1X", "1e9", "inf"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_are_seconds_or_none() {
        assert_eq!(parse_time("0.25"), Ok(TimeLimit(Some(Duration::from_millis(250)))));
        assert_eq!(parse_time("none"), Ok(TimeLimit(None)));
        assert!(["-1", "nan", "inf", "5m", ""].iter().all(|text| parse_time(text).is_err()));
    }
}
