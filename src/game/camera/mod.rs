//! The camera: panning, smooth zoom about the pointer, fitting and following.

mod fit;
mod viewport;

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, RequestRedraw};
use bevy_egui::egui::{Pos2, Vec2};

use super::Frame;
use super::action::Action;
use super::grid::{Grid, is_news};
use super::input::{Gesture, HeldKeys, Pointer};
use super::layout::Layout;
use super::settings::Settings;
use crate::life::{Cell, Rect};
use fit::{CLOSEST_FIT, CLOSEST_LOOK, fitting_zoom, framed, subject};
use viewport::USUAL_ZOOM;
pub use viewport::{LEAST_ZOOM, MOST_ZOOM, Viewport};

/// A movement closes all but 1/e of its distance in this many seconds, and so looks done after about 120 ms.
const EASING: f32 = 0.04;
const KEY_ZOOM: f64 = std::f64::consts::SQRT_2;
/// Points for a tap of a key, and points a second while it is held.
const KEY_TAP: f32 = 32.0;
const KEY_SPEED: f32 = 700.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewport>().init_resource::<Steering>().add_message::<Look>();
    app.add_systems(Startup, spawn);
    app.add_systems(Update, (resize, take_orders, steer_by_hand, aim, ease).chain().in_set(Frame::Camera));
}

/// Sends the camera somewhere. In the frame that opens a pattern, this takes the place of fitting it.
#[derive(Message, Clone, Copy)]
pub enum Look {
    /// Fits these cells into the free part of the board.
    At(Rect),
    /// Centres this cell, close enough to see it.
    AtCell(Cell),
    /// Takes up a stored view at once; its size and pixel ratio are ignored.
    From(Viewport),
}

/// Where the camera is heading.
#[derive(Resource, Default)]
pub struct Steering {
    course: Course,
    /// Points of panning still to come.
    glide: Vec2,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Course {
    #[default]
    Still,
    Zooming {
        about: Pos2,
        /// Not yet rounded to whole pixels, so that a touchpad's small steps add up.
        wanted: f64,
    },
    /// Keeps these cells fitted, through resizes too, until the player takes over.
    Framing {
        cells: Rect,
        closest: f64,
    },
    Following {
        zoom: f64,
    },
}

impl Steering {
    pub fn is_following(&self) -> bool {
        matches!(self.course, Course::Following { .. })
    }

    fn frame(&mut self, cells: Rect, closest: f64) {
        *self = Self { course: Course::Framing { cells, closest }, glide: Vec2::ZERO };
    }

    fn zoom(&mut self, viewport: &Viewport, about: Pos2, factor: f64) {
        let from = if let Course::Zooming { wanted, .. } = self.course { wanted } else { viewport.zoom };
        self.course = Course::Zooming { about, wanted: (from * factor).clamp(LEAST_ZOOM, MOST_ZOOM) };
    }

    /// Stops fitting and following, which would undo what the player does.
    fn let_go(&mut self) {
        if !matches!(self.course, Course::Zooming { .. }) {
            self.course = Course::Still;
        }
    }
}

/// The Bevy camera never moves: sprites are placed relative to the viewport's centre.
fn spawn(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

/// Keeps one unit of the sprites' space one physical pixel.
fn resize(
    layout: Res<Layout>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut projection: Single<&mut Projection>,
    mut viewport: ResMut<Viewport>,
) {
    if layout.is_changed() {
        viewport.size = layout.screen.size();
        viewport.pixels_per_point = layout.pixels_per_point;
        if let Projection::Orthographic(projection) = &mut **projection {
            projection.scale = window.scale_factor();
        }
    }
}

fn take_orders(
    mut looks: MessageReader<Look>,
    (grid, mut openings): (Res<Grid>, Local<u64>),
    layout: Res<Layout>,
    mut steering: ResMut<Steering>,
    mut viewport: ResMut<Viewport>,
) {
    if is_news(grid.history().openings, &mut openings) {
        let (cells, closest) = subject(&grid);
        steering.frame(cells, closest);
        *viewport = framed(&viewport, &layout, cells, closest);
    }
    for &look in looks.read() {
        match look {
            Look::At(cells) => steering.frame(cells, CLOSEST_LOOK),
            Look::AtCell(cell) => steering.frame(Rect::spanning(cell, cell), viewport.zoom.max(USUAL_ZOOM / 2.0)),
            Look::From(stored) => {
                *steering = Steering::default();
                viewport.centre = stored.centre;
                viewport.fraction = default();
                viewport.shift(if stored.fraction.is_finite() { stored.fraction } else { default() });
                viewport.zoom =
                    if stored.zoom.is_nan() { USUAL_ZOOM } else { stored.zoom.clamp(LEAST_ZOOM, MOST_ZOOM) };
            }
        }
    }
}

fn steer_by_hand(
    mut gestures: MessageReader<Gesture>,
    mut actions: MessageReader<Action>,
    (grid, layout, pointer): (Res<Grid>, Res<Layout>, Res<Pointer>),
    mut steering: ResMut<Steering>,
    mut viewport: ResMut<Viewport>,
) {
    for &gesture in gestures.read() {
        match gesture {
            Gesture::Pan(by) => viewport.drag(by),
            Gesture::Wheel { about, factor } => steering.zoom(&viewport, about, factor),
            Gesture::Pinch { about, factor } => {
                steering.zoom(&viewport, about, factor);
                let zoom = viewport.zoom * factor;
                viewport.zoom_about(about, zoom);
            }
            _ => {}
        }
        steering.let_go();
    }
    let about = pointer.position.unwrap_or(layout.free.center());
    for action in actions.read() {
        match action {
            Action::ZoomIn => steering.zoom(&viewport, about, KEY_ZOOM),
            Action::ZoomOut => steering.zoom(&viewport, about, KEY_ZOOM.recip()),
            Action::Pan(direction) => steering.glide -= direction.unit() * KEY_TAP,
            Action::Fit => {
                let (cells, closest) = subject(&grid);
                steering.frame(cells, closest);
            }
            Action::Follow if steering.is_following() => steering.course = Course::Still,
            Action::Follow => steering.course = Course::Following { zoom: 0.0 },
            _ => {}
        }
    }
}

/// Holding a key pans; following chooses a new zoom only when the pattern has outgrown the old or shrunk a lot, so
/// that the view does not breathe with an oscillator.
fn aim(
    (held, time): (Res<HeldKeys>, Res<Time>),
    (grid, layout, viewport): (Res<Grid>, Res<Layout>, Res<Viewport>),
    mut steering: ResMut<Steering>,
) {
    const ROOM_TO_GROW: f64 = 0.75;
    for direction in held.directions() {
        steering.glide -= direction.unit() * KEY_SPEED * frame_seconds(&time);
    }
    if steering.glide != Vec2::ZERO {
        steering.let_go();
    }
    if let (Course::Following { zoom }, Some(cells)) = (&mut steering.course, grid.universe().bounds()) {
        let fitting = fitting_zoom(&viewport, &layout, cells, CLOSEST_FIT);
        if !(fitting / 2.0..=fitting).contains(zoom) {
            *zoom = viewport.crisp(fitting * ROOM_TO_GROW, f64::floor);
        }
    }
}

fn ease(
    (time, settings): (Res<Time>, Res<Settings>),
    (grid, layout): (Res<Grid>, Res<Layout>),
    mut steering: ResMut<Steering>,
    mut viewport: ResMut<Viewport>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let share = if settings.reduced_motion { 1.0 } else { 1.0 - (-frame_seconds(&time) / EASING).exp() };
    let mut next = *viewport;
    let step = if steering.glide.length() < 1.0 { steering.glide } else { steering.glide * share };
    if step != Vec2::ZERO {
        next.drag(step);
        steering.glide -= step;
    }
    match steering.course {
        Course::Still => {}
        Course::Zooming { about, wanted } => {
            let zoom = zoom_towards(next.zoom, next.crisp(wanted, f64::round), share);
            if zoom != next.zoom {
                next.zoom_about(about, zoom);
            }
        }
        Course::Framing { cells, closest } => next = fly(next, framed(&next, &layout, cells, closest), share),
        Course::Following { zoom } => {
            if let Some(cells) = grid.universe().bounds() {
                next = fly(next, next.aimed(cells, layout.free.center(), zoom), share / 2.0);
            }
        }
    }
    if viewport.set_if_neq(next) {
        redraw.write(RequestRedraw);
    }
}

/// The first frame after a sleep must not count the sleep.
fn frame_seconds(time: &Time) -> f32 {
    time.delta_secs().min(0.05)
}

fn zoom_towards(from: f64, to: f64, share: f32) -> f64 {
    if (to / from - 1.0).abs() < 0.002 { to } else { from * (to / from).powf(share.into()) }
}

/// The view a share of the way to another. One that is many screens away is taken up at once.
fn fly(mut from: Viewport, to: Viewport, share: f32) -> Viewport {
    const TOO_FAR: f64 = 20_000.0;
    let way = from.way_to(&to);
    let points = way.length() * from.zoom.max(to.zoom);
    from.zoom = zoom_towards(from.zoom, to.zoom, share);
    if points > TOO_FAR || points < 0.5 && from.zoom == to.zoom {
        return to;
    }
    from.shift(way * f64::from(share));
    from
}
