//! Ends the game in good order when the system or the terminal asks: on Ctrl+C, SIGTERM and SIGHUP.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;

use crate::game::base::Inbox;

/// What a shell reports for a program that Ctrl+C has ended.
const INTERRUPTED: i32 = 130;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, listen);
}

fn listen(inbox: Res<Inbox>) -> Result {
    let for_ctrl_c = inbox.clone();
    ctrlc::set_handler(move || ask_to_exit(&for_ctrl_c))?;
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGTERM};
        let (mut signals, inbox) = (signal_hook::iterator::Signals::new([SIGTERM, SIGHUP])?, inbox.clone());
        std::thread::spawn(move || signals.forever().for_each(|_| inbox.run(exit, ())));
    }
    Ok(())
}

/// A second Ctrl+C ends the game at once, in case it is stuck.
fn ask_to_exit(inbox: &Inbox) {
    static HAS_ASKED: AtomicBool = AtomicBool::new(false);
    if HAS_ASKED.swap(true, Ordering::SeqCst) {
        std::process::exit(INTERRUPTED);
    }
    inbox.run(exit, ());
}

fn exit(_: In<()>, mut exits: MessageWriter<AppExit>) {
    exits.write(AppExit::Success);
}
