//! `mailtag`, the owner's command line.

fn main() -> std::process::ExitCode {
    mailtag::cli::main()
}
