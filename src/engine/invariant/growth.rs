//! Makes a closed set larger, and keeps it closed: by openings, and by solving small positions outright.

use super::field::{Field, Set, is_empty};
use winproof_verify::{Promise, Result};

/// Play from small positions is followed for so many moves.
const DEEPEST: usize = 260;

/// Adds the positions from which `kept` can be forced in so many rounds, as far as play from `roots` needs them.
pub fn with_openings(
    field: &dyn Field,
    kept: &Set,
    roots: &Set,
    rounds: usize,
    promise: Promise,
) -> Result<Set> {
    let open = field.without(&field.and(roots, &field.unfinished())?, kept)?;
    if rounds == 0 || is_empty(&open) {
        return Ok(kept.clone());
    }
    let mut later = kept.clone();
    if rounds > 1 {
        let stranded = field.stranded(&field.options(&open)?, kept, promise)?;
        later = with_openings(field, kept, &field.options(&stranded)?, rounds - 1, promise)?;
    }
    field.or(&later, &field.forced(&open, &later, promise)?)
}

/// The positions that play from `roots` reaches before it meets `settled`.
pub fn reachable(field: &dyn Field, roots: &Set, settled: &Set) -> Result<Set> {
    let mut reached = field.without(roots, settled)?;
    let mut newest = reached.clone();
    for _ in 0..DEEPEST {
        newest = field.without(&field.options(&newest)?, &field.or(&reached, settled)?)?;
        if is_empty(&newest) {
            break;
        }
        reached = field.or(&reached, &newest)?;
    }
    Ok(reached)
}

/// Adds every position of a finite `region` at which the promise can be kept without leaving it and `kept`.
pub fn with_solved(field: &dyn Field, kept: &Set, region: &Set, promise: Promise) -> Result<Set> {
    let mut open = field.without(region, kept)?;
    let mut kept = kept.clone();
    loop {
        // A win is built up from the end of play. A defence is what is left when all that fails has gone.
        let settled = match promise {
            Promise::Loses => field.forced(&open, &kept, promise)?,
            Promise::CannotWin => field.unanswered(&open, &field.or(&kept, &open)?, promise)?,
        };
        match promise {
            Promise::Loses if is_empty(&settled) => return Ok(kept),
            Promise::CannotWin if is_empty(&settled) => return field.or(&kept, &open),
            Promise::Loses => kept = field.or(&kept, &settled)?,
            Promise::CannotWin => {}
        }
        open = field.without(&open, &settled)?;
    }
}
