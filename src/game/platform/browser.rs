//! The browser: downloads and pickers in place of paths, one thread, and the page around the game.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiClipboard;
use wasm_bindgen::prelude::*;

use super::storage::LocalStorage;
use super::{Dialog, ENDINGS, HasDialogs, Home, Inbox, NoDialog, OpenLink, Pasted, Received};
use crate::formats::{self, Format, Pattern};
use crate::game::action::rows;
use crate::game::keymap::Keymap;
use crate::game::notice::Notice;
use crate::store::Storage;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    fn connect(on_file: JsValue, on_link: JsValue, on_paste: JsValue, on_problem: JsValue, on_leave: JsValue);
    #[wasm_bindgen(js_name = showGame)]
    fn show_game();
    #[wasm_bindgen(js_name = setTitle)]
    fn set_title(title: &str);
    fn announce(text: &str);
    #[wasm_bindgen(js_name = takeKeys)]
    fn take_keys(chords: Vec<String>);
    #[wasm_bindgen(js_name = address)]
    fn page_address() -> String;
    #[wasm_bindgen(js_name = dropFragment)]
    fn drop_fragment();
    #[wasm_bindgen(js_name = pickFile)]
    fn pick_file(accept: &str);
    fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = copyText)]
    fn copy_text(text: &str);
    #[wasm_bindgen(js_name = readClipboard)]
    fn read_clipboard() -> js_sys::Promise;
}

/// Whether a file can be found again by its path.
pub const HAS_PATHS: bool = false;
/// A download is made in memory.
const LARGEST_DOWNLOAD: u64 = 256 << 20;

pub fn window() -> Window {
    Window { canvas: Some("#board".into()), fit_canvas_to_parent: true, ..default() }
}

/// Adds Bevy's plugins, and connects the game that will be added next to this host.
pub fn install(app: &mut App, plugins: PluginGroupBuilder) {
    let shelves = ["boards", "settings", "library"].map(|name| Arc::new(LocalStorage::new(name)) as Arc<dyn Storage>);
    let tab = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
    app.add_plugins(plugins).insert_resource(HasDialogs).insert_resource(Home::new(shelves, tab));
    app.add_systems(Startup, listen);
    app.add_systems(Last, (tell_page, share_keys.run_if(resource_changed::<Keymap>)));
}

fn listen(inbox: Res<Inbox>, home: Res<Home>) {
    let on_text = |post: fn(&Inbox, String)| {
        let inbox = inbox.clone();
        Closure::<dyn Fn(String)>::new(move |text| post(&inbox, text)).into_js_value()
    };
    let (files, autosave) = (inbox.clone(), home.autosave.clone());
    connect(
        Closure::<dyn Fn(String, Vec<u8>)>::new(move |name, bytes| files.post(Received { name, bytes }))
            .into_js_value(),
        on_text(|inbox, address| inbox.post(OpenLink(address))),
        on_text(|inbox, text| inbox.post(Pasted(text))),
        on_text(|inbox, problem| inbox.post(Notice::error(problem))),
        Closure::<dyn Fn()>::new(move || drop(autosave.close())).into_js_value(),
    );
}

/// The cover stays until the renderer has had the few frames that it needs to show anything.
fn tell_page(
    window: Single<&Window>,
    (mut frames, mut title): (Local<u32>, Local<String>),
    mut notices: MessageReader<Notice>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    const COVERED_FRAMES: u32 = 4;
    notices.read().for_each(|notice| announce(&notice.text));
    if *frames < COVERED_FRAMES {
        *frames += 1;
        redraw.write(RequestRedraw);
    } else if *title != window.title {
        if title.is_empty() {
            show_game();
        }
        title.clone_from(&window.title);
        set_title(&title);
    }
}

fn share_keys(keymap: Res<Keymap>) {
    take_keys(rows().flat_map(|row| keymap.chords(row.action)).map(|chord| chord.as_str().into()).collect());
}

pub fn spawn(work: impl FnOnce()) {
    work();
}

/// A picked file comes later, as [`Received`]. A page cannot ask where to save.
pub fn choose(kind: Dialog, _: &Path) -> Result<Option<PathBuf>, NoDialog> {
    if kind != Dialog::Open {
        return Err(NoDialog);
    }
    pick_file(&ENDINGS.map(|ending| format!(".{ending}")).join(","));
    Ok(None)
}

pub fn read(_: &Path) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    download(&path.to_string_lossy(), bytes);
    Ok(())
}

pub fn write_pattern(path: &Path, pattern: &Pattern, format: Format) -> Result<(), String> {
    let mut bytes = Vec::new();
    let packed = formats::pack_for(path, &mut bytes, |out| {
        formats::write_at_most(LARGEST_DOWNLOAD, pattern, format, out).map_err(io::Error::other)
    });
    packed.and_then(|()| write(path, &bytes)).map_err(|error| format!("{} was not saved: {error}", path.display()))
}

pub fn patterns_in(_: &Path, _: usize) -> io::Result<Vec<PathBuf>> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn copy(text: &str, _: &mut EguiClipboard) {
    copy_text(text);
}

pub fn paste(_: &mut EguiClipboard, answer: impl FnOnce(Option<String>) + 'static) {
    let text = wasm_bindgen_futures::JsFuture::from(read_clipboard());
    wasm_bindgen_futures::spawn_local(async { answer(text.await.ok().and_then(|text| text.as_string())) });
}

/// The address of the page that the game is on.
pub fn address() -> Option<String> {
    Some(page_address())
}

/// The board is no longer the one in the page's address, so a reload should bring back the autosave.
pub fn leave_link() {
    drop_fragment();
}
