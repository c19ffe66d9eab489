//! Pictures and options that give an error, and never a panic.

use fastrand::Rng;
use image::{Rgb, RgbImage};
use unlit_picture::{Error, Looks, Options, Picture, Point, Tiling};

use crate::options::{painted, with};
use crate::tally::read;

#[test]
fn pictures_without_a_board_are_refused() {
    let mut random = Rng::with_seed(1);
    let mut images = vec![
        RgbImage::from_fn(300, 200, |_, _| Rgb([(); 3].map(|()| random.u8(..)))),
        RgbImage::from_fn(256, 256, |x, y| Rgb([x as u8, y as u8, 0])),
        RgbImage::from_fn(256, 256, |x, _| Rgb([(x / 16 % 2 * 255) as u8; 3])),
    ];
    images.extend(
        [(0, 0), (1, 1), (4, 4), (5, 3000), (3000, 5)].map(|(width, height)| RgbImage::new(width, height)),
    );
    for (index, image) in images.iter().enumerate() {
        assert_eq!(read(image, &Options::default()), Err(Error::NoBoard), "picture {index}");
    }
}

#[test]
fn sizes_are_checked() {
    assert!(matches!(
        Picture::from_rgba(2, 2, &[0; 12]),
        Err(Error::WrongLength { expected: 16, found: 12, .. })
    ));
    assert!(matches!(Picture::from_rgb(u32::MAX, u32::MAX, vec![]), Err(Error::TooLarge { .. })));
}

#[test]
fn senseless_options_are_refused() {
    let image = painted("flat", "101/010/110").image;
    let error = |options| read(&image, &options).unwrap_err();
    let corners =
        |corners: [[f32; 2]; 4]| with(|options| options.corners = Some(corners.map(|[x, y]| Point { x, y })));
    assert_eq!(error(with(|options| options.states = Some(1))), Error::TooFewStates);
    for looks in [vec![], vec![0], vec![1, 1], vec![0, 2]] {
        let error = error(with(|options| options.looks = Some(Looks::States(looks))));
        assert!(matches!(error, Error::WrongLooks { states: 2, .. }));
    }
    assert_eq!(
        error(corners([[9.0, 9.0], [9.0, 90.0], [90.0, 90.0], [90.0, 9.0]])),
        Error::CornersOutOfOrder
    );
    assert_eq!(error(corners([[9.0, 9.0]; 4])), Error::CornersOutOfOrder);
    for x in [-1.0, 1e9, f32::NAN] {
        let outside = corners([[x, 9.0], [90.0, 9.0], [90.0, 90.0], [9.0, 90.0]]);
        assert!(matches!(error(outside), Error::CornerOutside { .. }));
    }
}

#[test]
fn any_shape_and_corners_give_an_error_or_cells_that_fit_the_options() {
    let (mut painting, mut random) = (painted("flat", "101/010/110"), Rng::with_seed(1));
    painting.scale(0.4);
    let [width, height] = [painting.image.width(), painting.image.height()].map(|side| side as f32 / 2.0);
    for _ in 0..60 {
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
            .map(|[x, y]| Point { x: (x + random.f32()) * width, y: (y + random.f32()) * height });
        let (columns, is_ragged) = (random.usize(..5), random.bool());
        let lengths: Vec<usize> =
            (0..random.u8(..5)).map(|_| if is_ragged { random.usize(..5) } else { columns }).collect();
        let shape = lengths.iter().map(|&length| (0..length).map(|_| random.u8(..4) > 0).collect()).collect();
        let options = with(|options| {
            (options.shape, options.states) = (Some(shape), Some(random.u8(2..20)));
            options.corners = (random.u8(..8) > 0).then_some(corners);
            options.tiling = [None, Some(Tiling::Square), Some(Tiling::Hexagonal)][random.usize(..3)];
        });
        if let Ok(reading) = read(&painting.image, &options) {
            assert!(
                reading
                    .cells()
                    .all(|cell| cell.state < reading.states() && (0.0..=1.0).contains(&cell.confidence))
            );
        }
    }
}
