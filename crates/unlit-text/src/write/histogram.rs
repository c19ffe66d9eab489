//! Boards by par, as bars.

use std::fmt::{self, Write};

use super::Sheet;
use super::svg::{Panel, escape};
use super::words::plain;

/// The longest bar in text, in characters.
const LONGEST: f64 = 40.0;

/// The picture's plot, and the room above and below it.
const WIDTH: usize = 640;
const HEIGHT: usize = 240;
const MARGIN: usize = 24;
/// Room for a digit of a label.
const DIGIT: usize = 8;

/// A bar for each par. Its `Display` is a table in text, and a [`Sheet`] makes it a picture.
///
/// It is collected from triples in order of par: the par, the bar's length in any unit, and its label.
///
/// ```
/// let histogram: unlit_text::write::Histogram = [(3, 1.0, "1"), (4, 40.0, "40")].into_iter().collect();
/// assert!(histogram.to_string().starts_with("Par  Boards\n  3       1  █\n"));
/// ```
#[derive(Clone, Debug)]
pub struct Histogram {
    bars: Vec<Bar>,
}

#[derive(Clone, Debug)]
struct Bar {
    par: u64,
    /// As a share of the longest.
    length: f64,
    label: String,
}

impl<L: fmt::Display> FromIterator<(u64, f64, L)> for Histogram {
    fn from_iter<I: IntoIterator<Item = (u64, f64, L)>>(bars: I) -> Self {
        let bar = |(par, length, label): (_, _, L)| Bar { par, length, label: plain(&label.to_string()) };
        let mut bars: Vec<_> = bars.into_iter().map(bar).collect();
        let longest = bars.iter().map(|bar| bar.length).fold(f64::MIN_POSITIVE, f64::max);
        bars.iter_mut().for_each(|bar| bar.length /= longest);
        Self { bars }
    }
}

impl fmt::Display for Histogram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pars = self.bars.iter().map(|bar| bar.par.to_string().len()).fold(3, usize::max);
        let labels = self.bars.iter().map(|bar| bar.label.chars().count()).fold(6, usize::max);
        writeln!(f, "{:>pars$}  {:>labels$}", "Par", "Boards")?;
        for Bar { par, length, label } in &self.bars {
            let eighths = (length * LONGEST * 8.0).round() as usize;
            let end = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
            let line = format!("{par:>pars$}  {label:>labels$}  {}{end}", "█".repeat(eighths / 8));
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

impl Histogram {
    /// Sets it on a sheet, to the right of the last figure or on a new row.
    pub fn add_to(&self, sheet: &mut Sheet, title: &str) {
        let mut body = String::new();
        self.plot(&mut body, &plain(title)).expect("writing to a string cannot fail");
        sheet.place(Panel { body, width: WIDTH, height: HEIGHT + 3 * MARGIN });
    }

    /// Every bar is at least a hairline, since the rare pars are the interesting ones.
    fn plot(&self, svg: &mut String, title: &str) -> fmt::Result {
        let (pitch, base) = (WIDTH as f64 / self.bars.len() as f64, 2 * MARGIN + HEIGHT);
        let digits = self.bars.last().map_or(1, |bar| bar.par.to_string().len());
        let labelled = (((digits + 1) * DIGIT) as f64 / pitch).ceil() as usize;
        writeln!(svg, r#"<text y="14" font-weight="bold">{}</text>"#, escape(title))?;
        writeln!(svg, r##"<g text-anchor="middle">"##)?;
        let longest = self.bars.iter().position(|bar| bar.length == 1.0);
        for (index, Bar { par, length, label }) in self.bars.iter().enumerate() {
            let (middle, width) = ((index as f64 + 0.5) * pitch, 0.9 * pitch);
            let height = (length * HEIGHT as f64).max(1.0);
            let (x, y, label) = (middle - width / 2.0, base as f64 - height, escape(label));
            write!(
                svg,
                r##"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" fill="#d97706">"##
            )?;
            writeln!(svg, "<title>par {par}: {label}</title></rect>")?;
            if longest == Some(index) {
                writeln!(svg, r#"<text x="{middle:.2}" y="{:.2}">{label}</text>"#, y - 6.0)?;
            }
            if (self.bars.len() - 1 - index).is_multiple_of(labelled) {
                writeln!(svg, r#"<text x="{middle:.2}" y="{}">{par}</text>"#, base + 16)?;
            }
        }
        writeln!(svg, "</g>")
    }
}
