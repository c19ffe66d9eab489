//! The same questions about many sizes or graphs.

use std::io::Read;
use std::{fmt, iter};

use unlit_core::{Limits, parallel};
use unlit_text::format::{Options, ReadError};
use unlit_text::settings::Graph;

use super::{Error, Facts, Questions, Session};

/// How many variants are worked on at once, where each is quick.
const BATCH: usize = 256;
/// With no more cells than this, any question is quick.
const FEW_CELLS: usize = 12;

/// The part of the rules that changes in a sweep.
#[derive(Debug)]
pub enum Variant {
    Size { rows: u64, columns: u64 },
    Graph { text: String, graph: Graph },
}

impl Variant {
    /// The graph on each line of a file of graph6, sparse6 or digraph6.
    pub fn graphs(input: impl Read) -> impl Iterator<Item = Result<Self, ReadError>> {
        Graph::stream(input).map(|line| line.map(|(text, graph)| Self::Graph { text, graph }))
    }

    /// The session for these options with this part replaced.
    fn session(&self, options: &Options) -> Result<Session, ReadError> {
        let mut options = options.clone();
        match self {
            Self::Size { .. } => options.set("size", &self.to_string())?,
            Self::Graph { graph, .. } => options.set_graph(graph.clone())?,
        }
        Session::new(options)
    }

    fn is_small(&self) -> bool {
        match self {
            Self::Size { rows, columns } => rows.saturating_mul(*columns) <= FEW_CELLS as u64,
            Self::Graph { graph, .. } => graph.vertices() <= FEW_CELLS,
        }
    }

    fn analyze(&self, options: &Options, asked: Questions, limits: &Limits) -> Result<Facts, Error> {
        let graph = matches!(self, Self::Graph { .. }).then(|| self.to_string());
        Ok(Facts { graph, ..self.session(options)?.analyze(asked, limits)? })
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { rows, columns } => write!(f, "{rows}x{columns}"),
            Self::Graph { text, .. } => f.write_str(text),
        }
    }
}

/// The facts of each variant, in order and in bounded memory. Quick ones are worked on side by side, and a slow one
/// gets all the threads.
pub fn sweep<'a>(
    options: &'a Options,
    mut variants: impl Iterator<Item = Result<Variant, ReadError>> + 'a,
    asked: Questions,
    limits: &'a Limits,
) -> impl Iterator<Item = Result<(Variant, Result<Facts, Error>), ReadError>> + 'a {
    let is_algebra = !asked.distribution && !asked.quiet_patterns;
    let next_batch = move || {
        let mut batch = Vec::new();
        for variant in variants.by_ref().take(BATCH) {
            let is_quick = variant.as_ref().is_ok_and(|variant| is_algebra || variant.is_small());
            batch.push(variant);
            if !is_quick {
                break;
            }
        }
        let analyze = |variant: Variant| {
            let facts = variant.analyze(options, asked, limits);
            (variant, facts)
        };
        (!batch.is_empty()).then(|| parallel::map(batch, |variant| variant.map(analyze)))
    };
    iter::from_fn(next_batch).flatten()
}
