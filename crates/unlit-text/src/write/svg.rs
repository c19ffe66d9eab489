//! Figures as one SVG picture.

use std::fmt::{self, Write};

use super::figure::{Figure, Mark, Marks};
use super::words::{times, wrap};

/// The distance between the centres of neighbouring cells.
const CELL: usize = 40;
/// The distance between rows of hexagons: `CELL` times the sine of 60 degrees.
const HEX_ROW: usize = 35;
const LINE: usize = 18;
/// Room for a character of text. Fonts differ, so this is on the wide side.
const CHARACTER: usize = 8;
/// The least width of a panel that has sentences in it.
const PROSE: usize = 7 * CELL;
const GAP: usize = 24;
/// Figures are set side by side up to this width, which prints well on A4 or letter paper.
const PAGE: usize = 960;

/// Every mark is drawn around the origin, and differs from the others in shape as well as colour.
const DEFINITIONS: &str = r##"<defs>
<rect id="square" x="-18" y="-18" width="36" height="36" rx="6" stroke="#64748b"/>
<path id="hexagon" d="M0-21L18-10.5V10.5L0 21L-18 10.5V-10.5Z" stroke="#64748b"/>
<circle id="press" r="12" fill="none" stroke="#15803d" stroke-width="4"/>
<path id="hold" d="M0-9L9 0L0 9L-9 0Z" fill="#bfdbfe" stroke="#1d4ed8" stroke-width="2"/>
<rect id="weight" x="-12" y="-12" width="24" height="24" rx="3" fill="none" stroke="#dc2626" stroke-width="3"/>
<path id="lock" d="M-14-14L14 14M14-14L-14 14" stroke="#475569" stroke-width="2"/>
</defs>"##;

impl Mark {
    /// Its name among the definitions, and the colour of its label.
    fn picture(self) -> (&'static str, &'static str) {
        match self {
            Self::Press => ("press", "#15803d"),
            Self::Hold | Self::Repair => ("hold", "#1d4ed8"),
            Self::Lock => ("lock", "#475569"),
            Self::Weight | Self::Left => ("weight", "#dc2626"),
        }
    }
}

/// Figures laid out in rows on a white page. Its `Display` is an SVG document.
///
/// ```
/// # mod unlit { pub use {unlit_core::*, unlit_text::{export, format}}; }
/// use unlit::format::{Figure, Sheet};
/// use unlit::{Board, Rules, Shape};
///
/// let board = Board::all_on(Shape::rectangle(5, 5))?;
/// let mut sheet = Sheet::default();
/// sheet.add(&Figure::new(&Rules::default(), &board).with_title("Level 1"));
/// assert!(sheet.to_string().starts_with("<svg"));
/// # Ok::<(), unlit::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    panels: Vec<Panel>,
}

impl Sheet {
    /// The most cells that a figure should have: past this, viewers give up.
    pub const MAX_CELLS: usize = 250_000;

    /// Sets a figure to the right of the last, or on a new row.
    pub fn add(&mut self, figure: &Figure) {
        self.place(Panel::new(figure));
    }

    pub(super) fn place(&mut self, panel: Panel) {
        self.panels.push(panel);
    }

    pub(super) fn append(&mut self, more: Self) {
        self.panels.extend(more.panels);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.panels.is_empty()
    }

    /// Each panel, with its top left corner.
    fn laid_out(&self) -> impl Iterator<Item = (&Panel, usize, usize)> {
        let (mut right, mut top, mut bottom) = (0, 0, 0);
        self.panels.iter().map(move |panel| {
            if right > 0 && right + panel.width > PAGE {
                (right, top) = (0, bottom);
            }
            let (x, y) = (right + GAP, top + GAP);
            (right, bottom) = (x + panel.width, bottom.max(y + panel.height));
            (panel, x, y)
        })
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = GAP + self.laid_out().map(|(panel, x, _)| x + panel.width).max().unwrap_or(0);
        let height = GAP + self.laid_out().map(|(panel, _, y)| y + panel.height).max().unwrap_or(0);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        writeln!(f, r#"viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">"#)?;
        writeln!(f, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        writeln!(f, "{DEFINITIONS}")?;
        for (panel, x, y) in self.laid_out() {
            writeln!(f, "<g transform=\"translate({x} {y})\">\n{}</g>", panel.body)?;
        }
        writeln!(f, "</svg>")
    }
}

/// One part of a sheet, drawn from the top down.
#[derive(Clone, Debug)]
pub(super) struct Panel {
    pub body: String,
    pub width: usize,
    pub height: usize,
}

impl Panel {
    fn new(figure: &Figure) -> Self {
        let notes = figure.notes();
        let least_width =
            if notes.is_empty() && !figure.is_stage && figure.footer().is_none() { 3 * CELL } else { PROSE };
        let width = least_width.max(figure.board.shape().columns() * CELL);
        let mut panel = Self { body: String::new(), width, height: 0 };
        figure.heading().iter().for_each(|line| panel.text(line, 0, r#" font-weight="bold""#));
        panel.board(figure);
        for (mark, text) in notes {
            if let Some((id, _)) = mark.map(Mark::picture) {
                let y = panel.height + LINE / 2;
                panel.put(format_args!(r##"<use href="#{id}" transform="translate(9 {y}) scale(.5)"/>"##));
            }
            panel.text(&text, GAP, "");
        }
        figure.footer().iter().for_each(|line| panel.text(line, 0, ""));
        panel
    }

    /// A paragraph, and below it lines whose characters stand in columns.
    pub fn of_text(text: &str, table: &[String]) -> Self {
        let mut panel = Self { body: String::new(), width: PROSE, height: 0 };
        panel.text(text, 0, "");
        for line in table {
            // XML would run ordinary spaces together.
            panel.text(&line.replace(' ', "\u{a0}"), 0, r#" font-family="monospace""#);
        }
        panel
    }

    fn put(&mut self, element: fmt::Arguments) {
        writeln!(self.body, "{element}").expect("writing to a string cannot fail");
    }

    fn text(&mut self, text: &str, x: usize, style: &str) {
        for line in wrap(text, (self.width - x) / CHARACTER) {
            self.width = self.width.max(x + line.chars().count() * CHARACTER);
            let line = escape(&line);
            let y = self.height + LINE - 4;
            self.put(format_args!(r#"<text x="{x}" y="{y}"{style}>{line}</text>"#));
            self.height += LINE;
        }
    }

    fn board(&mut self, figure: &Figure) {
        let (shape, states) = (figure.board.shape(), figure.rules.states());
        let is_hex = figure.rules.is_hexagonal();
        let (outline, row_height) = if is_hex { ("hexagon", HEX_ROW) } else { ("square", CELL) };
        let top = self.height + CELL / 2 + 6;
        self.put(format_args!(r#"<g text-anchor="middle">"#));
        for row in 0..shape.rows() {
            let left = (shape.columns() - shape.row_len(row) + 1) * CELL / 2;
            let cells = shape.row(row).enumerate().filter_map(|(column, cell)| Some((column, cell? - 1)));
            for (column, cell) in cells {
                let (x, y) = (left + column * CELL, top + row * row_height);
                let state = figure.board.values().get(cell);
                let fill = fill(state, states);
                self.put(format_args!(r##"<use href="#{outline}" x="{x}" y="{y}" fill="{fill}"/>"##));
                self.marks(&figure.marks(cell), (x, y));
                if let Some(name) = figure.name(state) {
                    self.put(format_args!(r#"<text x="{x}" y="{}">{}</text>"#, y + 5, escape(name)));
                } else if states > 2 {
                    self.put(format_args!(r#"<text x="{x}" y="{}">{state}</text>"#, y + 5));
                }
            }
        }
        self.put(format_args!("</g>"));
        self.height = top + (shape.rows() - 1) * row_height + CELL / 2 + 6;
    }

    /// Each mark, with its label on a tag at the top or the bottom of the cell.
    fn marks(&mut self, marks: &Marks, (x, y): (usize, usize)) {
        let all = [
            (Mark::Lock, marks.is_locked, String::new(), y),
            (Mark::Left, marks.is_left, String::new(), y),
            (Mark::Press, marks.is_pressed(), marks.press_label(), y - 19),
            (Mark::Hold, marks.holds > 0, times(marks.holds), y + 7),
            (Mark::Weight, marks.weight > 0, times(marks.weight), y - 19),
            (Mark::Repair, marks.repairs > 0, times(marks.repairs), y + 7),
        ];
        for (mark, _, label, top) in all.into_iter().filter(|&(_, is_marked, ..)| is_marked) {
            let (id, color) = mark.picture();
            self.put(format_args!(r##"<use href="#{id}" x="{x}" y="{y}"/>"##));
            if !label.is_empty() {
                let width = (6 * label.chars().count() + 6).min(CELL);
                let (left, base) = (x - width / 2, top + 10);
                self.put(format_args!(
                    "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"12\" rx=\"6\" fill=\"{color}\"/>\
                     <text x=\"{x}\" y=\"{base}\" font-size=\"10\" fill=\"white\">{label}</text>"
                ));
            }
        }
    }
}

/// Off is pale, to spare ink, and on is yellow. Higher states share out the rest of the colour wheel.
fn fill(state: u32, states: u32) -> String {
    match u64::from(state) {
        0 => "#f1f5f9".to_owned(),
        1 => "#fcd34d".to_owned(),
        lit => format!("hsl({},90%,80%)", (46 + 360 * (lit - 1) / u64::from(states.max(2) - 1)) % 360),
    }
}

pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
