//! Terms, positions and players in words and school mathematics, with none of the game language.

mod cells;
mod conditions;
mod maths;
mod numbers;
mod players;
mod positions;

pub use numbers::counted_condition;

use super::text::{italic, spaced};
use crate::engine::term::{COUNT, Definition, LARGEST, LENGTH, MOVER, TOTAL, Term};
use std::cell::{Cell, RefCell};
use winproof_verify::syntax::Game;

/// A definition is written out where it is used if that takes no more than this.
const LARGEST_INLINE: usize = 14;

/// Remembers the notation that it has used, so that each piece is explained once.
pub struct Words<'a> {
    game: &'a Game,
    notation: RefCell<Vec<Notation>>,
    /// How many of those have been explained.
    explained: Cell<usize>,
    /// The conditions that hold where the present words stand.
    given: RefCell<Vec<Term>>,
}

#[derive(Clone, PartialEq)]
enum Notation {
    Fixed(String),
    Defined(Definition),
}

impl<'a> Words<'a> {
    pub fn new(game: &'a Game) -> Words<'a> {
        Words {
            game,
            notation: RefCell::default(),
            explained: Cell::new(0),
            given: RefCell::default(),
        }
    }

    fn note(&self, notation: Notation) {
        let mut used = self.notation.borrow_mut();
        if !used.contains(&notation) {
            used.push(notation);
        }
    }

    /// A paragraph on the notation that has come in since the last call, or nothing.
    pub fn key(&self) -> String {
        let mut sentences = Vec::new();
        loop {
            let next = self.notation.borrow().get(self.explained.get()).cloned();
            match next {
                Some(Notation::Fixed(sentence)) => sentences.push(sentence),
                Some(Notation::Defined(definition)) => sentences.push(self.meaning(&definition)),
                None => break,
            }
            self.explained.set(self.explained.get() + 1);
        }
        match &sentences[..] {
            [] => String::new(),
            [only] => format!("Here {only}.\n\n"),
            all => {
                let items = all.iter().map(|sentence| format!("- {sentence}.\n"));
                format!("Here:\n\n{}\n", items.collect::<String>())
            }
        }
    }

    fn meaning(&self, definition: &Definition) -> String {
        let call = self.named(definition, &Term::variables(&definition.parameters));
        match definition.body.is_truth() {
            true => format!("“{call}” means that {}", self.condition(&definition.body)),
            false => format!("{call} is {}", self.number(&definition.body)),
        }
    }

    /// A use of a definition, by its name.
    fn named(&self, definition: &Definition, arguments: &[Term]) -> String {
        self.note(Notation::Defined(definition.clone()));
        let name = spaced(&definition.name);
        let each = arguments.iter().map(|argument| self.maths(argument));
        match (definition.body.is_truth(), arguments) {
            (true, []) => format!("*{name}* holds"),
            (true, [only]) => format!("{} is {}", self.maths(only), italic(&name_of(definition))),
            (true, _) => format!("{name}({}) holds", each.collect::<Vec<_>>().join(", ")),
            (false, []) => italic(&definition.name),
            (false, _) => format!("{name}({})", each.collect::<Vec<_>>().join(", ")),
        }
    }

    /// The body of a short definition, in the place of its use.
    fn inlined(&self, term: &Term) -> Option<Term> {
        let Term::Call(definition, arguments) = term else {
            return None;
        };
        let is_call = |part: &&Term| matches!(part, Term::Call(..));
        let is_wordy = |part: &&Term| matches!(part, Term::If(_) | Term::Bind(..));
        let parts = definition.body.parts();
        if parts.len() > 2 * LARGEST_INLINE || term.size() > 2 * LARGEST_INLINE {
            return None;
        }
        let body = definition.applied_to(arguments);
        let size = if body.is_truth() {
            parts.len()
        } else {
            2 * body.size()
        };
        let is_short =
            size <= LARGEST_INLINE && !parts.iter().any(is_call) && !parts.iter().any(is_wordy);
        (is_short || conditions::primality(&body).is_some()).then_some(body)
    }

    /// What a variable stands for, if it is read off the position.
    fn reading(&self, name: &str) -> Option<String> {
        let has_cells = self.game.layout.has_cells();
        let blank = || self.cell_value(0);
        Some(match name {
            TOTAL if has_cells => {
                self.note_cells_as_numbers();
                "the sum of the cells".into()
            }
            LARGEST if has_cells => {
                self.note_cells_as_numbers();
                "the largest cell".into()
            }
            COUNT if has_cells => format!("the number of cells that are not {}", blank()),
            TOTAL => "the number of tokens".into(),
            COUNT => "the number of heaps that are not empty".into(),
            LARGEST => "the size of the largest heap".into(),
            LENGTH => "the number of cells".into(),
            MOVER => {
                let [first, second] = [0, 1].map(|index| self.player(index));
                self.note_that(&format!(
                    "the mover's number is 1 on {first}'s turn, and 2 on {second}'s"
                ));
                "the mover's number".into()
            }
            _ => return None,
        })
    }

    fn note_that(&self, sentence: &str) {
        self.note(Notation::Fixed(sentence.into()));
    }

    /// Words something that is said only where `fact` holds.
    pub fn given<T>(&self, fact: &Term, say: impl FnOnce() -> T) -> T {
        let known = self.given.borrow().len();
        for conjunct in fact.conjuncts() {
            let conjunct = self.inlined(conjunct).unwrap_or_else(|| conjunct.clone());
            self.given
                .borrow_mut()
                .extend_from_slice(conjunct.conjuncts());
        }
        let said = say();
        self.given.borrow_mut().truncate(known);
        said
    }
}

fn name_of(definition: &Definition) -> String {
    let name = definition
        .name
        .strip_prefix("is_")
        .unwrap_or(&definition.name);
    let words = name.replace('_', " ");
    match words.trim() {
        "" => definition.name.to_string(),
        trimmed => trimmed.into(),
    }
}
