//! The bytes of a P4 bitmap, whose first pixel is the highest bit.

/// Reverses the bits within each byte, in steps that vectorise.
#[inline(always)]
pub(crate) fn mirror_bytes(word: u64) -> u64 {
    let swap = |word: u64, by: u32, mask: u64| (word & mask) << by | word >> by & mask;
    swap(swap(swap(word, 1, 0x5555_5555_5555_5555), 2, 0x3333_3333_3333_3333), 4, 0x0F0F_0F0F_0F0F_0F0F)
}
