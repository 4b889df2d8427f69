//! The boundary with JavaScript, and a web build's only unsafe code.
#![expect(
    unsafe_code,
    reason = "imports and exports cannot be declared without it"
)]

use std::time::Duration;

#[link(wasm_import_module = "felt320")]
unsafe extern "C" {
    /// Runs a service, and returns the length of its reply, or -1 if there is none.
    fn service(
        name: *const u8,
        name_length: usize,
        text: *const u8,
        text_length: usize,
        bytes: *const u8,
        bytes_length: usize,
    ) -> isize;
    /// Writes that reply at `to`.
    fn reply(to: *mut u8);
}

/// Asks the page for a service.
pub(crate) fn call(name: &str, text: &str, bytes: &[u8]) -> Option<String> {
    String::from_utf8(call_for_bytes(name, text, bytes)?).ok()
}

/// The same, for a reply that is not text.
pub(crate) fn call_for_bytes(name: &str, text: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    // SAFETY: the page only reads these three slices, and only during the call.
    let length = unsafe {
        service(
            name.as_ptr(),
            name.len(),
            text.as_ptr(),
            text.len(),
            bytes.as_ptr(),
            bytes.len(),
        )
    };
    let mut answer = vec![0; usize::try_from(length).ok()?];
    // SAFETY: the page writes exactly the `length` bytes that it has just announced.
    unsafe { reply(answer.as_mut_ptr()) };
    Some(answer)
}

#[unsafe(no_mangle)]
extern "C" fn felt320_frame(microseconds: u32, milliseconds_slept: u32) -> bool {
    super::frame(
        Duration::from_micros(microseconds.into()),
        Duration::from_millis(milliseconds_slept.into()),
    )
}

#[unsafe(no_mangle)]
extern "C" fn felt320_may_close() -> bool {
    super::may_close()
}
