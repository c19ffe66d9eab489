//! Random boards in random mixes of brackets, separators, labels, spellings and surrounding text.

use fastrand::Rng;

use super::*;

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

/// A board, the options that it needs, and its text.
fn sample(rng: &mut Rng) -> (String, String, String) {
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
    if rng.u8(..5) == 0 {
        settings += &format!(" size={height}x{width}");
    }
    let text = format!("{}{text}{}", pick(rng, &ABOVE), pick(rng, &BELOW))
        .replace('\n', pick(rng, &["\n", "\n", "\r\n"]));
    let rows: Vec<String> = board.iter().map(|row| row.iter().map(usize::to_string).collect()).collect();
    (rows.join("/"), settings, text)
}

/// The notes that speak of the text around a board, and so excuse no misreading of it.
fn is_about_board(note: &str) -> bool {
    !note.contains("at the end") && !note.contains("output of an example")
}

#[test]
fn a_board_is_read_right_or_noted_or_refused() {
    const ROUNDS: usize = 3000;
    let (mut rng, mut right, mut silent) = (Rng::with_seed(13), 0, Vec::new());
    for _ in 0..ROUNDS {
        let (board, settings, text) = sample(&mut rng);
        let reading = Reading::of(text.as_bytes(), &options(&settings));
        if reading.error.is_none() && reading.boards() == board {
            right += 1;
        } else if reading.error.is_none() && !reading.notes.iter().any(|note| is_about_board(note)) {
            silent.push(format!("{settings}\n{text}\n=> {} for {board}\n", reading.boards()));
        }
    }
    assert!(
        silent.is_empty(),
        "{} are misread in silence:\n{}",
        silent.len(),
        silent[..silent.len().min(12)].join("\n")
    );
    assert!(right > ROUNDS * 97 / 100, "only {right} are read");
}

#[test]
fn a_stray_symbol_in_place_of_a_cell_is_never_passed_over() {
    let (mut rng, mut silent) = (Rng::with_seed(14), Vec::new());
    for _ in 0..1000 {
        let (height, width) = (rng.usize(3..6), rng.usize(3..6));
        let mut cells: Cells = (0..height)
            .map(|row| (0..width).map(|column| ((row + column) % 2).to_string()).collect())
            .collect();
        cells[rng.usize(..height)][rng.usize(..width)] = pick(&mut rng, &["Z", "7", "?", "l"]).to_owned();
        let text =
            if rng.bool() { in_brackets(&mut rng, &cells) } else { in_table(&mut rng, &cells, "none") };
        let reading = Reading::of(text.as_bytes(), &Options::default());
        if !reading.entries.is_empty() && reading.notes.is_empty() {
            silent.push(format!("{text}\n=> {}\n", reading.boards()));
        }
    }
    assert!(
        silent.is_empty(),
        "{} are answered:\n{}",
        silent.len(),
        silent[..silent.len().min(12)].join("\n")
    );
}
