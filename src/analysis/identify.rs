//! Says what a pattern is: a still life, an oscillator or a spaceship, or else what becomes of it.

use super::apgcode::{self, MOST_CELLS};
use super::cells::list;
use super::ending::{Cycle, Ending, Limits, Moment, Unsettled};
use super::names;
use super::object::{Object, RANGE};
use super::recognise::{Effort, Recogniser};
use super::settle::Settler;
use crate::catalog::Motion;
use crate::count::{counted, grouped};
use crate::formats::Pattern;
use crate::job::{Job, JobContext};
use crate::life::{Blend, Limit, Rect, Snapshot, Surface, Topology, Universe};

/// A gun that fires in up to four directions by turns repeats only after that many cycles of its population.
const MOST_BARRELS: u64 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PatternKind {
    StillLife,
    Oscillator,
    Spaceship,
    Dies,
    Settles,
    Grows,
    #[default]
    Unknown,
}

/// What a pattern is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Identity {
    pub kind: PatternKind,
    /// Its own period, that of what it settles into, or a gun's.
    pub period: Option<u64>,
    /// How far a spaceship moves to the right in one period.
    pub dx: i64,
    /// How far a spaceship moves down in one period.
    pub dy: i64,
    /// When it dies or settles; or how far it was followed, if it does neither.
    pub generation: u64,
    /// The population then.
    pub population: u128,
    /// The apgcode of a still life, oscillator or spaceship.
    pub apgcode: Option<String>,
    /// What the library calls it.
    pub name: Option<&'static str>,
    /// Why it was not seen to settle.
    pub unsettled: Option<Unsettled>,
}

impl Identity {
    fn stopped(universe: &Universe, why: Unsettled) -> Self {
        Self {
            generation: universe.generation(),
            population: universe.population(),
            unsettled: Some(why),
            ..Self::default()
        }
    }

    /// One line, such as "Spaceship, c/4 diagonal, period 4".
    pub fn describe(&self) -> String {
        let period = grouped(self.period.unwrap_or(1).into());
        let generation = grouped(self.generation.into());
        match (self.kind, self.unsettled) {
            (PatternKind::StillLife, _) => "Still life".to_owned(),
            (PatternKind::Oscillator, _) => format!("Oscillator, period {period}"),
            (PatternKind::Spaceship, _) => {
                format!(
                    "Spaceship, {}, period {period}",
                    Motion { period: self.period.unwrap_or(1), dx: self.dx, dy: self.dy }
                )
            }
            (PatternKind::Dies, _) if self.generation == 0 => "Empty".to_owned(),
            (PatternKind::Dies, _) => format!("Dies at generation {generation}"),
            (_, None) => format!("Settles at generation {generation}, with {}", counted(self.population, "cell")),
            (PatternKind::Grows, _) if self.period.is_some() => format!("Grows for ever: a gun, period {period}"),
            (PatternKind::Grows, Some(how)) => format!("Grows: it {how}"),
            (_, Some(why)) => format!("Unknown: it {why}"),
        }
    }
}

/// Works out what the pattern is.
pub fn identify(pattern: &Pattern, limits: Limits) -> Job<Identity> {
    let (start, rule, world) = (Moment::of(pattern), pattern.rule, pattern.topology);
    Job::new(move |context| async move {
        let recogniser = Recogniser::new(rule);
        let topology =
            if roams(&start.board, world, &recogniser, &context).await { Topology::UNBOUNDED } else { world };
        let mut settler = Settler::new(recogniser, topology, limits, context);
        let identity = match settler.run(&start).await {
            Ok(ending) => of_settled(&mut settler, &start, &ending).await,
            Err(why) => of_unsettled(&mut settler, why).await,
        };
        let identity = identity.unwrap_or_else(|limit| Identity::stopped(&settler.universe, limit.into()));
        let name = names::of_pattern(
            &start.board,
            (identity.apgcode.as_deref(), identity.period),
            &settler.recogniser,
            &settler.context,
        )
        .await;
        Identity { name, ..identity }
    })
}

/// Whether the board is a spaceship with room to go round a torus for ever, as if on the unbounded plane.
async fn roams(board: &Snapshot, world: Topology, recogniser: &Recogniser, context: &JobContext) -> bool {
    if world.surface() != Surface::Torus || !(1..=MOST_CELLS as u128).contains(&board.population()) {
        return false;
    }
    let objects = recogniser.objects(&list(board.clone(), context).await, 0, Effort::UTMOST, context).await;
    let ships = objects.iter().flatten().filter(|object| object.moves());
    let room = ships.map(|ship| ship.reach_at(0).grown(RANGE)).reduce(Rect::union);
    room.is_some_and(|room| room.width <= world.area().width && room.height <= world.area().height)
}

async fn of_settled(settler: &mut Settler, start: &Moment, ending: &Ending) -> Result<Identity, Limit> {
    let onset = settler.onset(start, ending).await?;
    let (generation, population) = (onset.generation, onset.board.population());
    let (period, shift) = match ending {
        Ending::Cycle(Cycle { period, shift }) => (Some(*period), Some(*shift)),
        Ending::Objects(objects) => common_cycle(objects),
    };
    let identity = Identity { generation, population, ..Identity::default() };
    if population == 0 {
        return Ok(Identity { kind: PatternKind::Dies, ..identity });
    }
    let (0, Some(period), Some((dx, dy))) = (generation - start.generation, period, shift) else {
        return Ok(Identity { kind: PatternKind::Settles, period, ..identity });
    };
    let kind = match (period, dx, dy) {
        (1, 0, 0) => PatternKind::StillLife,
        (_, 0, 0) => PatternKind::Oscillator,
        _ => PatternKind::Spaceship,
    };
    let apgcode = apgcode_of(settler, onset.board, period, kind == PatternKind::Spaceship).await;
    Ok(Identity { kind, period: Some(period), dx, dy, apgcode, ..identity })
}

/// After how many generations all the objects are back in phase, and how far they move if they keep together.
fn common_cycle(objects: &[Object]) -> (Option<u64>, Option<(i64, i64)>) {
    let period = objects.iter().map(Object::period).try_fold(1, |a: u64, b| a.checked_mul(b / gcd(a, b)));
    let leader = objects.first().filter(|first| objects.iter().all(|object| object.velocity() == first.velocity()));
    let shift = period.zip(leader).and_then(|(period, leader)| {
        let laps = i64::try_from(period / leader.period()).ok()?;
        leader.shift().0.checked_mul(laps).zip(leader.shift().1.checked_mul(laps))
    });
    (period, shift)
}

/// A cycle that needs the edges of its world has no apgcode.
async fn apgcode_of(settler: &Settler, board: Snapshot, period: u64, moves: bool) -> Option<String> {
    let (recogniser, context) = (&settler.recogniser, &settler.context);
    let bounded = !settler.universe.topology().is_unbounded();
    if board.population() > MOST_CELLS as u128 {
        return (!bounded).then(|| apgcode::label(None, board.population(), period, moves));
    }
    let cells = list(board, context).await;
    if bounded && !recogniser.repeats_in_place(&cells, period, context).await {
        return None;
    }
    Some(apgcode::of_cycle(&cells, period, moves, &recogniser.rule, &recogniser.symmetries, context).await)
}

async fn of_unsettled(settler: &mut Settler, why: Unsettled) -> Result<Identity, Limit> {
    let identity = Identity::stopped(&settler.universe, why);
    Ok(match why {
        Unsettled::Steady { generations, .. } => {
            Identity { kind: PatternKind::Grows, period: gun_period(settler, generations).await?, ..identity }
        }
        Unsettled::Growing { .. } => Identity { kind: PatternKind::Grows, ..identity },
        Unsettled::TooLarge { population } => Identity { population, ..identity },
        Unsettled::Restless { .. } | Unsettled::Limit(_) => identity,
    })
}

/// One period on, a gun has every cell that it has now, since each ship of its stream has taken the next one's place.
async fn gun_period(settler: &mut Settler, population_cycle: u64) -> Result<Option<u64>, Limit> {
    let (from, before) = (settler.universe.generation(), settler.universe.snapshot());
    let longest = population_cycle * MOST_BARRELS;
    for period in (1..=longest).filter(|&period| longest.is_multiple_of(period)) {
        settler.context.run(&mut settler.universe, from + period).await?;
        if before.blended(&settler.universe.snapshot(), Blend::Erase).is_empty() {
            // What only adds cells and never loses one is not firing anything.
            return Ok(Some(period).filter(|&period| period > 1));
        }
    }
    Ok(None)
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
