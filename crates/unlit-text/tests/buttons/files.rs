//! Each `cases/OPTION-*.txt` has texts for that option, each below a line `===` that may set other options. The
//! `.out` file beside it has a line for each. To renew those, run with `UPDATE_EXPECTED=1`, and read the changes.

use std::fs;
use std::path::{Path, PathBuf};

use unlit_core::Rules;

use super::{buttons, read};

pub struct Case {
    pub option: String,
    pub others: String,
    pub text: String,
}

pub fn files() -> Vec<(PathBuf, Vec<Case>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/buttons/cases");
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let cases = |path: &Path| {
        let (option, _) = path.file_name().unwrap().to_str().unwrap().split_once('-').unwrap();
        let all = format!("\n{}", fs::read_to_string(path).unwrap().replace("\r\n", "\n"));
        let case = |case: &str| {
            let (others, text) = case.split_once('\n').unwrap();
            Case { option: option.into(), others: others.into(), text: text.trim_end().into() }
        };
        all.split("\n===").skip(1).map(case).collect()
    };
    paths.into_iter().map(|path| (path.clone(), cases(&path))).collect()
}

/// Such as `1x3 left:1,2$3 2*-1,3`, where the first button costs 3.
fn describe(rules: &Rules) -> String {
    let mut words = vec![rules.shape().unwrap().to_string()];
    for (index, button) in buttons(rules).iter().enumerate() {
        let wired = rules.wiring().map(|buttons| &buttons[index]);
        let name = wired.and_then(|button| button.name()).map(|name| format!("{name}:"));
        let cost = wired.and_then(|button| button.cost()).map(|cost| format!("${cost}"));
        let change =
            |(cell, amount)| if amount == 1 { format!("{cell}") } else { format!("{cell}*{amount}") };
        let cells = button.amounts().map(change).reduce(|all, next| format!("{all},{next}"));
        words.push([name, cells.or(Some("-".into())), cost].into_iter().flatten().collect());
    }
    words.join(" ")
}

#[test]
fn each_text_gives_what_its_file_expects() {
    for (path, cases) in files() {
        let line = |Case { option, others, text }: &Case| {
            let outcome = read(option, text, others)
                .map_or_else(|error| format!("refused: {error}"), |rules| describe(&rules));
            format!(
                "{:<34} {outcome}\n",
                text.replace(['\n', '\t'], "¶").chars().take(32).collect::<String>()
            )
        };
        let (found, path) = (cases.iter().map(line).collect::<String>(), path.with_extension("out"));
        if std::env::var_os("UPDATE_EXPECTED").is_some() {
            fs::write(&path, &found).unwrap();
        }
        let expected = fs::read_to_string(&path).unwrap();
        found
            .lines()
            .zip(expected.lines())
            .for_each(|(found, expected)| assert_eq!(found, expected, "{path:?}"));
        assert_eq!(found.lines().count(), expected.lines().count(), "{path:?}");
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    for Case { option, others, text } in files().into_iter().flat_map(|(_, cases)| cases) {
        let saved = format!("\u{FEFF}{}\r\n\r\n", text.replace('\n', "\r\n"));
        assert_eq!(read(&option, &saved, &others).ok(), read(&option, &text, &others).ok(), "{text}");
    }
}

#[test]
fn no_text_that_is_cut_short_or_spliced_panics() {
    let cases: Vec<_> = files().into_iter().flat_map(|(_, cases)| cases).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..30_000 {
        let [one, other] = [(); 2].map(|()| &cases[rng.usize(..cases.len())]);
        let start = one.text.chars().take(rng.usize(..=one.text.len()));
        let text: String = start.chain(other.text.chars().skip(rng.usize(..=2 * other.text.len()))).collect();
        if let Err(error) = read(&one.option, &text, "size=1x4") {
            assert!(!error.message().is_empty(), "{text}");
        }
    }
}

#[test]
fn deep_brackets_are_refused() {
    for (option, opening, bracket) in [("wiring", "", "["), ("graph", "", "list("), ("graph", "graph ", "{")]
    {
        let error = read(option, &(opening.to_owned() + &bracket.repeat(100_000)), "").unwrap_err();
        assert!(error.to_string().contains("nested at most"), "{error}");
    }
}
