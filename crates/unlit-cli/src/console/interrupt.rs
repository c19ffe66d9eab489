//! Ctrl-C. The first asks the work to stop and print what it has; the second ends the process.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use crate::Status;

/// After Ctrl-C, an output that takes nothing for this long is given up.
const PATIENCE: Duration = Duration::from_millis(200);

static REQUESTED: AtomicBool = AtomicBool::new(false);
static WAITING: AtomicBool = AtomicBool::new(false);
static WRITES_STARTED: AtomicU64 = AtomicU64::new(0);
static WRITES_ENDED: AtomicU64 = AtomicU64::new(0);

/// Starts to catch Ctrl-C. Only a command that polls [`is_requested`] should call this.
pub fn listen() {
    // This fails if our parent had us ignore the signal, as a shell does for a job in the background. After any
    // other failure Ctrl-C still ends the process.
    let _ = ctrlc::try_set_handler(|| {
        if REQUESTED.swap(true, SeqCst) || WAITING.load(SeqCst) {
            die();
        }
        // On a thread of its own, so that this one can hear a second Ctrl-C.
        let _ = std::thread::Builder::new().spawn(die_when_blocked);
    });
}

pub fn is_requested() -> bool {
    REQUESTED.load(SeqCst)
}

/// Runs a call that may block for ever, during which Ctrl-C ends the process at once. The caller has flushed.
pub fn while_waiting<T>(wait: impl FnOnce() -> T) -> T {
    WAITING.store(true, SeqCst);
    if is_requested() {
        die();
    }
    let result = wait();
    WAITING.store(false, SeqCst);
    result
}

/// Runs a write, which Ctrl-C cuts short only if it is blocked.
pub fn while_writing<T>(write: impl FnOnce() -> T) -> T {
    WRITES_STARTED.fetch_add(1, SeqCst);
    let result = write();
    WRITES_ENDED.fetch_add(1, SeqCst);
    result
}

fn die_when_blocked() {
    loop {
        let started = WRITES_STARTED.load(SeqCst);
        std::thread::sleep(PATIENCE);
        if WRITES_ENDED.load(SeqCst) < started {
            die();
        }
    }
}

/// Dies of the signal. After a mere exit, a shell would take it that Ctrl-C was handled, and go on with its script.
pub fn die() -> ! {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    std::process::exit(Status::Interrupted.code().into())
}
