//! What a reading says, and how options change it.

use fastrand::Rng;
use unlit_picture::{Doubt, Error, Looks, Options, Point, Tiling};

use crate::painter::styles::SIMPLE;
use crate::painter::{self, GAP, Painting};
use crate::tally::{read, states};

fn rows_of(drawing: &str) -> Vec<Vec<u8>> {
    let state = |digit| if digit == b'~' { GAP } else { digit - b'0' };
    drawing.split('/').map(|row| row.bytes().map(state).collect()).collect()
}

pub fn painted(style: &str, drawing: &str) -> Painting {
    let style = SIMPLE.iter().find(|simple| simple.name == style).unwrap();
    painter::board(&mut Rng::with_seed(3), style, rows_of(drawing))
}

/// Flat tiles with a colour for each state, and nothing over them.
fn coloured(drawing: &str, colours: &[u32]) -> Painting {
    painter::kinds::in_colours(&mut Rng::with_seed(3), &SIMPLE[0], rows_of(drawing), colours)
}

pub fn with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

#[test]
fn cells_are_placed_where_they_were_painted() {
    let mut painting = painted("discs", "10110/01000/11101/00100");
    painting.photograph(&mut Rng::with_seed(1));
    let reading = read(&painting.image, &Options::default()).unwrap();
    assert_eq!(reading.to_string(), "a board of 4x5 with 9 lit (yellow)");
    for (cell, [x, y]) in reading.cells().zip(painting.centres) {
        assert!(
            (cell.centre.x - x).hypot(cell.centre.y - y) < 0.1 * cell.radius,
            "{cell:?} is not at {x},{y}"
        );
    }
}

#[test]
fn the_smallest_and_a_large_board_are_read() {
    let mut random = Rng::with_seed(1);
    let large: Vec<String> = (0..30).map(|_| (0..30).map(|_| random.digit(2)).collect()).collect();
    for (style, drawing) in [("flat", "10/01".to_owned()), ("ruled", large.join("/"))] {
        let painting = painted(style, &drawing);
        assert_eq!(states(&read(&painting.image, &Options::default()).unwrap()), painting.rows);
    }
}

#[test]
fn corners_give_the_same_board_with_or_without_its_shape() {
    for style in ["flat", "seamless", "lamps"] {
        let mut painting = painted(style, "101100/010001/111010/001001");
        painting.photograph(&mut Rng::with_seed(2));
        let corners =
            [0, 5, 23, 18].map(|cell| Point { x: painting.centres[cell][0], y: painting.centres[cell][1] });
        for shape in [None, Some(vec![vec![true; 6]; 4])] {
            let options = with(|options| (options.corners, options.shape) = (Some(corners), shape));
            assert_eq!(states(&read(&painting.image, &options).unwrap()), painting.rows, "{style}");
        }
    }
}

#[test]
fn hexagons_are_read_in_rows_or_columns_and_again_from_their_corners() {
    let mut orientations = Vec::new();
    for seed in 0..4 {
        let painting = painter::hexagon(&mut Rng::with_seed(seed), 6);
        let reading = read(&painting.image, &with(|options| options.states = Some(6))).unwrap();
        assert_eq!((reading.tiling(), &states(&reading)), (Tiling::Hexagonal, &painting.rows));
        orientations.push(reading.to_string().contains("a column a row"));

        let again = with(|options| {
            (options.states, options.tiling, options.corners) =
                (Some(6), Some(Tiling::Hexagonal), Some(reading.corners()));
        });
        assert_eq!(states(&read(&painting.image, &again).unwrap()), painting.rows);
    }
    assert!(orientations.contains(&true) && orientations.contains(&false));
}

#[test]
fn a_nook_beside_a_honeycomb_is_no_cell() {
    let mut random = Rng::with_seed(1010);
    let mut painting = painter::hexagon(&mut random, 6);
    painting.photograph(&mut random);
    assert_eq!(
        states(&read(&painting.image, &with(|options| options.states = Some(6))).unwrap()),
        painting.rows
    );
}

#[test]
fn states_follow_the_looks_and_then_the_inversion() {
    let painting = painter::hexagon(&mut Rng::with_seed(1), 3);
    let options = with(|options| {
        (options.states, options.looks, options.invert) = (Some(3), Some(Looks::States(vec![0, 2, 1])), true)
    });
    let reading = read(&painting.image, &options).unwrap();
    for (cell, look) in reading.cells().zip(painting.rows.concat()) {
        assert_eq!((cell.look, cell.state), (look, [2, 0, 1][usize::from(look)]));
    }
}

#[test]
fn too_few_or_too_many_looks_are_doubted() {
    let doubts = |painting: &Painting, states| {
        read(&painting.image, &with(|options| options.states = Some(states))).unwrap().doubts().to_vec()
    };
    let three = painter::hexagon(&mut Rng::with_seed(1), 3);
    assert!(doubts(&three, 2).contains(&Doubt::States));
    assert_eq!(doubts(&three, 3), [Doubt::Looks]);
    assert_eq!(doubts(&three, 4), [Doubt::Looks]);
    assert!(doubts(&painted("flat", "000/000/000"), 2).contains(&Doubt::Looks));
}

#[test]
fn a_covered_cell_is_named() {
    let mut painting = painted("flat", "10110/01000/11101/00100/10011");
    let [x, y] = painting.centres[7].map(|at| at as u32);
    let side = (0.6 * (painting.centres[5][1] - painting.centres[0][1])) as u32;
    let cover = image::RgbImage::from_pixel(side, side, image::Rgb([255, 0, 255]));
    image::imageops::replace(&mut painting.image, &cover, (x - side / 2).into(), (y - side / 2).into());
    let reading = read(&painting.image, &Options::default()).unwrap();
    assert_eq!(reading.doubts(), [Doubt::Cells]);
    assert_eq!(reading.explain(Doubt::Cells), "unsure of row 2 column 3");
}

#[test]
fn an_expected_shape_gives_its_holes_but_crops_a_board_only_with_a_doubt() {
    let painting = painted("flat", "1011/0100/1110/0010");
    let expecting = |shape| read(&painting.image, &with(|options| options.shape = Some(shape))).unwrap();
    let cropped = expecting(vec![vec![true; 3]; 4]);
    assert_eq!((cropped.cells().count(), cropped.doubts()), (12, &[Doubt::Size][..]));
    let mut holed = vec![vec![true; 4]; 4];
    holed[0][1] = false;
    let holed = expecting(holed);
    assert_eq!((&states(&holed)[0][..], holed.doubts()), (&[1, GAP, 1, 1][..], &[][..]));
}

#[test]
fn gaps_and_cells_that_stick_out_are_read_with_or_without_their_shape() {
    for drawing in
        ["10110/0~0~1/11101/0~100/10011", "~~1~~/~010~/10110/~011~/~~0~~", "~~0~~/1101~/00110/1100~"]
    {
        let painting = coloured(drawing, &[0x505050, 0xffd000]);
        let reading = read(&painting.image, &Options::default()).unwrap();
        assert_eq!(states(&reading), painting.rows);
        let shape = painting.rows.iter().map(|row| row.iter().map(|&state| state != GAP).collect()).collect();
        let reading = read(&painting.image, &with(|options| options.shape = Some(shape))).unwrap();
        assert_eq!((states(&reading), reading.doubts()), (painting.rows, &[][..]));
    }
}

#[test]
fn a_lone_row_is_read_and_again_from_its_ends() {
    let painting = painted("discs", "1101001");
    let reading = read(&painting.image, &Options::default()).unwrap();
    assert_eq!(states(&reading), painting.rows);
    let again = read(&painting.image, &with(|options| options.corners = Some(reading.corners()))).unwrap();
    assert_eq!((states(&again), again.doubts()), (painting.rows, &[][..]));
}

#[test]
fn looks_are_counted_and_then_taken_by_their_colours() {
    let painting = coloured("012/210/021", &[0x2040e0, 0xe02020, 0x30d030]);
    let found = read(&painting.image, &Options::default()).unwrap();
    assert_eq!(found.to_string(), "a board of 3x3 with the states 0 (blue), 1 (red), 2 (green)");
    assert_eq!(found.doubts(), [Doubt::States, Doubt::Looks]);

    let taking = |words: &[&str]| {
        read(&painting.image, &with(|options| options.looks = Some(Looks::from_words(words))))
    };
    let ordered = taking(&["Green", "blue", "red"]).unwrap();
    assert_eq!((&states(&ordered)[0][..], ordered.doubts()), (&[1, 2, 0][..], &[][..]));
    assert_eq!(states(&taking(&["green", "blue"]).unwrap())[0], [1, GAP, 0]);
    assert_eq!(states(&taking(&["green", "white", "blue", "red"]).unwrap())[0], [2, 3, 0]);
    assert!(matches!(taking(&["green", "bleu", "red"]), Err(Error::UnknownLook { .. })));
}

#[test]
fn a_lit_corner_or_side_is_not_taken_for_uneven_light() {
    for drawing in ["110/100/000", "1111/1111/0000/0000", "10000/10000/10000/10000/10000"] {
        let painting = painted("flat", drawing);
        let reading = read(&painting.image, &Options::default()).unwrap();
        assert_eq!(states(&reading), painting.rows);
        assert!(!reading.doubts().contains(&Doubt::States), "{drawing}");
    }
}
