fn main() -> std::process::ExitCode {
    dicewright::cli::main()
}
