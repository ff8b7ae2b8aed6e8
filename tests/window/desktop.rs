//! A virtual display with the game on it, worked through xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A process that ends with its owner.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    _server: Running,
    display: String,
    /// The player's home folder.
    pub home: TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { _server: Running(server), display: format!(":{}", number.trim()), home: TempDir::new().unwrap() }
    }

    /// A program that sees this display and this home, and no other.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(std::env::vars().filter(|(name, _)| name == "PATH")).env("LANG", "C.UTF-8");
        command.env("DISPLAY", &self.display).env("HOME", self.home.path()).env("XDG_RUNTIME_DIR", self.home.path());
        command.current_dir(self.home.path());
        command
    }

    /// What a program prints.
    pub fn output(&self, program: &str, arguments: &[&str]) -> String {
        let output =
            self.command(program).args(arguments).output().unwrap_or_else(|error| panic!("{program}: {error}"));
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Starts the game, and gives it the keyboard, as a window manager would.
    pub fn start(&self, arguments: &[&str]) -> Running {
        let game = Running(self.command(env!("CARGO_BIN_EXE_lifeboat")).args(arguments).spawn().unwrap());
        self.wait_for_title(" · Lifeboat");
        self.xdotool("search --class lifeboat windowfocus --sync");
        game
    }

    pub fn xdotool(&self, words: &str) -> String {
        self.output("xdotool", &words.split(' ').collect::<Vec<_>>())
    }

    /// Does something, and leaves the game a few frames to show what follows, as a person would.
    pub fn slowly(&self, words: &str) {
        self.xdotool(words);
        std::thread::sleep(Duration::from_secs(2));
    }

    pub fn title(&self) -> String {
        self.xdotool("search --class lifeboat getwindowname")
    }

    #[track_caller]
    pub fn wait_for_title(&self, words: &str) {
        self.wait_for(words, || self.title().contains(words));
    }

    #[track_caller]
    pub fn wait_for(&self, what: &str, happened: impl Fn() -> bool) {
        self.poll(Duration::from_millis(100), what, happened);
    }

    /// Waits for something that is over in a moment.
    #[track_caller]
    pub fn watch_for(&self, what: &str, happened: impl Fn() -> bool) {
        self.poll(Duration::from_micros(200), what, happened);
    }

    #[track_caller]
    fn poll(&self, interval: Duration, what: &str, happened: impl Fn() -> bool) {
        let began = Instant::now();
        while !happened() {
            assert!(began.elapsed() < PATIENCE, "never saw \"{what}\"; the title is \"{}\"", self.title());
            std::thread::sleep(interval);
        }
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        let crop = format!("1x1+{x}+{y}");
        let arguments = ["-window", "root", "-crop", &crop, "-depth", "8", "rgb:-"];
        self.command("import").args(arguments).output().unwrap().stdout.try_into().unwrap()
    }

    /// Waits for a pixel to have a colour, give or take the renderer's rounding.
    #[track_caller]
    pub fn wait_for_pixel(&self, x: u32, y: u32, colour: [u8; 3]) {
        let matches = || self.pixel(x, y).iter().zip(colour).all(|(seen, wanted)| seen.abs_diff(wanted) <= 2);
        self.wait_for(&format!("{colour:?} at {x},{y}"), matches);
    }
}
