//! Facts about this process, and turning it into a daemon.

use std::ffi::{CStr, OsStr};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;
use std::{fs, io};

use rustix::fs::Mode;
use rustix::process::{Resource, Rlimit};

/// The directory of the file that this code was loaded from, be it the library or the executable.
/// The kernel's account stays right when the program changes directory or the file is upgraded.
pub fn own_directory() -> io::Result<PathBuf> {
    let code = own_directory as *const () as usize;
    let maps = fs::read("/proc/self/maps")?;
    let directory = |line: &[u8]| {
        let range = str::from_utf8(line.split(|&byte| byte == b' ').next()?).ok()?;
        let (start, end) = range.split_once('-')?;
        let range = usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?;
        let path = &line[line.iter().position(|&byte| byte == b'/')?..];
        Path::new(OsStr::from_bytes(path)).parent().filter(|_| range.contains(&code)).map(Path::to_owned)
    };
    maps.split(|&byte| byte == b'\n').find_map(directory).ok_or_else(|| io::ErrorKind::NotFound.into())
}

pub fn program_name() -> String {
    let path = std::env::args_os().next().map(PathBuf::from).unwrap_or_default();
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether the environment comes from someone with fewer rights than the process.
pub fn is_setuid() -> bool {
    // SAFETY: it only reads the auxiliary vector.
    let secure = unsafe { libc::getauxval(libc::AT_SECURE) } != 0;
    secure || rustix::process::getuid() != rustix::process::geteuid()
}

/// The uid and pid at the other end of a Unix socket. The pid of a peer in another container is zero,
/// which rustix's call does not allow for.
pub fn peer_ids(socket: impl AsFd) -> io::Result<(u32, u32)> {
    let mut peer = libc::ucred { pid: 0, uid: u32::MAX, gid: u32::MAX };
    let mut length = size_of_val(&peer) as libc::socklen_t;
    let (socket, value) = (socket.as_fd().as_raw_fd(), (&raw mut peer).cast());
    // SAFETY: the option's value is a `ucred`, and `length` is its size.
    match unsafe { libc::getsockopt(socket, libc::SOL_SOCKET, libc::SO_PEERCRED, value, &raw mut length) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok((peer.uid, peer.pid.cast_unsigned())),
    }
}

/// The number itself, if it has no name.
pub fn user_name(uid: u32) -> String {
    let mut entry = MaybeUninit::uninit();
    let mut strings = [0; 4096];
    let mut found = null_mut();
    // SAFETY: each pointer is to a local of the size given. On success `found` points to `entry`,
    // whose name is a C string within `strings`.
    unsafe {
        libc::getpwuid_r(uid, entry.as_mut_ptr(), strings.as_mut_ptr(), strings.len(), &raw mut found);
        found.as_ref().map_or(uid.to_string(), |entry| CStr::from_ptr(entry.pw_name).to_string_lossy().into())
    }
}

/// Continues in a new process that keeps nothing of whoever started it but the standard streams.
/// The first process exits at once, so its parent reaps it and is left with no child.
///
/// Call it first thing: there must be no other thread, and no open file.
pub fn detach() -> io::Result<()> {
    if fs::read_dir("/proc/self/task")?.count() != 1 {
        return Err(io::Error::other("cannot detach a process that has threads"));
    }
    // SAFETY: there is no other thread to leave a lock held.
    match unsafe { libc::fork() } {
        -1 => return Err(io::Error::last_os_error()),
        0 => {}
        _ => std::process::exit(0),
    }
    rustix::process::setsid()?;
    rustix::process::umask(Mode::RWXG | Mode::RWXO);
    std::env::set_current_dir("/")?;
    // What a batch job allows itself should not bind everyone that the daemon goes on to serve.
    for resource in
        [Resource::Nofile, Resource::Cpu, Resource::Fsize, Resource::As, Resource::Data, Resource::Nproc]
    {
        let maximum = rustix::process::getrlimit(resource).maximum;
        rustix::process::setrlimit(resource, Rlimit { current: maximum, maximum })?;
    }

    let names = fs::read_dir("/proc/self/fd")?.collect::<io::Result<Vec<_>>>()?;
    let inherited: Vec<i32> =
        names.into_iter().filter_map(|name| name.file_name().to_str()?.parse().ok()).collect();
    let mut no_signals = MaybeUninit::uninit();
    // SAFETY: nothing in this process owns the descriptors, and no handler is installed.
    unsafe {
        inherited
            .into_iter()
            .filter(|&descriptor| descriptor > 2)
            .for_each(|descriptor| _ = libc::close(descriptor));
        for signal in 1..libc::SIGRTMAX() {
            let as_errors = matches!(signal, libc::SIGPIPE | libc::SIGXFSZ);
            libc::signal(signal, if as_errors { libc::SIG_IGN } else { libc::SIG_DFL });
        }
        libc::sigemptyset(no_signals.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, no_signals.as_ptr(), null_mut());
    }
    Ok(())
}
