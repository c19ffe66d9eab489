//! Asks Linux for huge pages under large allocations.
//!
//! Many systems give them only on request. Without them, half the time for a large bitmap goes on page faults.

#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};

/// Two huge pages, so that one fits however the block is aligned.
const LARGE: usize = 4 << 20;
const PAGE: usize = 4096;

#[global_allocator]
static ALLOCATOR: Advised = Advised;

struct Advised;

// SAFETY: every call goes to the system's allocator unchanged, and its result comes back unchanged.
unsafe impl GlobalAlloc for Advised {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        advise(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        advise(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        advise(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

/// The advice covers the block's first page and the word that glibc maps after it. Leaving out either would
/// split the mapping, and growing the block would then mean copying it.
fn advise(block: *mut u8, size: usize) -> *mut u8 {
    if size >= LARGE && !block.is_null() {
        let offset = block.addr() % PAGE;
        let len = offset + size + size_of::<usize>();
        // SAFETY: this advice changes neither the contents nor the protection of any memory, and may fail.
        unsafe { libc::madvise(block.wrapping_sub(offset).cast(), len, libc::MADV_HUGEPAGE) };
    }
    block
}
