//! What a puzzle shows on the board: where the player may paint, what they have changed, and what the goal speaks of.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::StrokeKind;

use super::session::Session;
use crate::game::base::{Gui, Layer, colour};
use crate::game::board::{Grid, Viewport};
use crate::life::{Blend, Rect, Snapshot};

/// More squares of one kind than this would cost frames.
const MOST: usize = 20_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.run_if(resource_exists::<Session>).in_set(Layer::Overlay));
}

fn draw(gui: Gui, session: Res<Session>, grid: Res<Grid>, viewport: Res<Viewport>) {
    let (puzzle, painter, palette) = (&session.puzzle, gui.painter(), gui.palette());
    let (accent, zoom) = (colour(palette.accent), viewport.zoom as f32);
    let squares = |cells: &Snapshot| -> Vec<_> {
        let square =
            |cell| viewport.rect_of(Rect::spanning(cell, cell)).shrink(zoom * 0.05).translate([0.5, 0.5].into());
        cells.cropped(viewport.visible()).cells().take(MOST).map(square).collect()
    };
    if grid.universe().generation() == 0 {
        let board = grid.universe().snapshot();
        for square in squares(&puzzle.paintable.blended(&board, Blend::Erase)) {
            painter.rect(
                square,
                zoom * 0.2,
                accent.gamma_multiply(0.14),
                (1.0, accent.gamma_multiply(0.7)),
                StrokeKind::Inside,
            );
        }
        for square in squares(&puzzle.paintable.blended(&puzzle.paintable.blended(&board, Blend::Erase), Blend::Erase))
        {
            painter.rect_stroke(square, zoom * 0.2, (1.5, accent), StrokeKind::Middle);
        }
        for square in squares(&puzzle.changes(&board)) {
            painter.circle_filled(square.center(), zoom * 0.16, accent);
        }
    }
    for square in squares(&puzzle.marked) {
        painter.rect_stroke(square, zoom * 0.2, ((zoom / 14.0).max(1.0), colour(palette.text)), StrokeKind::Inside);
    }
}
