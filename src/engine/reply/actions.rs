//! What a case may say to do: a kind of move, with a small expression for each choice.

use super::judge::Judge;
use super::samples::{Rows, Samples};
use super::{Frame, Scope, Template};
use crate::engine::term::{Evaluator, Term};
use rustc_hash::{FxHashMap, FxHashSet};
use winproof_verify::syntax::Op;

/// With several choices in one move, how many expressions are kept for each before they are combined.
const BEST_PER_CHOICE: usize = 14;
const MOST_CHOICES: usize = 3;

pub struct Action {
    pub template: usize,
    pub chosen: Vec<Term>,
    /// How much there is to remember.
    pub cost: usize,
    /// Where it is legal, and leaves a losing position.
    pub works: Rows,
}

struct Candidate {
    term: Term,
    cost: usize,
    column: Vec<Option<i64>>,
}

/// The numbers in a formula and in the moves, which a reply is likely to use too.
pub struct Clues {
    pub constants: Vec<i64>,
    pub moduli: Vec<i64>,
    /// Compound numbers in the formula.
    pub quantities: Vec<Term>,
}

impl Clues {
    pub fn new(frame: &Frame, losing: &Term) -> Clues {
        let mut clues = Clues {
            constants: vec![0, 1, 2, 3],
            moduli: vec![2],
            quantities: Vec::new(),
        };
        for part in losing.parts() {
            let is_free = |inner: &&Term| match inner {
                Term::Variable(name) => frame.names.contains(name),
                _ => true,
            };
            if let Term::Apply(Op::Remainder, both) = part {
                clues
                    .moduli
                    .extend(both[1].as_number().filter(|modulus| *modulus > 1));
            }
            if !part.is_truth() && part.size() > 1 && part.parts().iter().all(is_free) {
                clues.quantities.push(part.clone());
            }
        }
        let ranges = frame.moves.iter().flat_map(|template| &template.choices);
        let ends = ranges.flat_map(|(_, values)| &values.parts);
        clues.constants.extend(ends.filter_map(Term::as_number));
        clues.constants.extend(4..=12);
        clues.constants = distinct(clues.constants, 40);
        clues.moduli = distinct(clues.moduli, 4);
        clues.quantities = distinct(clues.quantities, 12);
        clues
    }
}

/// The first `most` different items.
pub fn distinct<T: Clone + Eq + std::hash::Hash>(items: Vec<T>, most: usize) -> Vec<T> {
    let mut seen = FxHashSet::default();
    let fresh = items.into_iter().filter(|item| seen.insert(item.clone()));
    fresh.take(most).collect()
}

/// Small expressions in the position.
fn expressions(judge: &Judge, clues: &Clues) -> Vec<Term> {
    let variables = judge.frame.sizes();
    let number = Term::Number;
    let mut cores = [variables.clone(), clues.quantities.clone()].concat();
    let mut plain = Vec::new();
    for (index, a) in variables.iter().enumerate() {
        let highest = Term::apply(Op::Highbit, [a.clone()]);
        plain.push(Term::apply(Op::Lowbit, [a.clone()]));
        plain.push(number(2).with_op(Op::Multiply, &highest));
        cores.push(highest);
        for factor in [2, 3] {
            cores.push(a.with_op(Op::Divide, &number(factor)));
            cores.push(number(factor).with_op(Op::Multiply, a));
        }
        for b in variables.iter().filter(|b| *b != a) {
            cores.push(a.with_op(Op::Subtract, b));
            // Automata cannot divide by a variable.
            if *judge.scope != Scope::Everywhere {
                cores.push(a.with_op(Op::Divide, b));
            }
        }
        for (second, b) in variables.iter().enumerate().skip(index + 1) {
            cores.extend([Op::Add, Op::Xor].map(|op| a.with_op(op, b)));
            plain.extend([Op::Min, Op::Max].map(|op| a.with_op(op, b)));
            plain.push(a.with_op(Op::Xor, b).with_op(Op::Xor, &number(1)));
            for c in &variables[second + 1..] {
                let nim_sum = a.with_op(Op::Xor, b).with_op(Op::Xor, c);
                plain.push(nim_sum.with_op(Op::Xor, &number(1)));
                plain.push(nim_sum);
            }
        }
    }
    let mut all: Vec<Term> = clues.constants.iter().copied().map(number).collect();
    for core in &cores {
        all.extend([0, 1, -1, 2, -2].map(|offset| core.with_op(Op::Add, &number(offset))));
    }
    all.extend(plain);
    for modulus in &clues.moduli {
        let reduced = |part: &&Term| match part {
            Term::Apply(Op::Remainder, both) => Some(both[0].clone()),
            _ => None,
        };
        let dividends = clues.quantities.iter().filter_map(|part| reduced(&part));
        for dividend in distinct(variables.iter().cloned().chain(dividends).collect(), 8) {
            let remainder = |term: Term| term.with_op(Op::Remainder, &number(*modulus));
            let left = remainder(dividend.clone());
            all.push(number(*modulus).with_op(Op::Subtract, &left));
            for offset in 0..*modulus.min(&24) {
                all.push(remainder(dividend.with_op(Op::Subtract, &number(offset))));
                all.push(remainder(number(offset).with_op(Op::Subtract, &dividend)));
            }
        }
    }
    distinct(all.iter().map(Term::tidied).collect(), usize::MAX)
}

/// Every action that works somewhere, and for each set of rows only the cheapest.
pub fn actions(
    judge: &Judge,
    clues: &Clues,
    samples: &Samples,
    evaluator: &Evaluator,
) -> Option<Vec<Action>> {
    let pool: Vec<Candidate> = expressions(judge, clues)
        .into_iter()
        .map(|term| Candidate {
            cost: term.size(),
            column: samples.column(judge, &term, evaluator),
            term,
        })
        .collect();
    let mut outcomes = FxHashMap::default();
    let mut all = Vec::new();
    for (index, template) in judge.frame.moves.iter().enumerate() {
        if template.choices.len() > MOST_CHOICES {
            continue;
        }
        let mut winners = Vec::new();
        for (_, point) in &samples.rows {
            let mut plays = judge.frame.plays(template, point, evaluator)?;
            plays.retain(|(_, after)| {
                let known = outcomes.entry(after.clone());
                *known.or_insert_with(|| judge.is_losing(after) == Some(true))
            });
            winners.push(plays.into_iter().map(|(chosen, _)| chosen).collect());
        }
        let search = Search {
            judge,
            samples,
            evaluator,
            template,
            winners,
        };
        all.extend(search.combinations(index, &pool)?);
    }
    all.sort_by_key(|action| action.cost);
    let mut seen = FxHashSet::default();
    all.retain(|action| !action.works.is_empty() && seen.insert(action.works.clone()));
    Some(all)
}

/// The search for the choices of one kind of move.
struct Search<'a> {
    judge: &'a Judge<'a>,
    samples: &'a Samples,
    evaluator: &'a Evaluator,
    template: &'a Template,
    /// The winning choices in each row.
    winners: Vec<Vec<Vec<i64>>>,
}

impl Search<'_> {
    fn combinations(&self, template: usize, pool: &[Candidate]) -> Option<Vec<Action>> {
        let count = self.template.choices.len();
        let lists: Vec<Vec<Candidate>> = (0..count)
            .map(|choice| self.candidates(choice, pool))
            .collect::<Option<_>>()?;
        let mut combinations: Vec<Vec<&Candidate>> = vec![Vec::new()];
        for list in &lists {
            let longer = |earlier: &Vec<_>| -> Vec<_> {
                list.iter()
                    .map(|one| [earlier, &[one][..]].concat())
                    .collect()
            };
            combinations = combinations.iter().flat_map(longer).collect();
        }
        let action = |chosen: Vec<&Candidate>| {
            self.evaluator.spend(self.winners.len())?;
            let works = self.samples.those(|row| {
                let agrees = |(value, one): (&i64, &&Candidate)| one.column[row] == Some(*value);
                let is_chosen = |winner: &Vec<i64>| winner.iter().zip(&chosen).all(agrees);
                self.winners[row].iter().any(is_chosen)
            });
            Some(Action {
                template,
                chosen: chosen.iter().map(|one| one.term.clone()).collect(),
                cost: chosen.iter().map(|one| one.cost).sum(),
                works,
            })
        };
        combinations.into_iter().map(action).collect()
    }

    /// The expressions that give a winning value of one choice somewhere, as the choice itself or as what it leaves.
    fn candidates(&self, choice: usize, pool: &[Candidate]) -> Option<Vec<Candidate>> {
        let names = self.template.choice_names();
        let variable = Term::Variable(names[choice].clone());
        let mut forms = vec![(Term::Number(0), 1)];
        for (_, result) in &self.template.results {
            forms.extend(result.without(&variable).filter(|(rest, times)| {
                times.abs() == 1 && !names.iter().any(|name| rest.mentions(name))
            }));
        }
        // An expression is harder to follow inside a power or a product.
        let is_direct = forms.len() > 1;
        // A choice among a few numbers is best given as one of them.
        let values = &self.template.choices[choice].1;
        let is_listed =
            !values.is_interval && values.parts.iter().all(|part| part.as_number().is_some());
        let mut found = Vec::new();
        for (rest, sign) in distinct(forms, 4) {
            let rests = self.samples.column(self.judge, &rest, self.evaluator);
            for target in pool {
                self.evaluator.spend(rests.len())?;
                let value = |(target, rest): (&Option<i64>, &Option<i64>)| {
                    (*target)?.checked_sub((*rest)?)?.checked_mul(sign)
                };
                let column: Vec<_> = target.column.iter().zip(&rests).map(value).collect();
                let works = self.samples.those(|row| {
                    let mut winners = self.winners[row].iter();
                    winners.any(|winner| Some(winner[choice]) == column[row])
                });
                let gap = target.term.with_op(Op::Subtract, &rest);
                let term = Term::Number(sign).with_op(Op::Multiply, &gap);
                if !works.is_empty() {
                    let term = term.tidied();
                    let weight = if is_direct || term.as_number().is_some() {
                        1
                    } else {
                        3
                    };
                    let cost = weight * target.cost.min(term.size());
                    if !is_listed || term.as_number().is_some() {
                        found.push((works, Candidate { term, cost, column }));
                    }
                }
            }
        }
        found.sort_by_key(|(_, candidate)| candidate.cost);
        if names.len() > 1 {
            found.sort_by_cached_key(|(works, one)| {
                std::cmp::Reverse(100 * self.samples.count(works) / (one.cost + 2))
            });
            found.truncate(BEST_PER_CHOICE);
        }
        Some(found.into_iter().map(|(_, candidate)| candidate).collect())
    }
}
