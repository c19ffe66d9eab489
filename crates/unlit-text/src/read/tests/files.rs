//! The inputs in `tests/reading/*.in`, against what the `.out` file beside each says is read.
//!
//! A line `@@ TITLE` or `@@ TITLE @ name=value …` starts each input. `UPDATE_EXPECTED=1` renews the `.out` files,
//! and `CASES` names another folder.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::read::quick;

/// An input, with its first line and its options.
pub(super) struct Case {
    pub header: String,
    pub options: Options,
    pub text: String,
}

pub(super) fn files() -> impl Iterator<Item = (PathBuf, Vec<Case>)> {
    let folder = std::env::var_os("CASES")
        .map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reading"), PathBuf::from);
    let paths = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "in")).map(|path| {
        let case = |case: &str| {
            let (header, text) = case.split_once('\n').unwrap();
            let options = options(header.split_once("@ ").map_or("", |(_, settings)| settings));
            Case { header: header.trim().to_owned(), options, text: text.to_owned() }
        };
        let cases = fs::read_to_string(&path).unwrap().split("@@").skip(1).map(case).collect();
        (path, cases)
    })
}

fn describe(reading: &Reading, options: &Options) -> String {
    let mut text = String::new();
    for Entry { board, rules, name, par, solution, .. } in &reading.entries {
        let parts = [
            name.as_ref().map(|name| format!("named {name:?}")),
            par.map(|par| format!("par {par}")),
            solution.as_ref().map(|runs| {
                format!("solved by {}", Vec::from_iter(runs.iter().map(ToString::to_string)).join(" "))
            }),
            (options.rules_for(board.shape()).ok().as_ref() != Some(rules))
                .then(|| format!("under {}", rules.to_json())),
        ];
        writeln!(
            text,
            "{board}{}",
            String::from_iter(parts.into_iter().flatten().map(|part| format!(", {part}")))
        )
        .unwrap();
    }
    reading.notes.iter().for_each(|note| writeln!(text, "note: {note}").unwrap());
    reading.error.iter().for_each(|error| writeln!(text, "refused: {error}").unwrap());
    text
}

#[test]
fn each_input_is_read_as_the_file_beside_it_says() {
    let mut wrong = String::new();
    for (path, cases) in files() {
        let said = fs::read_to_string(path.with_extension("out")).unwrap_or_default();
        let found = cases.iter().map(|Case { header, options, text }| {
            format!(" {header}\n{}", describe(&Reading::of(text.as_bytes(), options), options))
        });
        let found: Vec<_> = found.collect();
        if std::env::var_os("UPDATE_EXPECTED").is_some() {
            fs::write(path.with_extension("out"), format!("@@{}", found.join("@@"))).unwrap();
            continue;
        }
        let said = said.split("@@").skip(1).chain(std::iter::repeat(""));
        for (found, said) in found.iter().zip(said).filter(|(found, said)| found != said) {
            write!(wrong, "{}: expected{said}found{found}", path.display()).unwrap();
        }
    }
    assert!(wrong.is_empty(), "\n{wrong}");
}

/// Asserts that each input has the same boards, or is still refused, when it is read in another way.
fn assert_all_alike(other: impl Fn(&Case) -> Reading) {
    let mut wrong = String::new();
    for case in files().flat_map(|(_, cases)| cases) {
        let (usual, other) = (Reading::of(case.text.as_bytes(), &case.options), other(&case));
        if usual.outcome() != other.outcome() {
            writeln!(wrong, "{}\n{}{:?} {:?}\n", case.header, case.text, other.boards(), other.error)
                .unwrap();
        }
    }
    assert!(wrong.is_empty(), "\n{wrong}");
}

#[test]
fn the_grammar_reads_what_the_quick_way_does() {
    assert_all_alike(|case| quick::disabled(|| Reading::of(case.text.as_bytes(), &case.options)));
}

#[test]
fn a_slow_pipe_changes_nothing() {
    assert_all_alike(|case| Reading::of(Trickle(case.text.as_bytes(), 1), &case.options));
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    for ending in ["\r\n", "\r", "\r\r\n"] {
        assert_all_alike(|case| Reading::of(case.text.replace('\n', ending).as_bytes(), &case.options));
    }
    assert_all_alike(|case| Reading::of(case.text.trim_end_matches('\n').as_bytes(), &case.options));
    assert_all_alike(|case| {
        Reading::of(format!("\u{FEFF}```text\n{}```\n", case.text).as_bytes(), &case.options)
    });
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = |text: &str| Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(order));
        assert_all_alike(|case| Reading::of(&bytes(&case.text)[..], &case.options));
    }
}
