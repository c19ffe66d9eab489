//! A report for people.

use std::io::{self, Write};

use unlit::Ends;
use unlit::analyze::{Distribution, Share};
use unlit::session::Facts;

use super::pictures::{each_figure, histogram, short};
use crate::Failure;
use crate::console::Stdout;

/// Larger boards are not drawn.
const MOST_CELLS: usize = 250_000;

/// The facts of one size, and then its pictures.
pub fn page(out: &mut impl Write, report: &Facts, is_first: bool) -> Result<(), Failure> {
    let Facts { rules, analysis, distribution, .. } = report;
    let alone = match (rules.is_ordered(), rules.ends()) {
        (true, Ends::Wrap) => " if order were free",
        (true, _) => " if order were free and cells came round",
        _ if rules.hold_cost().is_some() => " by presses alone, if any",
        _ => "",
    };
    let solvable = match analysis.share() {
        Some(Share::OneIn(one_in)) if one_in.to_u64() == Some(1) => "all".to_owned(),
        Some(Share::OneIn(one_in)) => format!("1 in {}", short(one_in)),
        Some(Share::Counted { solvable, boards }) => format!("{solvable} of {boards}"),
        None => "not known: the boards are too many to visit".to_owned(),
    };
    let facts = [
        ("Graph", report.graph.clone()),
        ("Size", Some(super::size(report))),
        ("Cells", Some(analysis.shape().cells().to_string())),
        ("Buttons", Some(analysis.buttons().to_string())),
        ("Nullity", analysis.nullity().map(|nullity| nullity.to_string())),
        ("Solvable boards", Some(solvable)),
        ("Solutions a board", Some(short(&analysis.solutions_per_board()) + alone)),
        ("Worst case", distribution.as_ref().map(worst_case)),
    ];
    out.write_all(if is_first { b"" } else { b"\n" })?;
    for (name, value) in facts {
        value.map_or(Ok(()), |value| writeln!(out, "{name:19}{value}"))?;
    }
    if let Some(histogram) = distribution.as_ref().and_then(histogram) {
        write!(out, "\n{histogram}")?;
    }
    if analysis.shape().cells() > MOST_CELLS && (distribution.is_some() || report.quiet_patterns.is_some()) {
        return Ok(writeln!(out, "\nThe boards are too large to draw; --output json has them.")?);
    }
    each_figure(report, |figure| Ok(write!(out, "\n{}", figure.with_color(Stdout::wants_color()))?))
}

/// One size or graph as a row of a table.
pub fn row(out: &mut impl Write, report: &Facts, is_first: bool) -> io::Result<()> {
    let Facts { analysis, distribution, .. } = report;
    let mut line = |[size, nullity, one_in, solutions]: [&str; 4], worst: Option<&str>| {
        write!(out, "{size:>11}  {nullity:>7}  {one_in:>20}  {solutions:>20}")?;
        worst.map_or(Ok(()), |worst| write!(out, "  {worst}"))?;
        writeln!(out)
    };
    let worst = distribution.as_ref().map(worst_case);
    if is_first {
        line(
            [
                if report.graph.is_some() { "Graph" } else { "Size" },
                "Nullity",
                "Solvable: 1 in",
                "Solutions a board",
            ],
            worst.as_ref().map(|_| "Worst case"),
        )?;
    }
    let nullity = analysis.nullity().map_or("-".to_owned(), |nullity| nullity.to_string());
    let one_in = match analysis.share() {
        Some(Share::OneIn(one_in)) => short(one_in),
        Some(&Share::Counted { solvable, boards }) => format!("{:.3}", boards as f64 / solvable as f64),
        None => "-".to_owned(),
    };
    let solutions = short(&analysis.solutions_per_board());
    line([&super::title(report), &nullity, &one_in, &solutions], worst.as_deref())
}

fn worst_case(distribution: &Distribution) -> String {
    let least = distribution.worst_case_at_least();
    match distribution.worst_case_at_most() {
        Some(most) if most == least => least.to_string(),
        Some(most) => format!("at least {least}, at most {most}"),
        None => format!("at least {least}"),
    }
}
