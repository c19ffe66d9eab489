//! The system's allocator, with huge pages under large blocks and an orderly end when memory runs out.

#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

use crate::Status;
use crate::console::Stdout;

/// Two huge pages, so that one fits however the block is aligned.
const LARGE: usize = 4 << 20;

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: each call goes unchanged to `System`, whose contract is the same, and `granted` never unwinds.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        give_up();
    }
    if size >= LARGE {
        ask_for_huge_pages(block, size);
    }
    block
}

/// Many systems give them only on request. Without them, half the time for a large bitmap goes on page faults.
///
/// The advice covers the block's first page and the word that glibc maps after it. Leaving out either would
/// split the mapping, and growing the block would then mean copying it.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages(block: *mut u8, size: usize) {
    const PAGE: usize = 4096;
    let offset = block.addr() % PAGE;
    let len = offset + size + size_of::<usize>();
    // SAFETY: this advice changes neither the contents nor the protection of any memory, and may fail.
    unsafe { libc::madvise(block.wrapping_sub(offset).cast(), len, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_: *mut u8, _: usize) {}

/// Searches ask before they allocate, but a board can be too large just to read, and `--memory-limit` can
/// promise more than there is. An abort would lose the answers in the output buffer. This must not allocate.
#[cold]
fn give_up() -> ! {
    Stdout::flush_quietly();
    let _ = io::stderr().write_all(b"error: the job needs more memory than the system will give\n");
    std::process::exit(Status::Limited.code().into())
}

/// Makes all threads share one heap. With glibc, each would reserve 64 MiB of addresses for its own.
pub fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: glibc reads this setting without a lock, and `main` sets it before there is a second thread.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
