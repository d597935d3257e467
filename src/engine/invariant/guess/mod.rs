//! Finds a plan on rows from the rules alone. A SAT solver proposes small automata, and each is tested on all lengths.
//!
//! A guess is read within a frame, may reach its set after an opening, and may stand for its mirror image too. Nothing
//! says beforehand which of those a game needs, so there is an attempt for each, and they take turns.

mod attempt;
mod closure;
mod frame;
mod machine;
mod samples;

use super::field::{Field, Set, is_empty};
use super::goals::Role;
use super::rows::Rows;
use crate::engine::progress::Progress;
use attempt::{Attempt, Setting};
use closure::Closure;
use samples::Samples;
use winproof_verify::automata::Dfa;
use winproof_verify::{Promise, Result, undecided};

const MOST_ROUNDS: usize = 2;
const MOST_STATES: usize = 12;
/// Rows of up to so many cells are left to be solved outright, as they are often exceptions.
const EXCEPTIONAL: usize = 6;
/// So many of the shortest rows of a goal stand for it.
const ROOTS: usize = 6;
/// A plan that is harder to read is sought only once the plainer attempts have each had so many steps.
const HANDICAP: u64 = 10_000_000;

/// A closed set that holds `core`, and meets one of the goals on its shortest rows.
pub fn find(rows: &Rows, promise: Promise, core: &Set, unmet: &[(Role, Set)]) -> Result<Set> {
    let field: &dyn Field = rows;
    let budget = rows.logic.budget;
    let closure = Closure::new(rows, promise)?;
    let mut settings = Vec::new();
    let mut attempts = Vec::new();
    let is_symmetric = is_symmetric(rows)?;
    for (role, mut goal, is_half) in parts(rows, unmet)? {
        let inside = match role {
            Role::Before => field.options(&goal)?,
            _ => goal.clone(),
        };
        let frame = frame::frame(rows, &inside, promise)?;
        let hopeless = frame::hopeless(rows, &frame, core, promise)?;
        let mut samples = Samples::new(rows, core, &field.without(&frame, &hopeless)?, promise)?;
        let mut roots = Vec::new();
        while let (true, Some(root)) = (roots.len() < ROOTS, field.first(&goal)?) {
            goal = field.without(&goal, &field.only(&root)?)?;
            roots.push(samples.id(rows.split(&root))?);
        }
        let setting = Setting {
            rows,
            closure: &closure,
            core,
            frame,
            hopeless,
            samples,
            role,
            roots,
        };
        for is_mirrored in [false, true].into_iter().filter(|is| !is || is_symmetric) {
            for rounds in 0..=MOST_ROUNDS {
                let mut attempt = Attempt::new(&setting, rounds, is_mirrored);
                attempt.spent = HANDICAP * (u64::from(is_half) + u64::from(is_mirrored));
                attempts.push((settings.len(), attempt));
            }
        }
        settings.push(setting);
    }

    let mut progress = Progress::new();
    loop {
        let bytes = attempts.iter().map(|(_, attempt)| attempt.machine.bytes());
        budget.borrow(bytes.sum())?;
        attempts.retain(|(_, attempt)| attempt.states <= MOST_STATES);
        let Some((setting, attempt)) = attempts.iter_mut().min_by_key(|(_, attempt)| attempt.spent)
        else {
            return undecided(None, format!("no plan has {MOST_STATES} states or fewer"));
        };
        let before = budget.spent();
        let states = attempt.states;
        progress.update(before, budget.limits.steps, || {
            format!("guessing plans of {states} states")
        });
        let outcome = attempt.step(&mut settings[*setting]);
        attempt.spent += 1 + budget.spent() - before;
        let own = *setting;
        if let Some(language) = outcome? {
            return widest(&settings, own, &language, promise);
        }
    }
}

/// What works in one frame often works in those of the other goals, or with hardly any.
fn widest(settings: &[Setting], own: usize, language: &Set, promise: Promise) -> Result<Set> {
    let Setting {
        rows,
        closure,
        core,
        frame,
        ..
    } = &settings[own];
    let field: &dyn Field = *rows;
    let is_used = Vec::from_iter(frame.iter().map(|rows| Dfa::constant(!rows.is_empty())));
    let loosest = frame::quiet(field, &is_used, promise)?;
    let mut set = field.or(core, &field.and(language, frame)?)?;
    for frame in settings
        .iter()
        .map(|setting| &setting.frame)
        .chain([&loosest])
    {
        let guessed = field.and(language, frame)?;
        if closure.unanswered(&guessed, core, 1)?.is_empty() {
            set = field.or(&set, &guessed)?;
        }
    }
    Ok(set)
}

/// Each goal without its shortest rows, and its even and odd lengths apart, which often need different plans.
/// The last entry says whether it is such a half.
fn parts(rows: &Rows, goals: &[(Role, Set)]) -> Result<Vec<(Role, Set, bool)>> {
    let field: &dyn Field = rows;
    let flip = |&[is_even]: &[bool; 1], _| [!is_even];
    let even = (rows.logic).explore(Vec::new(), [true], flip, |&[is_even]| is_even)?;
    let even = vec![even; rows.cases.len()];
    let mut parts = Vec::new();
    for (role, goal) in goals {
        let whole = field.without(goal, &rows.up_to(EXCEPTIONAL)?)?;
        let halves = [field.and(&whole, &even)?, field.without(&whole, &even)?];
        parts.push((*role, whole, false));
        if !halves.iter().any(is_empty) {
            parts.extend(halves.map(|half| (*role, half, true)));
        }
    }
    Ok(parts)
}

/// Whether the rules are the same from right to left.
fn is_symmetric(rows: &Rows) -> Result<bool> {
    let logic = &rows.logic;
    for case in &rows.cases {
        for set in case.moves.iter().chain([&case.ends.lost, &case.ends.drawn]) {
            if !logic
                .combine(set, &logic.reverse(set)?, |a, b| a != b)?
                .is_empty()
            {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
