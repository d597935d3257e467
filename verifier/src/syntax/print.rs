//! Prints the syntax tree back as a game file. Every compound operand gets brackets, which shows how it was read.

use super::builtins::Binder;
use super::tree::*;
use crate::error::Span;
use crate::text::{escape, joined};
use crate::winner::Winner;

/// A part with the words round it, or nothing if the part is empty.
fn optional(before: &str, part: &str, after: &str) -> String {
    if part.is_empty() {
        String::new()
    } else {
        format!("{before}{part}{after}")
    }
}

impl Game {
    pub fn show(&self, expr: &Expr) -> String {
        if let Some(name) = &expr.name {
            return name.to_string();
        }
        match &expr.kind {
            Kind::Constant(value) if expr.is_truth => (*value != 0).to_string(),
            Kind::Constant(value) => value.to_string(),
            Kind::Variable(variable) => variable.name.clone(),
            Kind::Call(index, all) => {
                self.definitions[*index].name.clone() + &optional("(", &self.listed(all), ")")
            }
            Kind::Apply(op, all) if op.precedence().is_none() => {
                format!("{}({})", op.text(), self.listed(all))
            }
            Kind::Apply(op, both) => format!(
                "{} {} {}",
                self.operand(&both[0]),
                op.text(),
                self.operand(&both[1])
            ),
            Kind::If(all) => {
                let [condition, yes, no] = all.each_ref().map(|part| self.operand(part));
                format!("if {condition} then {yes} else {no}")
            }
            Kind::Chain(operands, links) => {
                let mut chain = self.operand(&operands[0]);
                for (link, next) in links.iter().zip(&operands[1..]) {
                    chain += &format!(" {} {}", link.text(), self.operand(next));
                }
                chain
            }
            Kind::In(item, range) => self.operand(item) + &self.within(range),
            Kind::Bind(binder, variable, range, body) => {
                let range = joined(range, |range| self.within(range));
                format!(
                    "{} {}{range}: {}",
                    binder.text(),
                    variable.name,
                    self.show(body)
                )
            }
            Kind::Cell(indices) => format!("cell[{}]", self.listed(indices)),
            Kind::Length => "length".into(),
            Kind::Mover => "mover".into(),
            Kind::Copies(both) => {
                format!("{} x {}", self.operand(&both[0]), self.operand(&both[1]))
            }
            Kind::Ask(question, all) if question.winner().is_none() => {
                format!("{}({})", question.text(), self.listed(all))
            }
            Kind::Ask(question, all) => {
                format!("{}({})", question.text(), self.asked_position(all))
            }
            Kind::Positions(binder, body) => {
                let word = if *binder == Binder::Forall {
                    "every"
                } else {
                    "some"
                };
                format!("in {word} position: {}", self.show(body))
            }
            Kind::AskHere(question) => question.text().into(),
        }
    }

    fn operand(&self, expr: &Expr) -> String {
        let is_compound = match &expr.kind {
            Kind::Apply(op, _) => op.precedence().is_some(),
            Kind::If(_)
            | Kind::Chain(..)
            | Kind::In(..)
            | Kind::Bind(..)
            | Kind::Copies(_)
            | Kind::Positions(..) => true,
            Kind::Constant(_) | Kind::Variable(_) | Kind::Call(..) | Kind::Cell(_) => false,
            Kind::Length | Kind::Mover | Kind::Ask(..) | Kind::AskHere(_) => false,
        };
        if is_compound {
            format!("({})", self.show(expr))
        } else {
            self.show(expr)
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

    fn asked_position(&self, all: &[Expr]) -> String {
        let (sizes, player) = all.split_at(all.len() - usize::from(self.layout.mover.is_some()));
        let player = optional("; ", &self.listed(player), "");
        if self.layout.collection == Collection::None {
            return self.listed(sizes) + &player;
        }
        let (collection, state) = sizes.split_at(sizes.len() - self.layout.state.len());
        let collection = if collection.is_empty() {
            "0 x 0".into()
        } else {
            self.listed(collection)
        };
        collection + &optional("; ", &self.listed(state), "") + &player
    }

    fn player_name(&self, player: i64) -> &str {
        let names = self.players.iter().flatten();
        (1..)
            .zip(names)
            .find(|(number, _)| *number == player)
            .map_or("", |(_, name)| name)
    }

    fn show_collection(&self) -> String {
        let collection = match self.layout.collection {
            Collection::None => String::new(),
            Collection::Heaps => "heaps".into(),
            Collection::FixedHeaps {
                count,
                nonempty: false,
            } => format!("heaps {count}"),
            Collection::FixedHeaps {
                count,
                nonempty: true,
            } => format!("heaps {count} nonempty"),
            Collection::Row => "row".into(),
            Collection::FixedRow { length } => format!("row {length}"),
            Collection::Board { rows, columns } => format!("board {rows} x {columns}"),
        };
        collection + &optional(" of ", &self.layout.values.join(", "), "")
    }

    fn show_move(&self, line: &Move) -> String {
        let mut pattern: Vec<_> = line
            .pattern
            .iter()
            .map(|variable| variable.name.clone())
            .collect();
        let mut results: Vec<_> = line
            .results
            .iter()
            .map(|result| self.show(result))
            .collect();
        for Write { place, value } in &line.writes {
            let indices = match place {
                Place::At(indices) => self.listed(indices),
                Place::Each(variables) => {
                    joined(variables, |variable| format!("each {}", variable.name))
                }
            };
            pattern.push(format!("cell[{indices}]"));
            results.push(
                value
                    .as_ref()
                    .map_or("nothing".into(), |value| self.show(value)),
            );
        }
        let label = optional(" ", &line.label, "");
        let by = joined(line.by, |player| {
            format!(" by {}", self.player_name(player))
        });
        let ranges = joined(&line.ranges, |(variable, range)| {
            variable.name.clone() + &self.within(range)
        });
        let ranges = optional(" for ", &ranges, "");
        let guard = optional(" if ", &self.listed(line.guard.as_slice()), "");
        format!(
            "move{label}{by}: {} -> {}{ranges}{guard}",
            pattern.join(", "),
            results.join(", ")
        )
    }

    fn show_ending(&self, ending: &Ending) -> String {
        let verdict = match ending.verdict {
            Verdict::ForMover(Winner::First) => "win".into(),
            Verdict::ForMover(Winner::Second) => "lose".into(),
            Verdict::ForMover(Winner::Draw) => "drawn".into(),
            Verdict::WonBy(player) => format!("won by {}", self.player_name(player)),
        };
        format!("{verdict} if {}", self.show(&ending.condition))
    }

    /// Everything but the starts, claims and asks, one statement to a line.
    pub fn show_rules(&self) -> Vec<String> {
        self.show_with(Vec::new())
    }

    /// The rules and some further lines, in the order of the file, where each name means what it meant there.
    pub fn show_with(&self, further: Vec<(Span, String)>) -> Vec<String> {
        let mut lines = Vec::new();
        let top = Span::default();
        lines.extend(
            self.title
                .iter()
                .map(|title| (top, format!("game \"{}\"", escape(title)))),
        );
        lines.extend(
            self.players
                .iter()
                .map(|names| (top, format!("players {}", names.join(", ")))),
        );
        if !self.numeration.is_binary() {
            let word = joined(self.numeration.word(), u16::to_string);
            lines.push((top, format!("numeration {word}")));
        }
        let Layout {
            state,
            condition,
            spans,
            ..
        } = &self.layout;
        let condition = optional(" where ", &self.listed(condition.as_slice()), "");
        lines.push((spans[0], self.show_collection()));
        lines.push((spans[1], optional("state ", &state.join(", "), &condition)));
        for Definition {
            name,
            parameters,
            body,
            span,
        } in &self.definitions
        {
            let parameters = optional("(", &parameters.join(", "), ")");
            lines.push((
                *span,
                format!("def {name}{parameters} = {}", self.show(body)),
            ));
        }
        for (span, code) in &self.octal_lines {
            lines.push((*span, format!("move octal {code}")));
        }
        for line in &self.moves {
            if self.octal_lines.iter().all(|(span, _)| *span != line.span) {
                lines.push((line.span, self.show_move(line)));
            }
        }
        for ending in &self.endings {
            lines.push((ending.span, self.show_ending(ending)));
        }
        for ending in &self.stuck {
            let shown = self.show_ending(ending);
            let is_always = matches!(ending.condition.kind, Kind::Constant(1));
            let shown = if is_always {
                shown.trim_end_matches(" if true")
            } else {
                &shown
            };
            lines.push((ending.span, format!("stuck: {shown}")));
        }
        if self.misere {
            let last_rule = lines
                .iter()
                .map(|(span, _)| *span)
                .max_by_key(|span| span.start);
            lines.push((last_rule.unwrap_or(top), "misere".into()));
        }
        lines.extend(further);
        lines.retain(|(_, line)| !line.is_empty());
        lines.sort_by_key(|(span, _)| span.start);
        lines.into_iter().map(|(_, line)| line).collect()
    }
}
