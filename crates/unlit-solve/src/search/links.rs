//! Lists of links, stored end to end.

use std::ops::{Index, Range};

use unlit_core::Limit;
use unlit_core::control::{Control, Work};

/// Visiting one link. An estimate.
pub(super) const LINK_WORK: Work = Work::nanos(10.0);

/// One end of "this button adds `amount` to that cell".
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Link {
    pub to: u32,
    pub amount: u8,
}

/// A list of links for each button, or for each cell.
pub(crate) struct Links {
    starts: Vec<usize>,
    links: Vec<Link>,
}

impl Links {
    /// No lists yet, and room for so many links.
    pub fn with_room(links: usize, control: &Control) -> Result<Self, Limit> {
        Ok(Self { starts: vec![0], links: control.reserve(links)? })
    }

    pub fn push(&mut self, list: impl Iterator<Item = Link>) {
        self.links.extend(list);
        self.starts.push(self.links.len());
    }

    pub fn lists(&self) -> usize {
        self.starts.len() - 1
    }

    /// How many links all lists have together.
    pub fn total(&self) -> usize {
        self.links.len()
    }

    /// Where the links of one list stand among all.
    pub fn span(&self, list: usize) -> Range<usize> {
        self.starts[list]..self.starts[list + 1]
    }

    /// The same links, listed at their other ends, by a counting sort.
    pub fn reversed(&self, ends: usize, control: &Control) -> Result<Self, Limit> {
        let mut starts = vec![0; ends + 1];
        for link in &self.links {
            starts[link.to as usize] += 1;
        }
        for end in 1..=ends {
            starts[end] += starts[end - 1];
        }
        // Each start now marks the end of its list, and moves back as the list is filled.
        let mut links = control.filled(Link::default(), self.links.len())?;
        let mut pace = control.pace();
        for from in (0..self.lists()).rev() {
            pace.spend(LINK_WORK.times(self[from].len()))?;
            for &Link { to, amount } in &self[from] {
                starts[to as usize] -= 1;
                links[starts[to as usize]] = Link { to: from as u32, amount };
            }
        }
        Ok(Self { starts, links })
    }

    /// Where the links of one list lead.
    pub fn ends(&self, list: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self[list].iter().map(|link| link.to as usize)
    }

    /// Where the links of any of these lists lead, ascending.
    pub fn ends_of_all(&self, lists: &[usize]) -> Vec<usize> {
        let mut ends: Vec<_> = lists.iter().flat_map(|&list| self.ends(list)).collect();
        ends.sort_unstable();
        ends.dedup();
        ends
    }
}

impl Index<usize> for Links {
    type Output = [Link];

    fn index(&self, list: usize) -> &[Link] {
        &self.links[self.span(list)]
    }
}
