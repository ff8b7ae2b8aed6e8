//! Grid lines and the world's edge. The lines lie over the cells, so they are also the gaps between a texture's cells.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::egui::{self, Mesh, StrokeKind, pos2};

use super::lattice::Lattice;
use super::sprites::FROM_PIXELS;
use crate::game::base::{Gui, Settings, colour};
use crate::game::board::{Grid, Viewport};
use crate::life::Cell;
use crate::picture::mix;

/// Between these zooms, in points a cell, the lines fade in.
const FADE: std::ops::RangeInclusive<f32> = 3.5..=6.0;

pub(super) fn grid_lines(gui: Gui, viewport: Res<Viewport>, settings: Res<Settings>) {
    if viewport.pixels_per_cell() < FROM_PIXELS {
        return;
    }
    let (lattice, palette, screen) = (Lattice::new(&viewport), gui.palette(), gui.layout.screen);
    let strength = if settings.grid_lines { egui::remap_clamp(viewport.zoom as f32, FADE, 0.0..=1.0) } else { 0.0 };
    let line_at = |cell: Cell| {
        let point = |pixel: DVec2| pos2(pixel.x as f32, pixel.y as f32) / viewport.pixels_per_point;
        let pixel = lattice.pixel_of(cell).round();
        egui::Rect::from_min_max(point(pixel), point(pixel + 1.0))
    };
    let (area, mut mesh) = (lattice.visible(), Mesh::default());
    for (tenths, ink) in [(false, palette.grid), (true, palette.grid_tenth)] {
        let ink = colour(mix(palette.board, ink, strength));
        for x in (area.x..=area.right()).filter(|x| (x % 10 == 0) == tenths) {
            let columns = line_at(Cell::new(x, area.y)).x_range();
            mesh.add_colored_rect(egui::Rect::from_x_y_ranges(columns, screen.y_range()), ink);
        }
        for y in (area.y..=area.bottom()).filter(|y| (y % 10 == 0) == tenths) {
            let rows = line_at(Cell::new(area.x, y)).y_range();
            mesh.add_colored_rect(egui::Rect::from_x_y_ranges(screen.x_range(), rows), ink);
        }
    }
    gui.painter().add(mesh);
}

/// Darkens all that is outside the world. Edges that are joined have the colour of life, and dead ones are grey.
pub(super) fn world_edge(gui: Gui, viewport: Res<Viewport>, grid: Res<Grid>) {
    let (topology, palette, screen) = (grid.universe().topology(), gui.palette(), gui.layout.screen);
    let world = viewport.rect_of(topology.area()).expand(1.0);
    if world.contains_rect(screen) {
        return;
    }
    let mut mesh = Mesh::default();
    let (above, below) = (screen.with_max_y(world.top()), screen.with_min_y(world.bottom()));
    for side in [above, below, screen.with_max_x(world.left()), screen.with_min_x(world.right())] {
        if side.is_positive() {
            mesh.add_colored_rect(side.intersect(screen), colour(palette.outside));
        }
    }
    gui.painter().add(mesh);
    let ink = mix(palette.board, if topology.has_joined_edges() { palette.young } else { palette.secondary }, 0.6);
    let edge = world.intersect(screen.expand(8.0));
    if edge.is_positive() {
        gui.painter().rect_stroke(edge, 0, (1.5, colour(ink)), StrokeKind::Outside);
    }
}
