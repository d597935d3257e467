//! A term in the game language, for the verifier to read.

use super::{Name, Term, Values};
use winproof_verify::syntax::{Binder, Game, Layout};

/// Spells a term whose variables are all bound. They get names that mean nothing else in the game.
pub fn spell(term: &Term, game: &Game) -> String {
    let mut prefix = String::from("v_");
    let is_taken = |prefix: &str| game.definitions.iter().any(|d| d.name.starts_with(prefix));
    while is_taken(&prefix) {
        prefix.push('_');
    }
    let scope = Vec::new();
    Speller {
        layout: &game.layout,
        prefix,
        scope,
    }
    .term(term)
}

struct Speller<'a> {
    layout: &'a Layout,
    prefix: String,
    scope: Vec<Name>,
}

impl Speller<'_> {
    fn term(&mut self, term: &Term) -> String {
        match term {
            Term::Number(number) | Term::Named(_, number) => format!("({number})"),
            Term::Truth(truth) => truth.to_string(),
            Term::Variable(name) => match self.scope.iter().rposition(|other| other == name) {
                Some(depth) => format!("{}{depth}", self.prefix),
                None => name.to_string(),
            },
            Term::Apply(op, operands) if op.precedence().is_some() => {
                format!("({})", self.joined(operands, &format!(" {} ", op.text())))
            }
            Term::Apply(op, operands) => {
                format!("({}({}))", op.text(), self.joined(operands, ", "))
            }
            Term::Chain(operands, links) => {
                let mut text = self.term(&operands[0]);
                for (link, operand) in links.iter().zip(&operands[1..]) {
                    text += &format!(" {} {}", link.text(), self.term(operand));
                }
                format!("({text})")
            }
            Term::In(item, values) => format!("({}{})", self.term(item), self.within(values)),
            Term::If(parts) => {
                let [test, yes, no] = parts.each_ref().map(|part| self.term(part));
                format!("(if {test} then {yes} else {no})")
            }
            Term::Bind(binder, name, values, body) => {
                let within = values.as_ref().map(|values| self.within(values));
                let within = within.unwrap_or_default();
                let variable = format!("{}{}", self.prefix, self.scope.len());
                self.scope.push(name.clone());
                let body = self.term(body);
                self.scope.pop();
                format!("({} {variable}{within}: {body})", binder.text())
            }
            Term::Call(definition, arguments) if arguments.is_empty() => {
                definition.name.to_string()
            }
            Term::Call(definition, arguments) => {
                format!("{}({})", definition.name, self.joined(arguments, ", "))
            }
            Term::Cell(indices) => format!("cell[{}]", self.joined(indices, ", ")),
            Term::Copies(both) => self.joined(&both[..], " x "),
            Term::AskHere(question) => question.text().into(),
            Term::Positions(binder, body) => {
                let which = if *binder == Binder::Forall {
                    "every"
                } else {
                    "some"
                };
                format!("(in {which} position: {})", self.term(body))
            }
            Term::Ask(question, position) if question.winner().is_some() => {
                let (collection, extras) = position.split_at(position.len() - self.layout.extras());
                let (state, mover) = extras.split_at(self.layout.state.len());
                let parts = [collection, state, mover]
                    .into_iter()
                    .filter(|part| !part.is_empty());
                let parts: Vec<String> = parts.map(|part| self.joined(part, ", ")).collect();
                format!("{}({})", question.text(), parts.join("; "))
            }
            Term::Ask(question, arguments) => {
                format!("{}({})", question.text(), self.joined(arguments, ", "))
            }
        }
    }

    fn joined(&mut self, terms: &[Term], between: &str) -> String {
        let each: Vec<String> = terms.iter().map(|term| self.term(term)).collect();
        each.join(between)
    }

    fn within(&mut self, values: &Values) -> String {
        match values.is_interval {
            true => format!(" in {}", self.joined(&values.parts, "..")),
            false => format!(" in {{{}}}", self.joined(&values.parts, ", ")),
        }
    }
}
