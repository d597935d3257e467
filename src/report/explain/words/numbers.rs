//! Numbers in words, where words are plainer than symbols.

use super::Words;
use crate::engine::term::{Name, Term, Values};
use crate::report::explain::text::{and, italic, or};
use winproof_verify::syntax::{Binder, Op, Question};

impl Words<'_> {
    pub fn number(&self, term: &Term) -> String {
        self.phrase(term).unwrap_or_else(|| self.maths(term))
    }

    /// `None` if symbols say it best.
    pub fn phrase(&self, term: &Term) -> Option<String> {
        if let Some(body) = self.inlined(term) {
            return self.phrase(&body);
        }
        Some(match term {
            Term::Variable(name) => self.reading(name)?,
            Term::Apply(op, operands) => {
                let each = || and(operands.iter().map(|operand| self.maths(operand)));
                match (op, &operands[..]) {
                    (Op::Lowbit, _) => format!("the largest power of 2 that divides {}", each()),
                    (Op::Highbit, _) => {
                        format!("the largest power of 2 that is at most {}", each())
                    }
                    (Op::Min, [_, _]) => format!("the smaller of {}", each()),
                    (Op::Max, [_, _]) => format!("the larger of {}", each()),
                    (Op::Min, _) => format!("the smallest of {}", each()),
                    (Op::Max, _) => format!("the largest of {}", each()),
                    (Op::Gcd, _) => format!("the greatest common divisor of {}", each()),
                    (Op::Multiply, [Term::Number(2), Term::Apply(Op::Highbit, inner)])
                        if self.is_at_least(&inner[0], 1) =>
                    {
                        format!("the next power of 2 above {}", self.maths(&inner[0]))
                    }
                    (Op::Remainder, [dividend, divisor]) => format!(
                        "the remainder of {} on division by {}",
                        self.maths(dividend),
                        self.maths(divisor)
                    ),
                    _ => return None,
                }
            }
            Term::If(_) => self
                .by_cases(term, &|branch| self.number(branch))
                .join(", "),
            Term::Bind(Binder::Sum, ..) => self.total(term),
            Term::Ask(Question::Nim, heap) => {
                format!("the nim-value of a heap of {}", self.maths(&heap[0]))
            }
            _ => return None,
        })
    }

    /// A clause for each branch of `if … else if … else`.
    pub fn by_cases(&self, mut term: &Term, say: &dyn Fn(&Term) -> String) -> Vec<String> {
        let mut clauses = Vec::new();
        while let Term::If(parts) = term {
            let otherwise = if clauses.is_empty() { "" } else { "or else " };
            let branch = self.given(&parts[0], || say(&parts[1]));
            clauses.push(format!(
                "{otherwise}{branch} if {}",
                self.condition(&parts[0])
            ));
            term = &parts[2];
        }
        clauses.push(format!("and otherwise {}", say(term)));
        clauses
    }

    fn total(&self, term: &Term) -> String {
        let (variables, body) = term.unbound(Binder::Sum);
        match counted_condition(body) {
            Some((Term::Number(1), condition)) => {
                format!("the number of {}", self.cases_where(&variables, condition))
            }
            Some((addend, condition)) => format!(
                "the sum of {} over all {}",
                self.number(addend),
                self.cases_where(&variables, condition)
            ),
            None => {
                let (addend, over) = (self.number(body), self.ranges(&variables));
                format!("the sum, over every {over}, of {addend}")
            }
        }
    }

    /// `values of n from 1 to 9 for which …`
    pub fn cases_where(&self, variables: &[(Name, Option<Values>)], condition: &Term) -> String {
        let what = if variables.len() == 1 {
            "values"
        } else {
            "choices"
        };
        let condition = self.within(variables, || self.condition(condition));
        format!("{what} of {} for which {condition}", self.ranges(variables))
    }

    /// `a and b from 1 to 9, and c from 2 to 5`
    pub fn ranges(&self, variables: &[(Name, Option<Values>)]) -> String {
        let group = |run: &[(Name, Option<Values>)]| {
            let names = and(run.iter().map(|(name, _)| italic(name)));
            match &run[0].1 {
                Some(values) => format!("{names} {}", self.range(values)),
                None => names,
            }
        };
        let groups: Vec<String> = variables.chunk_by(|a, b| a.1 == b.1).map(group).collect();
        and(groups)
    }

    pub fn range(&self, values: &Values) -> String {
        let each: Vec<String> = values.parts.iter().map(|part| self.maths(part)).collect();
        match values.is_interval {
            true => format!("from {} to {}", each[0], each[1]),
            false => format!("equal to {}", or(each)),
        }
    }

    /// Words something that is said of variables in their ranges.
    pub fn within<T>(&self, variables: &[(Name, Option<Values>)], say: impl FnOnce() -> T) -> T {
        let bound = |(name, values): &(Name, Option<Values>)| {
            Some(Term::In(
                Box::new(Term::Variable(name.clone())),
                values.clone()?,
            ))
        };
        self.given(&Term::all(variables.iter().filter_map(bound)), say)
    }
}

/// The addend and the condition of `if condition then addend else 0`.
pub fn counted_condition(body: &Term) -> Option<(&Term, &Term)> {
    match body {
        Term::If(parts) if parts[2] == Term::Number(0) => Some((&parts[1], &parts[0])),
        _ => None,
    }
}
