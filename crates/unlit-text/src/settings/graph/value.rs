//! A graph as it was read, and the rules that it makes for a board.

use std::sync::Arc;

use unlit_core::model::Controls;
use unlit_core::words::counted;
use unlit_core::{Button, Rules};

use crate::diagnostic::{Diagnostic, Kind, Place, ReadError};
use crate::notation::{MAX_BUTTONS, MAX_LINKS};

/// The value of the option `graph`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    /// Between cell numbers. Shared with the rules, since they may take hundreds of megabytes.
    pub(super) edges: Arc<[(usize, usize)]>,
    /// Whether a press works only from the first end of each edge to the second.
    pub(super) is_directed: bool,
    pub(super) labels: Labels,
    /// The last cell that the text names, or the number of vertices that it states.
    pub(super) vertices: usize,
    /// Whether the text states or lists its vertices, so that a board has no cell beyond them.
    pub(super) is_complete: bool,
    /// Whether counts that could be no edge stood above an edge list.
    pub(super) has_counts: bool,
    pub(super) first_line: Option<FirstLine>,
    /// Where the first edge joins two names that occur nowhere else, and so may be a header: the graph below it.
    pub(super) below_names: Option<(Place, Box<Self>)>,
}

/// What the text calls the vertices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Labels {
    #[default]
    FromOne,
    FromZero,
    Names(Vec<String>),
}

/// A first line `N M` above an edge list. It is also the first of the edges, until it is known to be a header.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct FirstLine {
    pub place: Place,
    pub vertices: usize,
    pub edges: usize,
}

impl Graph {
    /// A graph of so many vertices, whose edges join cell numbers.
    pub(super) fn numbered(vertices: usize, edges: Vec<(usize, usize)>, is_directed: bool) -> Self {
        let is_directed = is_directed && !is_mutual(&edges);
        Self { edges: edges.into(), is_directed, vertices, is_complete: true, ..Self::default() }
    }

    /// A graph whose edges join cell numbers, and which leaves the number of its vertices to the board.
    pub(super) fn of_edges(edges: Arc<[(usize, usize)]>) -> Self {
        Self { vertices: highest(&edges), edges, ..Self::default() }
    }

    pub(in crate::settings) fn of(rules: &Rules) -> Option<Self> {
        let ((Controls::Graph(edges), _) | (_, Some(Controls::Graph(edges)))) =
            (&rules.controls, &rules.walk)
        else {
            return None;
        };
        Some(Self::of_edges(Arc::clone(edges)))
    }

    /// The number of vertices, where no board says that there are more.
    pub fn vertices(&self) -> usize {
        self.vertices
    }

    /// Whether the number of a board's cells is checked against the graph, or has a say in it.
    pub(in crate::settings) fn depends_on_board(&self) -> bool {
        self.is_complete || self.is_wired() || self.vertices > highest(&self.edges)
    }

    /// Whether it needs a button for each vertex, to hold a name or a direction.
    fn is_wired(&self) -> bool {
        self.is_directed || self.labels != Labels::FromOne
    }

    pub(in crate::settings) fn may_name_columns(&self) -> bool {
        self.below_names.is_some()
    }

    /// The graph without its first line, if that is a header: as `has_header` says, or else where it counts the
    /// lines below it and could be no edge among so many vertices.
    pub(in crate::settings) fn settle(&self, has_header: Option<bool>) -> Result<Option<Self>, ReadError> {
        if let Some((place, below)) = &self.below_names {
            let why =
                Diagnostic::new(Kind::TwoReadings, "the first line could name the columns, or be an edge")
                    .with_fix("a header", "graph-header", "yes")
                    .with_fix("an edge", "graph-header", "no");
            let refusal = || ReadError::from(why.at(place.clone())).in_option("graph");
            return Ok(has_header.ok_or_else(refusal)?.then(|| (**below).clone()));
        }
        let Some(FirstLine { place, vertices, edges }) = self.first_line.clone() else {
            return match has_header == Some(true) && !self.has_counts {
                true => {
                    Err(ReadError::options("the graph has no first line that counts its vertices and edges"))
                }
                false => Ok(None),
            };
        };
        let refuse = |diagnostic: Diagnostic| Err(ReadError::from(diagnostic.at(place)).in_option("graph"));
        let could_be_edge = self.edges[0].0.max(self.edges[0].1) <= vertices;
        match (has_header, check_counts(vertices, Some(edges), &self.edges[1..])) {
            (Some(false), _) | (None, Err(_)) => Ok(None),
            (Some(true), Err(why)) => refuse(Diagnostic::new(Kind::Mistake, why)),
            (None, Ok(())) if could_be_edge => refuse(
                Diagnostic::new(
                    Kind::TwoReadings,
                    "the first line could count the vertices and edges, or be an edge",
                )
                .with_fix(
                    format!("{} and {}", self::vertices(vertices), counted(edges, "edge")),
                    "graph-header",
                    "yes",
                )
                .with_fix(
                    format!("an edge from {vertices} to {edges}"),
                    "graph-header",
                    "no",
                ),
            ),
            (_, Ok(())) => {
                let labels = if edges == 0 { Labels::FromOne } else { self.labels.clone() };
                Ok(Some(Self {
                    edges: self.edges[1..].into(),
                    labels,
                    vertices,
                    is_complete: true,
                    ..self.clone()
                }))
            }
        }
    }

    /// Gives `rules` this graph's buttons, for a board of so many `cells` if that is known.
    pub(in crate::settings) fn add_to(
        &self,
        rules: &mut Rules,
        cells: Option<usize>,
    ) -> Result<(), ReadError> {
        let cells = cells.unwrap_or(self.vertices);
        if cells < self.vertices || cells > self.vertices && self.is_complete {
            let from_zero = if self.labels == Labels::FromZero { ", counted from 0" } else { "" };
            let (graph, board) = (vertices(self.vertices), counted(cells, "cell"));
            let why = Diagnostic::new(
                Kind::Options,
                format!("the graph has {graph}{from_zero}, but the board has {board}"),
            );
            return Err(match self.first_line.is_some() && self.is_complete {
                true => why.with_fix("its first line as an edge", "graph-header", "no").into(),
                false => why.into(),
            });
        }
        if !self.is_wired() {
            rules.controls = Controls::Graph(Arc::clone(&self.edges));
            return Ok(());
        }
        let buttons = self.buttons(cells, !rules.no_self)?;
        // On a wiring, `no_self` would take the loops away too.
        rules.no_self &= self.edges.iter().all(|(from, to)| from != to);
        *rules = rules.clone().with_wiring(buttons).with_buttons_on_cells(true);
        Ok(())
    }

    /// A button on each vertex, which answers call what the text does.
    fn buttons(&self, vertices: usize, changes_itself: bool) -> Result<Vec<Button>, ReadError> {
        if vertices > MAX_BUTTONS {
            let why = format!(
                "a graph of more than {MAX_BUTTONS} vertices must be undirected and number them from 1"
            );
            return Err(ReadError::options(why));
        }
        let mut reached: Vec<_> =
            (1..=vertices).map(|own| Vec::from_iter(changes_itself.then_some(own))).collect();
        for &(from, to) in self.edges.iter() {
            reached[from - 1].push(to);
            if !self.is_directed {
                reached[to - 1].push(from);
            }
        }
        let button = |(index, cells): (usize, _)| match &self.labels {
            Labels::FromOne => Button::new(cells),
            Labels::FromZero => Button::new(cells).with_name(index.to_string()),
            Labels::Names(names) => Button::new(cells).with_name(&names[index]),
        };
        Ok(reached.into_iter().enumerate().map(button).collect())
    }
}

fn vertices(count: usize) -> String {
    format!("{count} {}", if count == 1 { "vertex" } else { "vertices" })
}

pub(super) fn highest(edges: &[(usize, usize)]) -> usize {
    edges.iter().map(|&(from, to)| from.max(to)).max().unwrap_or(0)
}

/// An edge that is not listed the other way round too.
pub(super) fn one_way(edges: &[(usize, usize)]) -> Option<(usize, usize)> {
    let mut sorted = edges.to_vec();
    sorted.sort_unstable();
    edges.iter().copied().find(|&(from, to)| sorted.binary_search(&(to, from)).is_err())
}

pub(super) fn is_mutual(edges: &[(usize, usize)]) -> bool {
    one_way(edges).is_none()
}

/// Checks what a header announces. Files that list each edge both ways may count it once.
pub(super) fn check_counts(
    vertices: usize,
    count: Option<usize>,
    edges: &[(usize, usize)],
) -> Result<(), String> {
    let (found, needed) = (edges.len(), highest(edges));
    match count {
        Some(count) if count != found && !(count.checked_mul(2) == Some(found) && is_mutual(edges)) => {
            Err(format!("this announces {}, but the graph has {found}", counted(count, "edge")))
        }
        _ if vertices < needed => {
            Err(format!("this announces {}, but the edges need {needed}", self::vertices(vertices)))
        }
        _ => Ok(()),
    }
}

pub(super) fn check_size(edges: usize) -> Result<(), String> {
    if edges <= MAX_LINKS { Ok(()) } else { Err(format!("a graph has at most {MAX_LINKS} edges")) }
}
