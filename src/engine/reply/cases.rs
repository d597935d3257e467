//! The search for a short list of cases, of which the first that applies gives a winning move.

use super::actions::{Action, Clues, actions};
use super::conditions::Conditions;
use super::judge::{Judge, Verdict};
use super::samples::{Rows, Samples};
use super::{Frame, Scope};
use crate::engine::term::{Evaluator, Term};
use std::cmp::Reverse;
use winproof_verify::syntax::Question;

/// The steps for all the guessing.
const STEPS: u64 = 150_000_000;
const MOST_ATTEMPTS: usize = 10;
const MOST_CASES: usize = 7;
/// What a case costs before its condition and its choices, and the most that a rule may cost.
const CASE_COST: usize = 4;
const GREATEST_COST: usize = 90;
/// How many actions are tried for the next case, and how many unfinished lists are kept.
const ACTIONS_TRIED: usize = 12;
const BEAM: usize = 4;

/// If the numbers can be named so that the condition holds, make this move.
#[derive(Clone, Debug)]
pub struct Case {
    pub condition: Term,
    /// An index into the frame's moves.
    pub template: usize,
    pub chosen: Vec<Term>,
}

impl Case {
    /// The numbers after the move.
    pub fn after(&self, frame: &Frame) -> Vec<Term> {
        frame.after(&frame.moves[self.template], &self.chosen)
    }
}

#[derive(Clone)]
struct Draft {
    cases: Vec<Case>,
    cost: usize,
    /// The rows of the samples that no case covers yet.
    open: Rows,
}

pub fn find(judge: &Judge, losing: &Term) -> Option<Vec<Case>> {
    let evaluator = Evaluator::new(STEPS);
    let clues = Clues::new(judge.frame, losing);
    let most = if judge.frame.orders().len() > 6 {
        112
    } else {
        240
    };
    let mut points = Samples::first_points(judge, &evaluator, most);
    // Where the positions are few, a rule that is as long as a list of moves explains nothing.
    let greatest_cost = match judge.scope {
        Scope::Everywhere => GREATEST_COST,
        _ => GREATEST_COST.min(12 + points.len()),
    };
    for _ in 0..MOST_ATTEMPTS {
        let samples = Samples::new(judge, &points);
        let actions = actions(judge, &clues, &samples, &evaluator)?;
        let conditions =
            Conditions::new(judge, &samples, &evaluator, (&clues, losing), actions.len());
        let cases = cheapest(&samples, &actions, &conditions, greatest_cost)?;
        match verdict(judge, &cases) {
            Verdict::Proved => return Some(cases).filter(|cases| !cases.is_empty()),
            Verdict::FalseAt(point) => points.push(point),
            Verdict::Unknown => return None,
        }
    }
    None
}

/// Claims that each case gives a legal move to a losing position, and that the cases cover every winning position.
pub(super) fn verdict(judge: &Judge, cases: &[Case]) -> Verdict {
    let frame = judge.frame;
    let mut uncovered = judge.must_move(&frame.variables());
    for case in cases {
        let applies = Term::all([uncovered.clone(), case.condition.clone()]);
        let is_legal = frame.is_legal(&frame.moves[case.template], &case.chosen);
        let wins = Term::Ask(Question::Losing, case.after(frame));
        match judge.everywhere(applies, Term::all([is_legal, wins]).tidied()) {
            Verdict::Proved => {}
            other => return other,
        }
        uncovered = Term::all([uncovered, frame.in_some_order(&case.condition).negated()]);
    }
    judge.everywhere(uncovered, Term::Truth(false))
}

/// A beam search: each round adds one case to each of the most promising lists.
fn cheapest(
    samples: &Samples,
    actions: &[Action],
    conditions: &Conditions,
    mut greatest_cost: usize,
) -> Option<Vec<Case>> {
    let everything = samples.those(|_| true);
    let total = samples.count(&everything).max(1);
    let mut drafts = vec![Draft {
        cases: Vec::new(),
        cost: 0,
        open: everything,
    }];
    let mut best = None;
    for _ in 0..MOST_CASES {
        let mut longer: Vec<Draft> = drafts
            .iter()
            .flat_map(|draft| extensions(draft, samples, actions, conditions))
            .collect();
        longer.sort_by_cached_key(|draft| draft.cost * total + 60 * samples.count(&draft.open));
        drafts.clear();
        for draft in longer {
            if draft.open.is_empty() && draft.cost < greatest_cost {
                greatest_cost = draft.cost;
                best = Some(draft.cases);
            } else if draft.cost + CASE_COST < greatest_cost
                && drafts.len() < BEAM
                && drafts.iter().all(|other| other.open != draft.open)
            {
                drafts.push(draft);
            }
        }
    }
    best
}

fn extensions(
    draft: &Draft,
    samples: &Samples,
    actions: &[Action],
    conditions: &Conditions,
) -> Vec<Draft> {
    let reach = |action: &Action| samples.count(&action.works.and(&draft.open));
    let mut ranked: Vec<(usize, usize)> = actions.iter().map(reach).enumerate().collect();
    ranked.retain(|(_, reach)| *reach > 0);
    ranked.sort_by_key(|(index, reach)| Reverse(100 * reach / (actions[*index].cost + 8)));
    let extension = |(index, _): (usize, usize)| {
        let action = &actions[index];
        let condition = conditions.best(index, action, &draft.open)?;
        let mut longer = draft.clone();
        longer.cost += CASE_COST + action.cost + condition.cost();
        longer.open = draft.open.without(&samples.in_any_naming(&condition.holds));
        longer.cases.push(Case {
            condition: condition.term,
            template: action.template,
            chosen: action.chosen.clone(),
        });
        Some(longer)
    };
    let promising = ranked.into_iter().take(ACTIONS_TRIED);
    promising.filter_map(extension).collect()
}
