//! The share of painted pictures that is read, as `docs/pictures.md` gives it.

use std::ops::Range;

use fastrand::Rng;
use unlit_picture::Options;

use crate::painter::kinds::{self, KINDS};
use crate::painter::styles::{ORNATE, SIMPLE, Style};
use crate::painter::{self, Painting};
use crate::tally::{Medium, Tally};

/// The pictures of each medium have seeds from a multiple of this on.
const SEEDS: u64 = 1 << 40;

fn tally(
    indices: Range<usize>,
    medium: Medium,
    states: Option<u8>,
    paint: impl Fn(usize, &mut Rng) -> Painting,
) -> Tally {
    let (mut tally, mut options) = (Tally::default(), Options::default());
    options.states = states;
    for index in indices {
        let mut random = Rng::with_seed(SEEDS * (1 + medium as u64) + index as u64);
        tally.add(&medium.carry(paint(index, &mut random), &mut random), &options);
    }
    tally
}

fn squares(styles: &[Style], each: usize, medium: Medium) -> Tally {
    tally(0..each * styles.len(), medium, None, |index, random| {
        painter::square(random, &styles[index % styles.len()])
    })
}

#[test]
fn most_pictures_are_read_and_few_are_misread_in_silence() {
    for medium in Medium::ALL {
        let tally = squares(SIMPLE, 1, medium);
        assert!(tally.share_read() >= 0.8 && tally.wrong == 0, "{medium:?}: {tally:?}");
    }
}

#[test]
fn each_kind_of_board_is_mostly_read_and_never_misread_in_silence() {
    for (name, paint) in KINDS {
        let tally = tally(0..4, Medium::Screenshot, None, |_, random| paint(random));
        assert!(tally.share_read() >= 0.5 && tally.wrong == 0, "{name}: {tally:?}");
    }
}

#[test]
fn pictures_that_mislead_bring_a_doubt() {
    let [gaps, colours, row] = [0, 3, 5].map(|kind| KINDS[kind].1);
    let outlines: fn(&mut Rng) -> Painting = |random| painter::square(random, &ORNATE[8 % ORNATE.len()]);
    for (what, paint, medium, index) in [
        ("a diagonal lattice", gaps, Medium::Shared, 1),
        ("gaps with their neighbours' outlines", gaps, Medium::Photo, 8),
        ("gaps in nearly the dark colour", gaps, Medium::Photo, 11),
        ("four blurred colours", colours, Medium::Shared, 7),
        ("a score above a row", row, Medium::Shared, 16),
        ("buttons beside a row", row, Medium::Photo, 16),
        ("a faint colour beside bold white", outlines, Medium::Photo, 8),
    ] {
        assert_eq!(tally(index..index + 1, medium, None, |_, random| paint(random)).wrong, 0, "{what}");
    }
}

#[test]
fn menus_and_tables_of_digits_are_no_boards() {
    let tally = tally(0..9, Medium::Screenshot, None, kinds::no_board);
    assert_eq!(tally.right, tally.total(), "{tally:?}");
}

#[test]
#[ignore = "takes a minute or two; with --nocapture it prints the table in the docs"]
fn measure_the_share_that_is_read() {
    let columns = Medium::ALL.map(rows);
    let (mut all, mut wrong) = (0, 0);
    for (row, (name, _)) in columns[0].iter().enumerate() {
        let tallies = columns.each_ref().map(|column| column[row].1);
        println!(
            "| {name} | {} | {} |",
            tallies[0].total(),
            tallies.map(|tally| tally.to_string()).join(" | ")
        );
        all += tallies.iter().map(Tally::total).sum::<usize>();
        wrong += tallies.iter().map(|tally| tally.wrong).sum::<usize>();
    }
    assert!(100 * wrong <= all, "{wrong} of {all} are wrong in silence");
    assert!(columns.iter().all(|column| column[..2].iter().all(|(_, tally)| tally.share_read() >= 0.8)));
}

/// The tally for each kind of picture.
fn rows(medium: Medium) -> Vec<(&'static str, Tally)> {
    let hexagons = |states| tally(0..12, medium, Some(states), |_, random| painter::hexagon(random, states));
    let mut rows = vec![
        ("Twelve simple styles", squares(SIMPLE, 5, medium)),
        ("Six ornate styles", squares(ORNATE, 10, medium)),
        ("Hexagons, two states", hexagons(2)),
        ("Hexagons, six states", hexagons(6)),
    ];
    rows.extend(KINDS.map(|(name, paint)| (name, tally(0..12, medium, None, |_, random| paint(random)))));
    rows.push(("No board", tally(0..24, medium, None, kinds::no_board)));
    rows
}
