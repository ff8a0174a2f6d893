//! `mailtag-mcp`, the daemon and the stdio proxy.

fn main() -> std::process::ExitCode {
    mailtag::cli::server::main()
}
