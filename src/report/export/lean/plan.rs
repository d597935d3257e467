//! Builds the automaton of a formula, and writes each step as a theorem. Equal steps are written once.

use super::automaton::{self, Automaton, Step, Trace};
use super::data::below;
use super::expr::{Link, integer, list};
use super::formula::{Atom, Formula};
use super::library::Part;
use super::tour::Numerals;
use super::unary;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use winproof_verify::syntax::Op;

/// The transitions that the kernel checks before it empties its cache.
const PIECE: u64 = 8_000;
const MAX_WORK: u64 = 10_000_000;
pub const FALSE: &str = "it is false";
const TOO_LARGE: &str = "its automata are too large for Lean's kernel";
const MIXED: &str = "`shift` or `lowest` is not supported beside evidence in another numeration";

type Planned<T> = Result<T, &'static str>;

/// A Lean term, and the automaton that it is or speaks of.
#[derive(Clone)]
struct Named {
    term: String,
    automaton: Rc<Automaton>,
    automaton_term: String,
}

#[derive(Clone)]
pub struct Planner {
    given: Option<Rc<Automaton>>,
    /// The numeration of the formula in hand, which is empty for base 2.
    word: Vec<u16>,
    /// Whether any step is in another.
    has_numerals: bool,
    automata: FxHashMap<Rc<Automaton>, String>,
    /// By the numeration and the statement, less its result.
    facts: FxHashMap<(Vec<u16>, String), Named>,
    /// By the definition.
    plans: FxHashMap<String, String>,
    /// The declarations not yet taken.
    text: String,
    work: u64,
}

impl Planner {
    /// The certificate's automaton is `given` in Lean, and all others read in its order.
    pub fn new(given: Option<Automaton>) -> Planner {
        let text = given
            .iter()
            .map(|given| format!("noncomputable def given : Aut := {}\n", given.to_lean()))
            .collect();
        let (automata, facts, plans) = Default::default();
        Planner {
            given: given.map(Rc::new),
            word: Vec::new(),
            has_numerals: false,
            automata,
            facts,
            plans,
            text,
            work: 0,
        }
    }

    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    /// The part of the library that the steps need, beyond those for base 2.
    pub fn part(&self) -> Option<Part> {
        self.has_numerals.then_some(Part::NumeralAtoms)
    }

    /// The argument of `Formula.follows` for a closed formula.
    pub fn prove(&mut self, formula: &Formula) -> Planned<String> {
        if matches!(formula, Formula::Const(true)) {
            return Ok("none".to_owned());
        }
        let word = formula.find(&|atom| match atom {
            Atom::Given => self.given.as_ref().map(|given| given.word.clone()),
            Atom::Digits(_, word) => Some(word.clone()),
            _ => None,
        });
        self.word = word.unwrap_or_default();
        let (plan, _) = self.plan(formula)?;
        if plan.automaton.finals[0] {
            Ok(format!("(some ⟨_, {}⟩)", plan.term))
        } else {
            Err(FALSE)
        }
    }

    /// The automaton in base 2 of a formula about the first few variables, with a track for each in turn.
    pub fn relation(&mut self, formula: &Formula, tracks: usize) -> Planned<Automaton> {
        let (built, reads) = match formula {
            Formula::Const(value) => (Rc::new(automaton::constant(*value)), Vec::new()),
            _ => self
                .plan(formula)
                .map(|(plan, reads)| (plan.automaton, reads))?,
        };
        let parts = [(&*built, &reads[..]), (&automaton::constant(true), &[])];
        let trace = automaton::product(Link::And, tracks, parts).ok_or(TOO_LARGE)?;
        Ok(trace.walk.minimal().0)
    }

    /// The name of an automaton in Lean. It is declared the first time.
    pub fn name(&mut self, automaton: &Rc<Automaton>) -> String {
        let name = format!("aut{}", self.automata.len());
        let known = self.automata.entry(automaton.clone()).or_insert_with(|| {
            self.text += &format!(
                "noncomputable def {name} : Aut := {}\n",
                automaton.to_lean()
            );
            name
        });
        known.clone()
    }

    /// The plan, and the variable on each track.
    fn plan(&mut self, formula: &Formula) -> Planned<(Named, Vec<usize>)> {
        match formula {
            Formula::Const(_) => Err(FALSE),
            Formula::Other(reason) => Err(reason),
            Formula::Atom(atom, variables) => {
                let fact = self.atom(atom)?;
                Ok((self.name_plan(".atom", fact, &[]), variables.clone()))
            }
            Formula::Not(inner) => {
                let (plan, variables) = self.plan(inner)?;
                let (term, automaton_term) = (
                    format!("(.not {})", plan.term),
                    format!("{}.flip", plan.automaton_term),
                );
                Ok((
                    Named {
                        term,
                        automaton: Rc::new(plan.automaton.flipped()),
                        automaton_term,
                    },
                    variables,
                ))
            }
            Formula::Link(link, a, b) => {
                let ((a, a_variables), (b, b_variables)) = (self.plan(a)?, self.plan(b)?);
                let mut variables = Vec::new();
                let reads = [
                    places(&a_variables, &mut variables),
                    places(&b_variables, &mut variables),
                ];
                let fact =
                    self.product(*link, variables.len(), [(&a, &reads[0]), (&b, &reads[1])])?;
                Ok((
                    self.name_plan(".link", fact, &[&a.term, &b.term]),
                    variables,
                ))
            }
            Formula::Exists(variable, body) => {
                let (body, body_variables) = self.plan(body)?;
                let mut variables = vec![*variable];
                let reads = places(&body_variables, &mut variables);
                variables.remove(0);
                let statement = format!(
                    "IsProjection {} {} {}",
                    body.automaton_term,
                    list(&reads),
                    variables.len()
                );
                let (of, tracks) = (&*body.automaton, variables.len());
                let fact = self.step(statement, || {
                    if !of.word.is_empty() {
                        return Numerals(&of.word).projection(of, &reads, tracks, PIECE);
                    }
                    let (trace, more) = automaton::projection(of, &reads, tracks)?;
                    Some(trace.checked_by(format!("isProjection {more}"), 2))
                })?;
                Ok((self.name_plan(".ex", fact, &[&body.term]), variables))
            }
        }
    }

    fn product(
        &mut self,
        link: Link,
        tracks: usize,
        parts: [(&Named, &[usize]); 2],
    ) -> Planned<Named> {
        let [a, b] = parts.map(|(plan, reads)| format!("{} {}", plan.automaton_term, list(reads)));
        let parts = parts.map(|(plan, reads)| (&*plan.automaton, reads));
        self.step(
            format!("IsProduct {link} {a} {b} {tracks}"),
            || match &parts[0].0.word[..] {
                [] => Some(
                    automaton::product(link, tracks, parts)?.checked_by("isProduct".to_owned(), 1),
                ),
                word => Numerals(word).product(link, tracks, parts),
            },
        )
    }

    /// An atom of a formula that is not in base 2.
    fn numeral_atom(&mut self, atom: &Atom) -> Planned<Named> {
        let word = self.word.clone();
        let numerals = Numerals(&word);
        match atom {
            Atom::Linear(coefficients, constant) => {
                let statement = format!("IsAtom {}", linear(coefficients, *constant));
                self.step(statement, || numerals.linear(coefficients, *constant))
            }
            Atom::Digits(Op::Shift, _) => {
                self.step(format!("IsAtom (.shift {word:?}) 2"), || numerals.shift())
            }
            Atom::Digits(..) => {
                self.step(format!("IsAtom (.lowest {word:?}) 2"), || numerals.lowest())
            }
            _ => Err("a bit function or a sum of nim-values is not supported outside base 2"),
        }
    }

    fn atom(&mut self, atom: &Atom) -> Planned<Named> {
        let msd = self
            .given
            .as_ref()
            .is_some_and(|given| given.msd && given.word.is_empty());
        match atom {
            Atom::Given => {
                let automaton = self
                    .given
                    .clone()
                    .ok_or("it needs evidence for all sizes")?;
                if automaton.word != self.word {
                    return Err(MIXED);
                }
                Ok(Named {
                    term: "isGiven".to_owned(),
                    automaton,
                    automaton_term: "given".to_owned(),
                })
            }
            Atom::Digits(_, word) if *word != self.word => Err(MIXED),
            Atom::Digits(..) => self.numeral_atom(atom),
            _ if !self.word.is_empty() => self.numeral_atom(atom),
            Atom::Table(automaton) => {
                let name = self.name(automaton);
                Ok(Named {
                    term: format!("(isGiven (A := {name}))"),
                    automaton: automaton.clone(),
                    automaton_term: name,
                })
            }
            Atom::Tally(terms, constant, modulus) => {
                let atom = format!("(.tally {terms:?} {} {modulus})", integer(*constant));
                self.fact(format!("IsAtom {atom} {}", terms.len()), || {
                    let trace = unary::tally(terms, *constant, *modulus)?;
                    Some(("isTally".to_owned(), trace, 10))
                })
            }
            Atom::Digit(digit, tracks) => self
                .fact(format!("IsAtom (.digit {digit}) {tracks}"), || {
                    Some(("isDigit".to_owned(), unary::digit(*digit, *tracks)?, 1))
                }),
            Atom::Bit(bit) => self.fact(format!("IsAtom (.bit {bit}) 3"), || {
                Some(("isBitwise".to_owned(), automaton::bitwise(*bit, msd)?, 1))
            }),
            Atom::Linear(coefficients, constant) => {
                let atom = linear(coefficients, *constant);
                let lsd = self.fact(format!("IsAtom {atom}"), || {
                    Some((
                        "isLinear".to_owned(),
                        automaton::carry(coefficients, *constant)?,
                        5,
                    ))
                })?;
                if !msd {
                    return Ok(lsd);
                }
                self.fact(format!("IsReversed {atom}"), || {
                    let cost = lsd.automaton.states() as u64;
                    Some((
                        format!("IsAtom.reverse {}", lsd.term),
                        automaton::reversal(&lsd.automaton)?,
                        cost,
                    ))
                })
            }
        }
    }

    /// `build` gives the lemma, its trace, and the cost of a transition.
    fn fact(
        &mut self,
        statement: String,
        build: impl FnOnce() -> Option<(String, Trace, u64)>,
    ) -> Planned<Named> {
        self.step(statement, || {
            build().map(|(lemma, trace, cost)| trace.checked_by(lemma, cost))
        })
    }

    fn step(&mut self, statement: String, build: impl FnOnce() -> Option<Step>) -> Planned<Named> {
        let key = (self.word.clone(), statement.clone());
        if let Some(known) = self.facts.get(&key) {
            return Ok(known.clone());
        }
        let Step {
            lemma,
            trace,
            result,
            costs,
        } = build().ok_or(TOO_LARGE)?;
        self.work += costs.iter().sum::<u64>();
        if self.work > MAX_WORK {
            return Err(TOO_LARGE);
        }
        self.has_numerals |= !result.word.is_empty();
        let (automaton, number) = (Rc::new(result), self.facts.len());
        let automaton_term = self.name(&automaton);
        let pieces = below(costs, PIECE);
        self.text += &format!("noncomputable def trace{number} : {trace}\n");
        self.text += &format!(
            "theorem fact{number} : {statement} {automaton_term} := {lemma} trace{number} by_kernel {pieces}\n"
        );
        let fact = Named {
            term: format!("fact{number}"),
            automaton,
            automaton_term,
        };
        self.facts.insert(key, fact.clone());
        Ok(fact)
    }

    fn name_plan(&mut self, constructor: &str, fact: Named, parts: &[&str]) -> Named {
        let definition = [&[constructor, &fact.term], parts].concat().join(" ");
        let name = format!("plan{}", self.plans.len());
        let name = self
            .plans
            .entry(definition)
            .or_insert_with_key(|definition| {
                let (tracks, automaton) = (fact.automaton.tracks, &fact.automaton_term);
                self.text += &format!(
                    "noncomputable def {name} : Plan {tracks} {automaton} := {definition}\n"
                );
                name
            });
        Named {
            term: name.clone(),
            ..fact
        }
    }
}

/// A linear atom, and how many tracks it has.
fn linear(coefficients: &[i128], constant: i128) -> String {
    format!(
        "(.linear {} {}) {}",
        list(coefficients),
        integer(constant),
        coefficients.len()
    )
}

/// Where each variable is among the tracks, which gain those that they lack.
fn places(variables: &[usize], tracks: &mut Vec<usize>) -> Vec<usize> {
    let place = |variable: &usize| {
        tracks
            .iter()
            .position(|track| track == variable)
            .unwrap_or_else(|| {
                tracks.push(*variable);
                tracks.len() - 1
            })
    };
    variables.iter().map(place).collect()
}
