//! From C's pointers to Rust's references. Null is an error here; the rest is the caller's promise.

use super::error::{Failure, FeltStatus};
use crate::ffi::common::Mistake;
use std::{
    cell::{RefCell, RefMut},
    ffi::{CStr, CString, c_char},
};

/// No struct will grow this large, so a greater size was never set.
const LARGEST_STRUCT: usize = 4096;

/// A `repr(C)` struct that can grow at its end.
///
/// # Safety
/// It begins with its size as a `usize`, and any bytes at all are a value of it.
pub unsafe trait Growable: Copy {
    /// Where the fields of its first version end. The size of any caller's struct is at least this.
    const FIRST_SIZE: usize;
}

/// Where the field that `field` picks out ends, given its `offset`.
pub const fn end_of<S, F>(offset: usize, _field: fn(&S) -> &F) -> usize {
    offset + size_of::<F>()
}

/// Makes a struct [`Growable`], given the last field of its first version. Fields that are added must begin past
/// that version's `sizeof`, and not in its padding.
macro_rules! growable {
    ($name:ident, $last:ident) => {
        // SAFETY: it begins with its size, and holds only numbers and raw pointers.
        unsafe impl $crate::ffi::c::pointers::Growable for $name {
            const FIRST_SIZE: usize = $crate::ffi::c::pointers::end_of(
                std::mem::offset_of!($name, $last),
                |whole: &$name| &whole.$last,
            );
        }
    };
}
pub(super) use growable;

fn null(what: &str) -> Failure {
    Failure(FeltStatus::FeltNullPointer, format!("`{what}` is NULL"))
}

/// # Safety
/// `pointer` is null, or points to a `T` that nothing changes for `'a`.
pub unsafe fn shared<'a, T>(pointer: *const T, what: &str) -> Result<&'a T, Failure> {
    // SAFETY: as promised.
    unsafe { pointer.as_ref() }.ok_or_else(|| null(what))
}

/// The inside of a handle, unless a call further up the stack has it.
pub fn unlock<T>(cell: &RefCell<T>) -> Result<RefMut<'_, T>, Failure> {
    Ok(cell.try_borrow_mut().map_err(|_| Mistake::Busy)?)
}

/// # Safety
/// `pointer` is null, or points to bytes that end in a zero and last for `'a`.
pub unsafe fn text<'a>(pointer: *const c_char, what: &str) -> Result<&'a str, Failure> {
    if pointer.is_null() {
        return Err(null(what));
    }
    // SAFETY: as promised.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|_| Failure::invalid(format!("`{what}` is not UTF-8")))
}

/// Text that may be left out.
///
/// # Safety
/// As for [`text`].
pub unsafe fn optional_text<'a>(
    pointer: *const c_char,
    what: &str,
) -> Result<Option<&'a str>, Failure> {
    // SAFETY: as promised.
    (!pointer.is_null())
        .then(|| unsafe { text(pointer, what) })
        .transpose()
}

/// `text` for C, in which a zero would end it early.
pub fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

fn check_array<T>(pointer: *const T, count: usize, what: &str) -> Result<(), Failure> {
    if pointer.is_null() {
        return Err(null(what));
    }
    if !pointer.is_aligned() || count > isize::MAX as usize / size_of::<T>() {
        let cause = format!("`{what}` is not aligned, or cannot be {count} long");
        return Err(Failure::invalid(cause));
    }
    Ok(())
}

/// An array. An empty one may be null.
///
/// # Safety
/// `pointer` is null, or points to `count` values that nothing changes for `'a`.
pub unsafe fn array<'a, T>(
    pointer: *const T,
    count: usize,
    what: &str,
) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(pointer, count, what)?;
    // SAFETY: it is aligned and not too long, and the rest is as promised.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// An array to fill, which may hold nothing yet and so is first set to zeros. An empty one may be null.
///
/// # Safety
/// `pointer` is null, or points to room for `count` values that nothing else touches for `'a`.
pub unsafe fn cleared_array<'a, T: bytemuck::Zeroable>(
    pointer: *mut T,
    count: usize,
    what: &str,
) -> Result<&'a mut [T], Failure> {
    if count > 0 {
        check_array(pointer, count, what)?;
        // SAFETY: there is room for them, as promised.
        unsafe { pointer.write_bytes(0, count) };
    }
    // SAFETY: zeros are values of `T`, and the rest is as promised.
    unsafe { array_mut(pointer, count, what) }
}

/// Copies `found`, which are `things`, to the caller's array. `count` is set even if there is too little room.
///
/// # Safety
/// `pointer` has room for `capacity` values and `count` for one number, unless they are null.
pub unsafe fn hand_over<T: bytemuck::Pod>(
    found: &[T],
    things: &str,
    pointer: *mut T,
    capacity: usize,
    count: *mut usize,
) -> Result<(), Failure> {
    // SAFETY: as promised.
    unsafe { Out::new(count, "count") }?.set(found.len());
    if found.len() > capacity {
        let cause = format!(
            "there are {} {things}, and room for {capacity}",
            found.len()
        );
        return Err(Mistake::ShortBuffer(cause).into());
    }
    // SAFETY: as promised, and `found` is no longer than that room.
    unsafe { cleared_array(pointer, found.len(), things) }?.copy_from_slice(found);
    Ok(())
}

/// An array to read and change. An empty one may be null.
///
/// # Safety
/// `pointer` is null, or points to `count` values that nothing else touches for `'a`.
pub unsafe fn array_mut<'a, T>(
    pointer: *mut T,
    count: usize,
    what: &str,
) -> Result<&'a mut [T], Failure> {
    if count == 0 {
        return Ok(&mut []);
    }
    check_array(pointer, count, what)?;
    // SAFETY: it is aligned and not too long, and the rest is as promised.
    Ok(unsafe { std::slice::from_raw_parts_mut(pointer, count) })
}

/// Where a result goes. It is checked before the work is done, so that a failure changes nothing.
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    /// # Safety
    /// `pointer` is null, or a `T` may be written there for as long as this lasts.
    pub unsafe fn new(pointer: *mut T, what: &str) -> Result<Self, Failure> {
        check_array(pointer, 1, what)?;
        Ok(Self(pointer))
    }

    pub fn set(self, value: T) {
        // SAFETY: `new` was promised it.
        unsafe { self.0.write(value) }
    }
}

impl<T> Out<*mut T> {
    /// Hands over a new handle, which [`free`] takes back.
    pub fn give(self, handle: T) {
        self.set(Box::into_raw(Box::new(handle)));
    }
}

/// # Safety
/// `handle` is null, or came from [`Out::give`] and is not in use or used again.
pub unsafe fn free<T>(handle: *mut T) {
    super::error::guard(|| {
        if !handle.is_null() {
            // SAFETY: as promised, the box is ours again.
            drop(unsafe { Box::from_raw(handle) });
        }
        Ok(())
    });
}

/// The size that a struct says it has.
///
/// # Safety
/// `pointer` is null, or points to a struct that has as many bytes as its first field says.
unsafe fn size_at<T: Growable>(pointer: *const T, what: &str) -> Result<usize, Failure> {
    check_array(pointer, 1, what)?;
    // SAFETY: every version of the struct begins with its size.
    let size = unsafe { pointer.cast::<usize>().read() };
    if !(T::FIRST_SIZE..=LARGEST_STRUCT).contains(&size) {
        let cause = format!("`{what}.size` is {size}; set it to the struct's sizeof");
        return Err(Failure::invalid(cause));
    }
    Ok(size)
}

/// Copies a struct in. Fields that an older caller lacks are zero. A newer caller's further fields
/// must be zero too, since they cannot be honoured.
///
/// # Safety
/// As for [`size_at`].
pub unsafe fn read<T: Growable>(pointer: *const T, what: &str) -> Result<T, Failure> {
    // SAFETY: as promised.
    let size = unsafe { size_at(pointer, what) }?;
    let (bytes, known) = (pointer.cast::<u8>(), size.min(size_of::<T>()));
    // SAFETY: the struct has `size` bytes.
    let further = unsafe { array(bytes.add(known), size - known, what) }?;
    if further.iter().any(|&byte| byte != 0) {
        let cause = format!("`{what}` sets fields of a later version than this library's");
        return Err(Failure::invalid(cause));
    }
    let mut value = std::mem::MaybeUninit::<T>::zeroed();
    // SAFETY: both have `known` bytes, and any bytes are a `Growable`.
    unsafe {
        bytes.copy_to_nonoverlapping(value.as_mut_ptr().cast(), known);
        Ok(value.assume_init())
    }
}

/// The same for a struct that may be left out.
///
/// # Safety
/// As for [`size_at`].
pub unsafe fn read_optional<T: Growable>(
    pointer: *const T,
    what: &str,
) -> Result<Option<T>, Failure> {
    if pointer.is_null() {
        return Ok(None);
    }
    // SAFETY: as promised.
    unsafe { read(pointer, what) }.map(Some)
}

/// A struct of the caller's that is to be filled in, as far as both of us know it.
pub struct OutStruct<T> {
    pointer: *mut T,
    size: usize,
}

impl<T: Growable> OutStruct<T> {
    /// # Safety
    /// As for [`size_at`], and it may be written for as long as this lasts.
    pub unsafe fn new(pointer: *mut T, what: &str) -> Result<Self, Failure> {
        // SAFETY: as promised.
        let size = unsafe { size_at(pointer, what) }?;
        Ok(Self { pointer, size })
    }

    /// Writes all but the size, which stays the caller's.
    pub fn set(self, value: T) {
        let known = self.size.min(size_of::<T>());
        let from = (&raw const value).cast::<u8>();
        // SAFETY: both have `known` bytes, and begin with a `usize`.
        unsafe {
            from.copy_to_nonoverlapping(self.pointer.cast(), known);
            self.pointer.cast::<usize>().write(self.size);
        }
    }
}
