//! The `felt320` program.

fn main() -> std::process::ExitCode {
    felt320::cli::main()
}
