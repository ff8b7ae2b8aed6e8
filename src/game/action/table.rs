//! The one table that gives each action its icon, label, keys and help line. Menus, tooltips, the help sheet, the
//! command palette and the manual's key table all come from here.

use egui_phosphor::regular as icon;

use super::Action::{self, *};
use super::{Direction, Panel, Sheet, Tool};

pub struct Row {
    pub action: Action,
    /// Names the action in saved key bindings, so it never changes.
    pub id: &'static str,
    pub icon: &'static str,
    pub label: &'static str,
    /// Its usual keys, written as [`Chord`](crate::game::keymap::Chord)s are.
    pub keys: &'static [&'static str],
    /// Neighbouring rows with the same help share a line of the help sheet.
    pub help: &'static str,
}

const fn row(
    action: Action,
    id: &'static str,
    icon: &'static str,
    label: &'static str,
    keys: &'static [&'static str],
    help: &'static str,
) -> Row {
    Row { action, id, icon, label, keys, help }
}

const PAN: &str = "Pan the board";
const NUDGE: &str = "Move the selection, or pan";
const TURN: &str = "Rotate the selection or stamp";
const FLIP: &str = "Flip the selection or stamp";

/// Every action, under the headings of the help sheet.
#[rustfmt::skip]
pub const SECTIONS: [(&str, &[Row]); 6] = [
    ("Play", &[
        row(RunPause, "run", icon::PLAY, "Run or pause", &["Space"], "Run or pause"),
        row(Step, "step", icon::SKIP_FORWARD, "Step", &["N", "Enter"], "One generation forward"),
        row(StepBack, "step-back", icon::SKIP_BACK, "Step back", &["B"], "One generation back"),
        row(Reset, "reset", icon::ARROW_COUNTER_CLOCKWISE, "Back to the start", &["R"], "Back to the start"),
        row(Faster, "faster", icon::FAST_FORWARD, "Faster", &["+", "="], "Faster"),
        row(Slower, "slower", icon::REWIND, "Slower", &["-"], "Slower"),
        row(Ask(Sheet::GoToGeneration), "go-to-generation", icon::CLOCK_CLOCKWISE, "Go to generation…", &[], "Jump to any generation, however far"),
    ]),
    ("Paint", &[
        row(Use(Tool::Draw), "draw", icon::PENCIL_SIMPLE, "Draw", &["1"], "Draw cells"),
        row(Use(Tool::Erase), "erase", icon::ERASER, "Erase", &["2"], "Erase cells"),
        row(Use(Tool::Shapes), "shapes", icon::SHAPES, "Shapes", &["3"], "Lines, rectangles and ellipses"),
        row(Use(Tool::Select), "select", icon::SELECTION, "Select", &["4"], "Select and move cells"),
        row(Use(Tool::Pan), "pan", icon::ARROWS_OUT_CARDINAL, "Pan", &["5"], "Drag the board"),
        row(Use(Tool::Inspect), "inspect", icon::MAGNIFYING_GLASS, "Inspect", &["6"], "See why a cell lives or dies"),
        row(Undo, "undo", icon::ARROW_U_UP_LEFT, "Undo", &["Ctrl+Z"], "Undo"),
        row(Redo, "redo", icon::ARROW_U_UP_RIGHT, "Redo", &["Ctrl+Y", "Ctrl+Shift+Z"], "Redo"),
        row(Clear, "clear", icon::BROOM, "Clear the board", &["Shift+Delete"], "Clear the board"),
        row(RandomFill, "random-fill", icon::DICE_FIVE, "Random fill", &[], "Fill the selection, or the view, at random"),
    ]),
    ("Select", &[
        row(SelectAll, "select-all", icon::SELECTION_ALL, "Select all", &["Ctrl+A"], "Select all"),
        row(Copy, "copy", icon::COPY, "Copy", &["Ctrl+C"], "Copy as RLE"),
        row(Cut, "cut", icon::SCISSORS, "Cut", &["Ctrl+X"], "Cut as RLE"),
        row(Paste, "paste", icon::CLIPBOARD, "Paste", &["Ctrl+V"], "Paste a pattern or a link"),
        row(Delete, "delete", icon::TRASH, "Delete", &["Delete"], "Delete the selection"),
        row(ClearOutside, "clear-outside", icon::SELECTION_INVERSE, "Clear outside", &[], "Delete all but the selection"),
        row(Crop, "crop", icon::CROP, "Crop", &[], "Keep only the selection, and trim it to its cells"),
        row(Invert, "invert", icon::CIRCLE_HALF, "Invert", &[], "Swap live and dead in the selection"),
        row(RotateLeft, "rotate-left", icon::ARROW_ARC_LEFT, "Rotate left", &["<"], TURN),
        row(RotateRight, "rotate-right", icon::ARROW_ARC_RIGHT, "Rotate right", &[">"], TURN),
        row(FlipX, "flip-x", icon::FLIP_HORIZONTAL, "Flip left to right", &["X"], FLIP),
        row(FlipY, "flip-y", icon::FLIP_VERTICAL, "Flip top to bottom", &["Y"], FLIP),
        row(NextPhase, "next-phase", icon::CARET_LINE_RIGHT, "Next phase", &["P"], "Step only the selection or stamp"),
        row(Nudge(Direction::Up), "move-up", icon::ARROW_UP, "Move up", &["↑"], NUDGE),
        row(Nudge(Direction::Left), "move-left", icon::ARROW_LEFT, "Move left", &["←"], NUDGE),
        row(Nudge(Direction::Down), "move-down", icon::ARROW_DOWN, "Move down", &["↓"], NUDGE),
        row(Nudge(Direction::Right), "move-right", icon::ARROW_RIGHT, "Move right", &["→"], NUDGE),
    ]),
    ("View", &[
        row(Pan(Direction::Up), "pan-up", icon::ARROW_UP, "Pan up", &["KeyW"], PAN),
        row(Pan(Direction::Left), "pan-left", icon::ARROW_LEFT, "Pan left", &["KeyA"], PAN),
        row(Pan(Direction::Down), "pan-down", icon::ARROW_DOWN, "Pan down", &["KeyS"], PAN),
        row(Pan(Direction::Right), "pan-right", icon::ARROW_RIGHT, "Pan right", &["KeyD"], PAN),
        row(ZoomIn, "zoom-in", icon::MAGNIFYING_GLASS_PLUS, "Zoom in", &["]"], "Zoom in"),
        row(ZoomOut, "zoom-out", icon::MAGNIFYING_GLASS_MINUS, "Zoom out", &["["], "Zoom out"),
        row(Fit, "fit", icon::CORNERS_OUT, "Fit the pattern", &["F"], "Fit the pattern"),
        row(Follow, "follow", icon::CROSSHAIR, "Follow the pattern", &["Shift+F"], "Keep following the pattern"),
        row(Ask(Sheet::GoToCell), "go-to-cell", icon::MAP_PIN, "Go to a cell…", &[], "Centre the view on a coordinate"),
        row(GridLines, "grid-lines", icon::GRID_FOUR, "Grid lines", &["G"], "Show or hide grid lines"),
        row(Ages, "ages", icon::PALETTE, "Colour by age", &[], "Colour cells by age, with trails"),
        row(FullScreen, "full-screen", icon::ARROWS_OUT, "Full screen", &["F11"], "Enter or leave full screen"),
    ]),
    ("Explore", &[
        row(Show(Panel::Library), "library", icon::BOOKS, "Library", &["L"], "The pattern library"),
        row(Show(Panel::Learn), "learn", icon::GRADUATION_CAP, "Learn", &[], "Lessons and puzzles"),
        row(Show(Panel::Lab), "lab", icon::FLASK, "Classroom lab", &[], "The 80 by 20 world and its exercises"),
        row(Show(Panel::Census), "census", icon::LIST_NUMBERS, "Census", &[], "Name and count the objects on the board"),
        row(Show(Panel::Plots), "plots", icon::CHART_LINE, "Plots", &[], "Population, births and deaths over time"),
        row(Show(Panel::Search), "search", icon::BINOCULARS, "Soups", &[], "Search random soups for rare objects"),
        row(Show(Panel::StillLifes), "still-lifes", icon::SQUARES_FOUR, "Still lifes", &[], "Find every still life of a size"),
        row(Identify, "identify", icon::FINGERPRINT, "Identify", &[], "Say what the selection or the board is"),
        row(Labels, "labels", icon::TAG, "Live labels", &[], "Name the objects in view"),
        row(NeighbourCounts, "neighbour-counts", icon::HASH, "Neighbour counts", &[], "Write each cell's count of neighbours on it"),
        row(NextGeneration, "next-generation", icon::EYE, "Coming births and deaths", &[], "Mark what the next generation changes"),
        row(Show(Panel::Rule), "rule", icon::SLIDERS_HORIZONTAL, "Rule", &[], "Change the rule"),
        row(Show(Panel::World), "world", icon::GLOBE_SIMPLE, "World", &[], "Change the world's shape and size"),
    ]),
    ("Files and more", &[
        row(Open, "open", icon::FOLDER_OPEN, "Open…", &["Ctrl+O"], "Open a file"),
        row(Show(Panel::Recent), "recent", icon::CLOCK_COUNTER_CLOCKWISE, "Recent", &[], "Recent files and earlier boards"),
        row(Save, "save", icon::FLOPPY_DISK, "Save", &["Ctrl+S"], "Save"),
        row(SaveAs, "save-as", icon::FLOPPY_DISK_BACK, "Save as…", &[], "Save under another name or in another format"),
        row(Show(Panel::Export), "export", icon::IMAGE, "Export a picture", &[], "Save the view or the selection as PNG, SVG or GIF"),
        row(CopyLink, "copy-link", icon::LINK, "Copy link", &[], "Copy a link that carries this pattern"),
        row(AddToLibrary, "add-to-library", icon::BOOKMARK_SIMPLE, "Add to the library", &[], "Keep the selection, or the board, in your library"),
        row(Show(Panel::About), "about", icon::INFO, "About this pattern", &[], "The pattern's name, author and comments"),
        row(Show(Panel::Settings), "settings", icon::GEAR, "Settings", &[], "Theme, size, motion and keys"),
        row(Ask(Sheet::Commands), "commands", icon::COMMAND, "All commands…", &["Ctrl+K"], "Find any command by name"),
        row(Ask(Sheet::Help), "help", icon::QUESTION, "Help", &["?", "F1"], "Help"),
        row(Cancel, "cancel", icon::X, "Cancel or close", &["Esc"], "Cancel or close"),
    ]),
];

pub fn rows() -> impl Iterator<Item = &'static Row> {
    SECTIONS.iter().flat_map(|(_, rows)| *rows)
}

impl Action {
    pub fn row(self) -> &'static Row {
        rows().find(|row| row.action == self).expect("every action has a row in the table")
    }
}
