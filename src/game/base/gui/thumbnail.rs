//! A small picture of a pattern.

use bevy_egui::egui::{self, Mesh, Ui, Vec2, vec2};

use crate::game::base::{Gui, colour};
use crate::life::{Rect, Snapshot};
use crate::picture::{Canvas, mix};

/// Points a cell, at most.
const LARGEST_CELL: f32 = 9.0;
const LARGEST_CELL_WHEN_LARGE: f32 = 28.0;
const MARGIN: f32 = 4.0;

impl Gui<'_> {
    /// Draws the cells of `area`, or else all, as large as they fit.
    pub fn thumbnail(&self, ui: &Ui, frame: egui::Rect, cells: &Snapshot, area: Option<Rect>) {
        self.draw_cells(ui, frame, cells, area, LARGEST_CELL);
    }

    /// The same for a picture that is to be studied, where a few cells are drawn larger.
    pub fn large_thumbnail(&self, ui: &Ui, frame: egui::Rect, cells: &Snapshot) {
        self.draw_cells(ui, frame, cells, None, LARGEST_CELL_WHEN_LARGE);
    }

    fn draw_cells(&self, ui: &Ui, frame: egui::Rect, cells: &Snapshot, area: Option<Rect>, largest_cell: f32) {
        let palette = self.palette();
        ui.painter().rect_filled(frame, 6, colour(palette.board));
        let Some(area) = area.or(cells.bounds()).filter(|_| ui.is_rect_visible(frame)) else { return };
        let (pixel, room) = (ui.pixels_per_point().recip(), frame.width() - 2.0 * MARGIN);
        let view = Canvas::view_of(area, room.max(2.0) as u32);
        let pitch = (room / view.width.max(view.height) as f32).min(largest_cell);
        let pitch = if pitch >= 2.0 { (pitch / pixel).floor() * pixel } else { pitch };
        let corner =
            ((frame.center() - vec2(view.width as f32, view.height as f32) * pitch / 2.0) / pixel).round() * pixel;
        let side = Vec2::splat(if pitch >= 4.0 { pitch - 1.0 } else { pitch });
        let mut mesh = Mesh::default();
        for (index, density) in (0..).zip(cells.density(&view)).filter(|&(_, density)| density > 0) {
            let place = corner + vec2((index % view.width) as f32, (index / view.width) as f32) * pitch;
            let ink = mix(palette.board, palette.young, 0.5 + f32::from(density) / 510.0);
            mesh.add_colored_rect(egui::Rect::from_min_size(place, side), colour(ink));
        }
        ui.painter().add(mesh);
    }
}
