//! For targets that neither audio library builds for, such as x86-64 musl and 32-bit Arm.

use super::Fill;

pub(super) fn start(_: Fill) -> Option<std::convert::Infallible> {
    None
}
