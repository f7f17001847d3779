//! Libraries that belong to the program.

use std::ffi::{CStr, c_void};
use std::ptr::NonNull;

/// Never closed, so its functions stay callable.
pub struct Library(NonNull<c_void>);

impl Library {
    pub fn if_loaded(path: &CStr) -> Option<Self> {
        // SAFETY: with RTLD_NOLOAD no code of the library runs.
        NonNull::new(unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD) }).map(Self)
    }

    /// # Safety
    /// `F` must be the function pointer type of that symbol.
    pub unsafe fn function<F: Copy>(&self, name: &CStr) -> Option<F> {
        const { assert!(size_of::<F>() == size_of::<*mut c_void>()) };
        // SAFETY: the handle is open, and the caller vouches for the type.
        unsafe {
            NonNull::new(libc::dlsym(self.0.as_ptr(), name.as_ptr())).map(|at| std::mem::transmute_copy(&at))
        }
    }
}
