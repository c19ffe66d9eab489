//! `unlit games`

use std::io::Write;

use unlit::Game;

use crate::console::Stdout;
use crate::{Failure, Status};

pub fn run() -> Result<Status, Failure> {
    let width = Game::all().iter().map(|game| game.name().len()).max().unwrap_or(0);
    for game in Game::all() {
        writeln!(Stdout, "{:width$}  {}", game.name(), game.summary())?;
    }
    Ok(Status::Success)
}
