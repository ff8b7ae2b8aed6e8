//! Reads the arguments, and hands over to a command or to the game.

use lifeboat::cli::{self, Failure, GameArgs};

fn main() -> std::process::ExitCode {
    cli::main(play)
}

#[cfg(feature = "game")]
fn play(args: GameArgs) -> Result<(), Failure> {
    use lifeboat::game::{self, Launch};
    let max_memory = lifeboat::life::Options::default().max_memory;
    let opened =
        args.pattern.map(|pattern| cli::source::open(&pattern, args.rule.as_deref(), max_memory)).transpose()?;
    game::play(Launch { opened, play: args.play, lab: args.lab });
    Ok(())
}

#[cfg(not(feature = "game"))]
fn play(_: GameArgs) -> Result<(), Failure> {
    Err(Failure::new("this build has no game; `lifeboat --help` lists its commands"))
}
