//! `lifeboat completions`: a script that teaches a shell the commands and flags.

use std::io::Write;

use clap::CommandFactory;

use super::{CommandLine, Failure};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lifeboat completions bash > ~/.local/share/bash-completion/completions/lifeboat")]
pub(super) struct Args {
    /// The shell to write for
    shell: clap_complete::Shell,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    // The generator panics if a write fails, so it writes to memory and not to a pipe that may be closed.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut CommandLine::command(), "lifeboat", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
