//! Gathers the licence notices of the crates that are compiled into WebAssembly.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::toolchain::TARGET;
use crate::wasm::Module;

const PREFACE: &str = "Unlit is under MIT OR Apache-2.0. It contains the software below, and parts of Rust's standard \
                       library,\nwhich is under MIT OR Apache-2.0 too, copyright The Rust Project Contributors.\n\n";

/// Each notice once, under the names of all the crates that carry it.
pub fn of(shell: &Shell, modules: &[Module]) -> Result<String> {
    let packages = modules.iter().flat_map(|module| ["--package", module.package]);
    let linked =
        cmd!(shell, "cargo tree --locked --target {TARGET} --edges normal,no-proc-macro --prefix none")
            .args(packages)
            .read()?;
    let metadata =
        cmd!(shell, "cargo metadata --locked --format-version 1 --filter-platform {TARGET}").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let mut carriers: BTreeMap<String, Vec<String>> = BTreeMap::new();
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
            carriers.entry(notice).or_default().push(format!("{title} ({})", field("license")));
        }
    }
    let mut text = PREFACE.to_owned();
    for (notice, crates) in carriers {
        write!(text, "## {}\n\n{notice}\n\n", crates.join(", "))?;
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
    shell
        .read_dir(folder)?
        .iter()
        .filter(is_notice)
        .map(|file| Ok(shell.read_file(file)?.trim().to_owned()))
        .collect()
}
