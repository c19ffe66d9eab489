//! How a method asks for memory: first of the limit, and then of the system.

use super::running::Control;
use super::units::Bytes;
use crate::Limit;

/// A system that refuses less than this would soon end the process anyway.
const WORTH_A_TRIAL: Bytes = Bytes(16 << 20);
/// The items that [`Control::filled`] writes between checks: a few milliseconds' worth.
const FILLED_AT_ONCE: usize = 1 << 20;

impl Control<'_> {
    /// The most that a method may hold at once.
    pub fn memory(&self) -> Bytes {
        Bytes(self.limits.memory)
    }

    /// Whether a method may hold this many bytes at once.
    pub fn afford(&self, bytes: Bytes) -> Result<(), Limit> {
        if bytes > self.memory() {
            return Err(self.refuse(bytes));
        }
        if bytes.0 > self.limits.memory_share {
            return Err(self.stop(Limit::Cancelled));
        }
        Ok(())
    }

    /// Like [`afford`](Self::afford), but it also asks the system for the memory and gives it straight back. It is
    /// for a method that is about to make many allocations, and could not stop cleanly if one of them failed.
    pub fn secure(&self, bytes: Bytes) -> Result<(), Limit> {
        self.afford(bytes)?;
        if bytes >= WORTH_A_TRIAL {
            // Without this, the compiler could drop the allocation as unused.
            std::hint::black_box(self.reserve::<u8>(bytes.0 as usize)?);
        }
        Ok(())
    }

    /// Makes a `request` to the system, such as a `try_reserve` that would bring some part of a method to this many
    /// bytes. A refusal is a lack of memory like any other.
    #[inline]
    pub fn ask_system<E>(&self, bytes: Bytes, request: impl FnOnce() -> Result<(), E>) -> Result<(), Limit> {
        #[cfg(any(test, feature = "testing"))]
        if bytes.0 > self.limits.largest_grant {
            return Err(self.refuse(bytes));
        }
        request().map_err(|_| self.refuse(bytes))
    }

    /// An empty vector with room for `len` items, unless the limit or the system refuses the memory.
    pub fn reserve<T>(&self, len: usize) -> Result<Vec<T>, Limit> {
        let bytes = Bytes::of::<T>(len);
        self.afford(bytes)?;
        let mut items = Vec::new();
        self.ask_system(bytes, || items.try_reserve_exact(len))?;
        Ok(items)
    }

    /// Like `vec![value; len]`, but it respects both limits and survives a failed allocation.
    pub fn filled<T: Clone>(&self, value: T, len: usize) -> Result<Vec<T>, Limit> {
        let mut items = self.reserve(len)?;
        while len - items.len() > FILLED_AT_ONCE {
            items.resize(items.len() + FILLED_AT_ONCE, value.clone());
            self.check()?;
        }
        items.resize(len, value);
        Ok(items)
    }

    #[cold]
    fn refuse(&self, bytes: Bytes) -> Limit {
        let limit = Limit::Memory { needed: bytes.0 };
        self.give_up(limit);
        limit
    }
}
