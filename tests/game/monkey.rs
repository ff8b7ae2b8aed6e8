//! Random input of every kind. `MONKEY_INPUTS` and `MONKEY_SEED` make a longer or a different run.

use std::time::Duration;

use bevy::input::mouse::MouseScrollUnit;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use bevy_egui::egui::{Pos2, pos2};
use lifeboat::game::Launch;
use lifeboat::game::action::rows;
use lifeboat::game::camera::Viewport;
use lifeboat::game::grid::Grid;
use lifeboat::game::layout::Layout;
use lifeboat::game::platform::Clipboard;
use lifeboat::game::simulation::Allowance;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::harness::{GLIDER, Game};

/// None has a slash, so that no file that it names lies outside its folder.
const TEXTS: [&str; 12] = [
    GLIDER,
    "1e18\n",
    "2^63\n",
    "-4611686018427387903 4611686018427387903\n",
    "B36S23:T7,5\n",
    "B2-aS12H\n",
    "10 11\n",
    "0",
    "xq4_153",
    "x = 1, y = 1\n999999999999999o!",
    "é😀\u{0}",
    "gun",
];
const SIZES: [(u32, u32); 6] = [(0, 0), (1, 1), (390, 844), (844, 390), (800, 600), (1280, 720)];
const BUTTONS: [MouseButton; 4] = [MouseButton::Left, MouseButton::Left, MouseButton::Right, MouseButton::Middle];
const PHASES: [TouchPhase; 4] = [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended, TouchPhase::Canceled];

struct Monkey(Xoshiro256PlusPlus);

impl Monkey {
    fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Anywhere in the window, or a little outside.
    fn point(&mut self, game: &Game) -> Pos2 {
        let size = game.get::<Layout>().screen.size();
        pos2(self.below(size.x as usize + 40) as f32 - 20.0, self.below(size.y as usize + 40) as f32 - 20.0)
    }

    fn act(&mut self, game: &mut Game, chords: &[&str]) {
        match self.below(100) {
            0..20 => game.move_to(self.point(game)),
            20..34 => game.button(self.pick(&BUTTONS), self.below(2) == 0),
            34..38 => game.wheel(MouseScrollUnit::Line, self.below(81) as f32 / 10.0 - 4.0),
            38..44 => game.touch(self.below(3) as u64, self.pick(&PHASES), self.point(game)),
            44..66 => {
                let mut widgets = game.widgets();
                widgets.sort_by(|a, b| a.0.cmp(&b.0));
                if !widgets.is_empty() {
                    game.move_to(self.pick(&widgets).1.center());
                    [true, false].into_iter().for_each(|down| game.button(MouseButton::Left, down));
                }
            }
            66..92 => {
                let chord = self.pick(chords);
                let keys: Vec<_> = if chord == "+" { vec![chord] } else { chord.split('+').collect() };
                [true, false].into_iter().for_each(|down| keys.iter().for_each(|key| game.key(key, down)));
            }
            92..95 => game.type_text(self.pick(&TEXTS)),
            95..98 => drop(game.app.insert_resource(Clipboard(Some(self.pick(&TEXTS).into())))),
            98 => game.send(WindowFocused { window: game.window, focused: self.below(2) == 0 }),
            _ => {
                let (width, height) = self.pick(&SIZES);
                game.resize(width, height, self.pick(&[1.0, 1.0, 1.5]));
            }
        }
    }
}

#[test]
fn random_input_never_panics_and_keeps_the_board_in_its_world() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let mut monkey = Monkey(Xoshiro256PlusPlus::seed_from_u64(setting("MONKEY_SEED", 1)));
    let chords: Vec<&str> = rows().flat_map(|row| row.keys.iter().copied()).chain(["Tab", "Esc", "Esc"]).collect();
    // It saves files under whatever names it types. No other test here uses a relative path.
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(folder.path()).unwrap();
    let mut game = Game::launch(Launch::default());
    game.app.world_mut().resource_mut::<Allowance>().per_frame = Duration::from_millis(1);
    for _ in 0..setting("MONKEY_INPUTS", 2000) {
        monkey.act(&mut game, &chords);
        if monkey.below(3) > 0 {
            game.frame();
        }
        let (universe, viewport) = (game.get::<Grid>().universe(), game.get::<Viewport>());
        assert!(universe.bounds().is_none_or(|bounds| universe.topology().area().covers(bounds)));
        assert!(viewport.zoom > 0.0 && viewport.fraction.is_finite());
    }
    assert!(game.get::<Grid>().history().edits > 10, "the input reached the board");
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
}
