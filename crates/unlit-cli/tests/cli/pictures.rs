//! Pictures as input, and as output.

use unlit_picture::{Options, Picture};

use crate::{run, save};

const BOARD: &str = "110/100/000";

/// A PNG with a tile for each digit, 40 pixels apart.
fn painted(board: &str) -> Vec<u8> {
    let rows: Vec<&[u8]> = board.split('/').map(str::as_bytes).collect();
    let (width, height) = (40 * rows[0].len(), 40 * rows.len());
    let pixel = |x: usize, y: usize| match (x % 40, y % 40) {
        (4..36, 4..36) => [[50; 3], [230, 170, 0], [255; 3]][usize::from(rows[y / 40][x / 40] - b'0')],
        _ => [0; 3],
    };
    let pixels: Vec<u8> = (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect();
    Picture::from_rgb(width as u32, height as u32, pixels).unwrap().to_png().unwrap()
}

#[test]
fn each_command_reads_a_picture_and_says_what_it_read() {
    save("shot.txt", painted(BOARD));
    run("solve -o moves", painted(BOARD))
        .gives(0, "1 1\n")
        .says("standard input: read a board of 3x3 with 3 lit (yellow)");
    assert!(!run("solve", painted(BOARD)).err.contains("unsure"));
    run("solve --from picture -o cost shot.txt shot.txt", "").gives(0, "1\n1\n");
    run("show shot.txt", "").gives(0, "110\n100\n000\n");
    run("check shot.txt -", "1 1\n").gives(0, "board 1: right\n");
    assert_eq!(run("check shot.txt -", "1 1\n1 1\n").status, 1);
}

#[test]
fn flags_correct_the_reading() {
    run("show --invert", painted(BOARD)).gives(0, "001\n011\n111\n");
    run("show --corners 20,20,60,20,60,100,20,100 --size 3x2", painted(BOARD)).gives(0, "11\n10\n00\n");
    run("show --states 3", painted("012/210/001"))
        .gives(0, "012\n210\n001\n")
        .says("0 (grey), 1 (yellow), 2 (white)");
    run("show --states 3 --looks 2,0,1", painted("012/210/001")).gives(0, "201\n102\n220\n");
}

#[test]
fn a_doubtful_reading_is_shown_but_answered_only_when_it_is_settled() {
    let dark = || painted("000/000/000");
    run("show", dark()).gives(0, "000\n000\n000\n").says("unsure of the state").says("--looks none,grey");
    run("solve -o cost", dark()).gives(2, "").says("000\n000\n000\n").says("--sure");
    run("export --to lp", dark()).gives(2, "").says("unsure");
    run("solve -o cost --sure", dark()).gives(0, "0\n");
    run("solve -o cost --looks none,grey", dark()).gives(0, "5\n");
}

#[test]
fn three_looks_need_their_order() {
    let three = || painted("012/210/021");
    run("show", three()).gives(0, "012\n210\n021\n").says("the cells have 3 looks: grey, yellow, white");
    run("solve -o cost --states 3", three()).gives(2, "").says("--looks grey,yellow,white");
    run("show --looks white,gray,yellow", three()).gives(0, "120\n021\n102\n");
    run("show --looks grey,white", three()).gives(0, "0~1\n1~0\n01~\n");
    run("solve -o cost --looks white,grey,yellow", three())
        .gives(0, &run("solve -o cost --states 3", "120/021/102").out);
    run("show --looks red,grey,yellow", three()).gives(2, "").says("no look is red");
    run("solve", painted("01201/21020/02112/10201/21012")).gives(2, "").says("--game 2000");
}

#[test]
fn what_cannot_be_read_is_refused_with_the_cause() {
    let blank = Picture::from_rgb(50, 50, vec![9; 7500]).unwrap().to_png().unwrap();
    run("solve", blank).gives(2, "").says("found no board in the picture; if there is one, crop");
    run("solve", &painted(BOARD)[..90]).gives(2, "").says("the picture is damaged");
    run("solve --game classic", painted(BOARD))
        .gives(2, "")
        .says("a board of 3x3, but the rules are for 5x5");
    run("solve", b"\0\0\0\x18ftypheic")
        .gives(2, "")
        .says("HEIC pictures are not read; save it as PNG or JPEG");
    run("solve --from picture", "XX\nX-\n").gives(2, "").says("not a PNG, JPEG, GIF or WebP");
    run("solve --invert", "XX\nX-\n").gives(2, "").says("--invert is for pictures");
    run("solve --invert --counters", "[#] (0) {1}").gives(2, "").says("--invert is for pictures");
    run("solve --corners 1,2,3", "").gives(2, "").says("eight numbers");
}

#[test]
fn png_marks_the_pressed_cell_and_no_other() {
    let marked = run("solve -o png", painted(BOARD));
    marked.says("1 press, proven fewest");
    let reading = Picture::decode(&marked.bytes).unwrap().read(&Options::default()).unwrap();
    let is_changed: Vec<bool> = reading.cells().map(|cell| cell.confidence < 0.9).collect();
    assert_eq!(is_changed, (0..9).map(|cell| cell == 0).collect::<Vec<_>>());

    run("solve -o png", "XX\nX-\n").gives(2, "").says("needs just one");
    run("solve -o png", painted("1000/0000/0000/0000")).gives(1, "").says("no solution");
    run("solve -o png --pattern lines", painted("111/000/000")).gives(2, "").says("sit on no cell");
}
