//! The nullity of the plus on a rectangle, cylinder or torus, from one gcd of half-size polynomials.
//!
//! The matrix is `I + H + V`, where `H` and `V` add horizontal and vertical neighbours. Its nullity is the sum
//! of `deg gcd(h(x), v(x + 1))` over the invariant factors `h` of `H` and `v` of `V`.

use crate::algebra::Ring;
use crate::algebra::fibonacci::{self, At};
use unlit_core::control::Control;
use unlit_core::model::{Class, Locks, Puzzle, Reach, Target};

/// The number of quiet patterns and of witnesses, each of order 2, if they follow from the board's size alone:
/// for the plus on a two-state rectangle with any wrap, whose goal is neither `same` nor has a free cell.
pub(crate) fn nullity(puzzle: &Puzzle, control: &Control) -> Option<usize> {
    let Class { reach: Reach::Plus(wrap), locks: Locks::None, target: Target::Fixed, play: _, pricing: _ } =
        puzzle.class
    else {
        return None;
    };
    let mut sides = [
        Side::new(puzzle.shape.columns(), wrap.is_horizontal()),
        Side::new(puzzle.shape.rows(), wrap.is_vertical()),
    ];
    sides.sort_by_key(|side| side.odd);
    let ([short, long], ring) = (sides, Ring::new(control.simd()));
    let root = |side: &Side, at, modulus| {
        let [low, high] = fibonacci::pair(ring, side.odd / 2, at, modulus);
        low + &high
    };
    let modulus = root(&short, At::X, None);
    let shared = ring.gcd(root(&long, At::XPlusOne, Some(&modulus)), modulus.clone()).degree().unwrap_or(0);
    let pairs = short.powers_of_x.iter().flat_map(|&a| long.powers_of_x.iter().map(move |&b| (a, b)));
    let degree = |(a, b): (usize, usize)| {
        shared * short.power.min(long.power)
            + a.min(long.power_of_x_plus_one())
            + b.min(short.power_of_x_plus_one())
    };
    Some(pairs.map(degree).sum())
}

/// The invariant factors along one side: `x^e * root^power` for each `e` in `powers_of_x`, where `root` is
/// the square root of `F(odd)`. It has no repeated factor, and `x` does not divide it.
struct Side {
    odd: usize,
    power: usize,
    powers_of_x: Vec<usize>,
}

impl Side {
    fn new(cells: usize, wraps: bool) -> Self {
        let split = |n: usize| (n >> n.trailing_zeros(), 1usize << n.trailing_zeros());
        // A cell reached twice changes once, so a ring of one or two cells is a line.
        if !wraps || cells <= 2 {
            let (odd, twos) = split(cells + 1);
            return Self { odd, power: twos.saturating_mul(2), powers_of_x: vec![twos - 1] };
        }
        match split(cells) {
            (odd, 1) => Self { odd, power: 1, powers_of_x: vec![0, 1] },
            (odd, twos) => Self { odd, power: twos, powers_of_x: vec![twos / 2; 2] },
        }
    }

    fn power_of_x_plus_one(&self) -> usize {
        if self.odd.is_multiple_of(3) { self.power } else { 0 }
    }
}
