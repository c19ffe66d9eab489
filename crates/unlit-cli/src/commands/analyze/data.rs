//! A report for programs.

use std::fmt::Display;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use unlit::analyze::{Count, Distribution, QuietPattern, Share};
use unlit::session::Facts;
use unlit_text::write::board_line;

/// What is not known has no key, and counts are strings since they outgrow 2^53.
#[derive(Serialize)]
struct Object<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    graph: Option<&'a str>,
    rows: usize,
    columns: usize,
    cells: usize,
    buttons: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    nullity: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solvable_one_in: Option<String>,
    /// In its place, where the share is not one in a whole number.
    #[serde(skip_serializing_if = "Option::is_none")]
    solvable_boards: Option<String>,
    solutions_per_board: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    quiet_patterns: Option<Vec<PressList<'a>>>,
    #[serde(flatten)]
    pars: Option<Pars<'a>>,
}

#[derive(Serialize)]
struct Pars<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    distribution: Option<BoardsByPar<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    worst_case: Option<u64>,
    worst_case_at_least: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    worst_case_at_most: Option<u64>,
    hardest_board: String,
}

/// An array with an entry for every par from 0. Dear moves leave millions of gaps, so it is never held whole.
struct BoardsByPar<'a>(&'a [(u64, Count)]);

/// A button is listed for each of its presses, which with many states is hundreds of times. So this is never held whole.
struct PressList<'a>(&'a QuietPattern);

/// One object on a line.
pub fn json(out: &mut impl Write, report: &Facts) -> io::Result<()> {
    let Facts { analysis, quiet_patterns, distribution, .. } = report;
    let shape = analysis.shape();
    let facts = Object {
        graph: report.graph.as_deref(),
        rows: shape.rows(),
        columns: shape.columns(),
        cells: shape.cells(),
        buttons: analysis.buttons(),
        nullity: analysis.nullity(),
        solvable_one_in: analysis.share().and_then(Share::one_in).map(Count::to_string),
        solvable_boards: match analysis.share() {
            Some(Share::Counted { solvable, .. }) => Some(solvable.to_string()),
            Some(Share::OneIn(_)) | None => None,
        },
        solutions_per_board: analysis.solutions_per_board().to_string(),
        quiet_patterns: quiet_patterns.as_ref().map(|all| all.iter().map(PressList).collect()),
        pars: distribution.as_ref().map(|distribution| Pars::new(distribution, report)),
    };
    serde_json::to_writer(&mut *out, &facts)?;
    writeln!(out)
}

impl<'a> Pars<'a> {
    fn new(distribution: &'a Distribution, report: &Facts) -> Self {
        Self {
            distribution: distribution.counts().map(BoardsByPar),
            worst_case: distribution.worst_case(),
            worst_case_at_least: distribution.worst_case_at_least(),
            worst_case_at_most: distribution.worst_case_at_most(),
            hardest_board: board_line(distribution.hardest_board(), &report.rules, report.names.as_ref()),
        }
    }
}

impl Serialize for PressList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.presses())
    }
}

impl Serialize for BoardsByPar<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let end = self.0.last().map_or(0, |(par, _)| par + 1);
        let mut counts = self.0.iter().peekable();
        serializer.collect_seq((0..end).map(|par| match counts.next_if(|count| count.0 == par) {
            Some((_, boards)) => boards.to_string(),
            None => "0".to_owned(),
        }))
    }
}

/// A row for the size, or for each of its pars. What is not known is empty.
pub fn csv(out: &mut impl Write, report: &Facts, is_first: bool) -> io::Result<()> {
    let Facts { analysis, distribution, graph, .. } = report;
    if is_first {
        let pars =
            distribution.as_ref().map(|_| ",worst_case,worst_case_at_least,worst_case_at_most,par,boards");
        let (pars, graph) = (field(pars), field(graph.as_ref().map(|_| ",graph")));
        writeln!(out, "rows,columns,cells,buttons,nullity,solvable_one_in,solutions_per_board{pars}{graph}")?;
    }
    // The text of a graph has no comma and no quote.
    let graph = field(graph.as_ref().map(|text| format!(",{text}")));
    let shape = analysis.shape();
    let sizes = format!("{},{},{},{}", shape.rows(), shape.columns(), shape.cells(), analysis.buttons());
    let (one_in, solutions) =
        (field(analysis.share().and_then(Share::one_in)), analysis.solutions_per_board());
    let facts = format!("{sizes},{},{one_in},{solutions}", field(analysis.nullity()));
    let Some(known) = distribution else { return writeln!(out, "{facts}{graph}") };
    let worst = [known.worst_case(), Some(known.worst_case_at_least()), known.worst_case_at_most()]
        .map(field)
        .join(",");
    match known.counts() {
        Some(counts) => {
            counts.iter().try_for_each(|(par, boards)| writeln!(out, "{facts},{worst},{par},{boards}{graph}"))
        }
        None => writeln!(out, "{facts},{worst},,{graph}"),
    }
}

fn field(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
