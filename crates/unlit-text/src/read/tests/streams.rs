use fastrand::Rng;

use super::*;
use crate::write::board_line;
use unlit_core::Shape;
use unlit_core::testing::{random_board, random_rules};

/// For each format, the least text that completes a board.
const SAMPLES: [&str; 10] = [
    "2\nXX---\nX----\n-----\n----X\n---XX\n",
    "{\"1100\",\n\"1000\", \"0000\", \"0000\"}\n",
    "■■□\n■□□\n\n",
    "Level 🎲\n110\n100\nLevel 2\n",
    "110/100\n",
    "[[1,1],\n[1,0]]\n",
    "[{\"board\": [\"11\"]}",
    "P1\n2 1\n10",
    "2x2:edb7,5\n",
    "[.#] (0,1)\n",
];

/// A pipe whose writer is still thinking.
struct Stalled;

impl Read for Stalled {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::TimedOut.into())
    }
}

#[test]
fn a_board_is_yielded_before_more_is_read() {
    for text in SAMPLES.into_iter().chain(["P4 8 1 a"]) {
        let reading = Reading::of(text.as_bytes().chain(Stalled), &Options::default());
        assert_eq!(reading.entries.len(), 1, "{text:?}");
        assert!(matches!(reading.error, Some(ReadError::Io(_))));
    }
}

#[test]
fn a_pause_after_a_count_changes_nothing() {
    let (count, boards) = ("10\n\n", "110\n011\n\n".repeat(10));
    let paused = Reading::of(count.as_bytes().chain(boards.as_bytes()), &Options::default());
    assert!(paused.error.is_none(), "{paused:?}");
    assert_eq!(paused.entries.len(), 10);
}

#[test]
fn a_board_that_could_be_a_count_and_boards_reads_back() {
    let boards = [read("10/".repeat(21), "").entries[0].board.clone()];
    let bytes = written(Format::Grid, &Rules::default(), &boards).unwrap();
    assert_reads_back(&bytes, &Options::default(), &boards);
}

#[test]
fn a_bad_byte_harms_only_a_cell() {
    reads(b"Caf\xE9 noir\nXX\n\xEF\xBB\xBF--\n\x1A", "", "11/00");
    refused(b"XX-\nX\xE9-", "", (2, 2), "expected a cell");
    refused(b"X\0X\0-\0\n\0", "", (1, 1), "UTF-16");
}

#[test]
fn plain_boards_may_be_longer_than_is_kept_as_text() {
    let board =
        unlit_core::testing::random_board_on(&mut Rng::with_seed(2), &Shape::rectangle(1100, 1100), 2);
    for format in [Format::Grid, Format::Json] {
        let bytes = written(format, &Rules::default(), &[board.clone(), board.clone()]).unwrap();
        assert_reads_back(&bytes, &Options::default(), &[board.clone(), board.clone()]);
    }
}

#[test]
fn an_error_shows_its_line_clipped_and_harmless() {
    let text = format!("[{}[\"\x1B\u{202E}\"],{}]", "[1],".repeat(50_000), "[1],".repeat(100));
    let error = Reading::of(text.as_bytes(), &Options::default()).error.unwrap();
    let place = error.place().unwrap();
    assert_eq!((place.line, place.column), (1, 200_003));
    assert!(place.text.starts_with("…") && place.text.ends_with("…") && place.text.chars().count() == 82);
    assert!(place.text[place.offset..].starts_with("\"\u{FFFD}\u{FFFD}\"]"));
}

#[test]
fn an_endless_line_is_refused() {
    let error = Reading::of(io::repeat(b'X'), &Options::default()).error.unwrap();
    assert!(error.to_string().contains("at most 64 MiB"));
}

#[test]
fn what_is_written_reads_back() {
    const FORMATS: [Format; 7] = [
        Format::Grid,
        Format::Json,
        Format::Ecu,
        Format::TopCoder,
        Format::Pbm,
        Format::PlainPbm,
        Format::Flip,
    ];
    let (mut rng, mut counts) = (Rng::with_seed(3), [0; FORMATS.len()]);
    for round in 0..800 {
        let mut rules = if round % 25 == 0 { Rules::grid(5, 5) } else { random_rules(&mut rng, 1 << 16) };
        if round % 10 == 1 {
            rules = Rules::grid(rng.usize(1..4), rng.usize(1..4)).with_states(rng.u32(9..400));
        }
        let boards: Vec<_> = (0..rng.usize(1..4)).map(|_| random_board(&mut rng, &rules)).collect();
        rules.shape = rules.shape.filter(|_| rng.bool());
        for (format, count) in FORMATS.into_iter().zip(&mut counts) {
            if format == Format::Flip && rules.goal != unlit_core::Goal::Off {
                continue;
            }
            let Ok(bytes) = written(format, &rules, &boards) else { continue };
            let options = if format == Format::Flip { Options::default() } else { rules.clone().into() };
            assert_eq!(assert_reads_back(&bytes, &options, &boards), Some(format));
            *count += 1;
        }
        if boards[0].rows().all(|row| row.len() > 0) {
            assert_reads_back(board_line(&boards[0], &rules, None).as_bytes(), &rules.into(), &boards[..1]);
        }
    }
    assert!(counts.iter().all(|&count| count >= 20), "{counts:?}");
}

#[test]
fn what_is_written_in_names_reads_back() {
    let mut rng = Rng::with_seed(5);
    for list in [
        "1,2,3",
        "N,E,S,W",
        "12,3,6,9",
        "↑→↓←",
        "1,0",
        "-1,1",
        "red,green",
        "⬛️💡",
        "a\\",
        "+-",
        "A,B,C",
        "()",
        "-#",
    ] {
        for _ in 0..40 {
            let shape = Shape::rectangle(rng.usize(1..5), rng.usize(1..5));
            let options = options(&format!("symbols={list} size={shape}"));
            let (rules, names) = (options.rules().unwrap(), options.state_names().cloned());
            let boards: Vec<_> = (0..2).map(|_| random_board(&mut rng, &rules)).collect();
            for format in [Format::Grid, Format::Json] {
                let mut bytes = Vec::new();
                let mut writer =
                    BoardWriter::new(&mut bytes, format, &rules, 2).unwrap().with_names(names.as_ref());
                boards.iter().for_each(|board| writer.write(board, None).unwrap());
                assert_reads_back(&bytes, &options, &boards);
            }
            assert_reads_back(
                board_line(&boards[0], &rules, names.as_ref()).as_bytes(),
                &options,
                &boards[..1],
            );
        }
    }
}

#[track_caller]
fn assert_reads_back(bytes: &[u8], options: &Options, boards: &[Board]) -> Option<Format> {
    let reading = Reading::of(bytes, options);
    let is_same = reading.error.is_none() && reading.entries.iter().map(|entry| &entry.board).eq(boards);
    assert!(is_same, "{} {:?} from {}", reading.boards(), reading.error, String::from_utf8_lossy(bytes));
    reading.format
}

#[test]
fn any_text_format_may_stand_in_a_code_block() {
    let ecu = "1\nX----\n-----\n-----\n-----\n-----";
    for text in [r#"["01","11"]"#, "[.#] (1)", "2x2:edb7,5", "P1 2 1 01", "X-\n-X", ecu] {
        let (bare, fenced) = (read(text, ""), read(format!("```text\n{text}\n```\n"), ""));
        assert!(fenced.error.is_none() && fenced.notes.is_empty(), "{fenced:?}");
        assert_eq!((fenced.format, fenced.boards()), (bare.format, bare.boards()));
    }
}

#[test]
fn a_plain_name_is_only_ever_a_name() {
    let words = "Far Box XXo Mama a B Go on off none O the final state end Goal Output Sample Input solution wrap \
                 both order hold cost omitted more rows Column is return sage new print V NaN inf it's";
    let (words, mut rng, mut admitted) = (Vec::from_iter(words.split(' ')), fastrand::Rng::with_seed(5), 0);
    for _ in 0..4000 {
        let name = Vec::from_iter((0..rng.usize(1..=3)).map(|_| *rng.choice(&words).unwrap())).join(" ");
        let rows = rng.choice(["110\n001\n", "XX-\n--X\n", "1 1 0\n0 0 1\n", "XX-/--X\n"]).unwrap();
        let gap = rng.choice(["", "\n"]).unwrap();
        let text = format!("First\n{rows}{gap}{name}\n{rows}{gap}Last\n{rows}");
        let reader = Reader::new(text.as_bytes(), &Options::default()).unwrap();
        if reader.plain_names().unwrap().admit(name.as_bytes()) {
            reads(&text, "", "110/001 110/001 110/001");
            assert_eq!(read(&text, "").entries[1].name.as_ref(), Some(&name));
            admitted += 1;
        }
    }
    assert!(admitted > 1000, "{admitted}");
}
