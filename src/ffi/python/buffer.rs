//! The bytes behind Python's buffer protocol, and what they are meant to be.

use crate::Size;
use pyo3::{
    buffer::{ElementType, PyUntypedBuffer},
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::PyMemoryView,
};

/// One run of bytes, which its owner keeps in place for as long as this lasts.
pub struct Buffer(PyUntypedBuffer);

impl Buffer {
    pub fn of(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        // A memoryview fills in the strides that some buffers, such as those of ctypes, leave out.
        let buffer = PyUntypedBuffer::get(PyMemoryView::from(object)?.as_any())?;
        if !buffer.is_c_contiguous() {
            let cause = "the buffer is not one run of bytes in row order; give the whole of it, and a stride";
            return Err(PyValueError::new_err(cause));
        }
        Ok(Self(buffer))
    }

    pub fn len(&self) -> usize {
        self.0.len_bytes()
    }

    pub fn shape(&self) -> &[usize] {
        self.0.shape()
    }

    pub fn item(&self) -> ElementType {
        ElementType::from_format(self.0.format())
    }

    pub fn holds_bytes(&self) -> bool {
        self.whole_number_size() == Some(1)
    }

    fn whole_number_size(&self) -> Option<usize> {
        match self.item() {
            ElementType::SignedInteger { .. } | ElementType::UnsignedInteger { .. } => {
                Some(self.0.item_size())
            }
            _ => None,
        }
    }

    /// The error for items that are not the `expected` ones.
    pub fn wrong_items(&self, expected: &str) -> PyErr {
        let bits = 8 * self.0.item_size();
        let found = match self.item() {
            ElementType::SignedInteger { .. } => format!("int{bits}"),
            ElementType::UnsignedInteger { .. } => format!("uint{bits}"),
            ElementType::Float { .. } => format!("float{bits}"),
            ElementType::Bool => "bool".into(),
            ElementType::Unknown => format!("items of type {:?}", self.0.format()),
        };
        PyTypeError::new_err(format!("the buffer holds {found}; expected {expected}"))
    }

    /// Refuses a buffer that is not of bytes or of whole pixels, or whose rows are not those of a picture of `size`.
    pub fn check_picture(&self, size: Size, pixel: usize, stride: Option<usize>) -> PyResult<()> {
        if !self.holds_bytes() && self.whole_number_size() != Some(pixel) {
            let whole = if pixel > 1 {
                format!(", or a uint{} for each pixel", 8 * pixel)
            } else {
                String::new()
            };
            return Err(self.wrong_items(&format!("uint8{whole}")));
        }
        let (width, height) = (size.w.max(0) as usize, size.h.max(0) as usize);
        let row = stride.unwrap_or(width * pixel);
        match *self.shape() {
            [rows, _, ..] if rows < height || Some(self.len()) != rows.checked_mul(row) => {
                let shape = Vec::from_iter(self.shape().iter().map(usize::to_string)).join(", ");
                Err(PyValueError::new_err(format!(
                    "the buffer's shape is ({shape}); expected {height} rows of {row} bytes, for a size of ({width}, {height})"
                )))
            }
            _ => Ok(()),
        }
    }

    pub fn to_vec(&self) -> Vec<u8> {
        if self.len() == 0 {
            return Vec::new();
        }
        // SAFETY: its owner keeps these bytes in place, and no Python code runs meanwhile.
        unsafe { std::slice::from_raw_parts(self.0.buf_ptr().cast(), self.len()) }.to_vec()
    }

    /// Lets `write` at the bytes. It must not run Python code, which could reach them too.
    pub fn write<T>(&self, write: impl FnOnce(&mut [u8]) -> PyResult<T>) -> PyResult<T> {
        if self.0.readonly() {
            return Err(PyValueError::new_err("the buffer is read-only"));
        }
        if self.len() == 0 {
            return write(&mut []);
        }
        // SAFETY: its owner keeps these bytes in place, they may be written, and this thread holds the
        // interpreter's lock and runs no Python code until `write` returns.
        write(unsafe { std::slice::from_raw_parts_mut(self.0.buf_ptr().cast(), self.len()) })
    }
}

/// A copy of the bytes of a file that is in memory.
pub fn bytes_in(object: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    let buffer = Buffer::of(object)?;
    if !buffer.holds_bytes() {
        return Err(buffer.wrong_items("bytes"));
    }
    Ok(buffer.to_vec())
}
