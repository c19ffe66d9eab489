//! Finds or installs a Rust that compiles to WebAssembly.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

pub const TARGET: &str = "wasm32-unknown-unknown";

/// The Rust that is taken from conda-forge where rustup cannot add the target.
const SPARE_VERSION: &str = "1.96.0";

/// The user's own cargo if it has or can get the target, and otherwise one installed in `spare`.
pub fn cargo<'a>(shell: &'a Shell, spare: &Path) -> Result<Cmd<'a>> {
    let libraries = cmd!(shell, "rustc --print target-libdir --target {TARGET}").read()?;
    if shell.path_exists(libraries) {
        return Ok(shell.cmd("cargo"));
    }
    if !shell.path_exists(spare.join("lib/rustlib").join(TARGET)) {
        if cmd!(shell, "rustup target add {TARGET}").run().is_ok() {
            return Ok(shell.cmd("cargo"));
        }
        let packages = [format!("rust={SPARE_VERSION}"), format!("rust-std-{TARGET}={SPARE_VERSION}")];
        cmd!(shell, "micromamba create --yes --quiet --prefix {spare} --channel conda-forge {packages...}")
            .run()
            .with_context(|| format!("neither rustup nor micromamba could install Rust's {TARGET} target"))?;
    }
    Ok(shell.cmd(spare.join("bin/cargo")).env("RUSTC", spare.join("bin/rustc")))
}
