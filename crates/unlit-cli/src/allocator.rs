//! The system's allocator, with huge pages under large blocks and an orderly end when memory runs out.

#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::console::Stdout;

/// Two huge pages, so that one fits however the block is aligned.
const LARGE: usize = 4 << 20;

/// Whether the system has refused a block.
static IS_SHORT: AtomicBool = AtomicBool::new(false);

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
        refused();
    } else if size >= LARGE {
        ask_for_huge_pages(block, size);
    }
    block
}

/// Many systems give them only on request. Without them, page faults make a large bitmap take half as long again.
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

/// The caller decides what comes of a refusal. A search takes another method, but a board can be too large just to
/// read, and then Rust aborts. That would lose the answers in the output buffer. This must not allocate.
#[cold]
fn refused() {
    IS_SHORT.store(true, Ordering::Relaxed);
    Stdout::flush_quietly();
}

/// Gives an abort for lack of memory the message and the status of a limit. Any other abort goes ahead.
#[cfg(unix)]
extern "C" fn on_abort(_signal: libc::c_int) {
    const MESSAGE: &str = "error: the job needs more memory than the system will give\n";
    if IS_SHORT.load(Ordering::Relaxed) {
        // SAFETY: a signal handler may call both, and the pointer and the length are those of a constant.
        unsafe {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(crate::Status::Limited.code().into());
        }
    }
}

/// Call it first, before there is a second thread.
pub fn prepare() {
    #[cfg(unix)]
    // SAFETY: the handler reads an atomic flag, and makes only calls that are safe in a signal handler.
    unsafe {
        libc::signal(libc::SIGABRT, on_abort as extern "C" fn(libc::c_int) as libc::sighandler_t);
    }
    // With glibc, each thread would otherwise reserve 64 MiB of addresses for a heap of its own.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if unlit_core::control::system::has_address_limit() {
        // SAFETY: glibc reads this setting without a lock, and no other thread is there to read it.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
