//! Mermaid's flowcharts. A vertex goes by its id, and its shape and text have no effect.

use super::value::Graph;
use super::vertices::Edges;
use crate::notation::line::is_blank;
use crate::settings::lists::{Cursor, Parsed, Text, fault};

/// Statements that say only how the chart looks.
const LOOKS: [&str; 9] =
    ["end", "direction", "style", "linkStyle", "class", "classDef", "click", "accTitle", "accDescr"];

/// A text is Mermaid if it opens with a statement such as `graph LR` or `flowchart`, after any front matter.
pub(super) fn read(text: Text<'_>) -> Option<Parsed<'_, Graph>> {
    let body = text.body();
    let after_front_matter = body.strip_prefix("---").and_then(|rest| rest.split_once("\n---"));
    let mut rest = Cursor(after_front_matter.map_or(body, |(_, rest)| rest));
    skip_to_statement(&mut rest);
    let opening: Vec<_> = rest_of_statement(&mut rest).split_whitespace().take(3).collect();
    let is_chart =
        matches!(opening[..], ["flowchart"] | ["graph" | "flowchart", "TD" | "TB" | "BT" | "LR" | "RL"]);
    is_chart.then(|| statements(rest))
}

fn statements(mut rest: Cursor<'_>) -> Parsed<'_, Graph> {
    let (mut edges, mut subgraphs) = (Edges::default(), std::collections::HashSet::new());
    while skip_to_statement(&mut rest) {
        let mut after = rest;
        match id(&mut after)? {
            "subgraph" => subgraphs.extend(id(&mut Cursor(rest_of_statement(&mut after).trim_start())).ok()),
            word if LOOKS.contains(&word)
                && !after.0.trim_start_matches(is_space).starts_with(is_in_link) =>
            {
                rest_of_statement(&mut after);
            }
            _ => {
                after = rest;
                chain(&mut after, &mut edges)?;
            }
        }
        rest = after;
    }
    let subgraph = edges.words().find(|vertex| subgraphs.contains(vertex));
    subgraph
        .map_or_else(|| edges.into_graph(), |id| Err(fault(id, "expected a vertex, but this is a subgraph")))
}

/// Consumes blanks, semicolons and comments, and says whether anything follows.
fn skip_to_statement(rest: &mut Cursor) -> bool {
    loop {
        rest.take_while(|next| is_blank(next) || next == ';');
        if !rest.eat("%%") {
            return !rest.0.is_empty();
        }
        rest.take_line();
    }
}

fn rest_of_statement<'a>(rest: &mut Cursor<'a>) -> &'a str {
    rest.take_while(|next| !is_end(next))
}

/// Reads `a`, or `a --- b & c --> d`.
fn chain<'a>(rest: &mut Cursor<'a>, edges: &mut Edges<'a>) -> Parsed<'a, ()> {
    let mut from = vertices(rest)?;
    edges.vertices.extend(&from);
    while !rest.0.is_empty() && !rest.0.starts_with(is_end) && !rest.0.starts_with("%%") {
        let link = link(rest)?;
        let to = vertices(rest)?;
        match link {
            Link::Invisible => edges.vertices.extend(&to),
            link => edges.add_all(&from, &to, link == Link::OneWay)?,
        }
        from = to;
    }
    Ok(())
}

/// Reads `a[Hall]:::room & b`.
fn vertices<'a>(rest: &mut Cursor<'a>) -> Parsed<'a, Vec<&'a str>> {
    let mut ids = Vec::new();
    while ids.is_empty() || rest.eat("&") {
        rest.take_while(is_space);
        ids.push(id(rest)?);
        skip_shape(rest)?;
        if rest.eat(":::") {
            id(rest)?;
        }
        rest.take_while(is_space);
    }
    Ok(ids)
}

/// Letters and digits, perhaps with single hyphens or stops between them.
fn id<'a>(rest: &mut Cursor<'a>) -> Parsed<'a, &'a str> {
    let is_letter = |next: char| next.is_alphanumeric() || next == '_';
    let mut after = *rest;
    while !after.take_while(is_letter).is_empty()
        && let Some(more) = after.0.strip_prefix(['-', '.']).filter(|more| more.starts_with(is_letter))
    {
        after = Cursor(more);
    }
    match rest.0.len() - after.0.len() {
        0 => Err(rest.expected("the id of a vertex, as in Mermaid")),
        length => Ok(rest.take(length)),
    }
}

/// Consumes `[Hall]`, `(("Hall"))`, `>Hall]` or `@{ shape: circle }`, if one comes next.
fn skip_shape<'a>(rest: &mut Cursor<'a>) -> Parsed<'a, ()> {
    let start = rest.0;
    let mut depth = usize::from(["[", "(", "{", ">", "@{"].iter().any(|open| rest.eat(open)));
    while depth > 0 {
        rest.take_while(|next| !"\"[({})]\n\r".contains(next));
        match rest.0.chars().next() {
            Some('"') => _ = rest.quoted()?,
            Some('[' | '(' | '{') => depth += rest.take(1).len(),
            Some(']' | ')' | '}') => depth -= rest.take(1).len(),
            _ => return Err(fault(start, "this shape is not closed on its line")),
        }
    }
    Ok(())
}

#[derive(PartialEq)]
enum Link {
    BothWays,
    OneWay,
    /// It only moves its ends on the page.
    Invisible,
}

/// Reads `---`, `-.->`, `<==>` and their like, with any text as in `-- door ---` or `---|door|`.
fn link<'a>(rest: &mut Cursor<'a>) -> Parsed<'a, Link> {
    let start = *rest;
    let unknown = || start.expected("a link such as --- or -->, as in Mermaid");
    let is_stroke = |next| matches!(next, '-' | '=' | '.' | '~');
    let (has_tail, mut stroke) = (rest.eat("<"), rest.take_while(is_stroke));
    if matches!(stroke, "--" | "==" | "-.") && !rest.0.starts_with('>') {
        let closing = if stroke == "-." { ".-" } else { stroke };
        while !rest.0.starts_with(closing) {
            rest.take(rest.0.chars().next().filter(|&next| !is_end(next)).ok_or_else(unknown)?.len_utf8());
        }
        stroke = rest.take_while(is_stroke);
        // Two dashes alone end no link, so `a -- b -- c` is none.
        if stroke == closing && closing != ".-" && !rest.0.starts_with('>') {
            return Err(unknown());
        }
    }
    let has_head = rest.eat(">");
    if stroke.len() < 2 || has_tail && !has_head {
        return Err(unknown());
    }
    rest.take_while(is_space);
    if rest.eat("|") {
        rest.take_while(|next| !matches!(next, '|' | '\n' | '\r'));
        rest.eat("|").then_some(()).ok_or_else(unknown)?;
    }
    Ok(match has_head && !has_tail {
        _ if stroke.starts_with('~') => Link::Invisible,
        true => Link::OneWay,
        false => Link::BothWays,
    })
}

fn is_end(symbol: char) -> bool {
    matches!(symbol, ';' | '\n' | '\r')
}

fn is_space(symbol: char) -> bool {
    is_blank(symbol) && !is_end(symbol)
}

fn is_in_link(symbol: char) -> bool {
    "-=~<&[({".contains(symbol)
}
