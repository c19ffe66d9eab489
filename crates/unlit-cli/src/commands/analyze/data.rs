//! A report for programs. Every value is a number or a board, so nothing needs escaping.

use std::fmt::Display;
use std::io::{self, Write};

use unlit::analyze::QuietPattern;

use super::Report;

/// One object on a line. What is not known has no key, and counts are strings since they outgrow 2^53.
pub fn json(
    out: &mut impl Write,
    Report { analysis, quiet_patterns, distribution, .. }: &Report,
) -> io::Result<()> {
    let shape = analysis.shape();
    write!(out, r#"{{"rows":{},"columns":{},"cells":{}"#, shape.rows(), shape.columns(), shape.cells())?;
    member(out, "buttons", Some(analysis.buttons()))?;
    member(out, "nullity", analysis.nullity())?;
    member(out, "solvable_one_in", Some(quoted(analysis.solvable_one_in())))?;
    member(out, "solutions_per_board", Some(quoted(analysis.solutions_per_board())))?;
    let presses = |pattern: &QuietPattern| array(pattern.presses());
    member(out, "quiet_patterns", quiet_patterns.as_ref().map(|all| array(all.iter().map(presses))))?;
    if let Some(distribution) = distribution {
        if let Some(counts) = distribution.counts() {
            write!(out, r#","distribution":["#)?;
            let mut next = 0;
            for (par, boards) in counts {
                (next..*par).try_for_each(|_| write!(out, r#","0""#))?;
                write!(out, r#"{}"{boards}""#, if next == 0 { "" } else { "," })?;
                next = par + 1;
            }
            write!(out, "]")?;
        }
        member(out, "worst_case", distribution.worst_case())?;
        member(out, "worst_case_at_least", Some(distribution.worst_case_at_least()))?;
        member(out, "worst_case_at_most", distribution.worst_case_at_most())?;
        member(out, "hardest_board", Some(quoted(distribution.hardest_board())))?;
    }
    writeln!(out, "}}")
}

/// A row for the size, or for each of its pars. What is not known is empty.
pub fn csv(
    out: &mut impl Write,
    Report { analysis, distribution, .. }: &Report,
    is_first: bool,
) -> io::Result<()> {
    if is_first {
        let more =
            distribution.as_ref().map(|_| ",worst_case,worst_case_at_least,worst_case_at_most,par,boards");
        writeln!(
            out,
            "rows,columns,cells,buttons,nullity,solvable_one_in,solutions_per_board{}",
            field(more)
        )?;
    }
    let shape = analysis.shape();
    let sizes = format!("{},{},{},{}", shape.rows(), shape.columns(), shape.cells(), analysis.buttons());
    let (one_in, solutions) = (analysis.solvable_one_in(), analysis.solutions_per_board());
    let facts = format!("{sizes},{},{one_in},{solutions}", field(analysis.nullity()));
    let Some(known) = distribution else { return writeln!(out, "{facts}") };
    let worst = [known.worst_case(), Some(known.worst_case_at_least()), known.worst_case_at_most()]
        .map(field)
        .join(",");
    match known.counts() {
        Some(counts) => {
            counts.iter().try_for_each(|(par, boards)| writeln!(out, "{facts},{worst},{par},{boards}"))
        }
        None => writeln!(out, "{facts},{worst},,"),
    }
}

fn member(out: &mut impl Write, key: &str, value: Option<impl Display>) -> io::Result<()> {
    value.map_or(Ok(()), |value| write!(out, r#","{key}":{value}"#))
}

fn quoted(value: impl Display) -> String {
    format!(r#""{value}""#)
}

fn array(items: impl Iterator<Item = impl Display>) -> String {
    format!("[{}]", items.map(|item| item.to_string()).collect::<Vec<_>>().join(","))
}

fn field(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
