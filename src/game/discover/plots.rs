//! The plots panel: population, births and deaths, for the board and for its start under other rules.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Color32, Ui};
use egui_phosphor::regular as icon;
use egui_plot::{GridInput, GridMark, HoverPosition, Line, Plot, VLine};

use crate::analysis::{Record, Series, write_csv};
use crate::count::grouped;
use crate::formats::Pattern;
use crate::game::Frame;
use crate::game::action::Panel;
use crate::game::files::{Choose, file_name};
use crate::game::grid::Grid;
use crate::game::layout::{Showing, showing};
use crate::game::simulation::side_budget;
use crate::game::ui::{Gui, Layer, colour};
use crate::life::Rule;
use crate::picture::Palette;

const SPANS: [(u64, &str); 4] = [(0, "As run"), (100, "100"), (1000, "1,000"), (10_000, "10,000")];
/// Every generation is worked out, so a plot cannot follow a far jump.
const LONGEST: u64 = 100_000;
/// The generations that are plotted before any has been run.
const PREVIEW: u64 = 100;
const MOST_CELLS: u128 = 20_000_000;
const MOST_POINTS: usize = 1200;
const MOST_RIVALS: usize = 4;
type Measure = (&'static str, fn(&Record) -> u128);
const MEASURES: [Measure; 3] = [
    ("Population", |record| record.population),
    ("Births", |record| record.births),
    ("Deaths", |record| record.deaths),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Plots>().add_systems(Update, work.in_set(Frame::Mirror));
    app.add_systems(EguiPrimaryContextPass, draw.run_if(showing(Panel::Plots)).in_set(Layer::Panels));
}

#[derive(Resource, Default)]
struct Plots {
    /// The generations to plot; 0 for as many as have been run.
    span: u64,
    is_logarithmic: bool,
    rivals: Vec<Rule>,
    typed: String,
    /// The board's own, then one for each rival.
    runs: Vec<Run>,
    /// The grid's count of edits when they were begun.
    edits: u64,
}

struct Run {
    rule: Rule,
    series: Series,
    is_stopped: bool,
}

impl Plots {
    /// How many generations are wanted after the first.
    fn steps(&self, grid: &Grid) -> usize {
        let timeline = grid.board().timeline();
        let spans = [self.span, timeline.last() - timeline.first()];
        spans.into_iter().find(|&span| span > 0).unwrap_or(PREVIEW).min(LONGEST) as usize
    }
}

impl Run {
    fn records(&self, steps: usize) -> &[Record] {
        &self.series.records()[..self.series.records().len().min(steps + 1)]
    }

    fn is_behind(&self, steps: usize) -> bool {
        !self.is_stopped && self.series.records().len() <= steps
    }
}

fn work(mut plots: ResMut<Plots>, grid: Res<Grid>, showing: Res<Showing>, mut redraw: MessageWriter<RequestRedraw>) {
    if showing.panel != Some(Panel::Plots)
        || std::mem::replace(&mut plots.edits, grid.history().edits) != grid.history().edits
    {
        plots.runs.clear();
    }
    let (timeline, steps, budget) = (grid.board().timeline(), plots.steps(&grid), side_budget());
    if showing.panel == Some(Panel::Plots) && plots.runs.is_empty() {
        let start = timeline.first_board();
        let run = |rule| {
            let series = Series::new(&Pattern { rule, ..start.clone() }).ok()?;
            Some(Run { rule, is_stopped: series.last().population > MOST_CELLS, series })
        };
        plots.runs = [start.rule].into_iter().chain(plots.rivals.iter().copied()).map_while(run).collect();
    }
    while let Some((index, run)) = plots
        .runs
        .iter_mut()
        .enumerate()
        .filter(|(_, run)| run.is_behind(steps))
        .min_by_key(|(_, run)| run.series.records().len())
    {
        run.is_stopped = run.series.step(budget, (index == 0).then_some(timeline)).is_err()
            || run.series.last().population > MOST_CELLS;
        if budget.is_spent() {
            redraw.write(RequestRedraw);
            break;
        }
    }
}

fn ink(palette: &Palette, index: usize) -> Color32 {
    colour([palette.young, palette.old, palette.accent, palette.error, palette.text][index])
}

fn draw(gui: Gui, mut plots: ResMut<Plots>, grid: Res<Grid>, mut choices: MessageWriter<Choose>) {
    let steps = plots.steps(&grid);
    gui.drawer(Panel::Plots, |ui| {
        chart(ui, &gui, &plots, steps, grid.universe().generation());
        let done = plots.runs.iter().filter(|run| run.is_behind(steps)).map(|run| run.series.records().len()).min();
        if let Some(done) = done.filter(|&done| done + 2 < steps) {
            gui.progress(ui, done as f32 / steps as f32);
        } else if plots.runs.iter().any(|run| run.is_stopped) || steps as u64 == LONGEST {
            ui.weak(format!(
                "A plot ends at {} generations or {} cells.",
                grouped(LONGEST.into()),
                grouped(MOST_CELLS)
            ));
        }
        gui.section(ui, "Generations");
        gui.choice(ui, &mut plots.span, &SPANS);
        ui.horizontal(|ui| {
            ui.checkbox(&mut plots.is_logarithmic, "Log scale");
            if ui.button((icon::DOWNLOAD_SIMPLE, "Export CSV")).clicked() {
                let table = write_csv(plots.runs.iter().map(|run| (run.rule, run.records(steps))));
                choices.write(Choose::export(file_name(&grid.name(), "csv"), table.into_bytes()));
            }
        });
        rivals(ui, &gui, &mut plots);
    });
}

fn rule_name(rule: Rule) -> String {
    rule.name().map_or_else(|| rule.to_string().chars().take(24).collect(), Into::into)
}

/// At most so many marks and one more, at whole numbers that are 1, 2 or 5 times a power of ten apart.
fn ticks(GridInput { bounds: (low, high), .. }: GridInput, most: f64) -> Vec<GridMark> {
    let steps = (0..40).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let step_size = steps.into_iter().find(|step| (high - low) / step <= most + 1.0).unwrap_or(high);
    let multiples = (0..=most as u32 + 1).map(|index| ((low / step_size).ceil() + f64::from(index)) * step_size);
    multiples.filter(|&value| value <= high).map(|value| GridMark { value, step_size }).collect()
}

/// One run shows its three measures; several show their populations.
fn chart(ui: &mut Ui, gui: &Gui, plots: &Plots, steps: usize, now: u64) {
    let curves: Vec<(String, &[Record], Measure)> = match &plots.runs[..] {
        [run] => MEASURES.map(|measure| (measure.0.into(), run.records(steps), measure)).into(),
        runs => runs.iter().map(|run| (rule_name(run.rule), run.records(steps), MEASURES[0])).collect(),
    };
    let first = curves.first().map_or(0, |curve| curve.1[0].generation);
    let height = |value: u128| if plots.is_logarithmic { (value.max(1) as f64).log10() } else { value as f64 };
    let under_pointer = |hover: &HoverPosition| {
        let (HoverPosition::NearDataPoint { position, .. } | HoverPosition::Elsewhere { position }) = hover;
        let step = position.x.round().clamp(0.0, steps as f64) as usize;
        let values = curves.iter().filter_map(|(name, records, measure)| {
            Some(format!("\n{name}: {}", grouped(measure.1(records.get(step)?))))
        });
        Some(format!("Generation {}{}", grouped(u128::from(first) + step as u128), values.collect::<String>()))
    };
    let whole = |value: f64, offset: u64| {
        if value >= 0.0 && value.fract() == 0.0 { grouped(value as u128 + u128::from(offset)) } else { String::new() }
    };
    let plot =
        Plot::new("plot").height(200.0).include_y(0.0).include_y(1.0).include_x(0.0).include_x(steps.max(1) as f64);
    let plot = plot
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    let plot = plot.grid_color(colour(gui.palette().border)).label_formatter(under_pointer);
    let plot = plot
        .y_axis_formatter(|mark, _| whole(if plots.is_logarithmic { 10f64.powf(mark.value) } else { mark.value }, 0));
    let plot = plot.x_grid_spacer(|input| ticks(input, 4.0)).y_grid_spacer(|input| ticks(input, 5.0));
    plot.custom_x_axes(vec![
        egui_plot::AxisHints::new_x().label_spacing(24.0..=40.0).formatter(|mark, _| whole(mark.value, first)),
    ])
    .show(ui, |plot| {
        for (index, (name, records, measure)) in curves.iter().enumerate() {
            let points = records.iter().enumerate().step_by(records.len().div_ceil(MOST_POINTS));
            let points: Vec<_> = points.map(|(step, record)| [step as f64, height(measure.1(record))]).collect();
            plot.line(Line::new(name, points).color(ink(gui.palette(), index)).width(1.5));
        }
        if let Some(step) = now.checked_sub(first).filter(|&step| step <= steps as u64) {
            plot.vline(VLine::new("Now", step as f64).color(colour(gui.palette().secondary)));
        }
    });
    ui.horizontal_wrapped(|ui| {
        for (index, (name, ..)) in curves.iter().enumerate() {
            ui.add(egui::Label::new(egui::RichText::new(name).color(ink(gui.palette(), index))).extend());
        }
    });
}

fn rivals(ui: &mut Ui, gui: &Gui, plots: &mut Plots) {
    gui.section(ui, "The same start under other rules");
    let mut rivals = plots.rivals.clone();
    if !rivals.is_empty() {
        ui.horizontal_wrapped(|ui| {
            rivals.retain(|&rule| !ui.button((rule_name(rule), icon::X)).on_hover_text("Remove").clicked())
        });
    }
    let mut added = None;
    if rivals.len() < MOST_RIVALS {
        egui::ComboBox::from_id_salt("rival")
            .selected_text("Add a rule")
            .width(ui.available_width())
            .height(320.0)
            .show_ui(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                added = Rule::presets()
                    .iter()
                    .filter(|preset| ui.selectable_label(false, preset.name).clicked())
                    .last()
                    .and_then(|preset| preset.rule.parse().ok());
            });
        let entered = gui.text_box(ui, &mut plots.typed, "Or type one, and press Enter").lost_focus()
            && ui.input(|input| input.key_pressed(egui::Key::Enter));
        match plots.typed.parse::<Rule>() {
            Ok(rule) if entered => (added, plots.typed) = (Some(rule), String::new()),
            Err(error) if !plots.typed.is_empty() => gui.mistake(ui, error.cause()),
            _ => {}
        }
    }
    rivals.extend(added.filter(|rule| !plots.rivals.contains(rule)));
    if rivals != plots.rivals {
        (plots.rivals, plots.runs) = (rivals, Vec::new());
    }
}
