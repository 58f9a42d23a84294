fn main() -> std::process::ExitCode {
    ringside::run(std::env::args_os(), &mut std::io::stdout())
}
