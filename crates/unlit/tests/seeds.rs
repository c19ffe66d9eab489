//! A seed gives the same boards by every path and in every release.

use unlit::format::{BoardWriter, Format, Options};
use unlit::generate::{Level, Request, Symmetry};
use unlit::{Game, Goal, Limits, Rules, Solver};

fn generate(rules: &Rules, request: &Request) -> Vec<Level> {
    let levels = Solver::new(rules).unwrap().generate(request, &Limits::default()).unwrap();
    levels.map(Result::unwrap).collect()
}

#[test]
fn boards_written_in_bulk_are_those_of_a_plain_run() {
    let merlin = "merlin".parse::<Game>().unwrap().rules();
    for (rules, format, count) in [
        (Rules::grid(5, 5), Format::Ecu, 20_000),
        (Rules::grid(5, 5), Format::Json, 200),
        (Rules::grid(4, 4), Format::Grid, 4096),
        (Rules::grid(4, 4).with_hold_cost(2).with_goal(Goal::On), Format::Grid, 20_000),
        (merlin, Format::Grid, 512),
    ] {
        let (solver, request) = (Solver::new(&rules).unwrap(), Request::new(5).with_count(count));
        let (mut bulk, mut plain) = (Vec::new(), Vec::new());
        let mut levels = solver.generate(&request, &Limits::default()).unwrap();
        let mut writer = BoardWriter::new(&mut bulk, format, &rules, count).unwrap();
        let mut source = levels.in_bulk().expect("these rules suit the bulk path");
        while let Some(words) = source.next_words().unwrap() {
            writer.write_words(rules.shape().unwrap(), words).unwrap();
        }
        let mut writer = BoardWriter::new(&mut plain, format, &rules, count).unwrap();
        generate(&rules, &request).iter().for_each(|level| writer.write(level.board(), None).unwrap());
        assert!(bulk == plain, "{format} under {rules:?}");
    }
}

/// The fixture is a promise to users: lines may be added to it, but never changed.
#[test]
fn seeds_give_the_boards_that_they_always_have() {
    for line in include_str!("fixtures/seeds.txt").lines() {
        let (flags, expected) = line.split_once(" => ").unwrap();
        let (mut options, mut request) = (Options::default(), Request::new(2025).with_count(3));
        for flag in flags.split(' ') {
            match flag.split_once('=').unwrap_or((flag, "")) {
                ("par", pars) => {
                    let (least, most) = pars.split_once("..").unwrap_or((pars, pars));
                    request = request.with_par(least.parse().unwrap()..=most.parse().unwrap());
                }
                ("one-solution", _) => request = request.with_one_solution(),
                ("unique", _) => request = request.with_unique(),
                ("symmetry", "mirror") => request = request.with_symmetry(Symmetry::Mirror),
                ("symmetry", _) => request = request.with_symmetry(Symmetry::Rotate),
                (name, value) => options.set(name, value).unwrap(),
            }
        }
        let levels = generate(&options.rules().unwrap(), &request);
        let boards: Vec<_> = levels.iter().map(|level| level.board().to_string()).collect();
        assert_eq!(boards.join(" "), expected, "{flags}");
    }
}
