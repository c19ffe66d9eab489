//! Finds the lines that a code is made of, and poses its cosets to the [search of lines](crate::search::lines).
//!
//! Here a *line* is any word, and a family is lines that share no coordinate. They are found from the code alone, so
//! it does not matter how the puzzle was written down. Two things may stand between a code and two families:
//!
//! - Words that fit in neither family, such as a diagonal. Each combination of those is a case of its own.
//! - A rule on the lines' counts. Where a press changes its whole row and column, an odd square has as its quiet
//!   patterns any *even* number of lines. Adding one line to the code gives all the others. Each line then has a
//!   *residue*, and the words of the code are those whose residues sum to zero.

mod families;
mod short;

use families::Families;
use num_integer::gcd;
use short::{Supported, shorten, single_lines};

use super::echelon::Echelon;
use super::space::Space;
use super::tuning;
use crate::search::lines::{Findings, Leaf, LineCosts, LineProblem};
use unlit_core::Limit;
use unlit_core::control::{Control, Pace, Work};
use unlit_core::packed::Digits;

/// A code as lines. Coordinates that cost nothing are cleared in all its words, since they would only hide lines.
pub(super) struct Lines {
    families: Families,
    crossings: Vec<Crossing>,
    /// The rows, and then one with a single count for any coordinates that are in none.
    row_radices: Vec<u8>,
    column_radix: u8,
    is_redundant: Vec<bool>,
    residues: Residues,
}

/// A coordinate with its row and its column, each with its digit there. One that is in no line of a family has the
/// index after the last, and the digit 0.
struct Crossing {
    at: usize,
    lines: [(usize, u8); 2],
}

/// What each row, column and stray adds to a sum that must be 0 modulo `modulus`.
struct Residues {
    modulus: usize,
    rows: Vec<usize>,
    columns: Vec<usize>,
    strays: Vec<usize>,
}

impl Lines {
    /// The estimate for [`find`](Self::find).
    pub fn finding_work(space: &Space, rank: usize) -> Work {
        Echelon::work(space, rank) * tuning::FINDING_PER_SETUP
    }

    /// The lines of a code, if it is mostly made of them. Its basis must have no free pivots.
    pub fn find(space: &Space, basis: &Echelon, control: &Control) -> Result<Option<Self>, Limit> {
        if space.total_cost() * u64::from(space.modulus) > LineCosts::MOST_COST {
            return Ok(None);
        }
        control.secure(space.word_bytes().times(tuning::COPIES_FOR_LINES * basis.rows.len()))?;
        let mut code = basis.clone();
        for at in (0..space.len).filter(|&at| space.cost(at) == 0) {
            for row in &mut code.rows {
                row.word.set(at, 0);
            }
        }
        let words = code.words().into_iter().map(|word| Supported::new(word, space)).collect();
        let words = shorten(space, words, control)?;

        // The best families so far, with the word that was added to the code to get them.
        let mut best = Families::of(space, &words, control)?.map(|families| (families, space.zero()));
        for guess in single_lines(space, &words) {
            if best.as_ref().is_some_and(|(families, _)| families.is_grid) {
                break;
            }
            let wider = shorten(space, words.iter().chain([&guess]).cloned().collect(), control)?;
            if let Some(families) = Families::of(space, &wider, control)?
                && best.as_ref().is_none_or(|(best, _)| families.difficulty(space) < best.difficulty(space))
            {
                best = Some((families, guess.word));
            }
        }
        let Some((families, added)) = best else { return Ok(None) };
        let residues = Residues::new(space, &code, &added, &families);
        Self::new(space, families, residues, control).map(Some)
    }

    fn new(space: &Space, families: Families, residues: Residues, control: &Control) -> Result<Self, Limit> {
        let Families { rows, columns, .. } = &families;
        let mut lines_at = vec![[(rows.len(), 0), (columns.len(), 0)]; space.len];
        for (side, family) in [rows, columns].into_iter().enumerate() {
            for (index, line) in family.iter().enumerate() {
                for (at, digit) in line.word.nonzero() {
                    lines_at[at][side] = (index, digit);
                }
            }
        }
        let crossings = lines_at.into_iter().enumerate().map(|(at, lines)| Crossing { at, lines });
        let crossings: Vec<_> = crossings.filter(|crossing| space.cost(crossing.at) > 0).collect();

        let radix = |line: &Supported| line.radix(space);
        let mut row_radices: Vec<_> = rows.iter().map(radix).collect();
        let column_radix = columns.iter().map(radix).fold(1, num_integer::lcm);
        // Some sum of lines may be zero, as all rows plus all columns are. It can then set one row to any count.
        let lines: Vec<_> = families.lines().cloned().collect();
        let relations = Echelon::relations(space, lines.into_iter(), control)?;
        let can_set =
            |row: usize| relations.iter().map(|counts| counts.get(row)).fold(row_radices[row], gcd) == 1;
        let mut is_redundant: Vec<_> = (0..rows.len()).map(can_set).collect();
        if rows.is_empty() || crossings.iter().any(|crossing| crossing.lines[0].1 == 0) {
            row_radices.push(1);
            is_redundant.push(false);
        }
        Ok(Self { families, crossings, row_radices, column_radix, is_redundant, residues })
    }

    /// Whether the code is so nearly a full grid of lines that no other method is likely to help.
    pub fn is_grid(&self) -> bool {
        self.families.is_grid
    }

    /// The coset of `start`, as a problem for the search of lines.
    pub fn coset<'a>(
        &'a self,
        space: &'a Space,
        basis: &'a Echelon,
        start: &'a Digits,
    ) -> impl LineProblem + 'a {
        LineCoset { lines: self, space, basis, start }
    }
}

impl Residues {
    /// Every line and stray is a word of `code` plus some count of `added`, and that count is its residue.
    fn new(space: &Space, code: &Echelon, added: &Digits, families: &Families) -> Self {
        let reduced = |mut word: Digits| {
            code.reduce(space, &mut word);
            word
        };
        let multiples: Vec<_> =
            (0..code.order_of(space, added)).map(|count| reduced(space.scaled(added, count))).collect();
        let residue = |word: &Digits| {
            let word = reduced(word.clone());
            multiples.iter().position(|multiple| *multiple == word).expect("the word is in the wider code")
        };
        Self {
            modulus: multiples.len(),
            rows: families.rows.iter().map(|line| residue(&line.word)).collect(),
            columns: families.columns.iter().map(|line| residue(&line.word)).collect(),
            strays: families.strays.iter().map(|(word, _)| residue(word)).collect(),
        }
    }

    /// The counts for the columns that cost least extra and bring the sum from `start` to 0, with that extra cost.
    fn best_columns(&self, leaf: &Leaf, start: usize) -> Option<(u64, Vec<u8>)> {
        // For the columns so far and each sum: the least extra cost, and the last column's count.
        let mut ways: Vec<Option<(u64, u8)>> = vec![None; (self.columns.len() + 1) * self.modulus];
        ways[start] = Some((0, 0));
        for (column, residue) in self.columns.iter().enumerate() {
            let (before, after) = ways[column * self.modulus..].split_at_mut(self.modulus);
            for (count, regret) in leaf.regrets(column).enumerate() {
                for (sum, way) in before.iter().enumerate() {
                    let Some((extra, _)) = way else { continue };
                    let known = &mut after[(sum + count * residue) % self.modulus];
                    if known.is_none_or(|(least, _)| extra + regret < least) {
                        *known = Some((extra + regret, count as u8));
                    }
                }
            }
        }
        let (extra, _) = ways[self.columns.len() * self.modulus]?;
        let (mut counts, mut sum) = (vec![0; self.columns.len()], 0);
        for (column, residue) in self.columns.iter().enumerate().rev() {
            (_, counts[column]) = ways[(column + 1) * self.modulus + sum]?;
            sum = (sum + usize::from(counts[column]) * (self.modulus - residue)) % self.modulus;
        }
        Some((extra, counts))
    }
}

struct LineCoset<'a> {
    lines: &'a Lines,
    space: &'a Space,
    basis: &'a Echelon,
    start: &'a Digits,
}

impl LineCoset<'_> {
    /// The count of each stray in a case.
    fn stray_counts(&self, mut case: u64) -> Vec<u8> {
        let mut counts = Vec::new();
        for &(_, radix) in &self.lines.families.strays {
            counts.push((case % u64::from(radix)) as u8);
            case /= u64::from(radix);
        }
        counts
    }

    fn start_of(&self, case: u64) -> Digits {
        let mut word = self.start.clone();
        for ((stray, _), count) in self.lines.families.strays.iter().zip(self.stray_counts(case)) {
            self.space.add(&mut word, stray, count);
        }
        word
    }

    /// The word of the coset that these counts lead to.
    fn word(&self, case: u64, rows: &[u8], columns: &[u8]) -> Digits {
        let (space, mut wanted) = (self.space, self.start_of(case));
        for (line, &count) in self.lines.families.lines().zip(rows.iter().chain(columns)) {
            space.add(&mut wanted, line, count);
        }
        // The lines lack the free coordinates. The basis has them, and leads to the same digits at the pivots.
        let mut word = self.start.clone();
        for row in &self.basis.rows {
            let lacking = (i16::from(wanted.get(row.pivot)) - i16::from(word.get(row.pivot)))
                .rem_euclid(space.modulus.into());
            space.add(&mut word, &row.word, lacking as u8 / row.lead);
        }
        word
    }
}

impl LineProblem for LineCoset<'_> {
    fn cases(&self) -> u64 {
        self.lines.families.cases() as u64
    }

    fn costs(&self, case: u64, control: &Control) -> Result<LineCosts, Limit> {
        let (lines, start, modulus) = (self.lines, self.start_of(case), u32::from(self.space.modulus));
        let columns = lines.families.columns.len() + 1;
        let mut costs = LineCosts::new(lines.row_radices.clone(), columns, lines.column_radix, control)?;
        costs.is_redundant.clone_from(&lines.is_redundant);
        let mut pace = control.pace();
        for &Crossing { at, lines: [(row, row_digit), (column, column_digit)] } in &lines.crossings {
            pace.spend(
                tuning::DIGIT.times(usize::from(lines.row_radices[row]) * usize::from(lines.column_radix)),
            )?;
            let digit = start.get(at);
            if row_digit == 0 && column_digit == 0 {
                costs.fixed += self.space.price(at, digit);
                continue;
            }
            costs.charge(row, column, |row_count, column_count| {
                let added = u32::from(row_count) * u32::from(row_digit)
                    + u32::from(column_count) * u32::from(column_digit);
                self.space.price(at, ((u32::from(digit) + added) % modulus) as u8)
            });
        }
        Ok(costs)
    }

    fn settle(&self, case: u64, leaf: &Leaf, findings: &mut Findings, pace: &mut Pace) -> Result<(), Limit> {
        let residues = &self.lines.residues;
        pace.spend(
            tuning::DIGIT
                .times(residues.columns.len() * residues.modulus * usize::from(self.lines.column_radix)),
        )?;
        let rows = &leaf.rows[..residues.rows.len()];
        let dot = |counts: &[u8], residues: &[usize]| -> usize {
            counts.iter().zip(residues).map(|(&count, residue)| usize::from(count) * residue).sum()
        };
        let sum = dot(rows, &residues.rows) + dot(&self.stray_counts(case), &residues.strays);
        if let Some((extra, columns)) = residues.best_columns(leaf, sum % residues.modulus) {
            findings.offer(leaf.cost + extra, || self.word(case, rows, &columns));
        }
        Ok(())
    }
}
