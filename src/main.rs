//! The `felt320` program.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
