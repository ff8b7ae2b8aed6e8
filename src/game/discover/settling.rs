//! Looks ahead to find the generation at which the board settles, says when it gets there, and can pause there.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{TextStyle, Ui};
use serde::{Deserialize, Serialize};

use crate::analysis::{self, Census, Limits, Unsettled};
use crate::count::{counted, grouped};
use crate::game::Frame;
use crate::game::action::Panel;
use crate::game::grid::Grid;
use crate::game::layout::Showing;
use crate::game::notice::Notice;
use crate::game::remember::Remember;
use crate::game::simulation::Playback;
use crate::job::Job;
use crate::life::Budget;

/// The time of a frame that it may take and the most cells that it follows: unasked, and if the player wants to know.
const UNASKED: (Duration, u128) = (Duration::from_micros(700), 30_000);
const ASKED: (Duration, u128) = (Duration::from_millis(3), 1_000_000);

pub(super) fn plugin(app: &mut App) {
    app.remember::<OnSettling>("settling").init_resource::<Outlook>();
    app.add_systems(Update, (look_ahead, announce).chain().in_set(Frame::Mirror));
}

#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct OnSettling {
    pause: bool,
}

#[derive(Resource, Default)]
pub(super) struct Outlook {
    /// The grid's count of edits, and how many of the timeline's the board has passed: with either, its future changes.
    era: (u64, usize),
    /// The generation that the look ahead began at.
    from: u64,
    state: State,
    is_announced: bool,
}

#[derive(Default)]
enum State {
    #[default]
    Unknown,
    Working(Job<Result<Census, Unsettled>>),
    Settles {
        generation: u64,
        population: u128,
        ships: usize,
    },
    Unsettled(Unsettled),
}

fn look_ahead(
    (mut outlook, on_settling): (ResMut<Outlook>, Res<OnSettling>),
    (grid, playback, showing): (Res<Grid>, Res<Playback>, Res<Showing>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (generation, population) = (grid.universe().generation(), grid.universe().population());
    let era = (grid.history().edits, grid.board().timeline().marks().take_while(|&mark| mark <= generation).count());
    let is_shown = showing.panel == Some(Panel::Census);
    let (slice, most_cells) = if is_shown || on_settling.pause { ASKED } else { UNASKED };
    let is_outdated = match outlook.state {
        State::Unsettled(Unsettled::TooLarge { .. }) => population <= most_cells,
        State::Unsettled(Unsettled::Restless { generation: reached }) => generation > reached,
        _ => false,
    };
    if outlook.era != era || generation < outlook.from || is_outdated || matches!(outlook.state, State::Unknown) {
        let state = match population <= most_cells {
            true => State::Working(analysis::census(&grid.board().pattern(), Limits::default())),
            false => State::Unsettled(Unsettled::TooLarge { population }),
        };
        *outlook = Outlook { era, from: generation, state, is_announced: false };
    }
    let is_wanted = playback.is_moving() || is_shown;
    if let (State::Working(task), true) = (&mut outlook.state, is_wanted) {
        match task.advance(Budget::time(slice)) {
            Some(Ok(Census { generation, population, objects, .. })) => {
                outlook.state = State::Settles {
                    generation,
                    population,
                    ships: objects.iter().filter(|object| object.moves()).count(),
                };
            }
            Some(Err(why)) => outlook.state = State::Unsettled(why),
            None => {}
        }
        redraw.write(RequestRedraw);
    }
}

fn announce(
    mut outlook: ResMut<Outlook>,
    (grid, on_settling): (Res<Grid>, Res<OnSettling>),
    mut playback: ResMut<Playback>,
    mut notices: MessageWriter<Notice>,
) {
    let State::Settles { generation, .. } = outlook.state else { return };
    let has_arrived = grid.universe().generation() >= generation;
    // A board that was settled from the first is no news, and a puzzle gives its own verdict.
    if generation > outlook.from && !grid.is_visiting() && !(outlook.is_announced && has_arrived) {
        if on_settling.pause {
            playback.stop_at(generation, &grid);
        }
        notices.write_batch(has_arrived.then(|| Notice::info(outlook.sentence(true))));
        outlook.is_announced = has_arrived;
    }
}

impl Outlook {
    fn sentence(&self, has_arrived: bool) -> String {
        match self.state {
            State::Unknown => String::new(),
            State::Working(ref task) => {
                format!("Looking ahead: generation {}…", grouped(task.progress().generation().max(self.from).into()))
            }
            State::Unsettled(why) => format!("It {why}."),
            State::Settles { generation, population: 0, .. } if generation == self.from => "The board is empty.".into(),
            State::Settles { generation, .. } if generation == self.from => "The board has settled.".into(),
            State::Settles { generation, population: 0, .. } => {
                format!(
                    "{} out at generation {}.",
                    if has_arrived { "Died" } else { "Dies" },
                    grouped(generation.into())
                )
            }
            State::Settles { generation, population, ships } => {
                let escaping = if ships > 0 {
                    format!(" and {} escaping", counted(ships as u128, "spaceship"))
                } else {
                    String::new()
                };
                let verb = if has_arrived { "Settled" } else { "Settles" };
                format!(
                    "{verb} at generation {}, with {}{escaping}.",
                    grouped(generation.into()),
                    counted(population, "cell")
                )
            }
        }
    }
}

/// Its part of the census panel. Gives a generation that the player wants to go to.
pub(super) fn show(ui: &mut Ui, outlook: &Outlook, on_settling: &mut ResMut<OnSettling>, now: u64) -> Option<u64> {
    let settles_at = if let State::Settles { generation, .. } = outlook.state { Some(generation) } else { None };

    let row = ui.horizontal(|ui| {
        let mut pause = on_settling.pause;
        if ui.checkbox(&mut pause, "Pause when it settles").changed() {
            on_settling.pause = pause;
        }
        settles_at
            .filter(|&generation| generation != now && generation > outlook.from && ui.button("Go there").clicked())
    });
    // The sentence changes by itself, so it stands below the controls and keeps room for two lines: nothing moves
    // from under the pointer.
    ui.vertical(|ui| {
        ui.set_min_height(2.0 * ui.text_style_height(&TextStyle::Body));
        ui.label(outlook.sentence(settles_at.is_some_and(|generation| generation <= now)));
    });
    row.inner
}
