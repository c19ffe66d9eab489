//! Runs long work without the interpreter's lock, and stops it for Ctrl-C.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use unlit::{Limits, Progress};
use unlit_core::control::system::{available_memory, has_address_limit};

use crate::errors::{bad_rules, over_limit};

/// How often the calling thread looks for signals.
const POLL: Duration = Duration::from_millis(20);
/// How long a measure of the available memory serves. Taking one costs more than solving a small board.
const MEASURE_LIFE: Duration = Duration::from_millis(50);

/// The limits of a search.
#[pyclass(frozen, module = "unlit._native")]
pub struct Search {
    limits: Limits<'static>,
    /// Bytes, or `None` for what is available when the search starts.
    memory: Option<u64>,
    /// 0 is one for each core.
    threads: usize,
}

#[pymethods]
impl Search {
    #[new]
    #[pyo3(signature = (*, time_limit = Some(10.0), memory_limit = None, threads = None, any_solution = false, list = None))]
    fn new(
        time_limit: Option<f64>,
        memory_limit: Option<i64>,
        threads: Option<i64>,
        any_solution: bool,
        list: Option<i64>,
    ) -> PyResult<Self> {
        let mut limits = if any_solution { Limits::default().with_any_solution() } else { Limits::default() };
        if let Some(seconds) = time_limit.filter(|&seconds| seconds != f64::INFINITY) {
            let time = Duration::try_from_secs_f64(seconds);
            limits = limits.with_time(time.map_err(|_| bad_rules("time_limit must be seconds, or None"))?);
        }
        if let Some(listed) = list {
            let listed = usize::try_from(listed).ok().filter(|_| !any_solution);
            limits = limits
                .with_ties(listed.ok_or_else(|| bad_rules("list must be a count, without any_solution"))?);
        }
        let memory = memory_limit.map(u64::try_from).transpose();
        let memory = memory.map_err(|_| bad_rules("memory_limit must be bytes"))?;
        match threads {
            None | Some(1..=1024) => Ok(Self { limits, memory, threads: threads.unwrap_or(0) as usize }),
            _ => Err(bad_rules("threads must be from 1 to 1024")),
        }
    }
}

impl Search {
    /// Runs `work` on a pool. This thread only waits, since Python handles signals on no other.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&Limits) -> T + Send) -> PyResult<T> {
        let is_stopped = AtomicBool::new(false);
        let hook = |_: &Progress| {
            if is_stopped.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let pool = Pool::take(self.threads)?;
        let limits = self.limits.with_memory(Room::recent().allow(self.memory)).with_progress(&hook);
        let result = py.detach(|| {
            pool.threads.in_place_scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                scope.spawn(move |_| drop(sender.send(work(&limits))));
                loop {
                    match receiver.recv_timeout(POLL) {
                        Err(RecvTimeoutError::Timeout) => {}
                        // If the work panicked, the scope passes that on in place of this error.
                        result => return result.map_err(over_limit),
                    }
                    // An interpreter that is shutting down cannot be attached to, and wants no answer.
                    let signals = Python::try_attach(|py| py.check_signals());
                    if !matches!(signals, Some(Ok(()))) {
                        is_stopped.store(true, Relaxed);
                    }
                    signals.transpose()?;
                }
            })
        });
        Pool::idle().push(pool);
        result
    }
}

/// The memory that the process could get at some moment.
#[derive(Clone, Copy)]
struct Room {
    measured: Instant,
    bytes: u64,
    /// Whether an allocation beyond it fails, which would abort the interpreter.
    is_enforced: bool,
}

impl Room {
    fn recent() -> Self {
        static LATEST: Mutex<Option<Room>> = Mutex::new(None);
        let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        match *latest {
            Some(room) if room.measured.elapsed() < MEASURE_LIFE => room,
            _ => *latest.insert(Self {
                measured: Instant::now(),
                bytes: available_memory(),
                is_enforced: has_address_limit(),
            }),
        }
    }

    /// The bytes that a search may take, given the user's limit.
    fn allow(self, limit: Option<u64>) -> u64 {
        match limit {
            Some(limit) if self.is_enforced => limit.min(self.bytes),
            Some(limit) => limit,
            None => self.bytes,
        }
    }
}

/// Each call has a pool to itself, so that a quick one never queues behind another thread's long search.
struct Pool {
    threads: ThreadPool,
    size: usize,
    /// A forked child inherits the pools but not their threads, so it must make its own.
    process: u32,
}

impl Pool {
    fn take(size: usize) -> PyResult<Self> {
        let (mut idle, process) = (Self::idle(), std::process::id());
        if let Some(at) = idle.iter().position(|pool| (pool.size, pool.process) == (size, process)) {
            return Ok(idle.swap_remove(at));
        }
        let threads = ThreadPoolBuilder::new().num_threads(size).build().map_err(over_limit)?;
        Ok(Self { threads, size, process })
    }

    fn idle() -> MutexGuard<'static, Vec<Self>> {
        static IDLE: Mutex<Vec<Pool>> = Mutex::new(Vec::new());
        IDLE.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
