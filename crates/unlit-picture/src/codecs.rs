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
    /// Whether a file that starts with these bytes is a picture: a PNG, JPEG, GIF or WebP, or one that
    /// [`decode`](Self::decode) refuses by name. Twelve bytes are enough.
    pub fn is_recognised(start: &[u8]) -> bool {
        format_of(start).is_some() || other_format_of(start).is_some()
    }

    /// Decodes a PNG, JPEG, GIF or WebP, and turns it upright if its metadata says so. An animation gives its
    /// first frame. A picture that is too large is refused from its header.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        let format = format_of(file).ok_or_else(|| {
            other_format_of(file).map_or(Error::UnknownFormat, |name| Error::OtherFormat { name })
        })?;
        let mut decoder =
            ImageReader::with_format(Cursor::new(file), format).into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        count_pixels(width, height)?;
        if format == ImageFormat::Jpeg && !has_jpeg_end(file) {
            return Err(Error::Damaged { cause: "the file is cut short".to_owned() });
        }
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

/// The formats that phones and paint programs save, and that are not decoded.
fn other_format_of(start: &[u8]) -> Option<&'static str> {
    match start.first_chunk::<12>()? {
        [0, 0, _, _, b'f', b't', b'y', b'p', brand @ ..] => match brand {
            b"avif" | b"avis" => Some("AVIF"),
            b"heic" | b"heix" | b"hevc" | b"mif1" | b"msf1" => Some("HEIC"),
            _ => None,
        },
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Some("BMP"),
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => Some("TIFF"),
        _ => None,
    }
}

/// Whether a JPEG has its end marker. The decoder would paint what is missing grey, and a row of cells with it.
fn has_jpeg_end(file: &[u8]) -> bool {
    // Step over the metadata, as a thumbnail there has an end of its own.
    let mut rest = &file[2..];
    while let [0xFF, 0xE0..=0xEF | 0xFE, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xFF, 0xD9])
}

fn damaged(error: ImageError) -> Error {
    Error::Damaged { cause: error.to_string().trim().to_owned() }
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};

    use super::*;

    const FORMATS: [ImageFormat; 4] =
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP];

    fn file(format: ImageFormat) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        RgbImage::from_fn(64, 48, |x, y| Rgb([(x / 8 * 30) as u8, (y / 8 * 40) as u8, 0]))
            .write_to(&mut file, format)
            .unwrap();
        file.into_inner()
    }

    #[test]
    fn each_format_is_recognised_and_decoded() {
        for file in FORMATS.map(file) {
            assert!(Picture::is_recognised(&file[..12]));
            let picture = Picture::decode(&file).unwrap();
            assert_eq!((picture.width(), picture.height()), (64, 48));
            let [red, green, _] = picture.pixels()[64 * 44 + 20];
            assert!(red.abs_diff(60) < 9 && green.abs_diff(200) < 9);
        }
        assert_eq!(Picture::decode(b"P4\n1 1\n\0").unwrap_err(), Error::UnknownFormat);
    }

    #[test]
    fn other_formats_are_refused_by_name() {
        for (start, name) in [
            (b"\0\0\0\x18ftypheic", "HEIC"),
            (b"\0\0\0\x1Cftypavif", "AVIF"),
            (b"BM6\x10\0\0\0\0\0\x006\0", "BMP"),
        ] {
            assert!(Picture::is_recognised(start));
            assert_eq!(Picture::decode(start).unwrap_err(), Error::OtherFormat { name });
        }
        assert!(!Picture::is_recognised(b"BMW\n101\n010\n101\n"));
    }

    #[test]
    fn a_file_that_is_cut_short_is_damaged() {
        for format in FORMATS {
            let file = file(format);
            for length in (16..file.len() * 9 / 10).step_by(7) {
                let decoded = Picture::decode(&file[..length]);
                assert!(matches!(decoded, Err(Error::Damaged { .. })), "{format:?} of {length}: {decoded:?}");
            }
        }
    }

    #[test]
    fn a_huge_size_is_refused_from_the_header() {
        let mut gif = file(ImageFormat::Gif);
        gif[6..10].fill(0xFF);
        assert_eq!(Picture::decode(&gif).unwrap_err(), Error::TooLarge { width: 65535, height: 65535 });
    }
}
