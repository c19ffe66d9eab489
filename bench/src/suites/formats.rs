//! Batches in every kind of text, beside the same boards from ECU text to moves.

use anyhow::{Result, ensure};

use crate::job::{Job, race};
use crate::report;
use crate::square::{Square, row, write_ecu};
use crate::workshop::Workshop;

const BOARDS: usize = 2_000_000;
/// For the batches that are some tens of times slower.
const FEWER: usize = 200_000;
const ROUNDS: usize = 7;
const ADJECTIVES: [&str; 7] = ["Far", "Little", "Great", "Old", "Broken", "Twin", "Hollow"];
const NOUNS: [&str; 5] = ["Nook", "Cross", "Diamond", "Window", "Ladder"];

pub fn run(workshop: &Workshop) -> Result<()> {
    let classic = Square::new(5, None);
    let boards = classic.solvable_boards(BOARDS);
    let ecu = workshop.input("formats-ecu.txt", |out| write_ecu(out, &boards, "\n", ""))?;
    let baseline = workshop.unlit("solve").stdin(&ecu);
    let moves = text_of(&baseline)?;
    ensure!(classic.accepts_moves(&boards, &moves), "wrong answers for ECU text");
    let compare = |case: &str, job: Job, expected: &str| -> Result<()> {
        ensure!(text_of(&job)? == expected, "wrong answers for {case}");
        let [ours, theirs] = race(ROUNDS, [&job, &baseline])?;
        report::compare(&format!("2 M classic boards {case}"), ours, "ECU text to moves", theirs);
        Ok(())
    };

    let grids = workshop.input("formats-grid.txt", |out| {
        boards.iter().try_for_each(|&board| writeln!(out, "{}\n", rows(board, "\n")))
    })?;
    let objects = workshop.input("formats.json", |out| {
        boards.iter().try_for_each(|&board| {
            writeln!(
                out,
                r#"{{"board":["{}"],"par":{}}}"#,
                rows(board, r#"",""#),
                classic.pars[board as usize]
            )
        })
    })?;
    compare("as grids", workshop.unlit("solve -o moves").stdin(&grids), &moves)?;
    compare("as JSON", workshop.unlit("solve -o moves").stdin(&objects), &moves)?;
    compare(
        "to JSON",
        workshop.unlit("solve -o json").stdin(&ecu),
        &moves.lines().map(as_json).collect::<String>(),
    )?;
    let answers = workshop.input("formats-moves.txt", |out| out.write_all(moves.as_bytes()))?;
    compare("through check", workshop.unlit("check").args([&ecu, &answers]), &all_right(BOARDS))?;

    let numbered = |number: usize| format!("Level {number}");
    let in_words = |number: usize| format!("{} {}", ADJECTIVES[number % 7], NOUNS[number % 5]);
    for (kind, name) in [("numbered", &numbered as &dyn Fn(usize) -> String), ("named", &in_words)] {
        let file = workshop.input(&format!("formats-{kind}-levels.txt"), |out| {
            (1..)
                .zip(&boards)
                .try_for_each(|(number, &board)| writeln!(out, "{}\n{}\n", name(number), rows(board, "\n")))
        })?;
        compare(&format!("as {kind} levels"), workshop.unlit("solve -o moves").stdin(&file), &moves)?;
    }

    ["2000", "arrow-expert"].into_iter().try_for_each(|game| more_states(workshop, game))
}

/// The answers are replayed by `check`, which shares no code with the kernel.
fn more_states(workshop: &Workshop, game: &str) -> Result<()> {
    let text = text_of(&workshop.unlit(&format!("generate --game {game} --count {FEWER} --seed 1")))?;
    let boards = workshop.input(&format!("formats-{game}.txt"), |out| out.write_all(text.as_bytes()))?;
    let job = workshop.unlit(&format!("solve --game {game} -o moves")).stdin(&boards);
    let answers = workshop.path("formats-answers.txt");
    std::fs::write(&answers, text_of(&job)?)?;
    let check = workshop.unlit(&format!("check --game {game}")).args([&boards, &answers]);
    ensure!(text_of(&check)? == all_right(FEWER), "wrong answers for {game}");
    let [ours, tr] = race(ROUNDS, [&job, &Job::new("tr").args(["1", "2"]).stdin(&boards)])?;
    report::compare(&format!("200,000 boards of {game}"), ours, "tr 1 2", tr);
    Ok(())
}

fn text_of(job: &Job) -> Result<String> {
    Ok(String::from_utf8(job.capture()?.1)?)
}

fn rows(board: u32, separator: &str) -> String {
    [0, 1, 2, 3, 4]
        .map(|at| String::from_utf8_lossy(&row::<5>(board, at, b"01")).into_owned())
        .join(separator)
}

fn as_json(moves: &str) -> String {
    let (cost, presses) = moves.split_once(' ').unwrap_or((moves, ""));
    let presses = presses.replace(' ', ",");
    format!(r#"{{"status":"optimal","cost":{cost},"lower_bound":{cost},"presses":[{presses}],"holds":[]}}"#)
        + "\n"
}

fn all_right(boards: usize) -> String {
    (1..=boards).map(|number| format!("board {number}: right\n")).collect()
}
