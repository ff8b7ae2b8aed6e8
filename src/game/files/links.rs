//! Links that carry a pattern: making one, and opening one that was pasted or is the page's address.

use bevy::prelude::*;

use crate::editing::{DocumentId, Edit};
use crate::game::Frame;
use crate::game::action::{Action, Panel, asked};
use crate::game::camera::{Look, Viewport};
use crate::game::grid::Grid;
use crate::game::layout::{Layout, Showing};
use crate::game::notice::Notice;
use crate::game::platform::{CopyText, OpenLink, Pasted, host};
use crate::game::settings::Settings;
use crate::play::lab::World;
use crate::store::link::{self, Link};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Borrowed>();
    app.add_systems(Update, (open, copy.run_if(asked(Action::CopyLink))).in_set(Frame::Edit));
    app.add_systems(Update, claim.in_set(Frame::Mirror));
}

/// The board that a link brought. It is not autosaved, and so displaces nothing, until the player edits it.
#[derive(Resource, Default)]
pub(super) struct Borrowed(pub Option<DocumentId>);

fn open(
    (mut links, mut pasted): (MessageReader<OpenLink>, MessageReader<Pasted>),
    (mut grid, mut borrowed, mut showing): (ResMut<Grid>, ResMut<Borrowed>, ResMut<Showing>),
    mut looks: MessageWriter<Look>,
    mut notices: MessageWriter<Notice>,
) {
    let pasted = pasted.read().map(|text| &text.0).filter(|text| link::is_link(text));
    for text in links.read().map(|link| &link.0).chain(pasted) {
        let pattern = match grid.or_complain(link::read(text)) {
            None => continue,
            Some(Link::Lab) => {
                showing.panel = Some(Panel::Lab);
                World::CLASSROOM.pattern(default())
            }
            Some(Link::Pattern { opened, view }) => {
                looks.write_batch(view.map(Look::At));
                notices.write_batch(opened.notes.iter().map(Notice::warning));
                opened.pattern
            }
        };
        if grid.apply(Edit::Open(pattern)) {
            borrowed.0 = Some(grid.board().id());
        }
    }
}

fn claim(grid: Res<Grid>, mut borrowed: ResMut<Borrowed>) {
    if borrowed.0.take_if(|id| *id != grid.sandbox().id() || grid.sandbox().is_edited()).is_some() {
        host::leave_link();
    }
}

fn copy(
    mut grid: ResMut<Grid>,
    (viewport, layout, settings): (Res<Viewport>, Res<Layout>, Res<Settings>),
    mut copies: MessageWriter<CopyText>,
    mut notices: MessageWriter<Notice>,
) {
    let fragment = link::fragment(&grid.board().pattern(), viewport.cells_in(layout.free));
    let Some(fragment) = grid.or_complain(fragment) else { return };
    let address = host::address().unwrap_or_else(|| settings.site.trim().into());
    let page = address.split('#').next().unwrap_or_default();
    copies.write(CopyText([page, &fragment].concat()));
    notices.write(Notice::info(match page {
        "" => "Link copied. It opens when pasted into Lifeboat; for a web link, give a page's address in Settings",
        _ => "Link copied",
    }));
}
