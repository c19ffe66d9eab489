//! A vector's view of a short record.

use fearless_simd::{Simd, prelude::*, u8x64};

/// The first 64 bytes, with zeros for any that are missing.
#[inline(always)]
pub fn load_window<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    match bytes.first_chunk() {
        Some(window) => u8x64::load_array_ref(simd, window),
        None => u8x64::load_array(simd, padded(bytes)),
    }
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; 64] {
    let mut window = [0; 64];
    window[..bytes.len()].copy_from_slice(bytes);
    window
}
