//! Buttons that tell the same quiet patterns apart, and the ways to press them.

use num_bigint::BigUint;

pub(super) struct Group {
    pub buttons: Vec<usize>,
    /// For each quiet pattern, its class among those that the group cannot tell apart. Classes add up as
    /// their patterns do, modulo their number.
    pub class_of: Vec<u8>,
    pub classes: usize,
    pub profiles: Vec<Profile>,
}

pub(super) struct Profile {
    /// The cost after adding a pattern of each class.
    pub costs: Vec<u16>,
    pub ways: BigUint,
    /// One of those ways: a count for each of the group's buttons.
    pub presses: Vec<u8>,
}
