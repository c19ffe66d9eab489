//! The lines of a table that are borders, though some of them could be rows of `-`.

use crate::notation::layout::kind::is_border;
use crate::notation::layout::margin::Margins;
use crate::notation::layout::row::{self, is_bar};
use crate::notation::layout::{Expected, Fault, Parsed};

/// The lines that are not borders. There is at least one.
pub(super) fn without<'a>(
    lines: Vec<Margins<'a>>,
    has_title: bool,
    expected: Expected,
) -> Parsed<'a, Vec<Margins<'a>>> {
    let may_be_border = |line: &Margins| line.label.is_none() && !line.has_brackets && is_border(line.body);
    if !lines.iter().any(may_be_border) {
        return Ok(lines);
    }
    let has_bars = lines.iter().any(|line| line.body.contains(is_bar));
    // A line that is surely a row, or else the one most like a row.
    let is_cells = |line: &&Margins| {
        row::cells(line.body, expected.symbols).iter().all(|cell| expected.symbols.is_cell(cell))
    };
    let model = (lines.iter().rfind(|line| !may_be_border(line)))
        .or(lines.iter().rfind(|line| has_bars && line.body.contains(is_bar) && is_cells(line)))
        .unwrap_or(&lines[0]);
    let mut borders = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        borders.push(
            may_be_border(line)
                && match has_bars {
                    true => is_border_among_bars(&lines, index, model.body, has_title, expected)?,
                    false => {
                        !is_like(line.body, model.body, expected)
                            || is_frame_of_digits(&lines, index, model.body)
                    }
                },
        );
    }
    // Markdown demands a header, which people leave blank where they have none.
    if let [false, true, rest @ ..] = &borders[..]
        && has_bars
        && !rest.is_empty()
        && !rest.contains(&true)
        && row::words(lines[0].body, expected.symbols).next().is_none()
    {
        let (rows, columns) = (rest.len(), lines[0].body.matches(is_bar).count().saturating_sub(1));
        let spells_off = lines[2..]
            .iter()
            .flat_map(|line| row::words(line.body, expected.symbols))
            .any(|word| expected.symbols.spells_off(word));
        let readings = [("a header", (rows, columns)), ("a row", (rows + 1, columns))];
        borders[0] = spells_off
            || expected.choose(
                lines[0].body,
                "this line may be a blank header, or a row that is all off",
                readings,
            )?;
    }
    let groups = Vec::from_iter(
        lines
            .iter()
            .zip(&borders)
            .collect::<Vec<_>>()
            .split(|(_, is_border)| **is_border)
            .filter(|group| !group.is_empty())
            .map(|group| Vec::from_iter(group.iter().map(|(line, _)| **line))),
    );
    let is_parted = |groups: &[Vec<Margins>]| groups.len() > 1 && groups.iter().any(|group| group.len() > 1);
    match &groups[..] {
        [] => Err(Fault::new(lines[0].body, "expected rows of cells, but these lines are all borders")),
        [head, rest @ ..] if !has_bars && is_parted(if head.len() == 1 { rest } else { &groups }) => {
            let border = lines.iter().zip(&borders).skip(1).find(|(_, is_border)| **is_border);
            let why =
                "this line is neither a row like the others nor a border; a blank line parts two boards";
            Err(Fault::new(border.map_or(head[0].body, |(line, _)| line.body.trim()), why))
        }
        _ => Ok(without_padding(groups)),
    }
}

/// Whether two lines have as many cells, parted in the same way.
fn is_like(line: &str, model: &str, expected: Expected) -> bool {
    let words = |line| row::words(line, expected.symbols).count();
    let (cells, wanted) = (row::cells(line, expected.symbols), row::cells(model, expected.symbols));
    let are_symbols = cells.iter().all(|cell| cell.chars().count() == 1);
    // A short row of dashes is a mistake where dashes are cells, and is left to be refused.
    are_symbols
        && !line.contains(|mark| ('─'..='╿').contains(&mark))
        && (words(line) == 1) == (words(model) == 1)
        && (cells.len() == wanted.len() || model.contains(cells[0]) || expected.is_ragged)
        || are_symbols && model.contains(cells[0]) && cells.len() == wanted.len()
}

/// Dashes above and below rows that spell off as 0, as Python's `tabulate` prints them.
fn is_frame_of_digits(lines: &[Margins], index: usize, model: &str) -> bool {
    let (first, last) = (lines[0].body, lines[lines.len() - 1].body);
    (index == 0 || index + 1 == lines.len())
        && first == last
        && model.contains(' ')
        && lines.iter().any(|line| line.body.contains('0'))
}

fn is_border_among_bars<'a>(
    lines: &[Margins<'a>],
    index: usize,
    model: &str,
    has_title: bool,
    expected: Expected,
) -> Parsed<'a, bool> {
    let (line, symbols) = (lines[index].body, expected.symbols);
    let words = |line| row::words(line, symbols);
    let is_spaced = |line: &str| line.trim().contains(' ');
    let is_one_field = !model.trim().trim_matches(is_bar).contains(is_bar);
    let is_row = line.contains(is_bar)
        && words(line).all(|word| {
            symbols.is_cell(word)
                || is_one_field && words(model).count() == 1 && !word.contains(['+', ':', '='])
        })
        && (is_spaced(line) == is_spaced(model) || words(line).any(|word| word != "-"));
    // Only Markdown's rule, below the first row, can be spelt like a row.
    let is_in_rules_place = index == usize::from(!has_title || lines[0].body.trim().starts_with(is_bar));
    if !is_row || !is_in_rules_place || is_one_field || words(line).any(|word| word != "-") {
        return Ok(!is_row);
    }
    let others = || {
        lines.iter().enumerate().filter(|(other, _)| *other != index).flat_map(|(_, line)| words(line.body))
    };
    let is_below_labels = index == 0 || words(lines[0].body).any(|word| !symbols.is_cell(word));
    if is_below_labels && index > 0 || others().any(|word| word != "-" && symbols.spells_off(word)) {
        return Ok(true);
    }
    let has_borders = lines.iter().any(|other| other.body.contains("--"));
    if has_borders || index == 0 || lines.len() == 2 || !line.trim().starts_with(is_bar) {
        return Ok(false);
    }
    let (rows, columns) = (lines.len(), words(line).count());
    let readings = [("a rule", (rows - 1, columns)), ("a row", (rows, columns))];
    expected.choose(line.trim(), "this line may be Markdown's rule, or a row that is all off", readings)
}

/// Where every row is a box of several lines, all but one of them are padding.
fn without_padding(groups: Vec<Vec<Margins<'_>>>) -> Vec<Margins<'_>> {
    let height = groups[0].len();
    let is_empty = |line: &Margins| line.body.chars().all(|mark| is_bar(mark) || mark == ' ');
    let is_used = |index: &usize| groups.iter().any(|group| !is_empty(&group[*index]));
    if groups.len() > 1 && groups.iter().all(|group| group.len() == height) {
        let used: Vec<_> = (0..height).filter(is_used).collect();
        if used.len() <= 1 {
            return groups.iter().map(|group| group[used.first().copied().unwrap_or(0)]).collect();
        }
    }
    groups.concat()
}
