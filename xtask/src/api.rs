//! Compares the library's public API with its snapshot, so that no change to it goes unseen.

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

const SNAPSHOT: &str = "crates/unlit/public-api.txt";

/// Lines that come and go with the compiler, only repeat their `impl` line, or need a front end's hidden type or trait.
const NOISE: [&str; 14] = [
    "Entry::Shared",
    "Entry::cells(",
    "unlit::batch::",
    "unlit::editor::",
    "Freeze for",
    "Unpin for",
    "UnwindSafe for",
    "StructuralPartialEq for",
    "::clone(",
    "::eq(",
    "::fmt(",
    "::hash<",
    "cmp(",
    "::source(",
];

pub fn check(shell: &Shell) -> Result<()> {
    let (kept, present) = (shell.read_file(SNAPSHOT)?, list(shell)?);
    if kept.lines().eq(present.lines()) {
        return Ok(());
    }
    for (sign, these, others) in [('-', &kept, &present), ('+', &present, &kept)] {
        let missing = these.lines().filter(|&line| others.lines().all(|other| other != line));
        missing.for_each(|line| eprintln!("{sign} {line}"));
    }
    bail!("the public API has changed; if that breaks no user's code, run `cargo xtask api --update`")
}

pub fn update(shell: &Shell) -> Result<()> {
    Ok(shell.write_file(SNAPSHOT, list(shell)?)?)
}

/// A line for each public item. Only rustdoc's JSON is unstable, so only this one call unlocks it.
fn list(shell: &Shell) -> Result<String> {
    cmd!(shell, "cargo rustdoc --quiet --locked --package unlit --target-dir target")
        .args(["--", "-Zunstable-options", "--output-format", "json"])
        .env("RUSTC_BOOTSTRAP", "unlit")
        .run()?;
    let api = public_api::Builder::from_rustdoc_json(shell.current_dir().join("target/doc/unlit.json"))
        .omit_blanket_impls(true)
        .build()
        .context("this Rust's rustdoc may need another version of the public-api crate")?;
    let lines = api.items().map(|item| without_std_paths(&item.to_string()) + "\n");
    Ok(lines.filter(|line| !NOISE.iter().any(|noise| line.contains(noise))).collect())
}

/// `Option` for `core::option::Option`: the standard library moves its items between releases.
fn without_std_paths(line: &str) -> String {
    let words = line.split_inclusive(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
    let shortened = words.map(|word| match (word.split_once("::"), word.rsplit_once("::")) {
        (Some(("core" | "alloc" | "std", _)), Some((_, name))) => name,
        _ => word,
    });
    shortened.collect()
}
