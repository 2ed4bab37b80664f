//! The command line.

fn main() -> std::process::ExitCode {
    beamlab::cli::main()
}
