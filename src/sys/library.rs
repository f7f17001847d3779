//! Libraries that belong to the program.

use std::ffi::{CStr, CString, c_int, c_void};
use std::ptr::NonNull;

/// Never closed, so its functions stay callable.
pub struct Library(NonNull<c_void>);

impl Library {
    /// Every loaded object, those loaded as `RTLD_LOCAL` too. The program is first, with an empty path.
    pub fn loaded_paths() -> Vec<CString> {
        let mut paths = Vec::new();
        Self::for_each_loaded(&mut |path| paths.push(path.to_owned()));
        paths
    }

    /// `visit` runs under the loader's lock, so it must load nothing.
    pub fn for_each_loaded(mut visit: &mut dyn FnMut(&CStr)) {
        unsafe extern "C" fn each(object: *mut libc::dl_phdr_info, _: usize, visit: *mut c_void) -> c_int {
            // SAFETY: the loader passes a description whose name is a C string, and our own pointer.
            unsafe { (*visit.cast::<&mut dyn FnMut(&CStr)>())(CStr::from_ptr((*object).dlpi_name)) };
            0
        }
        super::without_forks(|| {
            // SAFETY: `each` takes its last argument for what it is.
            unsafe { libc::dl_iterate_phdr(Some(each), (&raw mut visit).cast()) };
        });
    }

    pub fn if_loaded(path: &CStr) -> Option<Self> {
        // SAFETY: with RTLD_NOLOAD no code of the library runs.
        NonNull::new(unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD) }).map(Self)
    }

    /// # Safety
    /// The library's initialisers run, so it must be one that the program trusts.
    pub unsafe fn load(path: &CStr) -> Option<Self> {
        // SAFETY: by this function's contract.
        NonNull::new(unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_LAZY) }).map(Self)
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
