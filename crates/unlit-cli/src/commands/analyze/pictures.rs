//! The boards and the histogram of a report, for the terminal or a sheet.

use unlit::Board;
use unlit::analyze::{Count, Distribution};
use unlit::format::{Figure, Sheet};
use unlit::session::Facts;
use unlit_text::write::Histogram;

/// Counts with more digits are rounded.
const DIGITS: usize = 20;

pub fn add_to(sheet: &mut Sheet, report: &Facts) -> Result<(), unlit::Error> {
    if let Some(histogram) = report.distribution.as_ref().and_then(histogram) {
        histogram.add_to(sheet, &format!("{}: boards by par", super::title(report)));
    }
    each_figure(report, |figure| {
        sheet.add(&figure);
        Ok(())
    })
}

/// Shows each quiet pattern, and then the hardest board.
pub fn each_figure<E: From<unlit::Error>>(
    report: &Facts,
    mut show: impl FnMut(Figure) -> Result<(), E>,
) -> Result<(), E> {
    let shape = report.analysis.shape();
    for (number, pattern) in (1..).zip(report.quiet_patterns.iter().flatten()) {
        let blank = Board::new(shape.clone(), std::iter::repeat_n(0, shape.cells()))?;
        let figure = Figure::new(&report.rules, &blank)
            .with_names(report.names.as_ref())
            .with_presses(pattern.presses());
        show(figure.with_title(&format!("Quiet pattern {number}")))?;
    }
    let Some(distribution) = &report.distribution else { return Ok(()) };
    let title = match distribution.worst_case() {
        Some(par) => format!("A hardest board: par {par}"),
        None => format!("The hardest board found: par at least {}", distribution.worst_case_at_least()),
    };
    show(
        Figure::new(&report.rules, distribution.hardest_board())
            .with_names(report.names.as_ref())
            .with_title(&title),
    )
}

pub fn histogram(distribution: &Distribution) -> Option<Histogram> {
    let counts = distribution.counts()?;
    let most = counts.iter().map(|(_, boards)| boards).max()?;
    Some(
        counts
            .iter()
            .map(|(par, boards)| (*par, unlit_core::model::ratio(boards, most), short(boards)))
            .collect(),
    )
}

/// The count in full, or its first digits as in `about 7.237e75`.
pub fn short(count: &Count) -> String {
    let digits = count.to_string();
    match digits.len() {
        ..=DIGITS => digits,
        len => format!("about {}.{}e{}", &digits[..1], &digits[1..4], len - 1),
    }
}
