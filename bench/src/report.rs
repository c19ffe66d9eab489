//! Prints results as they come, as a Markdown table for each suite.

use crate::job::Usage;

pub fn heading(suite: &str, about: &str) {
    println!("\n## {suite}: {about}\n");
    row("Case", "Unlit", "Baseline", "Time ratio");
    row(":--", ":--", ":--", ":--");
}

/// A case that both sides ran. A ratio below 1 is in our favour.
pub fn compare(case: &str, ours: Usage, baseline: &str, theirs: Usage) {
    let ratio = ours.time.div_duration_f64(theirs.time);
    let ratio = if ratio < 0.1 { format!("1/{:.0}", ratio.recip()) } else { format!("{ratio:.2}") };
    row(case, &describe(ours), &format!("{baseline}: {}", describe(theirs)), &ratio);
}

/// A case with no baseline to time, and a remark in its place.
pub fn figure(case: &str, ours: Usage, remark: &str) {
    row(case, &describe(ours), remark, "");
}

fn describe(Usage { time, memory }: Usage) -> String {
    let memory = memory.map(|bytes| format!(", {:.1} MiB", bytes as f64 / f64::from(1 << 20)));
    format!("{time:.2?}{}", memory.unwrap_or_default())
}

fn row(case: &str, ours: &str, baseline: &str, ratio: &str) {
    println!("| {case:48} | {ours:22} | {baseline:36} | {ratio:10} |");
}
