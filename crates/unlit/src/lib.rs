//! Proven cheapest solutions to Lights Out and every toggle puzzle like it.
//!
//! Describe a puzzle with [`Rules`], make a [`Solver`] for them, and give it each [`Board`]. The [`Answer`] is a
//! [`Solution`], or an [`Obstacle`] that proves that there is none.
//!
//! ```
//! use unlit::{Answer, Rules, Solver};
//!
//! let solver = Solver::new(&Rules::grid(5, 5))?;
//!
//! let answer = solver.solve(&"XX---/X----/-----/----X/---XX".parse()?)?;
//! let Answer::Optimal(solution) = answer else { panic!("two presses solve it") };
//! assert_eq!(solution.presses().collect::<Vec<_>>(), [1, 25]);
//!
//! let answer = solver.solve(&"X----/-----/-----/-----/-----".parse()?)?;
//! let Answer::Unsolvable(obstacle) = answer else { panic!("a lone corner has no solution") };
//! assert_eq!(obstacle.repair().count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Finding the cheapest solution is NP-hard, and [`Solver::solve`] takes as long as the proof needs. For boards
//! that you do not control, give [`Limits`] to [`Solver::solve_within`]. For many boards of one shape, there is
//! [`Solver::solve_many`].
//!
//! The limits can also ask for the [`Ties`]: how many solutions are as cheap, and the first few.
//!
//! ```
//! use unlit::{Board, Limits, Rules, Shape, Solver};
//!
//! let board = Board::all_on(Shape::rectangle(4, 4))?;
//! let answer = Solver::new(&Rules::default())?.solve_within(board, &Limits::default().with_ties(1))?;
//! let ties = answer.solution().unwrap().ties().unwrap();
//! assert_eq!(ties.count().to_u64(), Some(2));
//! assert_eq!(ties.listed()[0].presses().collect::<Vec<_>>(), [3, 5, 12, 14]);
//! # Ok::<(), unlit::Error>(())
//! ```
//!
//! # Words
//!
//! - A **press** adds 1, modulo the number of states, to each cell that its button reaches.
//! - A **hold** adds 1 to one cell alone, where the rules give it a cost. Presses and holds are **moves**.
//! - **Par** is the least cost of solving a board, and **optimal** means proven to cost par.
//! - A **quiet pattern** is a set of presses that changes nothing.
//! - A **witness** proves a board unsolvable, and a **repair** is holds that would make it solvable.
//!
//! Cells and buttons count from 1, in reading order and skipping holes. Sizes give the rows first.
//!
//! # Modules
//!
//! | To | Use |
//! | --- | --- |
//! | Read and write boards, rules, answers and pictures | [`format`](mod@format) |
//! | Play moves, or check a witness, with no trust in the solver | [`verify`] |
//! | Judge all that an answer claims, par included | [`judge`] |
//! | Make levels at an exact par | [`generate`] |
//! | Write a pack of levels, or audit one | [`pack`] |
//! | Count solvable boards and boards by par, or sum up a pack of levels | [`analyze`] |
//! | Solve puzzles whose cells count up and never wrap | [`counters`] |
//! | Hand a board to another solver, or get the matrix | [`export`] |
//! | Answer TopCoder's TurnOffLights as it is posed | [`topcoder`] |
//!
//! # Features
//!
//! `threads`, on by default, runs searches on the current `rayon` pool. Without it the crate builds for
//! `wasm32-unknown-unknown`. A proven answer is the same on any number of threads.
//!
//! # Stability
//!
//! What these pages show follows semantic versioning, and so do the rules file, the JSON answers and the boards
//! that a seed gives. The wording of messages and the look of drawings may change. Items that are hidden from
//! these pages serve Unlit's own command, page and Python module, and may change in any release.

#[doc(hidden)]
pub mod batch;
pub mod counters;
pub mod judge;
pub mod pack;
#[doc(hidden)]
pub mod session;
pub mod topcoder;

pub use unlit_core::{
    Amounts, Answer, Board, Button, Ends, Error, Game, Goal, GoalDrawing, Limit, Limits, Move, Obstacle,
    Order, Pattern, Progress, Rules, Run, Shape, Solution, Status, Ties, Tile, Tiles, Wrap, verify,
};
pub use unlit_solve::{Answers, Solver, analyze, generate};
pub use unlit_text::{export, format};

/// Runs the README's example. Cargo knows where that file is, both in the repository and in a package.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
