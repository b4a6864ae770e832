//! Locking without regard to poison.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What the referee's locks guard stays sound even if a thread panics.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
