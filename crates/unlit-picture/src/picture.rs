//! Pixels as the caller gives them.

use std::borrow::Cow;

use crate::error::{Error, MAX_PIXELS};

/// What shows through transparent pixels. Both white and black cells stand out from it.
const BACKDROP: u32 = 128;

/// A picture of at most 64 million pixels, row by row from the top left.
#[derive(Clone)]
pub struct Picture<'a> {
    width: u32,
    height: u32,
    rgb: Cow<'a, [u8]>,
}

impl<'a> Picture<'a> {
    /// A picture with three bytes for each pixel: red, green and blue.
    pub fn from_rgb(width: u32, height: u32, pixels: impl Into<Cow<'a, [u8]>>) -> Result<Self, Error> {
        let rgb = pixels.into();
        check_length(count_pixels(width, height)? * 3, &rgb)?;
        Ok(Self { width, height, rgb })
    }

    /// A picture with four bytes for each pixel, as a canvas gives them. Grey shows through transparent ones.
    pub fn from_rgba(width: u32, height: u32, pixels: &[u8]) -> Result<Self, Error> {
        check_length(count_pixels(width, height)? * 4, pixels)?;
        let flatten = |&[red, green, blue, alpha]: &[u8; 4]| {
            let alpha = u32::from(alpha);
            [red, green, blue]
                .map(|value| ((u32::from(value) * alpha + BACKDROP * (255 - alpha)) / 255) as u8)
        };
        let rgb: Vec<[u8; 3]> = pixels.as_chunks().0.iter().map(flatten).collect();
        Ok(Self { width, height, rgb: rgb.into_flattened().into() })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    pub(crate) fn pixels(&self) -> &[[u8; 3]] {
        self.rgb.as_chunks().0
    }

    #[cfg(feature = "unlit")]
    pub(crate) fn pixels_mut(&mut self) -> &mut [[u8; 3]] {
        self.rgb.to_mut().as_chunks_mut().0
    }
}

impl std::fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({}x{})", self.width, self.height)
    }
}

/// The number of pixels, if it is within the limit.
pub(crate) fn count_pixels(width: u32, height: u32) -> Result<usize, Error> {
    match u64::from(width) * u64::from(height) {
        pixels @ ..=MAX_PIXELS => Ok(pixels as usize),
        _ => Err(Error::TooLarge { width, height }),
    }
}

fn check_length(expected: usize, bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() == expected { Ok(()) } else { Err(Error::WrongLength { expected, found: bytes.len() }) }
}
