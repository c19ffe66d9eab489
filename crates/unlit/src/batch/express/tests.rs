use std::io::{BufReader, Read};

use fastrand::Rng;

use super::*;
use crate::format::Options;
use crate::testing::simd_levels;
use crate::{Limits, Solver};

/// Gives at most so many bytes at a time, as a pipe does.
struct Pipe<'a>(&'a [u8], usize);

impl Read for Pipe<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(room)
    }
}

struct Case {
    text: Vec<u8>,
    options: Options,
    output: Output,
    read_size: usize,
}

impl Case {
    fn new(text: Vec<u8>, options: &str, output: Output) -> Self {
        let mut case = Self { text, options: Options::default(), output, read_size: usize::MAX };
        for (name, value) in options.split(' ').filter_map(|option| option.split_once('=')) {
            case.options.set(name, value).unwrap();
        }
        case
    }

    /// All that a user would see, and how many boards took the tuned path, if it is given a level to run at.
    fn run(&self, simd: Option<Level>) -> (String, u64) {
        let input = BufReader::with_capacity(1, Pipe(&self.text, self.read_size));
        let Ok(mut reader) = Reader::new(input, &self.options) else { return Default::default() };
        let solver = Solver::new(reader.rules()).unwrap();
        let mut express = simd.and_then(|simd| Some(Express { simd, ..Express::new(&reader, self.output)? }));
        let (mut out, mut taken, mut unsolvable) = (Vec::new(), 0, 0);
        while let Some(entry) = reader.next() {
            match entry {
                Ok(entry) => {
                    let answer = solver.solve_within(entry.board, &Limits::default().with_any_repair());
                    let line = answer.unwrap().to_string();
                    unsolvable += u64::from(line == "unsolvable");
                    let cost = line.split(' ').next().unwrap();
                    writeln!(out, "{}", if self.output == Output::Cost { cost } else { &line }).unwrap();
                }
                Err(error) => writeln!(out, "{error} {:?}", error.place().map(|at| at.offset)).unwrap(),
            }
            if let Some(express) = &mut express {
                let tally = express.answer(&mut reader, &mut out).unwrap();
                (taken, unsolvable) = (taken + tally.boards, unsolvable + tally.unsolvable);
            }
        }
        (format!("{}{unsolvable} unsolvable", str::from_utf8(&out).unwrap()), taken)
    }

    /// Returns how many boards took the tuned path.
    #[track_caller]
    fn assert_same_as_careful(&self) -> u64 {
        let (careful, _) = self.run(None);
        let check = |simd| {
            let (tuned, taken) = self.run(Some(simd));
            let start = String::from_utf8_lossy(&self.text[..self.text.len().min(2000)]);
            assert!(tuned == careful, "{simd:?} on {start:?}");
            taken
        };
        simd_levels().into_iter().map(check).min().unwrap()
    }
}

fn rows(rng: &mut Rng, side: usize, symbols: &str) -> Vec<String> {
    (0..side)
        .map(|_| {
            (0..side).map(|_| rng.choice(symbols.as_bytes()).map(|&byte| char::from(byte)).unwrap()).collect()
        })
        .collect()
}

fn ecu(rng: &mut Rng, boards: usize) -> Vec<u8> {
    let texts: Vec<_> = (0..boards).map(|_| rows(rng, 5, "--Xx").join("\n")).collect();
    let text = format!("{boards}\n{}", separated(rng, &texts));
    ended(rng, &text)
}

fn topcoder(rng: &mut Rng, boards: usize) -> Vec<u8> {
    let comma = rng.choice(["\", \"", "\",\"", "\",\n \""]).unwrap();
    let texts: Vec<_> = (0..boards).map(|_| format!("{{\"{}\"}}", rows(rng, 4, "01").join(comma))).collect();
    let text = separated(rng, &texts);
    ended(rng, &text)
}

fn separated(rng: &mut Rng, boards: &[String]) -> String {
    boards.join(rng.choice(["\n", "\n\n"]).unwrap()) + "\n"
}

fn ended(rng: &mut Rng, text: &str) -> Vec<u8> {
    text.replace('\n', rng.choice(["\n", "\r\n"]).unwrap()).into()
}

fn mutate(rng: &mut Rng, text: &mut Vec<u8>) {
    let at = rng.usize(..text.len());
    let byte = *rng.choice(b"Xx-01289\n\r ,\"{}\x11\x0D\0\xFF").unwrap();
    match rng.u8(..5) {
        0 => text[at] = byte,
        1 => text[at] ^= 1 << rng.u8(..8),
        2 => text.insert(at, byte),
        3 => drop(text.splice(at..=at, [])),
        _ => text.truncate(at + 1),
    }
}

#[test]
fn clean_text_takes_the_tuned_path_after_its_first_board() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20 {
        for output in [Output::Moves, Output::Cost] {
            assert_eq!(Case::new(ecu(&mut rng, 40), "", output).assert_same_as_careful(), 39);
            assert_eq!(Case::new(topcoder(&mut rng, 40), "", output).assert_same_as_careful(), 39);
        }
    }
}

#[test]
fn other_rules_and_symbols_are_honoured() {
    let mut rng = Rng::with_seed(2);
    let tuned = ["wrap=both", "goal=same pattern=knight", "press-cost=7 goal=on", "press-cost=0"];
    let careful = ["states=3", "on=-0 off=X1", "off=x on=0", "press-cost=1000000", "size=3x3"];
    for options in tuned.into_iter().chain(careful) {
        for text in [ecu(&mut rng, 9), topcoder(&mut rng, 9)] {
            let taken = Case::new(text, options, Output::Moves).assert_same_as_careful();
            assert_eq!(taken > 0, tuned.contains(&options), "{options}");
        }
    }
}

#[test]
fn mutated_text_gives_what_the_careful_path_gives() {
    let mut rng = Rng::with_seed(3);
    for round in 0..800 {
        let mut text = if round % 4 == 0 { topcoder(&mut rng, 12) } else { ecu(&mut rng, 12) };
        (0..rng.u8(1..3)).for_each(|_| mutate(&mut rng, &mut text));
        let read_size = rng.choice([1, 50, 100, usize::MAX]).unwrap();
        let format = if round % 4 == 0 { "from=topcoder hold-cost=none" } else { "from=ecu" };
        Case { read_size, ..Case::new(text, format, Output::Moves) }.assert_same_as_careful();
    }
}

#[test]
fn a_count_that_is_wrong_is_caught_at_the_same_board() {
    for count in 0..10 {
        let text = format!("{count}\n{}", "XX---\nX----\n-----\n----X\n---XX\n".repeat(5));
        let taken = Case::new(text.into(), "", Output::Moves).assert_same_as_careful();
        assert_eq!(taken, count.clamp(1, 5) - 1);
    }
}

#[test]
fn long_text_stays_in_order_around_dirt() {
    let mut rng = Rng::with_seed(4);
    let mut text = topcoder(&mut rng, 60_000);
    let braces: Vec<_> = (0..text.len()).filter(|&at| text[at] == b'{').collect();
    text[braces[59_000] + 2] = b'?';
    for board in [55_000, 30_001, 30_000] {
        text.insert(braces[board], b' ');
    }
    assert!(Case::new(text, "", Output::Moves).assert_same_as_careful() > 58_900);
}
