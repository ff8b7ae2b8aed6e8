//! The board: a universe with its start, undo history and timeline, and the one door through which it is edited.

use std::sync::Arc;

use super::checkpoints::Checkpoints;
use super::costs::Costs;
use super::edit::{Edit, EditError};
use super::frame::Frame;
use super::history::{BoardId, History, Step, Story};
use super::timeline::{Change, Timeline};
use crate::formats::{About, Pattern};
use crate::life::{Cell, Options, Rule, Snapshot, Topology, Universe};

/// Undo steps, checkpoints and the timeline's edits may each take this share of the memory cap...
const SHARE_OF_MEMORY_CAP: u64 = 8;
/// ...but no more bytes than this.
const MAX_SHARE: u64 = 256 << 20;

/// A universe that remembers how it came to be.
pub struct Board {
    pub(super) universe: Universe,
    /// The universe's frame, if one was made since it last ran. Edits keep it up to date, sharing most of it.
    pub(super) frame: Option<Arc<Frame>>,
    pub(super) story: Story,
    pub(super) checkpoints: Checkpoints,
    pub(super) costs: Costs,
    pub(super) revision: u64,
    history: History,
    /// Whether running on belongs to the last undo step.
    in_run: bool,
    /// While a stroke may go on: how many runs have begun since its undo step.
    runs_since_stroke: Option<usize>,
}

impl Board {
    /// A board that starts at `pattern`, with nothing to undo.
    pub fn new(pattern: Pattern, options: Options) -> Result<Self, EditError> {
        let frame = Arc::new(Frame::of_pattern(&pattern));
        let mut universe = Universe::with_options(frame.rule, frame.topology, options);
        frame.load_into(&mut universe)?;
        Ok(Self {
            universe,
            frame: Some(frame.clone()),
            story: Story::new(frame, pattern.about),
            checkpoints: Checkpoints::new(memory_share(options)),
            costs: Costs::default(),
            revision: 0,
            history: History::new(memory_share(options)),
            in_run: false,
            runs_since_stroke: None,
        })
    }

    /// Opens a board that was saved along with its start. Its timeline begins at `pattern`. One undo step.
    pub fn resume(&mut self, pattern: Pattern, start: &Pattern, edited: bool) -> Result<(), EditError> {
        self.apply(Edit::Open(pattern))?;
        if start.generation < self.universe.generation() {
            self.story.start = Arc::new(Frame::of_pattern(start));
        }
        self.story.edited = edited;
        Ok(())
    }

    /// Leaves nothing to undo or redo, as for the first board of a game.
    pub fn forget_history(&mut self) {
        self.history = History::new(memory_share(self.universe.options()));
        self.close_step();
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub fn id(&self) -> BoardId {
        self.story.id
    }

    pub fn about(&self) -> &About {
        &self.story.about
    }

    pub fn timeline(&self) -> &Timeline {
        &self.story.timeline
    }

    /// The board as it is now.
    pub fn pattern(&self) -> Pattern {
        match &self.frame {
            Some(frame) => frame.pattern(self.about()),
            None => Frame::of_universe(&self.universe).pattern(self.about()),
        }
    }

    /// The board as it was opened or cleared, with the edits made at that generation.
    pub fn start(&self) -> Pattern {
        self.story.start.pattern(self.about())
    }

    /// Whether cells, rule or world were edited since the board was opened or saved. Running is no edit.
    pub fn is_edited(&self) -> bool {
        self.story.edited
    }

    /// Notes that the board was written to a file.
    pub fn mark_saved(&mut self) {
        self.history.mark_all_edited(self.story.id);
        self.story.edited = false;
    }

    /// Gives the pattern a name. It is no undo step.
    pub fn rename(&mut self, name: String) {
        Arc::make_mut(&mut self.story.about).name = Some(name);
    }

    /// A number that grows whenever the cells, generation, rule or world change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn can_undo(&self) -> bool {
        !self.history.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.redo.is_empty()
    }

    /// The bytes held for undo and the timeline. Shared cells count more than once, so the truth is lower.
    pub fn past_memory(&self) -> usize {
        self.history.memory() + self.checkpoints.memory() + self.timeline().changes_memory()
    }

    /// Makes one edit. On an error nothing has changed; an edit that changes nothing is no undo step.
    pub fn apply(&mut self, edit: Edit) -> Result<(), EditError> {
        let (rule, topology) = (self.universe.rule(), self.universe.topology());
        let flips = match edit {
            Edit::Paint { cells, alive, continues } => return self.paint(cells, alive, continues),
            Edit::Stamp { cells, mode } => mode.flips(&self.frame().cells, &cells).cropped(topology.area()),
            Edit::Region(area, edit) => edit.flips(area, &self.frame().cells, &self.universe)?,
            Edit::SetRule(rule) => return self.change(rule, topology, Snapshot::default()),
            Edit::SetTopology(topology) => return self.change(rule, topology, Snapshot::default()),
            Edit::Clear => return self.clear(),
            Edit::Reset => return self.reset(),
            Edit::Open(pattern) => {
                let frame = Arc::new(Frame::of_pattern(&pattern));
                return self.replace(Step { story: Story::new(frame.clone(), pattern.about), frame });
            }
            Edit::Undo => return self.undo(),
            Edit::Redo => return self.redo(),
        };
        self.change(rule, topology, flips)
    }

    /// Ends the undo step of the present run, so that running on begins another.
    pub fn end_run(&mut self) {
        self.in_run = false;
    }

    /// Opens an undo step for a run, unless one is open.
    pub(super) fn begin_run(&mut self) {
        if !self.in_run {
            let before = self.present();
            self.checkpoints.keep(before.frame.clone(), &self.story.timeline);
            self.history.push(before);
            self.in_run = true;
            self.runs_since_stroke = self.runs_since_stroke.map(|runs| runs + 1);
        }
    }

    /// The universe's frame.
    pub(super) fn frame(&mut self) -> Arc<Frame> {
        self.frame.get_or_insert_with(|| Arc::new(Frame::of_universe(&self.universe))).clone()
    }

    /// Makes the universe equal to `frame`.
    pub(super) fn load(&mut self, frame: Arc<Frame>) -> Result<(), EditError> {
        frame.load_into(&mut self.universe)?;
        self.frame = Some(frame);
        self.costs.restart();
        self.revision += 1;
        Ok(())
    }

    fn present(&mut self) -> Step {
        Step { frame: self.frame(), story: self.story.clone() }
    }

    fn close_step(&mut self) {
        self.in_run = false;
        self.runs_since_stroke = None;
    }

    /// A stroke that goes on while the board runs takes that run into its own undo step, so painting on a running
    /// board never has to copy it.
    fn paint(&mut self, cells: Vec<Cell>, alive: bool, continues: bool) -> Result<(), EditError> {
        let (rule, topology) = (self.universe.rule(), self.universe.topology());
        let flipping = |&cell: &Cell| topology.area().contains(cell) && self.universe.get(cell) != alive;
        let flips: Snapshot = cells.into_iter().filter(flipping).collect();
        let steps = self.history.undo.len();
        self.runs_since_stroke = self.runs_since_stroke.filter(|&runs| continues && runs < steps);
        if flips.is_empty() {
            return Ok(());
        }
        match self.runs_since_stroke {
            Some(runs) => {
                self.commit(Change::new(self.universe.generation(), rule, topology, flips))?;
                self.history.undo.truncate(steps - runs);
            }
            None => self.change(rule, topology, flips)?,
        }
        self.runs_since_stroke = Some(0);
        Ok(())
    }

    /// Takes a rule and a world and flips some cells, as one undo step.
    fn change(&mut self, rule: Rule, topology: Topology, flips: Snapshot) -> Result<(), EditError> {
        if flips.is_empty() && (rule, topology) == (self.universe.rule(), self.universe.topology()) {
            return Ok(());
        }
        let before = self.present();
        self.commit(Change::new(self.universe.generation(), rule, topology, flips))?;
        self.history.push(before);
        self.close_step();
        Ok(())
    }

    /// Makes the change in the universe and starts a new future with it.
    fn commit(&mut self, change: Change) -> Result<(), EditError> {
        change.replay(&mut self.universe)?;
        self.frame = self.frame.take().map(|frame| Arc::new(change.applied_to(&frame.cells)));
        self.story.edited = true;
        self.revision += 1;

        let generation = self.universe.generation();
        let full = self.timeline().changes_memory() + change.memory > memory_share(self.universe.options());
        if generation == self.timeline().first() || full {
            self.story.timeline = Timeline::new(self.frame());
        } else {
            self.story.timeline.branch(change, self.universe.population());
        }
        if generation == self.story.start.generation {
            self.story.start = self.frame();
        }
        Ok(())
    }

    fn clear(&mut self) -> Result<(), EditError> {
        let blank = self.universe.generation() == 0 && self.universe.population() == 0;
        if blank && self.timeline().last() == 0 && *self.about() == About::default() {
            return Ok(());
        }
        let frame = Arc::new(Frame::new(&Snapshot::default(), 0, self.universe.rule(), self.universe.topology()));
        self.replace(Step { story: Story { edited: true, ..Story::new(frame.clone(), About::default()) }, frame })
    }

    fn reset(&mut self) -> Result<(), EditError> {
        let (rule, topology) = (self.universe.rule(), self.universe.topology());
        let mut story = self.story.clone();
        let only_ran = Arc::ptr_eq(&story.start, &story.timeline.origin) && story.timeline.changes.is_empty();
        if !only_ran {
            story.start = Arc::new(Frame::new(&story.start.cells, story.start.generation, rule, topology));
            story.timeline = Timeline::new(story.start.clone());
        } else if self.universe.generation() == story.start.generation {
            return Ok(());
        }
        self.replace(Step { frame: story.start.clone(), story })
    }

    /// Becomes `step`, as one undo step.
    fn replace(&mut self, step: Step) -> Result<(), EditError> {
        let before = self.swap(step)?;
        self.history.push(before);
        Ok(())
    }

    fn undo(&mut self) -> Result<(), EditError> {
        if let Some(step) = self.history.undo.back().cloned() {
            let undone = self.swap(step)?;
            self.history.undo.pop_back();
            self.history.redo.push_back(undone);
        }
        Ok(())
    }

    fn redo(&mut self) -> Result<(), EditError> {
        if let Some(step) = self.history.redo.back().cloned() {
            let before = self.swap(step)?;
            self.history.redo.pop_back();
            self.history.undo.push_back(before);
        }
        Ok(())
    }

    /// Becomes `step`, and returns what the board was.
    fn swap(&mut self, step: Step) -> Result<Step, EditError> {
        let before = self.present();
        self.load(step.frame)?;
        self.story = step.story;
        self.close_step();
        Ok(before)
    }
}

fn memory_share(options: Options) -> usize {
    (options.max_memory / SHARE_OF_MEMORY_CAP).min(MAX_SHARE) as usize
}
