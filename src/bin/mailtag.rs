fn main() -> std::process::ExitCode {
    mailtag::cli::main()
}
