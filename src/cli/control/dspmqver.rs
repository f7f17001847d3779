use std::io::{self, Write};

use clap::{Parser, value_parser};

use super::{ControlCommand, status};
use crate::admin::Printable;
use crate::cli::fault::Outcome;
use crate::cli::installation;
use crate::home::DataFolder;
use crate::mqi::constants::MQCMDL_LEVEL_1000;

/// Show the version and where things are.
#[derive(Parser)]
#[command(name = "dspmqver")]
pub struct Dspmqver {
    /// The sum of the fields to show: 1 name, 2 version, 4 level, 8 build type, 16 platform, 32 mode,
    /// 64 system, 128 installation path, 256 its description, 512 its name, 1024 command level,
    /// 2048 primary, 4096 data path, 8192 licence
    #[arg(short = 'f', value_name = "FIELDS", value_parser = value_parser!(u32).range(1..))]
    fields: Option<u32>,
    /// Show values without their labels
    #[arg(short = 'b')]
    bare: bool,
    /// The component; there is only the first
    #[arg(short = 'p', value_name = "COMPONENT", value_parser = ["1"])]
    _component: Option<String>,
    /// Accepted, like -i and -v; there is no more to show
    #[arg(short = 'a', short_aliases = ['i', 'v'], action = clap::ArgAction::Count)]
    _everything: u8,
}

impl ControlCommand for Dspmqver {
    const USAGE_STATUS: u8 = status::BAD_ARGUMENTS;

    fn run(self) -> Outcome {
        let system = rustix::system::uname();
        // Builds ask for the installation path where there may be no home folder for data.
        let data_path = DataFolder::from_environment().map(|data| data.path().display().to_string());
        let fields = [
            (1, "Name:", "Carteiro"),
            (2, "Version:", installation::MQI_VERSION),
            (4, "Level:", concat!("carteiro-", env!("CARGO_PKG_VERSION"))),
            (8, "BuildType:", if cfg!(debug_assertions) { "Debug" } else { "Production" }),
            (16, "Platform:", &format!("Carteiro for Linux ({} platform)", std::env::consts::ARCH)),
            (32, "Mode:", "64-bit"),
            (64, "O/S:", &format!("Linux {}", system.release().to_string_lossy())),
            (512, "InstName:", installation::NAME),
            (256, "InstDesc:", env!("CARGO_PKG_DESCRIPTION")),
            (2048, "Primary:", "N/A"),
            (128, "InstPath:", &installation::path()),
            (4096, "DataPath:", &data_path.unwrap_or_default()),
            (1024, "MaxCmdLevel:", &MQCMDL_LEVEL_1000.to_string()),
            (8192, "LicenseType:", env!("CARGO_PKG_LICENSE")),
        ];
        let mut output = io::stdout().lock();
        for (_, label, value) in
            fields.iter().filter(|(bit, ..)| self.fields.is_none_or(|sum| sum & bit != 0))
        {
            if !self.bare {
                write!(output, "{label:13}")?;
            }
            writeln!(output, "{}", Printable(value))?;
        }
        Ok(0)
    }
}
