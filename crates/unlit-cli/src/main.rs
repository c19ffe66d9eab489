//! The `unlit` command.

fn main() {}
