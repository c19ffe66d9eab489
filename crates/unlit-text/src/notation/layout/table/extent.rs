//! Where a table ends, decided a line at a time so that no more is read than it needs.

use super::labels::{counts_up, ordinal};
use super::line::{Body, Delimiter, Rule, is_mostly_cells, words};
use crate::notation::layout::token::{is_digits, is_one_symbol, symbols};
use crate::notation::layout::{Alphabet, is_mostly};
use crate::notation::line::is_fence;

/// A word with more kinds of unknown symbol than this is a name, and no row.
const MAX_UNKNOWN: usize = 2;

/// The lines of a table so far.
pub(crate) struct Extent<'a> {
    alphabet: &'a dyn Alphabet,
    /// That of the rows, which a header need not share.
    delimiter: Option<Delimiter>,
    has_header: bool,
    /// How many more rows a size line allows.
    room: Option<usize>,
    /// The fields of the last row, or the symbols of its one word.
    width: usize,
    unknown: Vec<String>,
    /// Whether off has a symbol, so that a blank row is a gap between boards.
    spells_off: bool,
    /// Whether the first row has words before it, as `A = 1 1 0` and the title `Time 1:100` have.
    starts_with_lead: bool,
    is_below_rule: bool,
    /// Whether a line so far is dashes, which may be cells that are off.
    has_dashes: bool,
    /// Whether such a line has bars too.
    has_barred_dashes: bool,
    is_closed: bool,
}

impl<'a> Extent<'a> {
    pub fn new(alphabet: &'a dyn Alphabet, height: Option<usize>) -> Self {
        Self {
            alphabet,
            delimiter: None,
            has_header: false,
            room: height,
            width: 0,
            unknown: Vec::new(),
            spells_off: false,
            starts_with_lead: false,
            is_below_rule: false,
            has_dashes: false,
            has_barred_dashes: false,
            is_closed: false,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.is_closed
    }

    /// Whether the next line belongs to the table.
    pub fn takes(&mut self, line: &str) -> bool {
        if self.is_closed || is_fence(line.trim_start()) || line.trim_matches(' ').is_empty() {
            return false;
        }
        let rule = Rule::of(line).filter(|_| !self.continues_joined(line.trim()));
        let was_below_rule = std::mem::replace(&mut self.is_below_rule, rule == Some(Rule::Sure));
        let parts_tables = line.trim().bytes().all(|byte| byte == b'=');
        self.has_dashes |= rule == Some(Rule::Dashes);
        self.has_barred_dashes |= rule == Some(Rule::Dashes) && line.contains('|');
        match (rule, self.delimiter) {
            (Some(_), None) => !(self.has_barred_dashes && parts_tables),
            (Some(_), Some(Delimiter::Space)) if self.starts_with_lead && line.contains(['|', '+']) => false,
            (Some(Rule::Sure), Some(Delimiter::Bar)) => !was_below_rule && !parts_tables,
            (Some(Rule::Sure), Some(_)) => {
                // Without upright borders, only a rule that has joints can be an inner one.
                self.is_closed = !line.contains(['+', '┼', '\\']);
                !was_below_rule
            }
            (Some(Rule::Dashes), Some(Delimiter::Bar)) => true,
            (Some(Rule::Dashes), Some(_)) if is_one_long_dash(line, self.width) => {
                self.is_closed = true;
                true
            }
            _ if self.room == Some(0) && line.split_whitespace().all(is_digits) => false,
            _ => {
                let body = Body::of(line, self.alphabet);
                let is_first_lead = self.delimiter.is_none() && body.lead.is_some();
                self.starts_with_lead |= is_first_lead;
                let is_row = !(is_first_lead && self.has_barred_dashes) && self.takes_row(body);
                self.room = self.room.map(|room| room.saturating_sub(usize::from(self.delimiter.is_some())));
                is_row
            }
        }
    }

    fn takes_row(&mut self, body: Body) -> bool {
        let own = Delimiter::of(body.text, self.alphabet);
        let fields = own.fields(body.text);
        let filled: Vec<_> = fields.iter().copied().filter(|field| !field.is_empty()).collect();
        // A whole board on one line, unless its marks could be the delimiters of a table.
        let is_delimited =
            |row: &str| is_one_symbol(row) || row.is_empty() || row.ends_with(",0") && row.len() == 3;
        if body.rows(self.alphabet).is_some_and(|mut rows| {
            body.text.contains('/') || !rows.all(is_delimited) && own != Delimiter::Bar
        }) {
            self.is_closed = self.delimiter.is_none() && !self.has_header;
            return self.is_closed;
        }
        if own == Delimiter::Bar
            && filled.len() > 1
            && !fields[0].is_empty()
            && filled.iter().all(|row| self.alphabet.is_joined(row))
        {
            return false;
        }
        let are_labels = filled.len() > 2
            && counts_up(&filled)
            && !filled.iter().any(|label| self.alphabet.is_cell(label));
        // Below bars around dashes, labels with no bars are the next board's title.
        if are_labels && own == Delimiter::Space && self.delimiter.is_none() && self.has_barred_dashes {
            return false;
        }
        let is_header =
            counts_up(&filled) || own == Delimiter::Bar && !is_mostly_cells(&fields, self.alphabet);
        if self.delimiter.is_none() && !self.has_header && is_header && body.lead.is_none() {
            self.has_header = true;
            return true;
        }
        // Below rows they are a footer. Below a header and dashes alone, they are the next board's title.
        if are_labels && (self.delimiter.is_some() || self.has_dashes) {
            self.is_closed = self.delimiter.is_some();
            return self.is_closed;
        }
        let is_lone_cell =
            matches!(filled[..], [cell] if self.alphabet.is_cell(cell) || self.alphabet.is_joined(cell));
        let delimiter = match self.delimiter {
            None => own,
            Some(delimiter) if delimiter == own => own,
            // A row of one cell does not show what the delimiter is.
            Some(Delimiter::Space) if self.width == 1 && own == Delimiter::Mark('\t') => own,
            Some(Delimiter::Mark(mark)) if is_lone_cell && own == Delimiter::Space => Delimiter::Mark(mark),
            Some(_) => {
                self.is_closed = counts_up(&filled) && filled.len() > 2;
                return self.is_closed;
            }
        };
        let is_row = match (delimiter, &filled[..]) {
            (Delimiter::Space, []) => false,
            (Delimiter::Mark(_), []) => !self.spells_off && fields.len() >= self.width,
            (Delimiter::Bar, _) if fields.len() == self.width => true,
            (Delimiter::Space, [word]) if !self.alphabet.is_cell(word) => return self.takes_word(word),
            // The label of a row whose cells are nearly all blank.
            (Delimiter::Mark(_) | Delimiter::Bar, [label, cells @ ..])
                if self.has_header && ordinal(label).is_some() =>
            {
                is_mostly_cells(cells, self.alphabet)
            }
            _ => is_mostly_cells(&fields, self.alphabet),
        };
        if is_row {
            self.spells_off |= filled.iter().any(|field| self.alphabet.is_off(field));
            (self.delimiter, self.width) = (Some(delimiter), fields.len());
        }
        is_row
    }

    /// A lone word is a row if it is about as wide as the one above and has few new symbols.
    fn takes_word(&mut self, word: &str) -> bool {
        let (mut unknown, mut width) = (self.unknown.clone(), 0_usize);
        let is_familiar = is_mostly(symbols(word).map(|symbol| self.knows(symbol)));
        for symbol in symbols(word) {
            width += 1;
            if unknown.len() <= 2 * MAX_UNKNOWN
                && !self.alphabet.is_cell(symbol)
                && !unknown.iter().any(|seen| seen == symbol)
            {
                unknown.push(symbol.to_owned());
            }
        }
        let has_few = unknown.len() <= if word.is_ascii() { MAX_UNKNOWN } else { 2 * MAX_UNKNOWN };
        let is_row = match self.delimiter {
            _ if self.alphabet.is_wide() => self.alphabet.resembles_cell(word),
            None => has_few || is_familiar,
            Some(_) if is_familiar => true,
            Some(_) => has_few && width.abs_diff(self.width) <= usize::from(!is_one_symbol(word)),
        };
        if is_row {
            (self.delimiter, self.width, self.unknown) = (Some(Delimiter::Space), width, unknown);
        }
        is_row
    }

    fn knows(&self, symbol: &str) -> bool {
        self.alphabet.is_cell(symbol) || self.unknown.iter().any(|seen| seen == symbol)
    }

    /// Whether a line such as `+--+` is as wide as the joined rows above it, and so one of them.
    fn continues_joined(&self, line: &str) -> bool {
        self.delimiter == Some(Delimiter::Space) && line.len() == self.width && words(line).len() == 1
    }
}

/// Whether a line of dashes is too long to be a row of this width that has lost its spaces.
pub(super) fn is_one_long_dash(line: &str, width: usize) -> bool {
    line.contains("--") && line.matches('-').count() > width + 1
}
