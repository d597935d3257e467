//! Conditions as clauses.

use super::Words;
use crate::engine::term::{Term, Values, mirrored};
use crate::report::explain::text::{and, number, or};
use winproof_verify::syntax::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less, Unequal};
use winproof_verify::syntax::{Binder, Op, Question};

/// What is said of one number, and the same of several: `is odd`, `are odd`.
struct Property {
    subject: Term,
    one: String,
    several: Option<String>,
}

impl Property {
    fn being(subject: &Term, holds: bool, what: &str) -> Property {
        let not = if holds { "" } else { "not " };
        let is_adjective = holds && !what.starts_with("a ") && !what.starts_with('0');
        Property {
            subject: subject.clone(),
            one: format!("is {not}{what}"),
            several: is_adjective.then(|| what.into()),
        }
    }
}

impl Words<'_> {
    pub fn condition(&self, term: &Term) -> String {
        if let Some(body) = self.inlined(term) {
            return self.condition(&body);
        }
        if let Some(said) = self.turn(term).or_else(|| self.about_cells(term)) {
            return said;
        }
        if let Some(cases) = term.by_cases() {
            return self.condition(&cases);
        }
        if let Some(property) = self.property(term, true) {
            return format!("{} {}", self.number(&property.subject), property.one);
        }
        match term {
            Term::Truth(true) => "0 = 0, which is always so".into(),
            Term::Truth(false) => "0 = 1, which is never so".into(),
            Term::Apply(Op::And, all) => self.given(term, || self.conjunction(all)),
            Term::Apply(Op::Or, all) => self.disjunction(all),
            Term::Apply(Op::Not, inner) => self.denial(&inner[0]),
            Term::Apply(Op::Implies, both) => {
                let then = self.given(&both[0], || self.part(&both[1]));
                format!("if {}, then {then}", self.condition(&both[0]))
            }
            Term::Apply(Op::Iff, both) => {
                format!(
                    "{} exactly when {}",
                    self.part(&both[0]),
                    self.part(&both[1])
                )
            }
            Term::Chain(operands, links) => self.chain(operands, links),
            Term::In(item, values) => format!("{} is {}", self.number(item), self.one_of(values)),
            Term::If(parts) => {
                let [test, yes, no] = &**parts;
                let yes = self.given(test, || self.part(yes));
                format!(
                    "if {}, then {yes}; otherwise {}",
                    self.condition(test),
                    self.condition(no)
                )
            }
            Term::Bind(binder, ..) => self.quantified(*binder, term),
            Term::Call(definition, arguments) => self.named(definition, arguments),
            Term::Ask(Question::Periodic, both) => self.periodic(&both[0], &both[1]),
            Term::Ask(question, arguments) => self.outcome(*question, arguments),
            Term::AskHere(question) => self.outcome_here(*question, true),
            Term::Positions(Binder::Forall, body) => {
                format!("in every position, {}", self.condition(body))
            }
            Term::Positions(_, body) => {
                format!("there is a position in which {}", self.condition(body))
            }
            Term::Number(_) | Term::Named(..) | Term::Variable(_) | Term::Apply(..) => {
                self.maths(term)
            }
            Term::Cell(_) | Term::Copies(_) => self.maths(term),
        }
    }

    /// A condition inside another, in brackets if it could be misread.
    pub fn part(&self, term: &Term) -> String {
        let term = &self.inlined(term).unwrap_or_else(|| term.clone());
        let is_compound = match term {
            Term::Apply(Op::And, all) => self.runs(all).len() > 1,
            Term::Apply(op, _) => matches!(op, Op::Or | Op::Implies | Op::Iff),
            Term::Chain(operands, _) => operands.iter().any(|term| matches!(term, Term::If(_))),
            _ => matches!(term, Term::If(_) | Term::Bind(..) | Term::Positions(..)),
        };
        match is_compound && self.property(term, true).is_none() {
            true => format!("({})", self.condition(term)),
            false => self.condition(term),
        }
    }

    fn denial(&self, term: &Term) -> String {
        let term = &self.inlined(term).unwrap_or_else(|| term.clone());
        if let Some(property) = self.property(term, false) {
            return format!("{} {}", self.number(&property.subject), property.one);
        }
        match term {
            Term::Chain(_, links) if links.len() == 1 => self.condition(&term.negated()),
            Term::In(item, values) => {
                format!("{} is not {}", self.number(item), self.one_of(values))
            }
            Term::AskHere(question) => self.outcome_here(*question, false),
            Term::Ask(question, arguments) if *question != Question::Periodic => {
                self.denied_outcome(*question, arguments)
            }
            _ => format!("it is not true that {}", self.part(term)),
        }
    }

    /// Neighbours that say the same of different numbers, gathered.
    fn runs<'t>(&self, all: &'t [Term]) -> Vec<&'t [Term]> {
        let several = |term: &Term| {
            let term = self.inlined(term).unwrap_or_else(|| term.clone());
            self.property(&term, true)?.several
        };
        all.chunk_by(|a, b| several(a).is_some() && several(a) == several(b))
            .collect()
    }

    fn conjunction(&self, all: &[Term]) -> String {
        let said = |run: &[Term]| {
            let property = |term: &Term| {
                self.property(&self.inlined(term).unwrap_or_else(|| term.clone()), true)
            };
            let properties: Vec<Property> = run.iter().filter_map(property).collect();
            match &properties[..] {
                [
                    Property {
                        several: Some(what),
                        ..
                    },
                    _,
                    rest @ ..,
                ] => {
                    let subjects = and(properties.iter().map(|one| self.maths(&one.subject)));
                    let each = if rest.is_empty() { "both" } else { "all" };
                    format!("{subjects} are {each} {what}")
                }
                _ => self.part(&run[0]),
            }
        };
        joined(self.runs(all).into_iter().map(said).collect(), "and")
    }

    fn disjunction(&self, all: &[Term]) -> String {
        joined(all.iter().map(|term| self.part(term)).collect(), "or")
    }

    fn one_of(&self, values: &Values) -> String {
        let each: Vec<String> = values.parts.iter().map(|part| self.maths(part)).collect();
        match values.is_interval {
            true => format!("from {} to {}", each[0], each[1]),
            false => or(each),
        }
    }

    /// The school name for what a condition says of one number, or for its denial.
    fn property(&self, term: &Term, holds: bool) -> Option<Property> {
        if let Some((subject, excludes_small)) = primality(term) {
            let what = match excludes_small || self.is_at_least(&subject, 2) {
                true => "prime",
                false if self.is_at_least(&subject, 1) => "1 or a prime",
                false => "a prime or below 2",
            };
            return Some(Property::being(&subject, holds, what));
        }
        match term {
            Term::Apply(Op::And, both) if both.len() == 2 => {
                let property = self.given(&both[0], || self.property(&both[1], holds))?;
                let is_positive = both[0] == property.subject.is(AtLeast, &Term::Number(1));
                (is_positive && property.one.ends_with("a power of 2")).then_some(property)
            }
            Term::Chain(both, links) if links[..] == [Unequal] => {
                self.property(&both[0].is(Equal, &both[1]), !holds)
            }
            Term::Chain(both, links) if links[..] == [Equal] => {
                let either = [(&both[0], &both[1]), (&both[1], &both[0])];
                either.iter().find_map(|(a, b)| self.equation(a, b, holds))
            }
            Term::In(item, values) if !values.is_interval => {
                let left = values.parts.iter().map(Term::as_number);
                self.remainders(item, &left.collect::<Option<Vec<_>>>()?, holds)
            }
            _ => None,
        }
    }

    fn equation(&self, left: &Term, right: &Term, holds: bool) -> Option<Property> {
        let Term::Apply(op, operands) = left else {
            return None;
        };
        let root = Term::apply(Op::Isqrt, [right.clone()]);
        match (op, &operands[..]) {
            (Op::Remainder, _) => self.remainders(left, &[right.as_number()?], holds),
            (Op::Lowbit | Op::Highbit, [inner]) if inner == right => {
                let what = match self.is_at_least(right, 1) {
                    true => "a power of 2",
                    false => "0 or a power of 2",
                };
                Some(Property::being(right, holds, what))
            }
            (Op::Multiply, [a, b]) if *a == root && *b == root => {
                Some(Property::being(right, holds, "a square number"))
            }
            _ => None,
        }
    }

    fn remainders(&self, term: &Term, left: &[i64], holds: bool) -> Option<Property> {
        let Term::Apply(Op::Remainder, both) = term else {
            return None;
        };
        let divisor = self.maths(&both[1]);
        Some(match (both[1].as_number(), left) {
            (Some(2), [left @ (0 | 1)]) => {
                let parity = if (*left == 0) == holds { "even" } else { "odd" };
                Property::being(&both[0], true, parity)
            }
            (_, [0]) => Property::being(&both[0], holds, &format!("a multiple of {divisor}")),
            _ => {
                let leaves = if holds { "leaves" } else { "does not leave" };
                let remainder = if left.len() == 1 { "remainder " } else { "" };
                let left = or(left.iter().map(|value| number(*value)));
                Property {
                    subject: both[0].clone(),
                    one: format!("{leaves} {remainder}{left} on division by {divisor}"),
                    several: None,
                }
            }
        })
    }

    fn chain(&self, operands: &[Term], links: &[Comparison]) -> String {
        if let Some(said) = self.halvings(operands, links) {
            return said;
        }
        if let ([left, right], [link]) = (operands, links) {
            if let Some(said) = self.comparison(left, *link, right) {
                return said;
            }
            if left.as_number().is_some() && self.phrase(right).is_some() {
                return self.chain(&[right.clone(), left.clone()], &[mirrored(*link)]);
            }
            if self.phrase(left).is_some() || self.phrase(right).is_some() {
                return format!(
                    "{} {} {}",
                    self.number(left),
                    verb(*link),
                    self.number(right)
                );
            }
        }
        let mut text = self.side(&operands[0]);
        for (link, operand) in links.iter().zip(&operands[1..]) {
            text += &format!(" {} {}", symbol(*link), self.side(operand));
        }
        text
    }

    /// A comparison of the powers of 2 in some numbers.
    fn halvings(&self, operands: &[Term], links: &[Comparison]) -> Option<String> {
        let number = |term: &Term| match term {
            Term::Apply(Op::Lowbit, inner) if self.is_at_least(&inner[0], 1) => {
                Some(self.maths(&inner[0]))
            }
            _ => None,
        };
        let numbers: Vec<String> = operands.iter().map(number).collect::<Option<_>>()?;
        let more = |a: &str, b: &str| {
            format!("{a} can be halved more times than {b} before it becomes odd")
        };
        match links {
            [Less] => Some(more(&numbers[1], &numbers[0])),
            [Greater] => Some(more(&numbers[0], &numbers[1])),
            _ if links.iter().all(|link| *link == Equal) => Some(format!(
                "{} can each be halved the same number of times before they become odd",
                and(numbers)
            )),
            _ => None,
        }
    }

    fn side(&self, term: &Term) -> String {
        match term {
            Term::If(_) | Term::Bind(..) | Term::Ask(..) => self.operand(term),
            _ => self.maths(term),
        }
    }

    /// The comparisons that have a plainer form than their two sides.
    fn comparison(&self, left: &Term, link: Comparison, right: &Term) -> Option<String> {
        let Term::Apply(op, operands) = left else {
            return None;
        };
        let each = || and(operands.iter().map(|operand| self.maths(operand)));
        let all = if operands.len() == 2 { "both" } else { "all" };
        Some(match (op, link, right) {
            (Op::Max, AtMost | Less, Term::Number(_))
            | (Op::Min, AtLeast | Greater, Term::Number(_)) => {
                format!(
                    "{} are {all} {} {}",
                    each(),
                    &verb(link)[3..],
                    self.maths(right)
                )
            }
            (Op::BitAnd, Equal, Term::Number(0)) if operands.len() == 2 => {
                format!(
                    "{}, written in binary, never have a 1 in the same place",
                    each()
                )
            }
            _ => return None,
        })
    }

    fn quantified(&self, binder: Binder, term: &Term) -> String {
        let (variables, body) = term.unbound(binder);
        let names = self.ranges(&variables);
        self.within(&variables, || match (binder, body) {
            (Binder::Forall, Term::Apply(Op::Implies, both)) => {
                let then = self.given(&both[0], || self.condition(&both[1]));
                format!(
                    "for every {names} such that {}, {then}",
                    self.condition(&both[0])
                )
            }
            (Binder::Forall, _) => format!("for every {names}, {}", self.condition(body)),
            _ => {
                let there = if variables.len() == 1 {
                    "is a number"
                } else {
                    "are numbers"
                };
                format!("there {there} {names} such that {}", self.condition(body))
            }
        })
    }

    fn periodic(&self, period: &Term, from: &Term) -> String {
        let what = if self.game.is_sum() {
            "the nim-values repeat"
        } else {
            "the way that a heap plays repeats"
        };
        let repeat = format!("{what} every {} heaps", self.maths(period));
        match from {
            Term::Number(0) => format!("{repeat}, for ever"),
            _ => format!("{repeat}, for ever, from a heap of {} on", self.maths(from)),
        }
    }

    /// Whether the conditions in force say that a number is at least `least`.
    pub(super) fn is_at_least(&self, term: &Term, least: i64) -> bool {
        let reaches =
            |bound: &Term, more: i64| bound.as_number().is_some_and(|n| n >= least - more);
        let shows = |a: &Term, link: Comparison, b: &Term| {
            let more = i64::from(link == Greater);
            let bounds_it =
                a == term || matches!(a, Term::Apply(Op::Min, all) if all.contains(term));
            bounds_it && matches!(link, AtLeast | Greater) && reaches(b, more)
        };
        self.given.borrow().iter().any(|fact| match fact {
            Term::Chain(operands, links) => operands.windows(2).zip(links).any(|(pair, link)| {
                shows(&pair[0], *link, &pair[1]) || shows(&pair[1], mirrored(*link), &pair[0])
            }),
            Term::In(item, values) if **item == *term => match values.is_interval {
                true => reaches(&values.parts[0], 0),
                false => values.parts.iter().all(|part| reaches(part, 0)),
            },
            _ => false,
        })
    }
}

/// The number that a condition tests for divisors, and whether it also requires that number to be 2 or more.
pub fn primality(term: &Term) -> Option<(Term, bool)> {
    let two = Term::Number(2);
    match term {
        Term::Apply(Op::And, both) if both.len() == 2 => {
            let (subject, _) = primality(&both[1])?;
            let bounds = [
                subject.is(AtLeast, &two),
                subject.is(Greater, &Term::Number(1)),
            ];
            bounds.contains(&both[0]).then_some((subject, true))
        }
        Term::Bind(Binder::Forall, name, Some(values), body) if values.is_interval => {
            let subject = match &values.parts[1] {
                Term::Apply(Op::Isqrt, inner) => &inner[0],
                Term::Apply(Op::Subtract, both) if both[1] == Term::Number(1) => &both[0],
                _ => return None,
            };
            let remainder = subject.with_op(Op::Remainder, &Term::Variable(name.clone()));
            let tests = [Unequal, Greater].map(|is| remainder.is(is, &Term::Number(0)));
            (values.parts[0] == two && tests.contains(body)).then(|| (subject.clone(), false))
        }
        _ => None,
    }
}

/// Clauses that have lists of their own are kept apart by commas.
fn joined(clauses: Vec<String>, conjunction: &str) -> String {
    let is_long = |clause: &String| {
        [", ", " and ", " or "]
            .iter()
            .any(|mark| clause.contains(mark))
    };
    match clauses.iter().any(is_long) {
        true => clauses.join(&format!(", {conjunction} ")),
        false => crate::source::words::listed(clauses, conjunction),
    }
}

fn symbol(link: Comparison) -> &'static str {
    match link {
        Equal => "=",
        Unequal => "≠",
        Less => "\\<",
        AtMost => "≤",
        Greater => "\\>",
        AtLeast => "≥",
    }
}

fn verb(link: Comparison) -> &'static str {
    match link {
        Equal => "is",
        Unequal => "is not",
        Less => "is less than",
        AtMost => "is at most",
        Greater => "is more than",
        AtLeast => "is at least",
    }
}
