//! The binary interface, as Rust, C, C++ and COBOL see it, against the independent `libmqm-sys`.

mod c;
mod cobol;
mod include;
mod inventory;
mod rust;
mod tool;
