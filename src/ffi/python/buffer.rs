//! The bytes behind Python's buffer protocol.

use pyo3::{buffer::PyUntypedBuffer, exceptions::PyValueError, prelude::*, types::PyMemoryView};

fn contiguous(object: &Bound<'_, PyAny>) -> PyResult<PyUntypedBuffer> {
    // A memoryview fills in the strides that some buffers, such as those of ctypes, leave out.
    let buffer = PyUntypedBuffer::get(PyMemoryView::from(object)?.as_any())?;
    if !buffer.is_c_contiguous() {
        let cause =
            "the buffer is not one run of bytes in row order; give the whole of it, and a stride";
        return Err(PyValueError::new_err(cause));
    }
    Ok(buffer)
}

/// A copy of any buffer's bytes.
pub fn copy_of(object: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    let buffer = contiguous(object)?;
    if buffer.len_bytes() == 0 {
        return Ok(Vec::new());
    }
    // SAFETY: its owner keeps these bytes in place while `buffer` lives, and no Python code runs meanwhile.
    let bytes = unsafe { std::slice::from_raw_parts(buffer.buf_ptr().cast(), buffer.len_bytes()) };
    Ok(bytes.to_vec())
}

/// Lets `write` at the bytes of a writable buffer. It must not run Python code, which could reach them too.
pub fn with_bytes<T>(
    object: &Bound<'_, PyAny>,
    write: impl FnOnce(&mut [u8]) -> PyResult<T>,
) -> PyResult<T> {
    let buffer = contiguous(object)?;
    if buffer.readonly() {
        return Err(PyValueError::new_err("the buffer is read-only"));
    }
    if buffer.len_bytes() == 0 {
        return write(&mut []);
    }
    // SAFETY: its owner keeps these bytes in place while `buffer` lives, they may be written, and
    // this thread holds the interpreter and runs no Python code until `write` returns.
    write(unsafe { std::slice::from_raw_parts_mut(buffer.buf_ptr().cast(), buffer.len_bytes()) })
}
