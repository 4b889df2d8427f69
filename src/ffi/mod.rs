//! The C library and the Python module. But for the page's bridge, all `unsafe` code is in here.

#![expect(unsafe_code, reason = "other languages hand over pointers")]

#[cfg(feature = "capi-no-lua")]
mod c;
mod common;
#[cfg(feature = "python-no-lua")]
mod python;
