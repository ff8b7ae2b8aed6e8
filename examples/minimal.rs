//! The Game of Life in Bevy, in one file: `cargo run --example minimal`.
//!
//! The grid is a resource, a fixed-timestep system advances it, sprites mirror the cells, and input systems paint and
//! move the camera. `src/game/board/` has the same shape.
//!
//! The left button paints, the right one pans, the wheel zooms, and Space runs and pauses.

use std::collections::{HashMap, HashSet};

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;

const GENERATIONS_PER_SECOND: f64 = 10.0;
/// The side of a cell, in world units. At the start a world unit is a pixel.
const CELL: f32 = 16.0;
const ZOOM_PER_NOTCH: f32 = 1.2;
const BACKGROUND: Color = Color::srgb_u8(0x0B, 0x12, 0x20);
const ALIVE: Color = Color::srgb_u8(0x4F, 0xE3, 0xC1);
const R_PENTOMINO: [(i32, i32); 5] = [(0, 1), (1, 1), (-1, 0), (0, 0), (0, -1)];

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins)
        .insert_resource(ClearColor(BACKGROUND))
        .insert_resource(Grid { alive: R_PENTOMINO.into_iter().map(IVec2::from).collect() })
        .insert_resource(Running(false))
        .insert_resource(Time::<Fixed>::from_hz(GENERATIONS_PER_SECOND))
        .add_systems(Startup, spawn_camera)
        .add_systems(FixedUpdate, step.run_if(resource_equals(Running(true))))
        .add_systems(Update, (run_or_pause, paint, pan, zoom, mirror.run_if(resource_changed::<Grid>)).chain())
        .run()
}

/// The board has no edges, since only its live cells are stored.
#[derive(Resource)]
struct Grid {
    alive: HashSet<IVec2>,
}

#[derive(Resource, PartialEq)]
struct Running(bool);

/// A sprite that shows the live cell at this place.
#[derive(Component)]
struct CellSprite(IVec2);

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Tonemapping::None));
}

/// One generation. It runs in `FixedUpdate`, so its pace does not depend on the frame rate.
fn step(mut grid: ResMut<Grid>) {
    // Only a cell beside a live one can be alive next, so each live cell adds one to the count of its neighbours.
    let mut counts: HashMap<IVec2, u8> = HashMap::new();
    for &cell in &grid.alive {
        for neighbour in neighbours(cell) {
            *counts.entry(neighbour).or_default() += 1;
        }
    }
    // A cell with three live neighbours is born or lives on. One with two stays as it is. All others are dead.
    let lives = |cell: &IVec2, count: u8| count == 3 || count == 2 && grid.alive.contains(cell);
    let next = counts.into_iter().filter(|(cell, count)| lives(cell, *count)).map(|(cell, _)| cell).collect();
    grid.alive = next;
}

fn neighbours(cell: IVec2) -> impl Iterator<Item = IVec2> {
    let block = (-1..=1).flat_map(|y| (-1..=1).map(move |x| IVec2::new(x, y)));
    block.filter(|&offset| offset != IVec2::ZERO).map(move |offset| cell + offset)
}

/// Makes the sprites match the grid: those of dead cells go, and new cells get one.
fn mirror(grid: Res<Grid>, sprites: Query<(Entity, &CellSprite)>, mut commands: Commands) {
    let mut without_sprite = grid.alive.clone();
    for (entity, CellSprite(cell)) in &sprites {
        if !without_sprite.remove(cell) {
            commands.entity(entity).despawn();
        }
    }
    for cell in without_sprite {
        commands.spawn((
            CellSprite(cell),
            Sprite::from_color(ALIVE, Vec2::splat(CELL - 1.0)),
            Transform::from_translation((cell.as_vec2() * CELL).extend(0.0)),
        ));
    }
}

/// Input is read in `Update`: a key is "just pressed" for one frame, which `FixedUpdate` may skip.
fn run_or_pause(keys: Res<ButtonInput<KeyCode>>, mut running: ResMut<Running>) {
    if keys.just_pressed(KeyCode::Space) {
        running.0 = !running.0;
    }
}

/// A stroke that begins on a dead cell draws, and one that begins on a live cell erases.
fn paint(
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut draws: Local<bool>,
    mut grid: ResMut<Grid>,
) {
    let (camera, camera_transform) = *camera;
    let Some(cursor) = window.cursor_position() else { return };
    let Ok(point) = camera.viewport_to_world_2d(camera_transform, cursor) else { return };
    let cell = (point / CELL).round().as_ivec2();

    if buttons.just_pressed(MouseButton::Left) {
        *draws = !grid.alive.contains(&cell);
    } else if !buttons.pressed(MouseButton::Left) {
        return;
    }
    if *draws {
        grid.alive.insert(cell);
    } else {
        grid.alive.remove(&cell);
    }
}

/// The camera moves against the mouse, so that the board follows it.
fn pan(
    buttons: Res<ButtonInput<MouseButton>>,
    mut moves: MessageReader<CursorMoved>,
    mut camera: Single<&mut Transform, With<Camera>>,
) {
    let pixels: Vec2 = moves.read().filter_map(|moved| moved.delta).sum();
    if buttons.pressed(MouseButton::Right) {
        // The window counts y downwards, and the world upwards.
        let by = Vec3::new(-pixels.x, pixels.y, 0.0) * camera.scale;
        camera.translation += by;
    }
}

/// A camera with a larger scale sees more.
fn zoom(scroll: Res<AccumulatedMouseScroll>, mut camera: Single<&mut Transform, With<Camera>>) {
    let notches = match scroll.unit {
        MouseScrollUnit::Line => scroll.delta.y,
        MouseScrollUnit::Pixel => scroll.delta.y / 100.0,
    };
    let scale = (camera.scale.x / ZOOM_PER_NOTCH.powf(notches)).clamp(0.25, 16.0);
    camera.scale = Vec3::new(scale, scale, 1.0);
}
