//! Boards with a row on each line, perhaps with borders, labels and blank cells.
//!
//! ```text
//!      A   B         The lines are split into fields by one delimiter. Then the rules are
//!    +---+---+       dropped, then the margins, and then the labels. What is left is
//!  1 | X |   |
//!    +---+---+           X, blank
//!  2 |   | X |           blank, X
//!    +---+---+
//! ```
//!
//! Each step looks at the whole table, since no line tells by itself: `|-|-|` may be a rule or two cells.

mod blanks;
mod extent;
mod labels;
mod line;

pub(crate) use self::extent::Extent;
use self::extent::is_one_long_dash;
use self::labels::{Top, counts, counts_up};
pub(crate) use self::line::Rule;
use self::line::{Body, Delimiter, words};
use super::token::{bare, is_one_symbol, symbols};
use super::{Alphabet, Fault, Tokens, row};

/// The rows and the columns that a table is expected to have.
pub(crate) type Size = Option<(usize, usize)>;

#[derive(Default)]
pub(crate) struct Table<'a> {
    pub rows: Tokens<'a>,
    /// What stands before the first row, as `A` does in `A = 1 1 0`.
    pub name: Option<&'a str>,
    /// Whether borders or labels show that it is a table, whatever its cells are.
    pub is_framed: bool,
    /// Whether all its rows are on one line.
    pub is_one_line: bool,
    /// The guesses that were made, each with its kind. A message follows the number of its line.
    pub doubts: Vec<(Doubt, Fault<'a>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// A row of dashes may be a rule.
    Rule,
    /// Numbers that count may be cells.
    Labels,
    /// A title may be labels.
    Title,
    /// A blank cell may be a hole.
    BlankCell,
    /// Blank rows or columns may or may not belong to the board.
    BlankEdge,
    /// A blank column may part two boards.
    Gutter,
}

/// A line and its fields.
struct Line<'a> {
    body: Body<'a>,
    rule: Option<Rule>,
    fields: Vec<&'a str>,
}

/// Finds the cells among lines that an [`Extent`] took.
pub(crate) fn parse<'a>(text: &'a str, alphabet: &dyn Alphabet, size: Size) -> Table<'a> {
    let texts: Vec<_> = text.lines().filter(|line| !line.trim_matches(' ').is_empty()).collect();
    let body = texts.first().map(|&line| Body::of(line, alphabet));
    if let Some(rows) =
        body.filter(|_| texts.len() == 1 && Rule::of(texts[0]).is_none()).and_then(|body| body.rows(alphabet))
    {
        let cells = |text: &'a str| match Delimiter::of(text, alphabet) {
            ampersand @ Delimiter::Mark('&') => ampersand.fields(text),
            _ => row::split(text, alphabet.is_wide()).collect(),
        };
        let rows = rows.map(cells).collect();
        return Table { rows, name: body.and_then(|body| body.lead), is_one_line: true, ..Table::default() };
    }
    let delimiter = delimiter(&texts, alphabet);
    let is_spaced = |text: &&str| {
        Rule::of(text).is_none() && Delimiter::of(text, alphabet) == Delimiter::Space && words(text).len() > 1
    };
    if matches!(delimiter, Delimiter::Mark(_))
        && texts.first().is_some_and(is_spaced)
        && body.is_some_and(|body| body.lead.is_none())
    {
        return Table::default();
    }
    let mut lines: Vec<_> = texts.iter().map(|text| Line::new(text, delimiter, alphabet)).collect();
    let mut table = Table { is_framed: delimiter == Delimiter::Bar, ..Table::default() };
    if delimiter == Delimiter::Bar {
        open_borders(&mut lines, alphabet);
    }
    settle_rules(&mut lines, delimiter, alphabet, &mut table);
    blanks::drop_padding(&mut lines);
    let is_headed = matches!(&lines[lines.iter().take_while(|line| line.rule.is_some()).count()..],
        [_, Line { rule: Some(_), .. }, rest @ ..] if rest.iter().rev().skip(1).all(|line| line.rule.is_none()));
    lines.retain(|line| line.rule.is_none());

    let leads: Vec<_> = lines.iter().filter_map(|line| line.body.lead).collect();
    match leads[..] {
        [] => {}
        [name] if lines[0].body.lead.is_some() => table.name = Some(name),
        _ if leads.len() + 1 >= lines.len() && are_row_names(&leads) => table.is_framed = true,
        _ => return Table::default(),
    }
    let indent = |line: &Line| line.body.text.len() - line.body.text.trim_start().len();
    let is_flush = matches!(&lines[..], [first, second, ..] if indent(first) <= indent(second));
    let first_line = lines.first().map(|line| line.body.text.trim());
    table.rows = lines.into_iter().map(|line| line.fields).collect();
    blanks::drop_margins(&mut table, alphabet);
    let labels = labels::strip(&mut table.rows, Top { is_headed, is_flush }, alphabet);
    if let Some(title) = first_line.filter(|_| labels.has_title) {
        table.name = Some(title);
        let doubt =
            "is read as a title; if the columns and the rows have labels, leave a blank corner before it";
        table.doubts.push((Doubt::Title, Fault::new(title, doubt)));
    }
    table.is_framed |= labels.are_found;
    table.doubts.extend(labels.doubt.map(|doubt| (Doubt::Labels, doubt)));
    blanks::settle(
        &mut table,
        blanks::Setting { delimiter, is_headed: is_headed && !labels.are_found, size },
        alphabet,
    );
    split_joined(&mut table.rows, alphabet);
    table
}

impl<'a> Line<'a> {
    fn new(text: &'a str, delimiter: Delimiter, alphabet: &dyn Alphabet) -> Self {
        let rule = Rule::of(text);
        let body = if rule.is_some() { Body { lead: None, text } } else { Body::of(text, alphabet) };
        let own = Delimiter::of(body.text, alphabet);
        // Labels above or below a table may be spaced in a way of their own.
        let is_spaced = own == Delimiter::Space && !words(body.text).is_empty();
        let fields = if is_spaced || delimiter == Delimiter::Bar { own } else { delimiter }.fields(body.text);
        Self { body, rule, fields }
    }

    fn has_bars(&self, alphabet: &dyn Alphabet) -> bool {
        Delimiter::of(self.body.text, alphabet) == Delimiter::Bar
    }
}

/// Takes the labels off a matrix that is a table with a blank corner, as LaTeX's `array` may be.
pub(super) fn strip_labels(rows: &mut Tokens, alphabet: &dyn Alphabet) {
    if matches!(&rows[0][..], ["", labels @ ..] if counts_up(labels)) {
        let mut cells = rows.clone();
        if labels::strip(&mut cells, Top::default(), alphabet).doubt.is_none() {
            *rows = cells;
        }
    }
}

/// The delimiter of the rows: not of a header, and not of a row so short that it shows none.
fn delimiter(lines: &[&str], alphabet: &dyn Alphabet) -> Delimiter {
    let rows = lines.iter().filter(|line| Rule::of(line) != Some(Rule::Sure));
    let shown = rows.rev().map(|line| Delimiter::of(Body::of(line, alphabet).text, alphabet));
    let rank = |delimiter: &Delimiter| match delimiter {
        Delimiter::Bar => 0,
        Delimiter::Mark(_) => 1,
        Delimiter::Space => 2,
    };
    shown.min_by_key(rank).unwrap_or(Delimiter::Space)
}

/// Drops the nothing outside the outer borders, and splits fields that hold several cells, as in `| 1 0 1 |`.
fn open_borders(lines: &mut [Line], alphabet: &dyn Alphabet) {
    // Only a rule such as `---+---` can show that blank cells at the edge have no border outside them.
    let is_open = lines
        .iter()
        .any(|line| line.rule == Some(Rule::Sure) && line.body.text.trim().starts_with(['-', '─']));
    let mut rows: Vec<_> =
        lines.iter_mut().filter(|line| line.rule != Some(Rule::Sure) && line.has_bars(alphabet)).collect();
    let has_left = rows.iter().all(|row| row.fields[0].is_empty());
    let is_labelled =
        counts(&rows.iter().map(|row| row.fields[0]).filter(|label| !label.is_empty()).collect::<Vec<_>>());
    let is_right_blank = |row: &&mut Line| row.fields.last().is_some_and(|field| field.is_empty());
    let has_right = has_left && !is_open || (is_labelled || !is_open) && rows.iter().all(is_right_blank);
    // The first of several may be the label of their row.
    let are_cells = |words: &[&str]| {
        words[usize::from(words.len() > 2)..].iter().all(|word| alphabet.resembles_cell(word))
    };
    for row in &mut rows {
        if has_right && is_right_blank(row) {
            row.fields.pop();
        }
        let fields = row.fields.iter().skip(usize::from(has_left && !is_open));
        let cells = fields.flat_map(|&field| match words(field) {
            words if words.len() > 1 && (are_cells(&words) || counts_up(&words)) => words,
            _ => vec![field],
        });
        row.fields = cells.collect();
    }
}

/// Decides which of the lines that look like rules are rows after all.
fn settle_rules<'a>(
    lines: &mut [Line<'a>],
    delimiter: Delimiter,
    alphabet: &dyn Alphabet,
    table: &mut Table<'a>,
) {
    let rows = || lines.iter().filter(|line| line.rule.is_none());
    let Some(sample) =
        rows().nth(rows().count() / 2).or(lines.iter().find(|line| line.rule == Some(Rule::Dashes)))
    else {
        return;
    };
    let joined_width = match sample.fields[..] {
        [word] | [word, ""] if sample.rule.is_none() || delimiter != Delimiter::Bar => {
            Some(symbols(word).count()).filter(|&width| width > 1)
        }
        _ => None,
    };
    let width = joined_width.unwrap_or(sample.fields.len());
    let cells = || rows().flat_map(|line| &line.fields);
    let is_off_otherwise = !cells().any(|cell| cell.contains(['-', '_']))
        && cells().any(|cell| cell.is_empty() || symbols(cell).any(|symbol| alphabet.is_off(symbol)));
    // Only below a header can dashes be Markdown's rule.
    let is_above = |line: &&Line| {
        line.rule == Some(Rule::Sure) || delimiter == Delimiter::Bar && !line.has_bars(alphabet)
    };
    let top = lines.iter().take_while(is_above).count().min(lines.len() - 1);
    let below_header = top + 1;
    let is_header_spaced = lines[top].body.text.trim().contains([' ', '0', '1']);
    let is_header_counted =
        lines[top].fields.iter().any(|label| !label.is_empty() && !alphabet.is_cell(label));
    let last = lines.len() - 1;
    let is_enclosed = last > 1 && lines[0].rule.is_some() && lines[0].body.text == lines[last].body.text;

    for (index, line) in lines.iter_mut().enumerate() {
        let text = line.body.text.trim();
        let are_cells = line.fields.iter().all(|field| field.is_empty() || is_one_symbol(field));
        let is_as_wide =
            matches!(line.fields[..], [word] | [word, ""] if Some(word.chars().count()) == joined_width);
        let is_row = match (line.rule, delimiter) {
            (None, _) => continue,
            (Some(Rule::Sure), _) => delimiter == Delimiter::Space && is_as_wide && text.contains('+'),
            (_, Delimiter::Bar) if !line.has_bars(alphabet) || !are_cells && !is_as_wide => false,
            (_, Delimiter::Bar) if index != below_header || text.contains('_') || is_as_wide => true,
            (_, Delimiter::Bar) if is_off_otherwise || is_header_counted => false,
            (_, Delimiter::Bar) if text.contains(' ') => true,
            (_, Delimiter::Bar) => {
                let doubt =
                    Fault::new(text, "is read as cells that are off; if it is a rule, write it with ---");
                table.doubts.extend((!is_header_spaced).then_some((Doubt::Rule, doubt)));
                !is_header_spaced
            }
            _ if is_one_long_dash(text, width) => false,
            _ => {
                !(is_off_otherwise
                    && (is_enclosed && (index == 0 || index == last)
                        || index == below_header && is_header_counted))
            }
        };
        line.rule = line.rule.filter(|_| !is_row);
    }
}

/// Whether leads such as `Row 1:` or `Top:` name rows, as `Board 1:` does not.
fn are_row_names(leads: &[&str]) -> bool {
    let word = leads[0].trim_matches(|character: char| !character.is_alphabetic()).to_lowercase();
    let has = |lead: &str, names: &[&str]| {
        let mut words = lead.split(|character: char| !character.is_alphanumeric());
        words.any(|word| names.iter().any(|name| word.eq_ignore_ascii_case(name)))
    };
    let are_places = has(leads[0], &["top", "first", "1st", "one"])
        && (has(leads[leads.len() - 1], &["bottom"]) || leads.iter().all(|lead| has(lead, &["row"])));
    are_places || counts_up(leads) && (word.len() <= 1 || matches!(word.as_str(), "row" | "line"))
}

/// Splits rows that are one word into their symbols, and makes rows of a lone line such as `110 100 000`.
fn split_joined(rows: &mut Tokens, alphabet: &dyn Alphabet) {
    if let [words] = &rows[..]
        && words.len() > 2
        && words.iter().all(|word| alphabet.is_joined(word) && symbols(word).count() > 2)
    {
        *rows = words.iter().map(|&word| vec![word]).collect();
    }
    let is_column = rows.iter().all(
        |row| matches!(row[..], [cell] if alphabet.is_cell(cell) && (cell.len() != 2 || rows.len() > 1)),
    );
    if is_column || alphabet.is_wide() {
        return;
    }
    for row in rows {
        if let [word] = row[..]
            && !word.is_empty()
            && (bare(word) == word || alphabet.is_joined(word))
        {
            *row = symbols(word).collect();
        }
    }
}
