//! `cargo xtask`: the jobs that Cargo alone cannot do.

mod licences;
mod toolchain;
mod wasm;
mod web;

use std::path::Path;

use anyhow::{Context, Result, bail};
use xshell::Shell;

const USAGE: &str = "usage:
  cargo xtask web [--serve]         Build the page into web/dist, and serve it on 127.0.0.1
  cargo xtask npm                   Write the npm package to target/npm
  cargo xtask licences [--update]   Check that the wheel's licence notices are current, or renew them";

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask is in the workspace")?);
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["web"] => web::build_page(&shell),
        ["web", "--serve"] => web::build_page(&shell).and_then(|()| web::serve(&shell)),
        ["npm"] => web::build_package(&shell),
        ["licences"] => licences::check_wheel(&shell),
        ["licences", "--update"] => licences::update_wheel(&shell),
        _ => bail!(USAGE),
    }
}
