//! The timeline bar: the population curve, marks where the player edited, and a playhead to drag.

use bevy_egui::egui::{self, Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Sense, Shape, Ui, pos2};

use crate::count::grouped;
use crate::editing::Timeline;
use crate::game::base::{Gui, colour};
use crate::game::board::Grid;
use crate::picture::mix;

/// The bar spans at least this many generations, so that the first steps do not throw the playhead to its end.
const LEAST_SPAN: u64 = 50;

/// Places generations along the bar.
struct Axis {
    first: u64,
    span: u64,
    along: egui::Rangef,
}

impl Axis {
    fn x_of(&self, generation: u64) -> f32 {
        egui::lerp(self.along, (generation.saturating_sub(self.first) as f64 / self.span as f64) as f32)
    }

    fn generation_at(&self, x: f32) -> u64 {
        let share = f64::from(egui::remap_clamp(x, self.along, 0.0..=1.0));
        self.first + ((share * self.span as f64).round() as u64).min(self.span)
    }
}

/// Draws the bar, and returns the generation that the player drags it to.
pub(super) fn bar(ui: &mut Ui, gui: &Gui, rect: Rect, grid: &Grid) -> Option<u64> {
    if rect.width() < 24.0 {
        return None;
    }
    let (timeline, palette, now) = (grid.document().timeline(), gui.palette(), grid.universe().generation());
    let span = (timeline.last() - timeline.first()).max(LEAST_SPAN);
    let axis = Axis { first: timeline.first(), span, along: rect.x_range().shrink(6.0) };
    let (painter, playhead) = (ui.painter(), axis.x_of(now));
    painter.rect_filled(rect, 6, colour(palette.board));

    let points = curve(timeline, &axis, rect.y_range().shrink(6.0));
    for (part, strength) in [(rect.with_max_x(playhead), 1.0), (rect.with_min_x(playhead), 0.35)] {
        let shade = |amount: f32| colour(mix(palette.board, palette.young, amount * strength));
        draw_curve(&painter.with_clip_rect(part), &points, rect.bottom(), shade(0.18), shade(1.0));
    }
    if points.len() < 2 && rect.width() > 280.0 {
        let hint = "Run, then drag here to go back in time";
        painter.text(rect.center(), Align2::CENTER_CENTER, hint, FontId::proportional(12.0), colour(palette.secondary));
    }
    let mut marks: Vec<f32> = timeline.marks().map(|generation| axis.x_of(generation).round()).collect();
    marks.dedup();
    for x in marks {
        painter.circle_filled(pos2(x, rect.bottom() - 5.0), 2.5, colour(palette.text));
    }
    painter.vline(playhead, rect.y_range(), (2.0, colour(palette.accent)));
    painter.circle_filled(pos2(playhead, rect.top() + 4.0), 5.0, colour(palette.accent));

    let at = |pointer: Pos2| axis.generation_at(pointer.x).min(timeline.last());
    let response = gui.named(ui.interact(rect, ui.id().with("timeline"), Sense::CLICK | Sense::DRAG), "Timeline");
    let wanted = response.interact_pointer_pos().map(at);
    if let Some(generation) = response.hover_pos().map(at) {
        response.on_hover_text_at_pointer(format!("Go to generation {}", grouped(generation.into())));
    }
    wanted
}

/// The curve as points, at most one to each point of the bar's width.
fn curve(timeline: &Timeline, axis: &Axis, heights: egui::Rangef) -> Vec<Pos2> {
    let most = timeline.curve().iter().map(|sample| sample.population).max().unwrap_or(0).max(1) as f64;
    let place = |sample: &crate::editing::Sample| {
        let share = (sample.population as f64 / most) as f32;
        pos2(axis.x_of(sample.generation), egui::lerp(heights.max..=heights.min, share))
    };
    let points: Vec<Pos2> = timeline.curve().iter().map(place).collect();
    // The mean keeps a quick oscillation from flickering as it is squeezed.
    let mean = |column: &[Pos2]| {
        (column.iter().fold(egui::Vec2::ZERO, |sum, point| sum + point.to_vec2()) / column.len() as f32).to_pos2()
    };
    points.chunk_by(|a, b| a.x.floor() == b.x.floor()).map(mean).collect()
}

fn draw_curve(painter: &Painter, points: &[Pos2], floor: f32, fill: Color32, line: Color32) {
    let mut mesh = Mesh::default();
    for (index, &point) in (0..).step_by(2).zip(points) {
        mesh.colored_vertex(point, fill);
        mesh.colored_vertex(pos2(point.x, floor), fill);
        if index > 0 {
            mesh.add_triangle(index - 2, index - 1, index);
            mesh.add_triangle(index - 1, index, index + 1);
        }
    }
    painter.add(mesh);
    painter.add(Shape::line(points.to_vec(), (1.0, line)));
}
