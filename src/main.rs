fn main() -> std::process::ExitCode {
    carteiro::cli::main(std::env::args_os().collect())
}
