//! A short formula for the losing positions: the file's own, or one fitted to small positions.

use super::judge::{Judge, Verdict};
use super::{Frame, Scope};
use crate::engine::discovery::formula::{fit, fresh_name};
use crate::engine::term::{MOVER, Name, Reader, Term, Values};
use std::collections::BTreeMap;
use winproof_verify::syntax::Comparison::{AtLeast, Equal};
use winproof_verify::syntax::{Binder, Op, Question};

const MOST_ATTEMPTS: usize = 12;
/// The most cases in a formula that has one for each value of a number.
const MOST_SLICES: usize = 12;

type Sample = (Vec<i64>, bool);

/// The formula, and whether it holds however heaps are named.
pub fn find(judge: &Judge) -> Option<(Term, bool)> {
    let frame = judge.frame;
    let label = |point: Vec<i64>| judge.is_losing(&point).map(|is_losing| (point, is_losing));
    let samples: Vec<Sample> = judge
        .scope
        .small_points(judge.frame)
        .into_iter()
        .filter_map(label)
        .collect();
    let losers = samples.iter().filter(|(_, is_losing)| *is_losing).count();
    // Where the positions are few, a list of them may be shorter.
    let is_short =
        |formula: &Term| *judge.scope == Scope::Everywhere || formula.size() <= losers.max(5);
    let proved =
        |formula: &Term, order: Term| matches!(verdict(judge, formula, order), Verdict::Proved);
    for formula in stated(judge).into_iter().filter(is_short) {
        if proved(&formula, Term::Truth(true)) {
            return Some((formula, true));
        }
        if frame.heaps > 1 && proved(&formula, frame.is_sorted()) {
            return Some((formula, false));
        }
    }
    let formula = refine(judge, thinned(frame, &samples), &|samples| {
        fitted(judge, &frame.names, samples)
            .filter(is_short)
            .filter(|formula| names_the_players(frame, formula))
    });
    let formula = formula.or_else(|| {
        refine(judge, samples.clone(), &|samples| {
            stretches(frame, samples).filter(is_short)
        })
    });
    let formula = formula.or_else(|| {
        refine(judge, slice_samples(judge)?, &|samples| {
            sliced(judge, samples).filter(is_short)
        })
    });
    formula.map(|formula| (formula, true))
}

/// Whether the player to move is only ever said to be one or the other, and not computed with.
fn names_the_players(frame: &Frame, formula: &Term) -> bool {
    let parts = formula.parts();
    let is_mover = |term: &Term| term.is_variable(MOVER);
    let is_turn = |part: &&&Term| matches!(part, Term::Chain(both, links) if is_mover(&both[0]) && links[..] == [Equal] && both[1].as_number().is_some());
    let uses = parts.iter().filter(|part| is_mover(part)).count();
    !frame.has_mover || uses == parts.iter().filter(is_turn).count()
}

fn verdict(judge: &Judge, formula: &Term, order: Term) -> Verdict {
    let losing = Term::Ask(Question::Losing, judge.frame.variables());
    judge.everywhere(order, losing.with_op(Op::Iff, formula))
}

/// Guesses again with each counterexample, until the verifier agrees.
fn refine(
    judge: &Judge,
    mut samples: Vec<Sample>,
    guess: &dyn Fn(&[Sample]) -> Option<Term>,
) -> Option<Term> {
    for _ in 0..MOST_ATTEMPTS {
        let formula = guess(&samples)?;
        match verdict(judge, &formula, Term::Truth(true)) {
            Verdict::Proved => return Some(formula),
            Verdict::FalseAt(point) => samples.push((point.clone(), judge.is_losing(&point)?)),
            Verdict::Unknown => return None,
        }
    }
    None
}

/// What the claims say of `losing(a, b, …)`, shortest first. These are only guesses, as their ranges are ignored.
fn stated(judge: &Judge) -> Vec<Term> {
    let frame = judge.frame;
    let reader = Reader::new(judge.game);
    let claims = judge.game.claims.iter();
    let formulas = claims.filter_map(|claim| {
        right_side(
            &about_variables(frame, reader.term(&claim.condition)),
            &frame.names,
        )
    });
    let mut guesses = Vec::new();
    for formula in formulas {
        // A claim often says again which numbers are a position, or leaves out the finished game.
        let conjuncts = formula.conjuncts();
        if conjuncts.len() > 1 && frame.domain != Term::Truth(true) {
            guesses.push(Term::all(conjuncts[1..].to_vec()));
        }
        let is_empty = frame.variables()[0].is(Equal, &Term::Number(0));
        guesses.push(Term::any([is_empty, formula.clone()]));
        if let Term::Chain(both, _) = &formula
            && let Term::Apply(Op::Xor, pair) = &both[0]
        {
            guesses.push(pair[0].is(Equal, &pair[1]));
        }
        guesses.push(formula);
    }
    guesses.sort_by_key(Term::size);
    guesses.truncate(MOST_ATTEMPTS);
    guesses
}

/// `in every position: C` as `forall …: C`.
fn about_variables(frame: &Frame, claim: Term) -> Term {
    fn asked(frame: &Frame, term: &Term) -> Term {
        match term {
            Term::AskHere(question) => Term::Ask(*question, frame.variables()),
            _ => term.map(&mut |part| asked(frame, part)),
        }
    }
    match claim {
        Term::Positions(Binder::Forall, body) => frame.summarised(&asked(frame, &body)),
        other => other,
    }
}

/// The `F` of `forall …: losing(…) iff F`, in these names.
fn right_side(claim: &Term, names: &[Name]) -> Option<Term> {
    let (variables, mut body) = claim.unbound(Binder::Forall);
    while let Term::Apply(Op::Implies, both) = body {
        body = &both[1];
    }
    let Term::Apply(Op::Iff, both) = body else {
        return None;
    };
    let (question, arguments, formula) = match &both[..] {
        [Term::Ask(question, arguments), other] | [other, Term::Ask(question, arguments)] => {
            (question, arguments, other)
        }
        _ => return None,
    };
    let as_name = |argument: &Term| match argument {
        Term::Variable(name) => Some(name.clone()),
        _ => None,
    };
    let own: Vec<Name> = arguments.iter().map(as_name).collect::<Option<_>>()?;
    let is_plain = own.len() == names.len()
        && variables.iter().all(|(name, _)| own.contains(name))
        && !formula.asks();
    let formula = is_plain.then(|| formula.with(&own, &Term::variables(names)))?;
    match question {
        Question::Losing => Some(formula),
        Question::Winning => Some(negation(&formula)),
        _ => None,
    }
}

fn negation(formula: &Term) -> Term {
    match formula {
        Term::Apply(Op::And, all) => Term::any(all.iter().map(negation)),
        Term::Apply(Op::Or, all) => Term::all(all.iter().map(negation)),
        _ => formula.negated(),
    }
}

/// The smallest samples, and then an even spread of each kind, with heaps in every order.
fn thinned(frame: &Frame, samples: &[Sample]) -> Vec<Sample> {
    if frame.names.len() == 1 {
        return samples.to_vec();
    }
    let (smallest, larger) = samples.split_at(samples.len().min(300));
    let mut kept = smallest.to_vec();
    for wanted in [true, false] {
        let kind: Vec<&Sample> = larger.iter().filter(|(_, is)| *is == wanted).collect();
        let stride = (kind.len() / 250) | 1;
        kept.extend(kind.into_iter().step_by(stride).cloned());
    }
    let orders = frame.orders();
    for ((point, _), order) in kept.iter_mut().zip(orders.iter().cycle()) {
        *point = order.iter().map(|index| point[*index]).collect();
    }
    kept
}

fn fitted(judge: &Judge, names: &[Name], samples: &[Sample]) -> Option<Term> {
    let taken = || {
        judge
            .game
            .definitions
            .iter()
            .map(|definition| &definition.name)
    };
    let fresh = |index| fresh_name(&format!("size{index}"), taken());
    let own: Vec<String> = (0..names.len()).map(fresh).collect();
    let formula = fit(judge.game, &own, samples)?;
    let claim = judge.read(&format!("forall {}: {formula}", own.join(", ")))?;
    let own: Vec<Name> = own.iter().map(|name| name.as_str().into()).collect();
    let (_, formula) = claim.unbound(Binder::Forall);
    Some(formula.with(&own, &Term::variables(names)).with_lists())
}

/// With one number, the few stretches of it that are losing. The last may have no end.
fn stretches(frame: &Frame, samples: &[Sample]) -> Option<Term> {
    let [variable] = &frame.variables()[..] else {
        return None;
    };
    let mut samples = samples.to_vec();
    samples.sort();
    let last = samples.last()?.0[0];
    let runs = samples.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1);
    let stretch = |run: &[Sample]| {
        let [low, high] = [&run[0], &run[run.len() - 1]].map(|(point, _)| Term::Number(point[0]));
        match run.len() {
            1 => variable.is(Equal, &low),
            _ if high == Term::Number(last) => variable.is(AtLeast, &low),
            _ => variable.among(Values::interval(low, high)),
        }
    };
    let all: Vec<Term> = runs.map(stretch).collect();
    (all.len() <= MOST_SLICES).then(|| Term::any(all))
}

/// With two numbers of which one is always small, long runs of the other. The small one is found by its bound.
fn slice_samples(judge: &Judge) -> Option<Vec<Sample>> {
    let small = small_number(judge)?;
    let mut samples = Vec::new();
    for value in 0..MOST_SLICES as i64 {
        for size in 0..400 {
            let mut point = vec![size; 2];
            point[small] = value;
            if judge.scope.contains(&point) {
                samples.extend(judge.is_losing(&point).map(|is_losing| (point, is_losing)));
            }
        }
    }
    Some(samples)
}

fn small_number(judge: &Judge) -> Option<usize> {
    if judge.frame.names.len() != 2 || judge.frame.heaps == 2 {
        return None;
    }
    let all = judge.scope.small_points(judge.frame);
    let is_large = |point: &Vec<i64>, index: usize| {
        point[index] >= MOST_SLICES as i64 && judge.is_losing(point).is_some()
    };
    (0..2).rfind(|index| !all.iter().any(|point| is_large(point, *index)))
}

/// One formula in the large number for each value of the small one.
fn sliced(judge: &Judge, samples: &[Sample]) -> Option<Term> {
    let small = small_number(judge)?;
    let large = 1 - small;
    let mut slices: BTreeMap<i64, Vec<Sample>> = BTreeMap::new();
    for (point, is_losing) in samples {
        let slice = slices.entry(point[small]).or_default();
        slice.push((vec![point[large]], *is_losing));
    }
    let mut cases: Vec<(Vec<i64>, Term)> = Vec::new();
    for (value, slice) in slices {
        let formula = fitted(judge, &judge.frame.names[large..=large], &slice)?;
        match cases.iter_mut().find(|(_, known)| *known == formula) {
            Some((values, _)) => values.push(value),
            None => cases.push((vec![value], formula)),
        }
    }
    let variable = &judge.frame.variables()[small];
    let case = |(values, formula): (Vec<i64>, Term)| {
        Term::all([variable.among(Values::list(values)), formula])
    };
    Some(Term::any(cases.into_iter().map(case)))
}
