//! Random graphs and wirings are read back from every format, and foreign text in them never changes them.

use fastrand::Rng;
use unlit_core::Button;

use super::writers::{Graph, wiring_texts};
use super::{buttons, read};

/// None of these could be a vertex, a cell or a name.
const FOREIGN_TOKENS: [&str; 11] = ["...", "…", "?", "<b>", "f(x)", "[", ")", "\"", "#REF!", "!=", "@"];
const FOREIGN_LINES: [&str; 8] = [
    "wrap: left-right",
    "import matplotlib.pyplot as plt",
    "m = len(edges)",
    "... and 12 more",
    "[5 rows x 2 columns]",
    "*Arcs",
    "# a remark",
    "",
];

struct Sample {
    option: &'static str,
    text: String,
    others: String,
    buttons: Vec<Button>,
}

fn graphs(rng: &mut Rng) -> Vec<Sample> {
    let (vertices, is_directed, density) = (rng.usize(4..20), rng.u8(..4) == 0, rng.u8(2..8));
    let pairs = (0..vertices).flat_map(|from| (0..vertices).map(move |to| (from, to)));
    let is_edge = |&(from, to): &_| {
        (from < to || is_directed && from > to) && (from + 1 == to || rng.u8(..density) == 0)
    };
    let graph = Graph { vertices, edges: pairs.filter(is_edge).collect(), is_directed };
    let button =
        |own| Button::new((0..vertices).filter(|&to| to == own || graph.reaches(own, to)).map(|to| to + 1));
    let buttons: Vec<_> = (0..vertices).map(button).collect();
    let sample = |(text, others): (_, &str)| Sample {
        option: "graph",
        text,
        others: others.into(),
        buttons: buttons.clone(),
    };
    graph.texts().into_iter().map(sample).collect()
}

fn wirings(rng: &mut Rng) -> Vec<Sample> {
    let (cells, count) = (rng.usize(3..14), rng.usize(2..8));
    let mut button = |_| (1..=cells).filter(|&cell| cell + 1 >= cells || rng.bool()).collect();
    let lists: Vec<Vec<_>> = (0..count).map(&mut button).collect();
    let buttons: Vec<_> = lists.iter().map(|cells| Button::new(cells.iter().copied())).collect();
    let sample = |(option, text, others): (_, _, &str)| Sample {
        option,
        text,
        others: others.into(),
        buttons: buttons.clone(),
    };
    wiring_texts(&lists, cells).into_iter().map(sample).collect()
}

fn samples(seed: u64) -> impl Iterator<Item = Sample> {
    let mut rng = Rng::with_seed(seed);
    (0..60).flat_map(move |_| [graphs(&mut rng), wirings(&mut rng)]).flatten()
}

#[test]
fn every_format_is_read_back() {
    for Sample { option, text, others, buttons: expected } in samples(1) {
        let rules = read(option, &text, &others).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(buttons(&rules), expected, "{text}");
    }
}

#[test]
fn foreign_text_changes_nothing_or_is_refused() {
    let (mut rng, mut refused) = (Rng::with_seed(2), 0);
    // A matrix has the grammar of boards, which has a test like this of its own.
    for Sample { option, text, others, buttons: expected } in
        samples(3).filter(|sample| sample.option != "matrix")
    {
        for (gap, foreign) in [(" ", &FOREIGN_TOKENS[..]), ("\n", &FOREIGN_LINES[..])] {
            let mut parts: Vec<_> = text.split(gap).collect();
            parts.insert(rng.usize(..=parts.len()), foreign[rng.usize(..foreign.len())]);
            let text = parts.join(gap);
            match read(option, &text, &others) {
                Ok(rules) => assert!(buttons(&rules) == expected, "{text}"),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 2500, "{refused}");
}
