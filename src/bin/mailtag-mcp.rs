fn main() -> std::process::ExitCode {
    mailtag::cli::server::main()
}
