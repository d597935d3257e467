//! A game, ready to be played: what is a position, and who has won where the game is over.

use super::layout::Position;
use crate::cost;
use crate::error::{Error, Result, check, exact, malformed, undecided};
use crate::hash::Map;
use crate::limits::Budget;
use crate::syntax::{COUNT, Collection, Ending, Expr, Game, LARGEST, Question, TOTAL};
use crate::winner::Winner;
use std::cell::RefCell;
use std::rc::Rc;

/// The values of the variables in scope.
pub type Slots = Vec<i64>;

/// Room for the summaries and for the variables of most moves, so that the list seldom has to grow.
const SPARE_SLOTS: usize = 8;

/// Answers the questions that only claims ask, about particular numbers.
pub type Answer<'a> = &'a dyn Fn(Question, &[i64]) -> Result<i64>;

/// The index of a definition, and its arguments.
type Call = (usize, Vec<i64>);

#[derive(Clone)]
pub struct Rules<'a> {
    pub game: &'a Game,
    pub budget: &'a Budget,
    pub(super) answer: Answer<'a>,
    /// What `cell`, `length` and `mover` read.
    pub(super) position: &'a [i64],
    /// The values of some costly calls.
    pub(super) remembered: Rc<RefCell<Map<Call, i64>>>,
}

impl<'a> Rules<'a> {
    pub fn new(game: &'a Game, budget: &'a Budget) -> Rules<'a> {
        Rules {
            game,
            budget,
            answer: &|question, _| undecided(None, format!("`{}` is not known", question.text())),
            position: &[],
            remembered: Rc::default(),
        }
    }

    pub fn answering(&self, answer: Answer<'a>) -> Rules<'a> {
        Rules {
            answer,
            ..self.clone()
        }
    }

    /// The same rules, with a position for expressions to read.
    pub fn at(&self, position: &'a [i64]) -> Rules<'a> {
        Rules {
            position,
            ..self.clone()
        }
    }

    #[inline]
    pub(super) fn cells(&self) -> &[i64] {
        self.game.layout.collection(self.position)
    }

    pub fn spell(&self, position: &[i64]) -> String {
        self.game.spell(position)
    }

    /// Puts sizes in their normal form, and says whether they are a position.
    pub fn normalise(&self, sizes: &mut Vec<i64>) -> Result<bool> {
        self.budget.spend(sizes.len() / 2)?;
        self.budget.limits.allow_heaps(sizes.len())?;
        Ok(self.game.layout.normalise(sizes) && self.meets_where(sizes)?)
    }

    #[inline(always)]
    pub(super) fn meets_where(&self, sizes: &[i64]) -> Result<bool> {
        match &self.game.layout.condition {
            Some(condition) => self.holds_at(condition, sizes),
            None => Ok(true),
        }
    }

    fn holds_at(&self, condition: &Expr, sizes: &[i64]) -> Result<bool> {
        let mut slots = self.variables(sizes, self.game.reads_summary)?;
        self.at(sizes).holds(condition, &mut slots)
    }

    /// Reads a position that the evidence names.
    pub fn read_position(&self, text: &str) -> Result<Position> {
        let mut sizes = self.game.layout.read(text, self.budget).or_else(|error| {
            if let Error::Malformed { cause, .. } = &*error {
                return malformed(None, format!("position `{text}`: {cause}"));
            }
            Err(error)
        })?;
        self.budget.keep(2 * cost::footprint(&sizes))?;
        check!(
            "position",
            self.normalise(&mut sizes)?,
            "{text} is not a position"
        );
        Ok(sizes)
    }

    /// The variables that moves and endings see.
    pub fn slots(&self, position: &[i64]) -> Result<Slots> {
        self.budget.spend(cost::POSITION + position.len())?;
        self.variables(position, self.game.reads_summary)
    }

    /// The summaries and the state variables. Summaries that nothing `reads` are left 0.
    pub fn variables(&self, position: &[i64], reads: [bool; 3]) -> Result<Slots> {
        let layout = &self.game.layout;
        let entries = layout.collection(position);
        let mut slots = Vec::with_capacity(layout.state.len() + SPARE_SLOTS);
        slots.resize(layout.first_state_slot(), 0);
        if layout.collection != Collection::None && reads.contains(&true) {
            self.budget.spend(entries.len() / cost::COPIES_PER_STEP)?;
            if reads[TOTAL] {
                let total = entries
                    .iter()
                    .try_fold(0_i64, |total, entry| total.checked_add(*entry));
                slots[TOTAL] = exact(total, None)?;
            }
            slots[COUNT] = entries.iter().map(|entry| i64::from(*entry > 0)).sum();
            slots[LARGEST] = entries.iter().copied().max().unwrap_or(0);
        }
        slots.extend(layout.state(position));
        Ok(slots)
    }

    /// The winner by the first of some endings whose condition holds, in the position that these rules are at.
    pub fn first_ending(&self, endings: &[Ending], slots: &mut Slots) -> Result<Option<Winner>> {
        self.budget.spend(endings.len())?;
        for Ending {
            verdict, condition, ..
        } in endings
        {
            if self.holds(condition, slots)? {
                return Ok(Some(verdict.winner(self.game.layout.mover(self.position))));
            }
        }
        Ok(None)
    }
}
