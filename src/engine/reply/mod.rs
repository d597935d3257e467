//! Looks for a formula for the losing positions, and for a reply rule: a few cases that say which move to make.
//! Both are guessed from small positions, and returned only once the verifier has proved them as further claims.

mod actions;
mod cases;
mod conditions;
mod echo;
mod formula;
mod frame;
mod judge;
mod samples;
mod scope;

pub use cases::Case;
pub use echo::Echo;
pub use frame::Frame;
pub use scope::Scope;

use crate::engine::term::{Reader, Term};
use frame::Template;
use judge::Judge;
use std::cmp::Ordering;
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Comparison::Equal;
use winproof_verify::syntax::{Game, Op};
use winproof_verify::{Budget, Certificate, Facts, Limits, Verified};

/// All of this has been proved, for the positions of its scope. From those, play ends and never leaves the scope.
pub struct Findings {
    pub frame: Frame,
    pub scope: Scope,
    /// Whether the game has no position outside the scope.
    pub is_whole_game: bool,
    /// A number of the position, or the sum of its numbers, and how every move changes it.
    pub trend: Option<(Term, Ordering)>,
    /// Holds exactly where the player to move loses. Heaps are named from the smallest up.
    pub losing: Term,
    /// Whether that holds however the heaps are named.
    pub in_any_order: bool,
    /// The first case that applies gives a move to a losing position, from every unfinished position that is not one.
    pub cases: Option<Vec<Case>>,
    pub echo: Option<Echo>,
}

/// `None` if there is no short formula, or the positions are not a fixed list of numbers.
pub fn find(certificate: &Certificate, verified: &Verified, limits: &Limits) -> Option<Findings> {
    let frame = Frame::new(verified)?;
    let settled = scope::settle(&frame, certificate, verified, limits)?;
    let scope = settled.scope;
    let facts = settled.facts.as_ref().unwrap_or(&verified.facts);
    let judge = Judge::new(
        &certificate.game,
        &verified.game,
        facts,
        &frame,
        &scope,
        limits,
    );
    let (losing, in_any_order) = formula::find(&judge)?;
    let cases = cases::find(&judge, &losing);
    let echo = echo::find(&judge);
    let of_the_sum = settled.trend.map(|trend| (Term::sum(frame.sizes()), trend));
    let trend = of_the_sum.or_else(|| Some((judge.falling_number()?, Ordering::Less)));
    Some(Findings {
        is_whole_game: judge.covers_the_game(),
        trend,
        frame,
        scope,
        losing,
        in_any_order,
        cases,
        echo,
    })
}

/// For a sum game, proved cases that give a heap any nim-value below its own. `facts` have the values of the heaps up
/// to `last`, or of all.
pub fn for_one_heap(
    certificate: &Certificate,
    game: &Game,
    (facts, last): (&Facts, Option<i64>),
    period: Option<i64>,
    limits: &Limits,
) -> Option<(Frame, Vec<Case>)> {
    let frame = Frame::with_target(game)?;
    let budget = Budget::new(*limits);
    let rules = Rules::new(game, &budget);
    let scope = match last {
        None => Scope::Everywhere,
        Some(last) => {
            let values = (0..=last).map(|heap| facts.nim(&rules, heap).ok().flatten());
            Scope::UpTo(vec![
                last,
                values.collect::<Option<Vec<_>>>()?.into_iter().max()?,
            ])
        }
    };
    let judge = Judge::new(&certificate.game, game, facts, &frame, &scope, limits);
    let reader = Reader::new(game);
    let claims: Vec<Term> = game
        .claims
        .iter()
        .map(|claim| reader.term(&claim.condition))
        .collect();
    let divisor = |part: &Term| match part {
        Term::Apply(Op::Remainder, both) => both[1].as_number(),
        _ => None,
    };
    let moduli = claims
        .iter()
        .flat_map(Term::parts)
        .filter_map(divisor)
        .chain(period);
    let heap = &frame.variables()[0];
    let clue = |modulus| {
        heap.with_op(Op::Remainder, &Term::Number(modulus))
            .is(Equal, &Term::Number(0))
    };
    let cases = cases::find(
        &judge,
        &Term::all(moduli.filter(|modulus| *modulus > 1).map(clue)),
    )?;
    Some((frame, cases))
}
