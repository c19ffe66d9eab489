//! The labels of rows and columns, and how they count.

use super::token::bare;

/// A label that counts: `3`, `C`, `V3`, `Row 3`, `3rd row` or R's `[,3]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ordinal<'a> {
    /// What stands before the number. For a letter, it is the first of its alphabet.
    stem: &'a str,
    pub number: u64,
}

impl<'a> Ordinal<'a> {
    pub fn of(label: &'a str) -> Option<Self> {
        let label = bare(label).trim_matches(['*', ',']);
        let Some(start) = label.find(|digit: char| digit.is_ascii_digit()) else {
            // Spreadsheets go on from Z to AA.
            let stem = if label.starts_with(char::is_uppercase) { "A" } else { "a" };
            let is_letters = label.len() == 1 || label.len() == 2 && label == label.to_ascii_uppercase();
            let value =
                |number, letter: u8| Some(26 * number + u64::from(char::from(letter).to_digit(36)?) - 9);
            return Some(Self { stem, number: is_letters.then(|| label.bytes().try_fold(0, value))?? });
        };
        let digits = label[start..].bytes().take_while(u8::is_ascii_digit).count();
        let is_whole = !label[start + digits..].contains(|next: char| next.is_ascii_digit() || next == '.');
        Some(Self {
            stem: &label[..start],
            number: label[start..][..digits].parse().ok().filter(|_| is_whole)?,
        })
    }

    /// How far `next` is past this one, if they count the same things.
    pub fn step_to(self, next: Self) -> Option<i128> {
        (self.stem == next.stem).then(|| i128::from(next.number) - i128::from(self.number))
    }
}

/// The step from one label to another.
pub(crate) fn step(label: &str, next: &str) -> Option<i128> {
    Ordinal::of(label)?.step_to(Ordinal::of(next)?)
}

/// Whether there are several labels, and they go up one at a time, or down as on a chessboard.
pub(crate) fn count_on(labels: &[&str]) -> bool {
    let all_step = |by| labels.windows(2).all(|pair| step(pair[0], pair[1]) == Some(by));
    labels.len() > 1 && (all_step(1) || all_step(-1))
}

/// Whether they count on, and the least of them is 0, 1 or A.
pub(crate) fn count_from_start(labels: &[&str]) -> bool {
    let is_first = |label: &&str| Ordinal::of(label).is_some_and(|ordinal| ordinal.number <= 1);
    count_on(labels) && [labels[0], labels[labels.len() - 1]].iter().any(is_first)
}

/// The first label that is out of turn, among labels that all count the same things.
pub(crate) fn out_of_turn<'a>(labels: &[&'a str]) -> Option<&'a str> {
    let steps: Vec<_> = labels.windows(2).map(|pair| step(pair[0], pair[1])).collect::<Option<_>>()?;
    let by = if steps.first() == Some(&-1) { -1 } else { 1 };
    steps.iter().position(|&step| step != by).map(|index| labels[index + 1])
}
