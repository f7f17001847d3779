//! What GnuCOBOL's runtime knows of the CALL in progress: each argument's size and usage.
//!
//! The runtime is used only if the program has loaded it. Its accessors print a warning for an
//! omitted argument, so the first members of its structures, which no release has moved, are read too.

use std::ffi::{CStr, CString, c_int, c_void};

use once_cell::race::OnceBox;

use crate::sys::Library;

const TYPE_NUMERIC: u16 = 0x10;
const TYPE_BINARY: [u16; 2] = [0x11, 0x1B];
const FLAG_SWAPPED: u16 = 0x0020;
const FLAG_POINTER: u16 = 0x0080;
const FLAG_CONSTANT: u16 = 0x1000;

#[repr(C)]
struct Globals {
    error_file: *const c_void,
    current_module: *const Module,
}

#[repr(C)]
struct Module {
    next: *const c_void,
    arguments: *const *const RawField,
}

#[repr(C)]
struct RawField {
    size: usize,
    data: usize,
    attributes: *const RawAttributes,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct RawAttributes {
    kind: u16,
    digits: u16,
    scale: i16,
    flags: u16,
}

pub struct Libcob {
    is_initialized: unsafe extern "C" fn() -> c_int,
    globals: unsafe extern "C" fn() -> *const Globals,
    argument_count: unsafe extern "C" fn() -> c_int,
    get_integer: unsafe extern "C" fn(c_int) -> i64,
    put_integer: unsafe extern "C" fn(c_int, i64),
}

/// Looks again each time until it is found: a program may load its COBOL at any point.
pub fn find() -> Option<&'static Libcob> {
    // No thread waits for another's search, since in a forked child that thread has gone.
    static FOUND: OnceBox<Libcob> = OnceBox::new();
    let search = || loaded_path().and_then(|path| Libcob::bind(&path));
    FOUND.get_or_try_init(|| search().map(Box::new).ok_or(())).ok()
}

/// Walks the loaded objects, since `dlsym` alone would miss one that was loaded as `RTLD_LOCAL`.
fn loaded_path() -> Option<CString> {
    let mut found = None;
    Library::for_each_loaded(&mut |path| {
        let name = path.to_bytes().rsplit(|&byte| byte == b'/').next().unwrap_or_default();
        if name.starts_with(b"libcob.so") {
            found = Some(path.to_owned());
        }
    });
    found
}

impl Libcob {
    fn bind(path: &CStr) -> Option<Self> {
        let library = Library::if_loaded(path)?;
        // SAFETY: these are the functions' types in libcob's header.
        unsafe {
            Some(Self {
                is_initialized: library.function(c"cob_is_initialized")?,
                globals: library.function(c"cob_get_global_ptr")?,
                argument_count: library.function(c"cob_get_num_params")?,
                get_integer: library.function(c"cob_get_s64_param")?,
                put_integer: library.function(c"cob_put_s64_param")?,
            })
        }
    }

    /// The latest CALL of the running COBOL program, which may not be a call of us.
    pub fn current_call(&'static self) -> Option<CobolCall> {
        // SAFETY: once libcob is initialized its globals exist, and name the running module or none.
        unsafe {
            let globals = ((self.is_initialized)() != 0).then(|| (self.globals)())?;
            let arguments = globals.as_ref()?.current_module.as_ref()?.arguments;
            let count = if arguments.is_null() { 0 } else { (self.argument_count)().try_into().ok()? };
            Some(CobolCall { libcob: self, arguments, count })
        }
    }
}

/// Good until the verb returns.
#[derive(Clone, Copy)]
pub struct CobolCall {
    libcob: &'static Libcob,
    arguments: *const *const RawField,
    count: usize,
}

/// One argument's data item.
#[derive(Clone, Copy)]
pub struct Field {
    pub size: usize,
    pub address: usize,
    attributes: RawAttributes,
}

impl Field {
    pub fn is_number(self) -> bool {
        self.attributes.kind & 0xF0 == TYPE_NUMERIC && !self.is_pointer()
    }

    pub fn is_pointer(self) -> bool {
        self.attributes.flags & FLAG_POINTER != 0
    }

    /// For a four-byte binary item, whether its byte order is the opposite of this machine's.
    pub fn fullword_is_swapped(self) -> Option<bool> {
        let is_fullword = self.size == 4 && TYPE_BINARY.contains(&self.attributes.kind);
        is_fullword.then_some(self.attributes.flags & FLAG_SWAPPED != 0)
    }

    pub fn digits(self) -> u16 {
        self.attributes.digits
    }

    /// A literal, or an item passed BY CONTENT.
    pub fn is_constant(self) -> bool {
        self.attributes.flags & FLAG_CONSTANT != 0
    }
}

impl CobolCall {
    pub fn count(self) -> usize {
        self.count
    }

    /// `None` for OMITTED and for figurative constants.
    pub fn field(self, position: usize) -> Option<Field> {
        // SAFETY: the CALL filled `count` entries, each null or a field that outlives it.
        unsafe {
            let field = (position < self.count).then(|| *self.arguments.add(position))?.as_ref()?;
            Some(Field { size: field.size, address: field.data, attributes: *field.attributes.as_ref()? })
        }
    }

    pub fn address(self, position: usize) -> Option<usize> {
        // SAFETY: as in `field`. The attributes are left alone: this may not be our CALL.
        unsafe { Some((position < self.count).then(|| *self.arguments.add(position))?.as_ref()?.data) }
    }

    pub fn is_number(self, position: usize) -> bool {
        self.field(position).is_some_and(Field::is_number)
    }

    /// The value of a numeric item of any usage.
    pub fn integer(self, position: usize) -> Option<i64> {
        // SAFETY: the argument exists. libcob counts from 1.
        self.is_number(position).then(|| unsafe { (self.libcob.get_integer)(position as c_int + 1) })
    }

    pub fn set_integer(self, position: usize, value: i32) {
        if self.field(position).is_some_and(|field| field.is_number() && !field.is_constant()) {
            // SAFETY: the argument exists, and is not a constant.
            unsafe { (self.libcob.put_integer)(position as c_int + 1, value.into()) }
        }
    }
}
