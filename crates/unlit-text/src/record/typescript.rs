//! The records' types for the npm package.

use ts_rs::{Config, TS};

use super::{Hint, Level, List, PackLevel, Position, Record, Status, Tie, Verdict};

impl<T: TS> TS for List<'_, T> {
    type WithoutGenerics = Vec<T>;
    type OptionInnerType = Self;

    fn name(config: &Config) -> String {
        Vec::<T>::name(config)
    }

    fn inline(config: &Config) -> String {
        Vec::<T>::inline(config)
    }
}

/// To renew the types, run this test with `UPDATE_SCHEMA=1`. The crate has a link to the file in `web/package/`.
#[test]
fn the_published_types_are_current() {
    let config = &Config::new().with_large_int("number");
    let declared = [
        (Status::docs(), Status::decl(config)),
        (Record::docs(), Record::decl(config)),
        (Tie::docs(), Tie::decl(config)),
        (Verdict::docs(), Verdict::decl(config)),
        (Hint::docs(), Hint::decl(config)),
        (Level::docs(), Level::decl(config)),
        (PackLevel::docs(), PackLevel::decl(config)),
        (Position::docs(), Position::decl(config)),
    ];
    let declared = declared.map(|(docs, type_)| format!("\n{}export {type_}\n", docs.unwrap_or_default()));
    let types = format!("// Generated from crates/unlit-text/src/record.\n{}", declared.concat());
    let types: String = types.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("records.ts");
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(&path, &types).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"), types);
}
