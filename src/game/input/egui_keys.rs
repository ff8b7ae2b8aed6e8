//! Mends two faults in the way that bevy_egui hands the keyboard to egui.

use std::mem::swap;

use bevy::ecs::message::MessageCursor;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy_egui::input::{write_keyboard_input_messages_system, write_modifiers_keys_state_system};
use bevy_egui::{EguiGlobalSettings, EguiInput, EguiInputSet, EguiPreUpdateSet, egui};

pub(super) fn plugin(app: &mut App) {
    let systems = &mut app.world_mut().resource_mut::<EguiGlobalSettings>().input_system_settings;
    systems.run_write_modifiers_keys_state_system = false;
    systems.run_write_keyboard_input_messages_system = false;
    app.add_systems(PreUpdate, hand_over_one_by_one.in_set(EguiInputSet::ReadBevyMessages));
    app.add_systems(
        PreUpdate,
        drop_stale_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

/// bevy_egui gives all keys of a frame the modifiers that are down at its end, so in a slow frame a quick Ctrl+A would
/// type an "a". Here its two systems run for each key in turn, on a queue that holds only that key.
fn hand_over_one_by_one(
    world: &mut World,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut queue: Local<Messages<KeyboardInput>>,
) -> Result {
    swap(&mut *queue, &mut world.resource_mut());
    // With no key to read, this one sees whether the window has lost the focus.
    world.run_system_cached(write_modifiers_keys_state_system)?;
    for key in cursor.read(&queue) {
        world.write_message(key.clone());
        world.run_system_cached(write_modifiers_keys_state_system)?;
        world.run_system_cached(write_keyboard_input_messages_system)?;
        world.resource_mut::<Messages<KeyboardInput>>().clear();
    }
    swap(&mut *queue, &mut world.resource_mut());
    Ok(())
}

/// bevy_egui reports the modifier keys in every frame, and egui answers any report by asking for another frame.
fn drop_stale_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *known, *now) != *now,
        _ => true,
    });
}
