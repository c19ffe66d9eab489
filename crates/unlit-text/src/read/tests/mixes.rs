//! Random boards in random mixes of brackets, separators, labels, spellings and surrounding text.

use fastrand::Rng;

use super::*;
use crate::Kind;
use crate::read::quick;

/// Off and on.
const SPELLINGS: [[&str; 2]; 15] = [
    ["0", "1"],
    ["0", "1"],
    ["-", "X"],
    [".", "#"],
    ["_", "*"],
    ["□", "■"],
    ["0.", "1."],
    ["0.0e+00", "1.0e+00"],
    ["False", "True"],
    ["off", "ON"],
    ["０", "１"],
    ["⬛️", "💡"],
    ["'-'", "'X'"],
    ["\"0\"", "\"1\""],
    ["b", "w"],
];

const ABOVE: [&str; 12] = [
    "",
    "",
    "",
    "Level 12\n",
    "Level 1 (easy)\n\n",
    "My puzzle:\n",
    "A =\n\n",
    "```\n",
    "Sample Input\n",
    "# Level 10\n",
    "Can anyone solve [this] one?\n",
    "1\n",
];

const BELOW: [&str; 7] =
    ["", "\n", "\n", "\n\n", "\n```\n", "\n\nThank you very much in advance\n", "\nSample Output\n1 0\n"];

type Cells = Vec<Vec<String>>;

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn in_brackets(rng: &mut Rng, cells: &Cells) -> String {
    let (open, close) = pick(rng, &[("[", "]"), ("{", "}"), ("(", ")"), ("vec![", "]"), ("[ ", " ]")]);
    let gap = pick(rng, &[", ", ",", " ", "  "]);
    let rows = |open: &str, close: &str, end: &str| {
        cells.iter().map(|row| format!("{open}{}{close}", row.join(gap))).collect::<Vec<_>>().join(end)
    };
    let matrix = match rng.u8(..4) {
        0 => format!("[{}]", rows("", "", pick(rng, &["; ", ";", "\n ", ";\n"]))),
        1 => return rows("[", "]", pick(rng, &["\n", ",\n"])),
        _ => format!(
            "{open}{}{close}",
            rows(open, close, pick(rng, &[", ", ",\n ", "\n ", ", // next row\n"]))
        ),
    };
    let (before, after) = pick(
        rng,
        &[
            ("", ""),
            ("", ""),
            ("A = ", ";"),
            ("np.array(", ", dtype=int)"),
            ("int b[R][C] = ", ";"),
            ("Input: mat = ", ""),
            ("{\"id\": 7, \"grid\": ", "}"),
        ],
    );
    format!("{before}{matrix}{after}")
}

fn in_latex(rng: &mut Rng, cells: &Cells) -> String {
    let (name, columns) = pick(rng, &[("pmatrix", ""), ("bmatrix", ""), ("array", "{c|cc}")]);
    let rows: Vec<_> = cells.iter().map(|row| row.join(" & ")).collect();
    format!(
        "\\begin{{{name}}}{columns} {} \\end{{{name}}}",
        rows.join(pick(rng, &[" \\\\\n", "\\\\", " \\\\ \\hline\n"]))
    )
}

fn in_table(rng: &mut Rng, cells: &Cells, off: &str) -> String {
    let (left, gap, right) = pick(
        rng,
        &[
            ("", " ", ""),
            ("", ",", ""),
            ("", ";", ""),
            ("", "\t", ""),
            ("", "", ""),
            ("| ", " | ", " |"),
            ("│", "│", "│"),
            ("| ", " ", " |"),
            ("", " | ", ""),
        ],
    );
    let (mut rows, width) = (cells.clone(), cells[0].len());
    let is_bordered = gap.contains(['|', '│']);
    if gap.is_empty() && off.chars().count() > 1 && off.is_ascii() {
        return in_latex(rng, cells);
    }
    // Without a right border nothing shows a last column that is all blank.
    let shows_edges = !right.is_empty()
        || rows.iter().any(|row| row[width - 1] != off) && rows.iter().any(|row| row[0] != off);
    if (is_bordered || matches!(gap, "," | ";" | "\t")) && shows_edges && rng.u8(..3) == 0 {
        rows.iter_mut()
            .flatten()
            .filter(|cell| *cell == off)
            .for_each(|cell| *cell = if is_bordered { " " } else { "" }.to_owned());
    }
    let label = |kind: u8, index: usize| match kind {
        0 => index.to_string(),
        1 => (index + 1).to_string(),
        2 => char::from(b'A' + index as u8).to_string(),
        _ => format!("r{}", index + 1),
    };
    if !gap.is_empty() && rng.u8(..3) == 0 {
        let (down, across) = (rng.u8(..4), rng.u8(..4));
        rows.iter_mut().enumerate().for_each(|(index, row)| row.insert(0, label(down, index)));
        let corner = if gap == " " { " " } else { "" }.to_owned();
        rows.insert(0, [corner].into_iter().chain((0..width).map(|index| label(across, index))).collect());
    }
    let mut lines: Vec<_> = rows.iter().map(|row| format!("{left}{}{right}", row.join(gap))).collect();
    let rule = |joint: &str, dash: &str| format!("{joint}{}", format!("{dash}{joint}").repeat(rows[0].len()));
    match rng.u8(..4) {
        0 if is_bordered && !left.is_empty() => lines.insert(1, rule("|", "---")),
        1 if !left.is_empty() => {
            let rule = if left == "│" { rule("┼", "─") } else { rule("+", "---") };
            lines = lines.into_iter().flat_map(|line| [rule.clone(), line]).chain([rule.clone()]).collect();
        }
        _ => {}
    }
    lines.join("\n")
}

/// A board, the options that it needs, the option that gives its size, and its text.
struct Sample {
    board: String,
    settings: String,
    size: String,
    text: String,
}

fn sample(rng: &mut Rng) -> Sample {
    let (height, width, states) = (rng.usize(2..7), rng.usize(2..7), pick(rng, &[2, 2, 2, 3]));
    let board: Vec<Vec<_>> = (0..height).map(|_| (0..width).map(|_| rng.usize(..states)).collect()).collect();
    let names = if states == 2 { pick(rng, &SPELLINGS).to_vec() } else { vec!["0", "1", "2"] };
    let cells: Cells =
        board.iter().map(|row| row.iter().map(|&state| names[state].to_owned()).collect()).collect();
    let text = match rng.u8(..8) {
        0..3 => in_brackets(rng, &cells),
        3 => in_latex(rng, &cells),
        _ => in_table(rng, &cells, names[0]),
    };
    let mut settings = format!("states={states}");
    if names[0] == "b" {
        settings += " on=w off=b";
    }
    let size = format!("size={height}x{width}");
    if rng.u8(..5) == 0 {
        settings += &format!(" {size}");
    }
    let text = format!("{}{text}{}", pick(rng, &ABOVE), pick(rng, &BELOW))
        .replace('\n', pick(rng, &["\n", "\n", "\r\n"]));
    let rows: Vec<String> = board.iter().map(|row| row.iter().map(usize::to_string).collect()).collect();
    Sample { board: rows.join("/"), settings, size, text }
}

/// Whether the manual gives this text two readings, between which only a size chooses.
fn needs_size(reading: &Reading) -> bool {
    let why = reading.error.as_ref().and_then(ReadError::diagnostic);
    why.is_some_and(|why| why.kind == Kind::TwoReadings && why.fixes.iter().any(|fix| fix.option == "size"))
}

#[test]
fn every_mix_is_read_right() {
    const ROUNDS: usize = 1500;
    let (mut rng, mut doubts, mut wrong) = (Rng::with_seed(13), 0, Vec::new());
    for _ in 0..ROUNDS {
        let Sample { board, settings, size, text } = sample(&mut rng);
        let mut reading = read(&text, &settings);
        assert_eq!(
            quick::disabled(|| read(&text, &settings)).outcome(),
            reading.outcome(),
            "{settings}\n{text}"
        );
        if needs_size(&reading) && reading.entries.is_empty() {
            doubts += 1;
            reading = read(&text, &format!("{settings} {size}"));
        }
        if reading.outcome().as_ref() != Some(&board) {
            wrong.push(format!(
                "{settings}\n{text}\n=> {} {:?} for {board}\n",
                reading.boards(),
                reading.error.map(|error| error.to_string())
            ));
        }
    }
    assert!(wrong.is_empty(), "{} are not:\n{}", wrong.len(), wrong[..wrong.len().min(25)].join("\n"));
    assert!(doubts < ROUNDS / 50, "{doubts} need a size");
}

/// Nothing here is a cell, or a mark that lays cells out.
const FOREIGN_TOKENS: [&str; 16] =
    ["Z", "7", "?", "l", "foo", "!", "+", "^2", "@", "nan", "f(", ")", "]", "[::-1]", "==", "0.5"];

const FOREIGN_LINES: [&str; 12] = [
    "foo",
    "see below",
    "7",
    "...",
    "???",
    "wrap: both",
    "goal",
    "A = A.T",
    "x[0] = 1",
    "// note",
    "# note",
    "<br>",
];

#[test]
fn a_foreign_token_or_line_changes_no_board() {
    let (mut rng, mut wrong) = (Rng::with_seed(14), Vec::new());
    for _ in 0..1500 {
        let Sample { board, settings, mut text, .. } = sample(&mut rng);
        let (foreign, is_line) = match rng.bool() {
            true => (format!("{}\n", pick(&mut rng, &FOREIGN_LINES)), true),
            false => {
                (format!("{0}{1}{0}", pick(&mut rng, &["", " "]), pick(&mut rng, &FOREIGN_TOKENS)), false)
            }
        };
        let is_place =
            |&at: &usize| text.is_char_boundary(at) && (!is_line || at == 0 || text[..at].ends_with('\n'));
        let at = pick(&mut rng, &Vec::from_iter((0..=text.len()).filter(is_place)));
        text.insert_str(at, &foreign);
        let reading = read(&text, &settings);
        if reading.outcome().is_some_and(|boards| boards != board) {
            wrong.push(format!("{settings} {foreign:?}\n{text}\n=> {} for {board}\n", reading.boards()));
        }
    }
    assert!(wrong.is_empty(), "{} are changed:\n{}", wrong.len(), wrong[..wrong.len().min(25)].join("\n"));
}
