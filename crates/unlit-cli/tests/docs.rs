//! Runs every `console` block in the README and the docs, from the root of the repository.
//! After a deliberate change, `TRYCMD=overwrite cargo test --test docs` rewrites their output.

#![cfg(unix)]

use std::path::Path;

#[test]
fn examples_in_the_docs_print_what_they_show() {
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap();
    trycmd::TestCases::new()
        .register_bin("unlit", Path::new(env!("CARGO_BIN_EXE_unlit")))
        .register_bin("cat", Path::new("/bin/cat"))
        .env("NO_COLOR", "1")
        .case("README*.md")
        .case("docs/**/*.md");
}
