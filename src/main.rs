//! Reads the arguments, and hands over to a command or to the game.

fn main() -> std::process::ExitCode {
    use lifeboat::cli;
    cli::main(|_| Err(cli::Failure::new("this build has no game; `lifeboat --help` lists its commands")))
}
