//! Where cells could be, and the rows that a set of them makes.

use std::collections::BTreeSet;

use crate::geometry::{Frame, Homography, Point, point};
use crate::options::Tiling;

/// The most cells along a side of a board.
pub(crate) const MAX_SIDE: i32 = 64;

/// A place on a lattice: its column and its row. On a hexagonal one, each row starts half a cell further along.
pub(crate) type Site = [i32; 2];

/// An endless pattern of sites, laid over the picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    pub tiling: Tiling,
    pub map: Homography,
}

impl Lattice {
    /// The lattice that puts these sites nearest to these places. Those of a lone row are taken to be squares.
    pub fn fit(tiling: Tiling, places: impl Iterator<Item = (Site, Point)>) -> Option<Self> {
        let mut pairs: Vec<_> = places.map(|(site, place)| (position(tiling, site), place)).collect();
        if let [first, _, _, .., last] = pairs[..]
            && pairs.iter().all(|pair| pair.0.y == first.0.y)
        {
            let across = (last.1 - first.1) * (last.0.x - first.0.x).recip();
            let below = |&(site, place): &(Point, Point)| {
                (site + point(0.0, 1.0), place + point(-across.y, across.x))
            };
            pairs.extend(pairs.iter().map(below).collect::<Vec<_>>());
        }
        Some(Self { tiling, map: Homography::fit(&pairs, 1.0)? })
    }

    pub fn centre(&self, site: Site) -> Point {
        self.map.apply(position(self.tiling, site))
    }

    pub fn frame(&self, site: Site) -> Frame {
        self.map.frame_at(position(self.tiling, site))
    }

    /// The site nearest to a place, and how far it is in cells.
    pub fn nearest(&self, place: Point) -> (Site, f32) {
        let exact = self.map.undo(place);
        let row = exact.y.round() as i32;
        let site = [(exact.x - position(self.tiling, [0, row]).x).round() as i32, row];
        (site, (exact - position(self.tiling, site)).length())
    }
}

/// Where a site is before the map is applied. Rows are 1 apart, and so are the cells of a row.
pub(crate) fn position(tiling: Tiling, [column, row]: Site) -> Point {
    let shift = if tiling == Tiling::Hexagonal { row as f32 / 2.0 } else { 0.0 };
    point(column as f32 + shift, row as f32)
}

/// The sites that share a side with one on a square lattice.
pub(crate) fn beside([column, row]: Site) -> [Site; 4] {
    [[column - 1, row], [column + 1, row], [column, row - 1], [column, row + 1]]
}

/// A rectangle of sites, which includes both bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub low: Site,
    pub high: Site,
}

/// One of a block's four sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    /// 0 for the left and right, 1 for the top and bottom.
    pub axis: usize,
    /// The way out along that axis: -1 or 1.
    pub outward: i32,
}

impl Side {
    pub const ALL: [Self; 4] = [
        Self { axis: 0, outward: -1 },
        Self { axis: 0, outward: 1 },
        Self { axis: 1, outward: -1 },
        Self { axis: 1, outward: 1 },
    ];
}

impl Block {
    pub fn around(sites: impl IntoIterator<Item = Site>) -> Option<Self> {
        sites.into_iter().map(|site| Self { low: site, high: site }).reduce(|a, b| Self {
            low: [0, 1].map(|axis| a.low[axis].min(b.low[axis])),
            high: [0, 1].map(|axis| a.high[axis].max(b.high[axis])),
        })
    }

    /// The numbers of columns and rows.
    pub fn size(self) -> [usize; 2] {
        [0, 1].map(|axis| (self.high[axis] - self.low[axis] + 1) as usize)
    }

    pub fn area(self) -> usize {
        self.size().iter().product()
    }

    pub fn contains(self, site: Site) -> bool {
        (0..2).all(|axis| (self.low[axis]..=self.high[axis]).contains(&site[axis]))
    }

    /// Its sites in reading order.
    pub fn sites(self) -> impl Iterator<Item = Site> {
        let Self { low, high } = self;
        (low[1]..=high[1]).flat_map(move |row| (low[0]..=high[0]).map(move |column| [column, row]))
    }

    /// The block with one side moved out by some lines, or in if they are negative.
    pub fn moved(mut self, side: Side, lines: i32) -> Self {
        let bound = if side.outward < 0 { &mut self.low } else { &mut self.high };
        bound[side.axis] += side.outward * lines;
        self
    }

    /// The line of sites that is `lines` beyond the block's last on one side.
    pub fn line(self, side: Side, lines: i32) -> impl Iterator<Item = Site> {
        let opposite = Side { outward: -side.outward, ..side };
        self.moved(side, lines).moved(opposite, 1 - self.size()[side.axis] as i32 - lines).sites()
    }
}

/// Lays sites out as centred rows of cells and holes. Hexagonal rows differ in length by one, as the solver needs.
pub(crate) fn shape_of(tiling: Tiling, sites: &[Site]) -> Vec<Vec<bool>> {
    // Count in half cells, so that each row reaches a whole number to either side of the middle.
    let shift = |row: i32| if tiling == Tiling::Hexagonal { row } else { 0 };
    let in_halves = |&[column, row]: &Site| [2 * column + shift(row), row];
    let Some(Block { low, high }) = Block::around(sites.iter().map(in_halves)) else { return Vec::new() };
    let middle = (low[0] + high[0]).div_euclid(2);
    let cells: BTreeSet<&Site> = sites.iter().collect();
    let row = |row: i32| {
        // A hexagonal row reaches as far as each other row does, less half a cell for each step between them.
        let needed = |[halves, other]: Site| (halves - middle).abs() - shift((other - row).abs());
        let reach = sites.iter().map(in_halves).map(needed).max().unwrap_or(0);
        let places =
            (middle - reach..=middle + reach).step_by(2).map(|halves| [(halves - shift(row)) / 2, row]);
        places.map(|site| cells.contains(&site)).collect()
    };
    (low[1]..=high[1]).map(row).collect()
}

/// The sites of a shape's cells, in reading order: the inverse of `shape_of`.
pub(crate) fn sites_of(tiling: Tiling, shape: &[Vec<bool>]) -> Vec<Site> {
    let mut sites = Vec::new();
    for (places, row) in shape.iter().zip(0..) {
        let start = match tiling {
            Tiling::Square => 0,
            Tiling::Hexagonal => (shape[0].len() as i32 - places.len() as i32 - row).div_euclid(2),
        };
        sites.extend(
            places.iter().zip(start..).filter(|(is_cell, _)| **is_cell).map(|(_, column)| [column, row]),
        );
    }
    sites
}

/// The ends of the first and last rows of some sites in reading order, clockwise from the first.
pub(crate) fn corner_sites(sites: &[Site]) -> Option<[Site; 4]> {
    let rows = || sites.chunk_by(|a, b| a[1] == b[1]);
    let (top, bottom) = (rows().next()?, rows().next_back()?);
    Some([top[0], top[top.len() - 1], bottom[bottom.len() - 1], bottom[0]])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(drawing: &str) -> Vec<Vec<bool>> {
        drawing.split('/').map(|row| row.chars().map(|place| place == 'o').collect()).collect()
    }

    #[test]
    fn shapes_survive_the_trip_through_sites() {
        let square = ["ooo/ooo", "oooo/o~~o/~oo~"].map(|drawing| (Tiling::Square, drawing));
        let hexagonal =
            ["oo/ooo/oo", "o/oo/ooo", "ooo/oo/ooo/oo"].map(|drawing| (Tiling::Hexagonal, drawing));
        for (tiling, drawing) in square.into_iter().chain(hexagonal) {
            assert_eq!(shape_of(tiling, &sites_of(tiling, &shape(drawing))), shape(drawing));
        }
    }

    #[test]
    fn staggered_rows_of_equal_length_get_holes() {
        let sites = [[0, 0], [1, 0], [0, 1], [1, 1]];
        assert_eq!(shape_of(Tiling::Hexagonal, &sites), shape("oo/~oo"));
    }
}
