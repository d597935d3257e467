//! Prints the syntax tree back as a game file. Every compound operand gets brackets, which shows how it was read.

use super::tree::*;
use crate::error::{escape, joined};
use std::fmt;

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Winner::First => "won by first",
            Winner::Second => "won by second",
            Winner::Draw => "drawn",
        })
    }
}

/// A part with the words round it, or nothing if the part is empty.
fn optional(before: &str, part: String, after: &str) -> String {
    if part.is_empty() {
        part
    } else {
        format!("{before}{part}{after}")
    }
}

impl Game {
    pub fn show(&self, expr: &Expr) -> String {
        let operand = |expr| self.operand(expr);
        match &expr.kind {
            Kind::Constant(value) if expr.is_truth => (*value != 0).to_string(),
            Kind::Constant(value) => value.to_string(),
            Kind::Variable(variable) => variable.name.clone(),
            Kind::Call(index, all) => {
                self.definitions[*index].name.clone() + &optional("(", self.listed(all), ")")
            }
            Kind::Ask(question, arguments) => {
                format!("{}({})", question.text(), self.listed(arguments))
            }
            Kind::Apply(op, operands) if op.precedence().is_none() => {
                format!("{}({})", op.text(), self.listed(operands))
            }
            Kind::Apply(op, both) => {
                format!("{} {} {}", operand(&both[0]), op.text(), operand(&both[1]))
            }
            Kind::If(all) => format!(
                "if {} then {} else {}",
                operand(&all[0]),
                operand(&all[1]),
                operand(&all[2])
            ),
            Kind::Chain(operands, links) => {
                let rest = links
                    .iter()
                    .zip(&operands[1..])
                    .map(|(link, next)| format!(" {} {}", link.text(), operand(next)));
                operand(&operands[0]) + &rest.collect::<String>()
            }
            Kind::In(item, range) => operand(item) + &self.within(range),
            Kind::Bind(binder, Variable { name, .. }, range, body) => {
                format!(
                    "{} {name}{}: {}",
                    binder.text(),
                    joined(range, |range| self.within(range)),
                    self.show(body)
                )
            }
        }
    }

    fn operand(&self, expr: &Expr) -> String {
        match &expr.kind {
            Kind::Constant(_) | Kind::Variable(_) | Kind::Call(..) | Kind::Ask(..) => {
                self.show(expr)
            }
            Kind::Apply(op, _) if op.precedence().is_none() => self.show(expr),
            _ => format!("({})", self.show(expr)),
        }
    }

    fn listed(&self, exprs: &[Expr]) -> String {
        joined(exprs, |expr| self.show(expr))
    }

    fn within(&self, range: &Range) -> String {
        match range {
            Range::Interval(ends) => {
                format!(" in {}..{}", self.operand(&ends[0]), self.operand(&ends[1]))
            }
            Range::List(items) => format!(" in {{{}}}", self.listed(items)),
        }
    }

    /// Everything but the starts and claims, one statement to a line.
    pub fn show_rules(&self) -> Vec<String> {
        let clause =
            |word, condition: &Option<Expr>| optional(word, self.listed(condition.as_slice()), "");
        let mut lines: Vec<String> = self
            .title
            .iter()
            .map(|title| format!("game \"{}\"", escape(title)))
            .collect();
        lines.extend(
            self.players
                .iter()
                .map(|players| format!("players {}", players.join(", "))),
        );
        for Definition {
            name,
            parameters,
            body,
        } in &self.definitions
        {
            lines.push(format!(
                "def {name}{} = {}",
                optional("(", parameters.join(", "), ")"),
                self.show(body)
            ));
        }
        lines.push(match &self.shape {
            Shape::Heaps => "heaps".into(),
            Shape::Fixed { count, nonempty } => {
                format!("heaps {count}{}", if *nonempty { " nonempty" } else { "" })
            }
            Shape::State { names, condition } => {
                format!("state {}{}", names.join(", "), clause(" where ", condition))
            }
        });
        for Move {
            label,
            pattern,
            ranges,
            guard,
            results,
            ..
        } in &self.moves
        {
            let (label, pattern) = (
                optional(" ", label.clone(), ""),
                joined(pattern, |heap| heap.name.clone()),
            );
            let ranges = joined(ranges, |(variable, range)| {
                variable.name.clone() + &self.within(range)
            });
            let (results, ranges) = (self.listed(results), optional(" for ", ranges, ""));
            lines.push(format!(
                "move{label}: {pattern} -> {results}{ranges}{}",
                clause(" if ", guard)
            ));
        }
        for Ending { winner, condition } in &self.endings {
            let keyword = if *winner == Winner::First {
                "win"
            } else {
                "lose"
            };
            lines.push(format!("{keyword} if {}", self.show(condition)));
        }
        lines.extend(self.misere.then(|| "misere".into()));
        lines
    }
}
