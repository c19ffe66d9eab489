//! What happens to a picture between the screen and the reader.

use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};

use super::{Painting, between};

/// Resamples a picture. `source` says where each pixel comes from, and `expose` what becomes of its values.
fn resample(
    image: &RgbImage,
    [width, height]: [f32; 2],
    source: impl Fn([f32; 2]) -> [f32; 2],
    mut expose: impl FnMut([f32; 2], f32) -> f32,
) -> RgbImage {
    RgbImage::from_fn(width as u32, height as u32, |column, row| {
        let place = [column as f32 + 0.5, row as f32 + 0.5];
        let [x, y] = source(place);
        let seen =
            image::imageops::interpolate_bilinear(image, x - 0.5, y - 0.5).unwrap_or(Rgb([120, 100, 80]));
        Rgb(seen.0.map(|value| expose(place, value.into()) as u8))
    })
}

impl Painting {
    pub fn scale(&mut self, factor: f32) {
        let size = [self.image.width(), self.image.height()].map(|side| (side - 1) as f32 * factor);
        self.image =
            resample(&self.image, size, |place| place.map(|at| (at / factor).max(0.5)), |_, value| value);
        self.centres = self.centres.iter().map(|centre| centre.map(|at| at * factor)).collect();
    }

    pub fn compress(&mut self, quality: u8) {
        let mut file = Vec::new();
        JpegEncoder::new_with_quality(&mut file, quality).encode_image(&self.image).unwrap();
        self.image = image::load_from_memory(&file).unwrap().into_rgb8();
    }

    /// Turns and tilts it on a table, in uneven light and with a sensor's noise.
    pub fn photograph(&mut self, random: &mut Rng) {
        let half = [self.image.width(), self.image.height()].map(|side| side as f32 / 2.0);
        let reach = half[0].hypot(half[1]);
        let (sin, cos) = between(random, -0.2..0.2).sin_cos();
        let [tilt, light] = [0.17, 0.25].map(|most| [(); 2].map(|()| between(random, -most..most) / reach));
        let squash = between(random, 0.82..1.0);
        let size = half.map(|half| 2.0 * half + 0.55 * reach);
        let centred = |[x, y]: [f32; 2]| [x - size[0] / 2.0, y - size[1] / 2.0];

        let source = |place| {
            let [x, y] = centred(place);
            let depth = 1.0 - tilt[0] * x - tilt[1] * y;
            let (x, y) = (x / depth, y / depth / squash);
            [half[0] + cos * x + sin * y, half[1] - sin * x + cos * y]
        };
        let expose = |place, value: f32| {
            let [x, y] = centred(place);
            let gain = 0.85 + light[0] * x + light[1] * y - 0.12 * (x * x + y * y) / (reach * reach);
            12.0 + value * gain + between(random, -7.0..7.0)
        };
        self.image = resample(&self.image, size, source, expose);
        for centre in &mut self.centres {
            let (x, y) = (centre[0] - half[0], centre[1] - half[1]);
            let (x, y) = (cos * x - sin * y, (sin * x + cos * y) * squash);
            let depth = 1.0 + tilt[0] * x + tilt[1] * y;
            *centre = [size[0] / 2.0 + x / depth, size[1] / 2.0 + y / depth];
        }
        self.compress(80);
    }
}
