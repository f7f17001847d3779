//! `CARTEIRO_LOG`: a line on standard error for each call. Never any message data.

use std::fmt::{self, Display, Write};

use log::{Level, LevelFilter, Log, Metadata, Record};
use once_cell::sync::Lazy;

use super::call::Outcome;
use crate::mqi::names;
use crate::mqi::xa::{self, XaCode, XaResult};
use crate::sys::without_forks;

/// The library has its own copy of the logger and of the panic hook, so the program's are untouched.
static ENABLED: Lazy<bool> = Lazy::new(|| {
    std::panic::set_hook(Box::new(|panic| log::error!("{panic}")));
    let level = match std::env::var_os("CARTEIRO_LOG").unwrap_or_default().to_string_lossy().trim() {
        "" | "0" => LevelFilter::Off,
        chosen => chosen.parse().unwrap_or(LevelFilter::Trace),
    };
    let line = |out: &mut env_logger::fmt::Formatter, record: &Record| {
        use std::io::Write;
        let (pid, thread) = (std::process::id(), rustix::thread::gettid().as_raw_nonzero());
        writeln!(out, "{} carteiro[{pid}/{thread}] {}", out.timestamp_micros(), record.args())
    };
    let logger = Box::new(ForkSafe(env_logger::Builder::new().filter_level(level).format(line).build()));
    level != LevelFilter::Off && log::set_boxed_logger(logger).map(|()| log::set_max_level(level)).is_ok()
});

/// Writing a line locks standard error.
struct ForkSafe(env_logger::Logger);

impl Log for ForkSafe {
    fn enabled(&self, metadata: &Metadata) -> bool {
        self.0.enabled(metadata)
    }

    fn log(&self, record: &Record) {
        without_forks(|| self.0.log(record));
    }

    fn flush(&self) {}
}

/// Costs next to nothing when tracing is off.
pub struct Trace(Option<String>);

impl Trace {
    pub fn begin(verb: &str) -> Self {
        let enabled = Lazy::get(&ENABLED).copied().unwrap_or_else(|| without_forks(|| *ENABLED));
        Self(enabled.then(|| verb.into()))
    }

    pub fn add(&mut self, name: &str, value: impl Display) {
        if let Some(line) = &mut self.0 {
            _ = write!(line, " {name}={value}");
        }
    }

    /// Shows a MsgId or CorrelId, unless it is all zeros.
    pub fn add_identifier(&mut self, name: &str, identifier: &[u8]) {
        if self.0.is_some() && identifier.iter().any(|&byte| byte != 0) {
            let hex =
                |out: &mut fmt::Formatter| identifier.iter().try_for_each(|byte| write!(out, "{byte:02X}"));
            self.add(name, fmt::from_fn(hex));
        }
    }

    pub fn end(self, (comp_code, reason): (i32, i32), outcome: &Outcome) {
        let (level, failure) = match outcome {
            Ok(warning) => (warning.as_ref().map_or(Level::Info, |_| Level::Warn), warning.as_ref()),
            Err(failure) => (Level::Error, Some(failure)),
        };
        let result = fmt::from_fn(|out| {
            let name = names::reason(reason).unwrap_or("?");
            write!(out, "{} {name} ({reason})", names::value(names::MQCC, comp_code))
        });
        self.write(level, result, failure.map(|failure| &*failure.cause));
    }

    pub fn end_xa(self, result: &XaResult<i32>) {
        let Err(XaCode { code, cause }) = result else { return self.write(Level::Info, "XA_OK", None) };
        let level = match *code {
            xa::XA_RDONLY => Level::Info,
            0.. => Level::Warn,
            _ => Level::Error,
        };
        self.write(level, format_args!("{} ({code})", names::value(xa::RESULTS, *code)), Some(cause));
    }

    fn write(self, level: Level, result: impl Display, cause: Option<&str>) {
        let Some(line) = self.0 else { return };
        let cause =
            cause.map_or(String::new(), |cause| format!(": {cause}").replace(char::is_control, "\u{fffd}"));
        log::log!(level, "{line} -> {result}{cause}");
    }
}
