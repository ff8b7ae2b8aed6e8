//! Sprites that mirror the cells. The cost follows the screen, not the population:
//!
//! ```text
//! pixels a cell   4 and more                 2 to 4          under 2
//! live cells      a sprite each, if few      one texture,    one texture, shaded
//!                 enough; else the texture   by age          by density
//! trails          the texture                the texture     none
//! ```

mod ages;
mod lattice;
mod lines;
mod sprites;
mod texture;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::EguiPrimaryContextPass;

use super::Frame;
use super::camera::Viewport;
use super::grid::{Grid, is_news};
use super::settings::{Colours, Settings};
use super::tools::Ghost;
use super::ui::Layer;
use crate::picture::Rgb;
pub use sprites::CellSprite;
pub use texture::CellTexture;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ages::Ages>().init_resource::<sprites::Pool>();
    app.add_systems(Startup, texture::spawn);
    let cells = (ages::update, sprites::mirror, texture::mirror).chain().run_if(is_stale);
    let ghost = texture::mirror_ghost.run_if(resource_changed::<Ghost>.or_eager(is_stale));
    let background = clear.run_if(resource_changed::<Colours>);
    app.add_systems(Update, (cells, sprites::animate, ghost, background).chain().in_set(Frame::Mirror));
    app.add_systems(EguiPrimaryContextPass, (lines::grid_lines, lines::world_edge).chain().in_set(Layer::Board));
}

/// Whether the cells, the view or the look have changed since they were last mirrored.
fn is_stale(
    (grid, mut revisions): (Res<Grid>, Local<u64>),
    viewport: Res<Viewport>,
    (settings, colours): (Res<Settings>, Res<Colours>),
) -> bool {
    is_news(grid.history().revisions, &mut revisions)
        || viewport.is_changed()
        || settings.is_changed()
        || colours.is_changed()
}

fn clear(colours: Res<Colours>, mut commands: Commands) {
    commands.insert_resource(ClearColor(tint(colours.0.board)));
}

fn tint([red, green, blue]: Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}

fn image(width: u32, height: u32, texels: Vec<[u8; 4]>) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    Image::new(size, TextureDimension::D2, texels.into_flattened(), format, RenderAssetUsages::RENDER_WORLD)
}
