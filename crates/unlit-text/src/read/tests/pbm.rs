use std::io::Write;
use std::process::{Command, Stdio};

use fastrand::Rng;

use super::*;
use unlit_core::Shape;
use unlit_core::testing::random_board_on;

/// P4, a pixel at a time, with ones for the padding that readers must ignore.
fn plain_p4(board: &Board, padding: bool) -> Vec<u8> {
    let mut bytes = format!("P4\n{} {}\n", board.shape().columns(), board.shape().rows()).into_bytes();
    for row in board.rows() {
        let lights: Vec<_> = row.map(|state| state == Some(1)).collect();
        let byte = |pixels: &[bool]| {
            (0..8).fold(0, |byte, i| 2 * byte + u8::from(*pixels.get(i).unwrap_or(&padding)))
        };
        bytes.extend(lights.chunks(8).map(byte));
    }
    bytes
}

#[test]
fn packed_rows_of_any_width_match_the_plain_method() {
    let mut rng = Rng::with_seed(4);
    for columns in (1..=70).chain([127, 128, 129, 191, 1000, (1 << 19) + 77]) {
        let board = random_board_on(
            &mut rng,
            &Shape::rectangle(if columns > 1000 { 2 } else { 9 + 400 / columns }, columns),
            2,
        );
        let boards = std::slice::from_ref(&board);
        assert_eq!(written(Format::Pbm, &Rules::default(), boards).unwrap(), plain_p4(&board, false));
        for bytes in [plain_p4(&board, true), written(Format::PlainPbm, &Rules::default(), boards).unwrap()] {
            let reading = Reading::of(Trickle(&bytes, rng.usize(1..200)), &Options::default());
            assert!(reading.error.is_none() && reading.entries[0].board == board, "{columns} columns");
        }
    }
}

#[test]
fn headers_are_as_netpbm_reads_them() {
    assert_eq!(read("P1 1 1 1", "").format, Some(Format::PlainPbm));
    assert_eq!(read("P4 1 1 a", "from=pbm").format, Some(Format::Pbm));
    reads("P1\r\n# a comment\r\n3#\r\n2\r\n1 10\r\n1#c\r\n0\t0", "", "110/100");
    reads("P4 8 1#c\nAP4\n8 2\n\n \nP1 1 1 1\n", "", "01000001 00001010/00100000 1");
    reads("P4 8 1\r\n", "", "00001010");
    for text in ["drawn by hand", "\nPuzzle 1", "\n(c) 2026", "\n1 bit a pixel", "\n---"] {
        let reading = read(format!("P1 2 1 10 {text}"), "");
        assert_eq!((reading.outcome().as_deref(), reading.notes.len()), (Some("10"), 1));
    }
}

#[test]
fn mistakes_have_their_place() {
    refused("P4\n60000 60000\nabc", "", (1, 1), "after 24 of its pixels");
    refused("P4\n2000000000 2000000000\nabc", "", (1, 1), "too large");
    refused("P1\n99999999999999999999 1\n1", "", (2, 1), "too large");
    refused("P1\n0 0\n", "", (1, 1), "at least one cell");
    refused("P1\n-2 1\n11", "", (2, 1), "the width");
    refused("P1\n2 2\n10\n1", "", (1, 1), "after 3");
    refused("P1\n2 2\n10\n12", "", (4, 2), "0 or 1");
    refused("P1\n2 1\n10\n11", "", (4, 1), "all its pixels");
    refused("P1\n2 1\n10", "game=classic", (1, 1), "5x5");
    refused("P4\r\n8 1\r\nA", "", (2, 4), "CRLF");
    refused("P2\n1 1\n255\n0", "", (1, 1), "P1 or P4");
}

#[test]
#[ignore = "needs Netpbm"]
fn netpbm_converts_each_kind_to_the_other() {
    let board = random_board_on(&mut Rng::with_seed(1), &Shape::rectangle(13, 77), 2);
    for (ours, flags, theirs) in
        [(Format::Pbm, &["-plain"][..], Format::PlainPbm), (Format::PlainPbm, &[], Format::Pbm)]
    {
        let mut netpbm = Command::new("pamtopnm")
            .args(flags)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let bytes = written(ours, &Rules::default(), std::slice::from_ref(&board)).unwrap();
        netpbm.stdin.take().unwrap().write_all(&bytes).unwrap();
        let reading = read(netpbm.wait_with_output().unwrap().stdout, "");
        assert_eq!((reading.format, reading.boards()), (Some(theirs), board.to_string()));
    }
}
