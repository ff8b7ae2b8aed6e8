//! Draws curves over generations, with round numbers on the axes and the values under the pointer.

use bevy_egui::egui::{self, Color32, Rangef, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, HoverPosition, Line, Plot, VLine};

use crate::analysis::Record;
use crate::count::grouped;
use crate::game::base::{Gui, colour};
use crate::picture::Palette;

/// In a low window the chart shrinks, so that the legend and the controls below it stay in sight.
const HEIGHTS: Rangef = Rangef { min: 120.0, max: 200.0 };
const ROOM_BELOW: f32 = 160.0;
const MOST_POINTS: usize = 1200;

pub(super) struct Curve<'a> {
    pub name: String,
    /// Never empty.
    pub records: &'a [Record],
    pub measure: fn(&Record) -> u128,
}

/// At most five curves, which begin at the same generation.
pub(super) struct Chart<'a> {
    pub curves: Vec<Curve<'a>>,
    /// The generations after the first that it has room for.
    pub steps: usize,
    pub is_logarithmic: bool,
}

impl Chart<'_> {
    /// Draws it and its legend, with a line at generation `now`.
    pub fn show(&self, ui: &mut Ui, gui: &Gui, now: u64) {
        let palette = gui.palette();
        let height = HEIGHTS.clamp(ui.available_height() - ROOM_BELOW);
        self.axes().height(height).grid_color(colour(palette.border)).show(ui, |plot| {
            for (index, curve) in self.curves.iter().enumerate() {
                plot.line(Line::new(&curve.name, self.points(curve)).color(ink(palette, index)).width(1.5));
            }
            if let Some(step) = now.checked_sub(self.first()).filter(|&step| step <= self.steps as u64) {
                plot.vline(VLine::new("Now", step as f64).color(colour(palette.secondary)));
            }
        });
        ui.horizontal_wrapped(|ui| {
            for (index, curve) in self.curves.iter().enumerate() {
                ui.add(egui::Label::new(egui::RichText::new(&curve.name).color(ink(palette, index))).extend());
            }
        });
    }

    fn first(&self) -> u64 {
        self.curves.first().map_or(0, |curve| curve.records[0].generation)
    }

    /// The horizontal axis counts from the first generation, since an `f64` cannot hold every generation.
    fn axes(&self) -> Plot<'_> {
        let generations =
            AxisHints::new_x().label_spacing(24.0..=40.0).formatter(|mark, _| whole(mark.value, self.first()));
        Plot::new("plot")
            .include_x(0.0)
            .include_x(self.steps.max(1) as f64)
            .include_y(0.0)
            .include_y(1.0)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .label_formatter(|hover| Some(self.values_at(hover)))
            .y_axis_formatter(|mark, _| whole(if self.is_logarithmic { 10f64.powf(mark.value) } else { mark.value }, 0))
            .x_grid_spacer(|input| ticks(input, 4.0))
            .y_grid_spacer(|input| ticks(input, 5.0))
            .custom_x_axes(vec![generations])
    }

    fn points(&self, Curve { records, measure, .. }: &Curve) -> Vec<[f64; 2]> {
        let height = |value: u128| if self.is_logarithmic { (value.max(1) as f64).log10() } else { value as f64 };
        let kept = records.iter().enumerate().step_by(records.len().div_ceil(MOST_POINTS));
        kept.map(|(step, record)| [step as f64, height(measure(record))]).collect()
    }

    fn values_at(&self, hover: &HoverPosition) -> String {
        let (HoverPosition::NearDataPoint { position, .. } | HoverPosition::Elsewhere { position }) = hover;
        let step = position.x.round().clamp(0.0, self.steps as f64) as usize;
        let values = self.curves.iter().filter_map(|Curve { name, records, measure }| {
            Some(format!("\n{name}: {}", grouped(measure(records.get(step)?))))
        });
        format!("Generation {}{}", grouped(u128::from(self.first()) + step as u128), values.collect::<String>())
    }
}

/// The label of a mark, `offset` further on. Only whole numbers get one.
fn whole(value: f64, offset: u64) -> String {
    if value >= 0.0 && value.fract() == 0.0 { grouped(value as u128 + u128::from(offset)) } else { String::new() }
}

fn ink(palette: &Palette, index: usize) -> Color32 {
    colour([palette.young, palette.old, palette.accent, palette.error, palette.text][index])
}

/// At most so many marks and one more, at whole numbers that are 1, 2 or 5 times a power of ten apart.
fn ticks(GridInput { bounds: (low, high), .. }: GridInput, most: f64) -> Vec<GridMark> {
    let steps = (0..40).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let step_size = steps.into_iter().find(|step| (high - low) / step <= most + 1.0).unwrap_or(high);
    let multiples = (0..=most as u32 + 1).map(|index| ((low / step_size).ceil() + f64::from(index)) * step_size);
    multiples.filter(|&value| value <= high).map(|value| GridMark { value, step_size }).collect()
}
