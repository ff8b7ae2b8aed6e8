//! Panels, which the drawer holds one at a time, and dialogs, which lie over everything.

use bevy::ecs::system::SystemId;
use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::game::base::{Action, AddAction, CancelOrder, OnCancel};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Showing>().init_resource::<Panels>();
    app.on_cancel(CancelOrder::Dialog, |mut showing: ResMut<Showing>| showing.dialog.take().is_some());
    app.on_cancel(CancelOrder::Panel, |mut showing: ResMut<Showing>| showing.panel.take().is_some());
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panel {
    /// Opens the panel, or closes it if it is the one showing.
    pub action: Action,
    /// The tabs that it is one of.
    pub tabs: Option<Tabs>,
    /// Whether the drawer scrolls it as a whole.
    pub scrolls: bool,
}

/// Panels that share the drawer, a title and a button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tabs {
    pub title: &'static str,
    pub icon: &'static str,
}

impl Panel {
    pub const fn new(action: Action) -> Self {
        Self { action, tabs: None, scrolls: true }
    }

    pub const fn tab_of(self, tabs: Tabs) -> Self {
        Self { tabs: Some(tabs), ..self }
    }

    /// For a panel that scrolls only a part of itself.
    pub const fn without_scrolling(self) -> Self {
        Self { scrolls: false, ..self }
    }
}

/// What is open.
#[derive(Resource, Default)]
pub struct Showing {
    pub panel: Option<Panel>,
    /// The action that opened it.
    pub dialog: Option<Action>,
}

/// A run condition: the drawer holds this panel.
pub fn showing(panel: Panel) -> impl FnMut(Res<Showing>) -> bool + Clone {
    move |showing| showing.panel == Some(panel)
}

type DrawPanel = SystemId<InMut<'static, Ui>>;

/// The registered panels and dialogs.
#[derive(Resource, Default)]
pub struct Panels {
    panels: Vec<(Panel, DrawPanel)>,
    dialogs: Vec<Action>,
}

impl Panels {
    pub fn all(&self) -> impl Iterator<Item = Panel> {
        self.panels.iter().map(|&(panel, _)| panel)
    }

    /// The system that draws a panel.
    pub fn system(&self, panel: Panel) -> Option<DrawPanel> {
        self.panels.iter().find(|(other, _)| *other == panel).map(|&(_, system)| system)
    }

    pub fn opens_dialog(&self, action: Action) -> bool {
        self.dialogs.contains(&action)
    }
}

pub trait AddPanel {
    /// Registers a panel with its action. While it shows, `draw` is given the room in the drawer.
    fn add_panel<M>(&mut self, panel: Panel, draw: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static) -> &mut Self;

    /// Registers an action that opens a dialog, or closes it if it is the one showing.
    fn add_dialog(&mut self, action: Action) -> &mut Self;
}

impl AddPanel for App {
    fn add_panel<M>(&mut self, panel: Panel, draw: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static) -> &mut Self {
        let draw = self.register_system(draw);
        self.world_mut().resource_mut::<Panels>().panels.push((panel, draw));
        self.add_action(panel.action, move |mut showing: ResMut<Showing>| toggle(&mut showing.panel, panel));
        self.light_when(panel.action, showing(panel))
    }

    fn add_dialog(&mut self, action: Action) -> &mut Self {
        self.world_mut().resource_mut::<Panels>().dialogs.push(action);
        self.add_action(action, move |mut showing: ResMut<Showing>| toggle(&mut showing.dialog, action))
    }
}

fn toggle<T: PartialEq>(open: &mut Option<T>, wanted: T) {
    *open = Some(wanted).filter(|wanted| open.as_ref() != Some(wanted));
}
