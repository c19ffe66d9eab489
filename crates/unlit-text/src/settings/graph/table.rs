//! Tables whose header says in which columns the ends of each edge are. Other columns may hold anything.

use super::content;
use super::value::Graph;
use super::vertices::{Edges, refuse_zero_weight, whole};
use crate::notation::line::is_blank;
use crate::settings::lists::{Cursor, Parsed, Text, expected, fault, is_comment};

/// What the names of the two columns differ in. The rest is the same in both, as in `from_id` and `to_id`.
const SOURCES: [&str; 7] = ["source", "src", "from", "origin", "start", "parent", "tail"];
const TARGETS: [&str; 9] = ["target", "tgt", "destination", "dest", "dst", "to", "end", "child", "head"];

/// Or they are one word with these endings, as in `node1` and `node2`.
const ENDINGS: [(&str, &str); 5] = [("1", "2"), (" a", " b"), ("_a", "_b"), ("_u", "_v"), ("nodea", "nodeb")];

/// The most lines of a title, and the most columns that are searched.
const MAX_TITLE: usize = 8;
const MAX_COLUMNS: usize = 64;

pub(super) fn read(text: Text<'_>) -> Option<Parsed<'_, Graph>> {
    let lines = content(text);
    let (above, header) =
        lines.clone().take(MAX_TITLE).enumerate().find_map(|(at, line)| Some((at, Header::of(line)?)))?;
    let is_title = |line| {
        let fields = fields(line, header.separator).unwrap_or_default();
        line.contains(char::is_alphabetic) && fields.iter().filter(|field| !field.is_empty()).count() == 1
    };
    // Where vertices are called as the columns are, the header is an edge.
    let rows = lines.clone().skip(above + 1).filter(|&line| line != header.line);
    let is_header =
        lines.take(above).all(is_title) && !rows.clone().any(|row| header.is_like_a_vertex_of(row));
    (is_header && (header.stem.is_none() || rows.clone().next().is_some())).then(|| header.read(text, rows))
}

struct Header<'a> {
    line: &'a str,
    separator: char,
    /// In lower case.
    names: Vec<String>,
    ends: [usize; 2],
    /// The `node` of `node1` and `node2`.
    stem: Option<String>,
}

impl<'a> Header<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let separator = ['\t', ';', '|', ','].into_iter().find(|&sign| line.contains(sign)).unwrap_or(' ');
        let names: Vec<_> =
            fields(line, separator).ok()?.iter().map(|name| name.to_ascii_lowercase()).collect();
        let column = |name: &str| names.iter().take(MAX_COLUMNS).position(|other| other == name);
        let is_name =
            |name: &str| name.len() < 40 && name.chars().all(|c| c.is_alphanumeric() || " _.".contains(c));
        let candidates = || names.iter().take(MAX_COLUMNS).enumerate().filter(|(_, name)| is_name(name));
        let by_word = SOURCES.iter().find_map(|source| {
            candidates().filter(|(_, name)| name.contains(source)).find_map(|(from, name)| {
                let to = TARGETS.iter().find_map(|target| column(&name.replacen(source, target, 1)))?;
                Some(([from, to], None))
            })
        });
        let by_ending = candidates().find_map(|(from, name)| {
            let (stem, ending) =
                ENDINGS.iter().find_map(|(one, two)| Some((name.strip_suffix(one)?, two)))?;
            let is_word = name.chars().take(4).filter(|letter| letter.is_alphabetic()).count() == 4;
            let to = column(&format!("{stem}{ending}")).filter(|_| is_word)?;
            Some(([from, to], Some(name.chars().take(4).collect())))
        });
        let (ends, stem) = by_word.or(by_ending)?;
        Some(Self { line, separator, names, ends, stem })
    }

    fn is_like_a_vertex_of(&self, row: &str) -> bool {
        fields(row, self.separator).unwrap_or_default().iter().any(|field| {
            let field = field.to_ascii_lowercase();
            let has_stem = self.stem.as_ref().is_some_and(|stem| field.starts_with(stem));
            has_stem || self.names.len() == 2 && self.names.contains(&field)
        })
    }

    fn read(&self, text: Text<'a>, rows: impl Iterator<Item = &'a str>) -> Parsed<'a, Graph> {
        let column = |name| self.names.iter().position(|other| other == name);
        let (kind, directed, weight) = (column("type"), column("directed"), column("weight"));
        // Lines are trimmed, but a tab at the start of one ends an empty field.
        let indent = |line: &str| match self.separator {
            '\t' => {
                text.span(&text.0[..0], &line[..0]).bytes().rev().take_while(|&byte| byte == b'\t').count()
            }
            _ => 0,
        };
        let (columns, mut edges, mut first_index) = (self.names.len(), Edges::default(), None);
        for (above, row) in rows.enumerate() {
            let mut fields = fields(row, self.separator)?;
            fields.splice(..0, std::iter::repeat_n(&row[..0], indent(row)));
            fields.drain(..indent(self.line).min(fields.len()));
            // R and pandas number their rows, from 1 or 0, in a column that the header may leave out.
            let may_be_index =
                fields.len() == columns + 1 && (self.separator.is_whitespace() || row.starts_with('"'));
            let index = fields.first().and_then(|first| whole(first)).filter(|_| may_be_index);
            if let Some(first) = *first_index.get_or_insert(index.filter(|&first| first <= 1)) {
                if index != Some(first + above) {
                    return Err(fault(
                        row,
                        format!("expected row {}, with a value for each column", first + above),
                    ));
                }
                fields.remove(0);
            }
            // Between spaces, nothing shows which value is missing.
            if fields.iter().skip(columns).any(|field| !field.is_empty())
                || self.separator == ' ' && fields.len() < columns
            {
                return Err(fault(
                    row,
                    format!("expected a value for each of the header's {columns} columns"),
                ));
            }
            let field = |column: Option<usize>| {
                column.and_then(|at| fields.get(at)).copied().unwrap_or(&row[row.len()..])
            };
            let [from, to] = self.ends.map(|end| field(Some(end)));
            if let Some(missing) = [from, to].into_iter().find(|end| end.is_empty()) {
                return Err(expected("a vertex", missing));
            }
            refuse_zero_weight(field(weight))?;
            edges.add(from, to, is_one_way(field(kind), field(directed))?)?;
        }
        edges.refuse_strays(true)?;
        edges.refuse_twins()?;
        edges.into_graph()
    }
}

/// Gephi gives the direction as the edge's type, which in other tables is any text.
fn is_one_way<'a>(kind: &'a str, directed: &'a str) -> Parsed<'a, bool> {
    let kind = kind.to_ascii_lowercase();
    match &*directed.to_ascii_lowercase() {
        "" => Ok(kind.contains("directed") && !kind.contains("undirected")),
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" => Ok(false),
        _ => Err(expected("true or false", directed)),
    }
}

/// The fields of a line, as slices without their quotes and blanks, up to any comment.
fn fields(line: &str, separator: char) -> Parsed<'_, Vec<&str>> {
    let is_padding = |next| is_blank(next) && (next != separator || separator == ' ');
    let (mut rest, mut fields) = (Cursor(line), Vec::new());
    loop {
        rest.take_while(is_padding);
        if separator == ' ' && (rest.0.is_empty() || is_comment(rest.0)) {
            return Ok(fields);
        }
        let is_quoted = rest.0.starts_with('"');
        let field = if is_quoted { rest.quoted()? } else { rest.take_while(|next| next != separator) };
        fields.push(if is_quoted {
            field
        } else {
            field.split(" # ").next().unwrap_or(field).trim_matches(is_blank)
        });
        rest.take_while(|next| is_blank(next) && next != separator);
        if !rest.eat(separator.encode_utf8(&mut [0; 4])) {
            return if rest.0.is_empty() { Ok(fields) } else { Err(rest.expected("the end of the field")) };
        }
    }
}
