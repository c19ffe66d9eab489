//! Pictures to and from the bytes of files.

use std::io::Cursor;

use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat, ImageReader,
};

use crate::error::Error;
use crate::picture::{Picture, count_pixels};

impl Picture<'_> {
    /// Whether a file that starts with these bytes is a PNG, JPEG, GIF or WebP. Twelve bytes are enough.
    pub fn is_recognised(start: &[u8]) -> bool {
        format_of(start).is_some()
    }

    /// Decodes a PNG, JPEG, GIF or WebP, and turns it upright if its metadata says so. An animation gives its
    /// first frame. A picture that is too large is refused from its header.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        let format = format_of(file).ok_or(Error::UnknownFormat)?;
        let mut decoder =
            ImageReader::with_format(Cursor::new(file), format).into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        count_pixels(width, height)?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);
        let (width, height) = (image.width(), image.height());
        if image.color().has_alpha() {
            Self::from_rgba(width, height, &image.into_rgba8())
        } else {
            Self::from_rgb(width, height, image.into_rgb8().into_raw())
        }
    }

    /// Encodes the picture as a PNG, which fails only if it has no pixels.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        let mut file = Vec::new();
        PngEncoder::new(&mut file)
            .write_image(self.pixels().as_flattened(), self.width(), self.height(), ExtendedColorType::Rgb8)
            .map_err(damaged)?;
        Ok(file)
    }
}

fn format_of(start: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::{Gif, Jpeg, Png, WebP};
    image::guess_format(start).ok().filter(|format| matches!(format, Png | Jpeg | Gif | WebP))
}

fn damaged(error: ImageError) -> Error {
    Error::Damaged { cause: error.to_string().trim().to_owned() }
}
