//! Error codes and their messages, and the guard that no panic gets past.

use crate::ffi::common::Mistake;
use std::{
    cell::RefCell,
    ffi::{CString, c_char},
    panic::{AssertUnwindSafe, catch_unwind},
};

/// The version of the interface. It stays the same while programs built with an earlier header work.
pub const FELT_VERSION: u32 = 1;

/// What every function that can fail returns. After a failure, felt_error() says more.
#[repr(C)]
#[derive(Clone, Copy)]
#[expect(clippy::enum_variant_names, reason = "C has one namespace")]
pub enum FeltStatus {
    FeltOk = 0,
    /// A pointer that is needed is NULL.
    FeltNullPointer = 1,
    /// A value is out of range, a struct's size is wrong, or text is not UTF-8.
    FeltInvalid = 2,
    /// A buffer is too short.
    FeltShortBuffer = 3,
    /// The table has no such zone.
    FeltNoZone = 4,
    /// There is no such card or picture.
    FeltNotFound = 5,
    /// A file, or a saved game, cannot be read.
    FeltBadFile = 6,
    /// A drop rule has tried to do more to its own table than list cards.
    FeltBusy = 7,
    /// A fault in this library. Free the handle that was in use.
    FeltBug = 8,
    /// A game in Lua has a mistake, or this library was built without Lua.
    FeltBadScript = 9,
}

pub struct Failure(pub FeltStatus, pub String);

impl Failure {
    pub fn invalid(cause: impl ToString) -> Self {
        Self(FeltStatus::FeltInvalid, cause.to_string())
    }
}

impl<E: Into<Mistake>> From<E> for Failure {
    fn from(error: E) -> Self {
        let mistake = error.into();
        let status = match mistake {
            Mistake::Invalid(_) => FeltStatus::FeltInvalid,
            Mistake::ShortBuffer(_) => FeltStatus::FeltShortBuffer,
            Mistake::NoZone(_) => FeltStatus::FeltNoZone,
            Mistake::NotFound(_) => FeltStatus::FeltNotFound,
            Mistake::Busy => FeltStatus::FeltBusy,
            Mistake::Script(_) => FeltStatus::FeltBadScript,
            Mistake::File(_) => FeltStatus::FeltBadFile,
        };
        Self(status, mistake.to_string())
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Runs the body of a function, and turns its failure or its panic into a code and a message.
pub fn guard(body: impl FnOnce() -> Result<(), Failure>) -> FeltStatus {
    let Failure(status, message) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return FeltStatus::FeltOk,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied());
            let message = format!("a fault in felt320: {}", text.unwrap_or("unknown"));
            Failure(FeltStatus::FeltBug, message)
        }
    };
    let message = super::pointers::c_text(&message);
    // A thread that is ending has nowhere to keep it, and still gets the code.
    let _ = MESSAGE.try_with(|kept| kept.replace(message));
    status
}

/// The FELT_VERSION that the library was built with.
#[unsafe(no_mangle)]
pub extern "C" fn felt_version() -> u32 {
    FELT_VERSION
}

/// The cause of this thread's latest failure. Never NULL, and good until the next failure.
#[unsafe(no_mangle)]
pub extern "C" fn felt_error() -> *const c_char {
    let message = MESSAGE.try_with(|kept| kept.borrow().as_ptr());
    message.unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_a_message() {
        let status = guard(|| panic!("zone {} burst", 3));
        assert!(matches!(status, FeltStatus::FeltBug));
        let message = MESSAGE.with_borrow(|message| message.clone());
        assert_eq!(message.to_str(), Ok("a fault in felt320: zone 3 burst"));
    }
}
