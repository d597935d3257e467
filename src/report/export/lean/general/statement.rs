//! States any game over situations, in words that a Lean user can check against the game file.

use crate::report::export::lean::expr::{list, result_term};
use crate::report::export::lean::forms::Form;
use crate::report::export::lean::notation::{AND, ATOM, Notation, name, stuck_lines};
use crate::report::export::lean::statement::{any_of, comment, definitions, source_line};
use winproof_verify::Span;
use winproof_verify::syntax::{Collection, Ending, Game, Move, Place, Verdict, Write};

pub fn rules(game: &Game, text: &str) -> String {
    let writer = Writer {
        game,
        text,
        notation: Notation::new(game, Form::Situations).in_position(),
    };
    let lines = game
        .moves
        .iter()
        .map(|line| (source_line(text, line.span), writer.line(line)));
    let moves = any_of(lines, "  ");
    [
        writer.vocabulary(),
        definitions(Notation::new(game, Form::Situations)),
        writer.is_position(),
        format!("/-- One move may lead to `next`, if that is a position. -/\ndef rule (position next : Situation) : Prop :={moves}\n\n"),
        "def move (position next : Situation) : Prop := rule position next ∧ isPosition next\n\n".into(),
        writer.result(),
        "def game : Game := ⟨move, result⟩\n\n".into(),
        writer.questions(),
    ]
    .concat()
}

struct Writer<'a> {
    game: &'a Game,
    text: &'a str,
    notation: Notation<'a>,
}

impl Writer<'_> {
    fn quoted(&self, span: Span) -> String {
        let line = source_line(self.text, span);
        if line.is_empty() {
            line
        } else {
            format!("  {}\n", comment(&line))
        }
    }

    /// The names of the players and of the cell values, and the ways to read a position.
    fn vocabulary(&self) -> String {
        let layout = &self.game.layout;
        let players = self.game.players.iter().flatten();
        let mut text = String::new();
        for word in players
            .filter(|player| !layout.values.contains(player))
            .chain(&layout.values)
        {
            if let Some(value) = self.notation.value_of(word) {
                text += &format!("def {} : Int := {value}\n", name(word));
            }
        }
        if layout.has_cells() {
            let (indices, place) = match layout.collection {
                Collection::Board { .. } => (
                    "r c",
                    format!("({})", self.square(["r", "c"].map(String::from))),
                ),
                _ => ("i", "i".into()),
            };
            text += &format!(
                "def cell (position : Situation) ({indices} : Int) : Int := entry position.entries {place}\n\
                 def length (position : Situation) : Int := position.entries.length\n"
            );
        }
        for index in 0..layout.state.len() {
            let reader = self.notation.state_reader(index);
            text += &format!(
                "def {reader} (position : Situation) : Int := position.state.getD {index} 0\n"
            );
        }
        if text.is_empty() { text } else { text + "\n" }
    }

    /// The number of the cell of a board with these indices.
    fn square(&self, indices: impl IntoIterator<Item = String>) -> String {
        let (rows, columns) = self.game.layout.grid(0);
        format!(
            "square {rows} {columns} {}",
            Vec::from_iter(indices).join(" ")
        )
    }

    fn is_position(&self) -> String {
        let layout = &self.game.layout;
        let (least, most) = layout.entries().into_inner();
        let mut entries = format!("∀ value ∈ position.entries, {least} ≤ value");
        if !layout.values.is_empty() {
            entries += &format!(" ∧ value ≤ {most}");
        }
        if let Some(size) = layout.collection.length() {
            entries = format!("position.entries.length = {size} ∧ {entries}");
        }
        let mut state = format!(
            "position.state.length = {} ∧ ∀ value ∈ position.state, 0 ≤ value",
            layout.state.len()
        );
        if let Some(condition) = &layout.condition {
            state = format!("({state}) ∧ {}", self.notation.at(AND, condition));
        }
        let mover = match layout.mover {
            Some(_) => "(position.mover = 1 ∨ position.mover = 2)",
            None => "position.mover = 1",
        };
        let [of_entries, of_state] = layout.spans.map(|span| self.quoted(span));
        format!(
            "def isPosition (position : Situation) : Prop :=\n{of_entries}  ({entries}) ∧\n{of_state}  ({state}) ∧\n  {mover}\n\n"
        )
    }

    fn tidied(&self, entries: &str) -> String {
        match self.game.layout.collection {
            Collection::Heaps => format!("sorted (heaps {entries})"),
            _ => format!("sorted {entries}"),
        }
    }

    fn line(&self, line: &Move) -> String {
        let notation = self.notation.beside(line);
        let mut text = String::new();
        if let Some(player) = line.by {
            text += &format!("position.mover = {} ∧ ", notation.player(player));
        }
        let mut left = "position.entries".to_owned();
        for heap in line.heaps() {
            text += &format!("∃ {} ∈ {left}, ", name(&heap.name));
            left = format!("(without {left} {})", name(&heap.name));
        }
        for (variable, range) in &line.ranges {
            text += &format!("∃ {} ∈ {}, ", name(&variable.name), notation.range(range));
        }
        if let Some(guard) = &line.guard {
            text += &format!("{} ∧ ", notation.at(AND + 1, guard));
        }
        let layout = &self.game.layout;
        let mut state: Vec<String> = (0..layout.state.len())
            .map(|index| notation.state(index))
            .collect();
        for (variable, value) in line.pattern[..line.assigned].iter().zip(&line.results) {
            state[variable.slot - layout.first_state_slot()] = notation.show(value);
        }
        let entries = match &line.results[line.assigned..] {
            [] => self.written(&line.writes),
            heaps => self.tidied(&format!("({} ++ {left})", notation.sizes(heaps))),
        };
        let mover = if layout.mover.is_some() {
            "3 - position.mover"
        } else {
            "1"
        };
        format!(
            "{}\n    next = ⟨{entries}, {}, {mover}⟩",
            text.trim_end(),
            list(state)
        )
        .trim_start()
        .to_owned()
    }

    fn written(&self, writes: &[Write]) -> String {
        let mut changes = Vec::new();
        for Write { place, value } in writes {
            match (place, value) {
                (Place::At(indices), _) => {
                    let place = match &indices[..] {
                        [index] => self.notation.show(index),
                        _ => self.square(indices.iter().map(|index| self.notation.at(ATOM, index))),
                    };
                    let value = value.as_ref().map_or("none".into(), |value| {
                        format!("some {}", self.notation.at(ATOM, value))
                    });
                    changes.push(format!("({place}, {value})"));
                }
                (Place::Each(indices), Some(value)) => {
                    let indices: Vec<String> =
                        indices.iter().map(|index| name(&index.name)).collect();
                    return self.each(&indices, &self.notation.show(value));
                }
                (Place::Each(_), None) => return "[]".into(),
            }
        }
        if changes.is_empty() {
            "position.entries".into()
        } else {
            format!("write position.entries {}", list(changes))
        }
    }

    fn each(&self, indices: &[String], value: &str) -> String {
        match self.game.layout.collection {
            Collection::Board { rows, columns } => format!(
                "(range 1 {rows}).flatMap fun {} => (range 1 {columns}).map fun {} => {value}",
                indices[0], indices[1]
            ),
            _ => format!(
                "(range 1 (length position)).map fun {} => {value}",
                indices[0]
            ),
        }
    }

    fn verdict(&self, verdict: Verdict) -> String {
        match verdict {
            Verdict::ForMover(winner) => format!("some {}", result_term(winner)),
            Verdict::WonBy(player) => {
                format!("some (wonBy position {})", self.notation.player(player))
            }
        }
    }

    fn result(&self) -> String {
        let line = |line: &Ending| {
            let (condition, verdict) = (
                self.notation.show(&line.condition),
                self.verdict(line.verdict),
            );
            format!(
                "{}  if {condition} then {verdict} else\n",
                self.quoted(line.span)
            )
        };
        let (stuck, otherwise) = stuck_lines(self.game);
        let last = match self.game.stuck.get(stuck.len()) {
            Some(line) => self.quoted(line.span),
            None if self.game.misere => "  -- misere\n".into(),
            None => "  -- A player with no move loses.\n".into(),
        };
        format!(
            "def result (position : Situation) : Option Result :=\n{}  -- Play goes on while there is a move.\n  \
             if ∃ next, move position next then none else\n{}{last}  {}\n\n",
            self.game.endings.iter().map(line).collect::<String>(),
            stuck.iter().map(line).collect::<String>(),
            self.verdict(otherwise),
        )
    }

    fn questions(&self) -> String {
        let mut text = String::new();
        let mut position = "position";
        if self.game.layout.has_heaps() {
            let entries = self.tidied("position.entries");
            text += &format!(
                "def tidy (position : Situation) : Situation := ⟨{entries}, position.state, position.mover⟩\n"
            );
            position = "(tidy position)";
        }
        for (question, meaning) in [("winning", "Wins"), ("losing", "Loses"), ("drawn", "Draws")] {
            text += &format!(
                "def {question} (position : Situation) : Prop := isPosition {position} ∧ {meaning} game {position}\n"
            );
        }
        text
    }
}
