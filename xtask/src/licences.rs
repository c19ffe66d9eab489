//! Gathers the licence notices of the crates that are compiled into WebAssembly and into the wheel.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::toolchain::TARGET;
use crate::wasm::Module;

const PREFACE: &str = "Unlit is under MIT OR Apache-2.0. It contains the software below, and parts of Rust's standard \
                       library,\nwhich is under MIT OR Apache-2.0 too, copyright The Rust Project Contributors.\n\n";

/// The wheel's notices are committed, since `pip install` runs no task of ours.
const WHEEL_NOTICES: &str = "crates/unlit-py/licences.txt";
/// The other processors, macOS and Windows link no crate that this target does not.
const WHEEL_TARGET: &str = "x86_64-unknown-linux-gnu";

/// The notices for these modules of WebAssembly.
pub fn of(shell: &Shell, modules: &[Module]) -> Result<String> {
    gather(shell, TARGET, modules.iter().map(|module| module.package))
}

pub fn check_wheel(shell: &Shell) -> Result<()> {
    let is_current = shell.read_file(WHEEL_NOTICES)?.lines().eq(of_wheel(shell)?.lines());
    ensure!(is_current, "{WHEEL_NOTICES} is out of date; run `cargo xtask licences --update`");
    Ok(())
}

pub fn update_wheel(shell: &Shell) -> Result<()> {
    Ok(shell.write_file(WHEEL_NOTICES, of_wheel(shell)?)?)
}

fn of_wheel(shell: &Shell) -> Result<String> {
    gather(shell, WHEEL_TARGET, ["unlit-py"].into_iter())
}

/// Each notice once, under the names of all the crates that carry it. Their versions would only date the text.
fn gather<'a>(shell: &Shell, target: &str, packages: impl Iterator<Item = &'a str>) -> Result<String> {
    let linked =
        cmd!(shell, "cargo tree --locked --target {target} --edges normal,no-proc-macro --prefix none")
            .args(packages.flat_map(|package| ["--package", package]))
            .read()?;
    let metadata =
        cmd!(shell, "cargo metadata --locked --format-version 1 --filter-platform {target}").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let mut carriers: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let title = format!("{} v{}", field("name"), field("version"));
        if !linked.lines().any(|line| line.split(' ').take(2).eq(title.split(' '))) {
            continue;
        }
        let is_ours = package["source"].is_null();
        let folder =
            if is_ours { shell.current_dir() } else { Path::new(field("manifest_path")).with_file_name("") };
        let notices = notices_in(shell, &folder)?;
        ensure!(!notices.is_empty(), "{title} has no licence file");
        for notice in notices {
            carriers.entry(notice).or_default().insert(format!("{} ({})", field("name"), field("license")));
        }
    }
    let mut text = PREFACE.to_owned();
    for (notice, crates) in carriers {
        write!(text, "## {}\n\n{notice}\n\n", Vec::from_iter(crates).join(", "))?;
    }
    Ok(text)
}

fn notices_in(shell: &Shell, folder: &Path) -> Result<Vec<String>> {
    let is_notice = |file: &&std::path::PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        file.is_file()
            && ["LICEN", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"]
                .iter()
                .any(|start| name.starts_with(start))
    };
    shell.read_dir(folder)?.iter().filter(is_notice).map(|file| Ok(tidied(&shell.read_file(file)?))).collect()
}

/// A notice without its indents, in which alone many copies of one licence differ.
fn tidied(notice: &str) -> String {
    notice.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n")
}
