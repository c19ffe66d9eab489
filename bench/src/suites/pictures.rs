//! Boards in pictures, from the file to the answer.

use std::io::{self, Cursor};

use anyhow::{Result, ensure};
use fastrand::Rng;
use image::{ImageFormat, Rgb, RgbImage};

use crate::job::race;
use crate::report;
use crate::workshop::Workshop;

const ROUNDS: usize = 5;

pub fn run(workshop: &Workshop) -> Result<()> {
    for (name, size, side) in [
        ("desktop.png", [1920, 1080], 5),
        ("phone.png", [1170, 2532], 5),
        ("large.png", [1920, 1080], 30),
        ("photo.jpg", [4000, 3000], 5),
    ] {
        let (format, mut rng) = (ImageFormat::from_path(name)?, Rng::with_seed(1));
        let board: Vec<Vec<bool>> = (0..side).map(|_| (0..side).map(|_| rng.bool()).collect()).collect();
        let file = workshop.input(name, |out| {
            let mut bytes = Cursor::new(Vec::new());
            let picture = paint(size, &board, format == ImageFormat::Jpeg);
            picture.write_to(&mut bytes, format).map_err(io::Error::other)?;
            out.write_all(bytes.get_ref())
        })?;
        let job = workshop.unlit("show").stdin(&file);
        let row = |row: &Vec<bool>| {
            row.iter().map(|&lit| if lit { '1' } else { '0' }).chain(['\n']).collect::<String>()
        };
        ensure!(
            job.capture()?.1 == board.iter().map(row).collect::<String>().as_bytes(),
            "{name} is misread"
        );
        let [ours] = race(ROUNDS, [&job])?;
        report::figure(&format!("{side}x{side} in a {}x{} {format:?}", size[0], size[1]), ours, "");
    }
    Ok(())
}

/// Tiles amid specks like text. A photo is also turned, unevenly lit and noisy.
fn paint([width, height]: [u32; 2], board: &[Vec<bool>], is_photo: bool) -> RgbImage {
    let (mut rng, side) = (Rng::with_seed(2), board.len() as f32);
    let pitch = 0.7 * width.min(height) as f32 / side;
    let (sin, cos) = if is_photo { 0.2_f32.sin_cos() } else { (0.0, 1.0) };
    RgbImage::from_fn(width, height, |column, row| {
        let (x, y) =
            ((column as f32 - width as f32 / 2.0) / pitch, (row as f32 - height as f32 / 2.0) / pitch);
        let place = [cos * x + sin * y, cos * y - sin * x].map(|at| at + side / 2.0);
        let is_ink =
            row / 16 % 3 == 0 && Rng::with_seed(u64::from(row / 4 * width + column / 3)).u8(..3) == 0;
        let colour = match place {
            _ if place.iter().any(|at| !(-0.5..side + 0.5).contains(at)) => {
                [if is_ink { 40 } else { 220 }; 3]
            }
            _ if place.iter().any(|at| !(0.0..side).contains(at) || at.fract() < 0.12) => [220; 3],
            [x, y] if board[y as usize][x as usize] => [250, 200, 20],
            _ => [60, 60, 80],
        };
        let expose = |value: u8| {
            (f32::from(value) * (1.0 - 0.4 * column as f32 / width as f32) + 16.0 * rng.f32()) as u8
        };
        Rgb(if is_photo { colour.map(expose) } else { colour })
    })
}
