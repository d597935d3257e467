//! The search for a short list of cases, of which the first that applies gives a winning move.

use super::actions::{Action, Clues, actions};
use super::conditions::Conditions;
use super::judge::{Judge, Verdict};
use super::samples::{Rows, Samples};
use super::{Frame, Scope};
use crate::engine::term::{Evaluator, Term};
use std::cmp::Reverse;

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

/// `losing` is only read for its numbers and conditions.
pub fn find(judge: &Judge, losing: &Term) -> Option<Vec<Case>> {
    let evaluator = Evaluator::new(STEPS).in_numeration(&judge.game.numeration);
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
fn verdict(judge: &Judge, cases: &[Case]) -> Verdict {
    let frame = judge.frame;
    let mut uncovered = judge.must_move(&frame.variables());
    for case in cases {
        let applies = Term::all([uncovered.clone(), case.condition.clone()]);
        let is_legal = frame.is_legal(&frame.moves[case.template], &case.chosen);
        let wins = judge.is_goal(case.after(frame));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::prove::{Options, prove};
    use crate::source::Source;
    use winproof_verify::Limits;
    use winproof_verify::syntax::Comparison::{Equal, Unequal};
    use winproof_verify::syntax::Op;

    /// Where some cases fail, in the game of taking 1 or 2. Each is a condition on `n % 3`, and what to take.
    fn failure(cases: &[(winproof_verify::syntax::Comparison, i64, i64)]) -> Option<Vec<i64>> {
        let text = "heaps 1\nmove: n -> n - k for k in 1..2\nclaim rule: forall n: losing(n) iff n % 3 == 0\n";
        let source = Source {
            name: "test".into(),
            text: text.into(),
        };
        let game = source.parse(&Limits::DEFAULT).unwrap();
        let verified = prove(&source, &game, &Options::default()).unwrap().verified;
        let frame = Frame::new(&verified).unwrap();
        let judge = Judge::new(
            text,
            &game,
            &verified.facts,
            &frame,
            &Scope::Everywhere,
            &Limits::DEFAULT,
        );
        let remainder = frame.variables()[0].with_op(Op::Remainder, &Term::Number(3));
        let case = |(is, left, taken): &(_, i64, i64)| Case {
            condition: remainder.is(*is, &Term::Number(*left)),
            template: 0,
            chosen: vec![Term::Number(*taken)],
        };
        match verdict(&judge, &cases.iter().map(case).collect::<Vec<_>>()) {
            Verdict::Proved => None,
            Verdict::FalseAt(point) => Some(point),
            Verdict::Unknown => panic!("undecided"),
        }
    }

    #[test]
    fn a_later_case_need_work_only_where_no_earlier_one_applies() {
        assert_eq!(failure(&[(Equal, 1, 1), (Unequal, 0, 2)]), None);
    }

    #[test]
    fn the_cases_must_cover_every_winning_position() {
        assert_eq!(failure(&[(Equal, 1, 1)]), Some(vec![2]));
    }

    #[test]
    fn a_move_must_leave_a_losing_position() {
        assert_eq!(failure(&[(Unequal, 0, 1)]), Some(vec![2]));
    }

    #[test]
    fn a_move_must_be_legal_even_if_its_result_is_losing() {
        assert_eq!(failure(&[(Equal, 1, 1), (Equal, 2, -1)]), Some(vec![2]));
    }
}
