//! The benchmarks, a file for each suite. A suite checks every answer that it times.

mod batch;
mod codes;
mod counters;
mod design;
mod formats;
mod huge;
mod mechanisms;
mod pictures;
mod proofs;
mod python;
mod reach;
mod ties;
mod wirings;

use anyhow::Result;

use crate::workshop::Workshop;

pub struct Suite {
    pub name: &'static str,
    pub about: &'static str,
    pub run: fn(&Workshop) -> Result<()>,
}

#[rustfmt::skip]
pub const SUITES: &[Suite] = &[
    Suite { name: "batch", about: "millions of small boards, and one from a cold start", run: batch::run },
    Suite { name: "formats", about: "batches in other notations and under other rules, beside ECU text", run: formats::run },
    Suite { name: "proofs", about: "cheapest solutions of hard random boards", run: proofs::run },
    Suite { name: "codes", about: "rows and columns, and many buttons on few cells", run: codes::run },
    Suite { name: "reach", about: "the share of random puzzles that are proven within a second", run: reach::run },
    Suite { name: "wirings", about: "holds on grids, tangled wiring and graphs, beside HiGHS and toulbar2", run: wirings::run },
    Suite { name: "squares", about: "the fewest presses for fully lit squares", run: proofs::squares },
    Suite { name: "design", about: "levels at a par, tables of nullities, boards by par", run: design::run },
    Suite { name: "huge", about: "large boards under many rules, beside tr and M4RI", run: huge::run },
    Suite { name: "ties", about: "counts of the cheapest solutions, and levels that have one", run: ties::run },
    Suite { name: "counters", about: "counters that never wrap, beside HiGHS", run: counters::run },
    Suite { name: "mechanisms", about: "locks, floors and tiles, beside a plain search", run: mechanisms::run },
    Suite { name: "pictures", about: "screenshots and a photo, from the file to the board", run: pictures::run },
    Suite { name: "python", about: "the Python module beside NumPy", run: python::run },
];
