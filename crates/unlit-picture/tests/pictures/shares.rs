//! The share of painted pictures that is read, as `docs/pictures.md` gives it.

use fastrand::Rng;
use unlit_picture::Options;

use crate::painter::styles::{HELD_BACK, Style, TUNED};
use crate::painter::{self, Painting};
use crate::tally::{Medium, Tally};

/// Seeds from here on were not used in choosing thresholds.
const FRESH_SEEDS: u64 = 1 << 32;

fn tally(count: usize, medium: Medium, states: u8, paint: impl Fn(usize, &mut Rng) -> Painting) -> Tally {
    let (mut tally, mut options) = (Tally::default(), Options::default());
    options.states = states;
    for index in 0..count {
        let mut random = Rng::with_seed(FRESH_SEEDS * (1 + medium as u64) + index as u64);
        tally.add(&medium.carry(paint(index, &mut random), &mut random), &options);
    }
    tally
}

fn squares(styles: &[Style], each: usize, medium: Medium) -> Tally {
    tally(each * styles.len(), medium, 2, |index, random| {
        painter::square(random, &styles[index % styles.len()])
    })
}

#[test]
fn most_pictures_are_read_and_few_are_misread_in_silence() {
    for medium in Medium::ALL {
        let tally = squares(TUNED, 1, medium);
        assert!(tally.share_read() >= 0.8 && tally.wrong == 0, "{medium:?}: {tally:?}");
    }
}

#[test]
#[ignore = "takes a minute or two; with --nocapture it prints the table in the docs"]
fn measure_the_share_that_is_read() {
    let tables = std::thread::scope(|scope| {
        Medium::ALL.map(|medium| scope.spawn(move || rows(medium))).map(|thread| thread.join().unwrap())
    });
    let mut misses = Vec::new();
    for (medium, (boards, empty)) in Medium::ALL.into_iter().zip(tables) {
        for (name, tally) in boards {
            println!("| {name} | {medium:?} | {tally} |");
            if tally.share_read() < 0.8 || 18 * tally.wrong > tally.total() {
                misses.push((name, medium));
            }
        }
        println!("| No board | {medium:?} | {empty} |");
        misses.extend((empty.wrong > 0).then_some(("No board", medium)));
    }
    assert!(misses.is_empty(), "{misses:?}");
}

/// The tally for each kind of board, and that for pictures with none.
fn rows(medium: Medium) -> ([(&'static str, Tally); 4], Tally) {
    let hexagons = |states| tally(12, medium, states, |_, random| painter::hexagon(random, states));
    let boards = [
        ("Styles tuned on", squares(TUNED, 5, medium)),
        ("Styles held back", squares(HELD_BACK, 10, medium)),
        ("Hexagons, two states", hexagons(2)),
        ("Hexagons, six states", hexagons(6)),
    ];
    (boards, tally(12, medium, 2, |_, random| painter::no_board(random)))
}
