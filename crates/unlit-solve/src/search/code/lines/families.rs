//! Sorts short words into two families, within each of which no two words share a coordinate.

use std::cmp::Reverse;

use super::super::echelon::Echelon;
use super::super::space::Space;
use super::super::tuning;
use super::short::Supported;
use unlit_core::Limit;
use unlit_core::control::Control;
use unlit_core::packed::{Bits, Digits};

/// Words that span a code: two families of lines, and the few that fit in neither.
pub(super) struct Families {
    /// The smaller family.
    pub rows: Vec<Supported>,
    pub columns: Vec<Supported>,
    /// Each stray word, with the least count of it that the lines and the strays before it span.
    pub strays: Vec<(Digits, u8)>,
    /// Whether most rows cross most columns, and the strays are very few.
    pub is_grid: bool,
}

struct Family {
    lines: Vec<Supported>,
    covered: Bits,
}

impl Families {
    /// Gives `None` if too many of the words are strays.
    pub fn of(space: &Space, words: &[Supported], control: &Control) -> Result<Option<Self>, Limit> {
        let (mut families, strays) = sort(space, words, control)?;
        if strays.len() > tuning::MOST_STRAYS {
            return Ok(None);
        }
        for family in families.iter_mut().filter(|family| !family.lines.is_empty()) {
            family.complete(space, words, control)?;
        }
        families.sort_by_key(|family| family.lines.len());
        let [rows, columns] = families.map(|family| family.lines);

        let mut crossings = 0;
        for row in &rows {
            control.check()?;
            crossings += columns.iter().filter(|column| row.overlap(&column.support, space) > 0).count();
        }
        let is_crossed = 2 * crossings >= rows.len() * columns.len();
        let mut this = Self { rows, columns, strays: Vec::new(), is_grid: false };
        this.add_strays(space, strays, control)?;
        this.is_grid = is_crossed && this.cases() <= tuning::MOST_GRID_CASES;
        Ok((this.cases() <= tuning::MOST_CASES).then_some(this))
    }

    /// How many combinations of the strays there are.
    pub fn cases(&self) -> f64 {
        self.strays.iter().map(|&(_, radix)| f64::from(radix)).product()
    }

    /// The base-2 logarithm of the most choices that a search could have to try.
    pub fn difficulty(&self, space: &Space) -> f64 {
        self.cases().log2() + self.rows.iter().map(|row| f64::from(row.radix(space)).log2()).sum::<f64>()
    }

    pub fn lines(&self) -> impl Iterator<Item = &Digits> {
        self.rows.iter().chain(&self.columns).map(|line| &line.word)
    }

    fn add_strays(&mut self, space: &Space, strays: Vec<&Supported>, control: &Control) -> Result<(), Limit> {
        let mut spanning: Vec<_> = self.lines().cloned().collect();
        for stray in strays {
            let span = Echelon::new(space, spanning, 0..space.len, control)?;
            let radix = span.order_of(space, &stray.word);
            spanning = span.words();
            if radix > 1 {
                spanning.push(stray.word.clone());
                self.strays.push((stray.word.clone(), radix));
            }
        }
        Ok(())
    }
}

/// Colours the words greedily, and returns those that are left over too.
fn sort<'a>(
    space: &Space,
    words: &'a [Supported],
    control: &Control,
) -> Result<([Family; 2], Vec<&'a Supported>), Limit> {
    // True lines have many parallels, so they come before such words as a diagonal.
    let mut ranked = Vec::new();
    for word in words {
        control.check()?;
        ranked.push((word, words.iter().filter(|other| word.overlap(&other.support, space) == 0).count()));
    }
    ranked.sort_by_key(|&(_, parallels)| Reverse(parallels));
    let mut unplaced: Vec<_> = ranked.into_iter().map(|(word, _)| word).collect();

    let mut families = [(); 2].map(|()| Family { lines: Vec::new(), covered: Bits::zeros(space.len) });
    loop {
        control.check()?;
        let fits =
            |word: &Supported| families.each_ref().map(|family| word.overlap(&family.covered, space) == 0);
        // A word that fits just one family goes first. One that fits both may only have a hole at the crossing.
        let forced = unplaced.iter().position(|word| matches!(fits(word), [true, false] | [false, true]));
        let Some(next) = forced.or_else(|| unplaced.iter().position(|word| fits(word) == [true, true]))
        else {
            return Ok((families, unplaced));
        };
        let word = unplaced.remove(next);
        let side = if fits(word)[0] { 0 } else { 1 };
        families[side].push(word.clone());
    }
}

impl Family {
    fn push(&mut self, line: Supported) {
        self.covered ^= &line.support;
        self.lines.push(line);
    }

    /// Adds the lines that a basis leaves out because the others span them, such as the last row of a board.
    fn complete(&mut self, space: &Space, words: &[Supported], control: &Control) -> Result<(), Limit> {
        // Rows whose pivots come after all the covered coordinates are zero on those.
        let uncovered = (0..space.len).filter(|&at| !self.covered.get(at));
        let words = words.iter().map(|short| short.word.clone()).collect();
        for row in Echelon::new(space, words, self.covered.ones().chain(uncovered), control)?.rows {
            let line = Supported::new(row.word, space);
            if line.overlap(&self.covered, space) == 0 {
                self.push(line);
            }
        }
        Ok(())
    }
}
