//! Ctrl-C. The first asks the work to stop and print what it has; the second ends the process.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::{Failure, Status};

static REQUESTED: AtomicBool = AtomicBool::new(false);
static WAITING: AtomicBool = AtomicBool::new(false);

/// Starts to catch Ctrl-C. Only a command that polls [`is_requested`] should call this.
pub fn listen() {
    // Without a handler Ctrl-C still ends the process, so a failure here loses little.
    let _ = ctrlc::set_handler(|| {
        if REQUESTED.swap(true, SeqCst) || WAITING.load(SeqCst) {
            exit();
        }
    });
}

pub fn is_requested() -> bool {
    REQUESTED.load(SeqCst)
}

/// For a loop to call between jobs.
pub fn check() -> Result<(), Failure> {
    if is_requested() { Err(Failure::Interrupted) } else { Ok(()) }
}

/// Runs a call that may block for ever, during which Ctrl-C ends the process at once. The caller has flushed.
pub fn while_waiting<T>(wait: impl FnOnce() -> T) -> T {
    WAITING.store(true, SeqCst);
    if is_requested() {
        exit();
    }
    let result = wait();
    WAITING.store(false, SeqCst);
    result
}

fn exit() -> ! {
    std::process::exit(Status::Interrupted.code().into())
}
