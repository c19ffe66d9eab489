use unlit::Game;
use unlit::frontend::SETTINGS;

use crate::run;

#[test]
fn every_option_of_the_library_is_a_flag() {
    for help in ["solve --help", "check --help", "completions bash"].map(|arguments| run(arguments, "").out) {
        SETTINGS
            .iter()
            .map(|setting| setting.name)
            .for_each(|name| assert!(help.contains(&format!("--{name} ")), "{name}"));
    }
}

#[test]
fn games_lists_every_game() {
    let listing = run("games", "").out;
    let names = listing.lines().filter_map(|line| line.split(' ').next());
    assert!(names.eq(Game::all().iter().map(Game::name)));
}

#[test]
fn there_is_a_manual_page_for_each_command() {
    assert!(run("man", "").out.contains(".TH unlit 1"));
    run("man --into pages", "").gives(0, "");
    let page = std::fs::read_to_string(concat!(env!("CARGO_TARGET_TMPDIR"), "/pages/unlit-solve.1")).unwrap();
    assert!(page.contains(r"\-\-time\-limit"));
}

#[test]
fn no_command_is_a_usage_error() {
    run("", "").gives(2, "").says("Examples:");
}

#[test]
fn examples_come_before_the_options() {
    for arguments in ["--help", "solve --help", "help generate"] {
        let help = run(arguments, "").out;
        assert!(help.find("Examples:").unwrap() < help.find("Options:").unwrap(), "{help}");
    }
    assert!(run("man", "").out.contains("Examples:"));
}
