//! A code that does not split further, and what has been worked out about it.
//!
//! A code has two descriptions. Its *basis* spans it: `110` and `011` span the words of even weight. Its *checks*
//! weigh all its words at zero: here, `111`. Some methods want one and some the other, so the one that was not
//! given is made when first needed. So is everything else here, and it is kept for the next board.

use std::sync::OnceLock;

use super::classes::Classes;
use super::columns::{self, Place};
use super::echelon::Echelon;
use super::lines::Lines;
use super::space::Space;
use super::split::{Part, split};
use super::syndromes::Syndromes;
use super::table::SyndromeTable;
use super::tuning;
use unlit_core::control::{Bytes, Control, Work, kept};
use unlit_core::packed::Digits;
use unlit_core::{Limit, Shape};

/// What the rows that describe a code are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Basis,
    Checks,
}

/// How many rows a description has, and how many words they span.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub rows: usize,
    pub words: f64,
}

pub(super) struct Component {
    pub space: Space,
    /// Which coordinates of the whole code these are; `None` is all of them.
    coordinates: Option<Vec<usize>>,
    pub places: Option<Vec<Place>>,
    /// For the form that was not given, the rows are an estimate. The checks span as many words as there are cosets.
    pub basis_size: Size,
    pub checks_size: Size,
    /// How many components the code has. Each may keep a table, so they share the memory.
    pub siblings: usize,
    pub given: Form,
    basis: OnceLock<Echelon>,
    checks: OnceLock<Echelon>,
    syndromes: OnceLock<Syndromes>,
    table: OnceLock<SyndromeTable>,
    classes: OnceLock<Option<Classes>>,
    lines: OnceLock<Option<Lines>>,
}

impl Component {
    /// The components of the code that `rows` describe.
    pub fn all(
        space: &Space,
        given: Form,
        rows: Echelon,
        shape: Option<&Shape>,
        control: &Control,
    ) -> Result<Vec<Self>, Limit> {
        if space.len > tuning::MAX_SPLIT_LEN {
            return Ok(vec![Self::new(space.clone(), given, rows, None)]);
        }
        let parts = split(space, rows, control)?;
        let siblings = parts.len();
        let component = |Part { coordinates, space, rows }| {
            let places = shape.map(|shape| coordinates.iter().map(|&at| shape.place_of(at).into()).collect());
            Self { coordinates: Some(coordinates), siblings, ..Self::new(space, given, rows, places) }
        };
        Ok(parts.into_iter().map(component).collect())
    }

    /// A whole code as one component.
    pub fn new(space: Space, given: Form, rows: Echelon, places: Option<Vec<Place>>) -> Self {
        let size = Size { rows: rows.rows.len(), words: rows.size() };
        // The words of a code times those of its dual are all the words of the space.
        let log_words: f64 = rows.rows.iter().map(|row| f64::from(row.radix).log2()).sum();
        let dual_size = Size {
            rows: space.len - rows.rows.iter().filter(|row| row.lead == 1).count(),
            words: (space.len as f64 * f64::from(space.modulus).log2() - log_words).exp2().round(),
        };
        let (basis, basis_size, checks, checks_size) = match given {
            Form::Basis => (OnceLock::from(rows), size, OnceLock::new(), dual_size),
            Form::Checks => (OnceLock::new(), dual_size, OnceLock::from(rows), size),
        };
        Self {
            space,
            coordinates: None,
            places,
            basis_size,
            checks_size,
            siblings: 1,
            given,
            basis,
            checks,
            syndromes: OnceLock::new(),
            table: OnceLock::new(),
            classes: OnceLock::new(),
            lines: OnceLock::new(),
        }
    }

    /// Where one of its coordinates is in the whole code.
    pub fn coordinate(&self, at: usize) -> usize {
        self.coordinates.as_ref().map_or(at, |coordinates| coordinates[at])
    }

    /// This component's digits of a word of the whole code.
    pub fn share_of(&self, whole: &Digits) -> Digits {
        match &self.coordinates {
            Some(coordinates) => self.space.gather(whole, coordinates),
            None => whole.clone(),
        }
    }

    /// Writes this component's digits into a word of the whole code.
    pub fn put_back(&self, share: &Digits, whole: &mut Digits) {
        match &self.coordinates {
            Some(coordinates) => whole.scatter(share, coordinates),
            None => whole.clone_from(share),
        }
    }

    /// Whether this description was given, or is small enough to be made from the other.
    pub fn has(&self, form: Form) -> bool {
        self.given == form || self.space.len <= tuning::MAX_DUAL_LEN
    }

    pub fn has_syndromes(&self) -> bool {
        self.has(Form::Checks) && Syndromes::fit(self.space.modulus, self.checks_size.rows)
    }

    pub fn basis(&self, control: &Control) -> Result<&Echelon, Limit> {
        kept(&self.basis, || Ok(self.dual_of(self.checks(control)?, control)?.without_free_rows(&self.space)))
    }

    pub fn checks(&self, control: &Control) -> Result<&Echelon, Limit> {
        kept(&self.checks, || self.dual_of(self.basis(control)?, control))
    }

    fn dual_of(&self, rows: &Echelon, control: &Control) -> Result<Echelon, Limit> {
        let words = Echelon::dual(&self.space, &rows.words(), control)?;
        Echelon::new(&self.space, words, self.space.free_last((0..self.space.len).rev()), control)
    }

    pub fn syndromes(&self, control: &Control) -> Result<&Syndromes, Limit> {
        kept(&self.syndromes, || Syndromes::new(&self.space, self.checks(control)?, control))
    }

    /// The work and memory that the table takes, if it can be built.
    pub fn table_needs(&self, control: &Control) -> Result<Option<(Work, Bytes)>, Limit> {
        // It has an entry for each coset at least, which rules out most codes before their checks are made.
        if !self.has_syndromes() || SyndromeTable::work(&self.space, self.checks_size.words).is_none() {
            return Ok(None);
        }
        let len = SyndromeTable::len(self.syndromes(control)?);
        Ok(SyndromeTable::work(&self.space, len).map(|work| (work, SyndromeTable::bytes(len))))
    }

    pub fn table(&self, control: &Control) -> Result<&SyndromeTable, Limit> {
        kept(&self.table, || SyndromeTable::new(self.syndromes(control)?, control))
    }

    /// The lines, if the code is mostly made of them.
    pub fn lines(&self, control: &Control) -> Result<Option<&Lines>, Limit> {
        if !self.has(Form::Basis) {
            return Ok(None);
        }
        kept(&self.lines, || Lines::find(&self.space, self.basis(control)?, control)).map(Option::as_ref)
    }

    /// The parity classes, if this is a code on a board that has their structure.
    pub fn classes(&self, control: &Control) -> Result<Option<&Classes>, Limit> {
        let measure = || match &self.places {
            Some(places) if self.space.modulus == 2 && self.basis_size.rows <= columns::MAX_RANK => {
                Classes::new(&self.space, self.basis(control)?, places, control)
            }
            _ => Ok(None),
        };
        kept(&self.classes, measure).map(Option::as_ref)
    }
}
