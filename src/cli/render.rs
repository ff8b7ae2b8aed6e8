//! `lifeboat render`.

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result<(), super::Failure> {
    Err(super::Failure::new("this command is not built yet"))
}
