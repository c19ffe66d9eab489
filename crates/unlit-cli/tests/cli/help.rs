use unlit::Game;
use unlit_text::settings::SETTINGS;

use crate::run;

#[test]
fn every_option_of_the_library_is_a_flag() {
    for help in ["solve --help", "check --help", "completions bash"].map(|arguments| run(arguments, "").out) {
        SETTINGS
            .iter()
            .filter(|setting| !setting.is_only_in_files())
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

#[test]
fn rules_come_before_the_options_for_pictures() {
    for command in ["solve", "show", "check", "audit", "export"] {
        let help = run(&format!("{command} -h"), "").out;
        assert!(help.find("Rules:").unwrap() < help.find("Pictures:").unwrap(), "{help}");
    }
}

#[test]
fn a_file_or_a_board_in_place_of_a_command_gets_a_tip() {
    for word in ["shot.png", "XX-/X--"] {
        run(word, "").gives(2, "").says("unlit solve FILE");
    }
    run("slove", "").gives(2, "").says("similar subcommand");
}

#[test]
fn every_command_gives_the_notes_on_its_options() {
    for command in ["solve --all-on", "show --all-on", "generate --seed 1", "analyze", "export --to matrix"] {
        run(&format!("{command} --wiring 1,2 --wrap both"), "").says("wrap");
    }
}
