//! Proposes lattices for boards whose cells have no gaps or lines between them.
//!
//! There, cells of one state run together into a polyomino. All its sides lie on the lattice, and the coarsest
//! lattice of which that is true is the board's.

use super::proposal::{Proposal, prominence};
use super::regions::{Region, Run};
use crate::geometry::{Frame, Homography, point};
use crate::lattice::{Block, Lattice, Site, beside};
use crate::options::Tiling;

/// With more cells along a side, a polyomino is more likely the pixels of an old screen.
const MOST_CELLS: usize = 32;
/// The smallest cell, in the region's pixels. Any outline fits a finer lattice.
const LEAST_PITCH: f32 = 8.0;

pub(super) fn propose(region: &Region) -> Option<Proposal> {
    let (top, bottom) = (region.runs.first()?.row, region.runs.last()?.row + 1);
    if ((bottom - top) as f32) < 2.0 * LEAST_PITCH {
        return None;
    }
    let left = region.runs.iter().map(|run| run.start).min()?;
    let right = region.runs.iter().map(|run| run.end).max()?;

    // How much of the outline lies along each line between pixels.
    let mut plumb = vec![0; (right - left + 1) as usize];
    for run in region.runs {
        plumb[(run.start - left) as usize] += 1;
        plumb[(run.end - left) as usize] += 1;
    }
    let columns = count_cells(&plumb)?;
    let lines: Vec<&[Run]> = [&[][..]].into_iter().chain(region.rows()).chain([&[][..]]).collect();
    let level: Vec<u32> = lines.windows(2).map(|pair| mismatch(pair[0], pair[1])).collect();
    let rows = count_cells(&level)?;
    if columns == 1 || rows == 1 {
        return None;
    }

    // A region between edges has lost half a pixel on each side.
    let size = point((right - left) as f32 + 2.0 * region.shift, (bottom - top) as f32 + 2.0 * region.shift);
    let [columns, rows] = squarer([columns, rows], size.x / size.y)?;
    let pitch = point(size.x / columns as f32, size.y / rows as f32);
    let first = point(left as f32, top as f32) + pitch * 0.5;
    let is_covered = |&[column, row]: &Site| {
        let x = (first.x + column as f32 * pitch.x) as u32;
        lines[1 + ((row as f32 + 0.5) * pitch.y) as usize].iter().any(|run| (run.start..run.end).contains(&x))
    };
    let block = Block { low: [0, 0], high: [columns as i32 - 1, rows as i32 - 1] };
    let mut seen: Vec<Site> = block.sites().filter(is_covered).collect();
    seen.sort_unstable();

    // A page with a few things on it fits a fine lattice too, but has few sides for so many cells.
    let is_open = |site: &Site| block.contains(*site) && seen.binary_search(site).is_err();
    if 5 * seen.iter().flat_map(|&site| beside(site)).filter(is_open).count() < block.area() {
        return None;
    }

    let pitch = pitch * region.scale;
    let frame =
        Frame { centre: first * region.scale, across: point(pitch.x, 0.0), down: point(0.0, pitch.y) };
    let promise = 0.5 * prominence(seen.len(), seen.len() as f32 * frame.area());
    let lattice = Lattice { tiling: Tiling::Square, map: Homography::affine(frame) };
    (seen.len() >= 3 && seen.len() < block.area()).then_some(Proposal {
        lattice,
        seen,
        is_seamless: true,
        promise,
    })
}

/// The fewest equal cells whose borders hold most of the outline, and all its long straight parts.
fn count_cells(outline: &[u32]) -> Option<usize> {
    let (length, total) = ((outline.len() - 1) as f32, outline.iter().sum::<u32>() as f32);
    (1..=MOST_CELLS.min((length / LEAST_PITCH) as usize)).find(|&cells| {
        let pitch = length / cells as f32;
        let slack = (0.1 * pitch).clamp(1.5, 3.0).max(0.04 * pitch);
        let inside = |cell: usize| {
            &outline[(cell as f32 * pitch + slack) as usize + 1
                ..((cell + 1) as f32 * pitch - slack).ceil() as usize]
        };
        let strays = || (0..cells).flat_map(inside).copied();
        strays().sum::<u32>() as f32 <= 0.12 * total && strays().all(|stray| stray as f32 <= 0.03 * total)
    })
}

/// The number of pixels that are in just one of two rows.
fn mismatch(upper: &[Run], lower: &[Run]) -> u32 {
    let mut ends: Vec<u32> = upper.iter().chain(lower).flat_map(|run| [run.start, run.end]).collect();
    ends.sort_unstable();
    ends.as_chunks().0.iter().map(|[start, end]| end - start).sum()
}

/// Divides cells that are exactly two or three squares, since the polyomino may just have no side between those.
/// Cells of other long shapes are not believed.
fn squarer([columns, rows]: [usize; 2], aspect: f32) -> Option<[usize; 2]> {
    let cell_aspect = aspect * rows as f32 / columns as f32;
    let is_square =
        |&[across, down]: &[usize; 2]| (cell_aspect * down as f32 / across as f32 - 1.0).abs() < 0.04;
    match [[2, 1], [3, 1], [1, 2], [1, 3]].into_iter().find(is_square) {
        Some([across, down]) => Some([columns * across, rows * down]),
        None => (0.5..2.0).contains(&cell_aspect).then_some([columns, rows]),
    }
}
