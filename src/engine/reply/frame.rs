//! A game seen as a fixed list of named numbers, with its moves and endings as terms in them.

use crate::engine::term::{
    Bindings, COUNT, Evaluator, LARGEST, MOVER, Name, Reader, TOTAL, Term, Values,
};
use winproof_verify::Verified;
use winproof_verify::syntax::Comparison::{AtLeast, AtMost, Equal};
use winproof_verify::syntax::{Binder, Collection, Game, Move, Op, Question};

/// Every way to name the heaps is tried, so there cannot be many.
const MOST_HEAPS: usize = 4;
const MOST_NUMBERS: usize = 6;

pub struct Frame {
    /// The heaps, the state variables, and the player to move if that is a part.
    pub names: Vec<Name>,
    /// How many of those are heaps, which are in no order.
    pub heaps: usize,
    pub has_mover: bool,
    /// Whether this is one heap of a sum, and the nim-value that a move must give it. Any further pieces come last.
    pub has_target: bool,
    /// Whether numbers that are not negative are a position.
    pub domain: Term,
    pub moves: Vec<Template>,
    /// Whether the game is over with a win for the player to move, given that this player wins.
    pub is_over: Term,
}

/// One kind of move. With heaps, it moves the first few.
pub struct Template {
    pub label: String,
    /// What the player chooses.
    pub choices: Vec<(Name, Values)>,
    pub guard: Term,
    /// The index of each number that changes, and its new value.
    pub results: Vec<(usize, Term)>,
}

impl Frame {
    pub fn new(verified: &Verified) -> Option<Frame> {
        let game = &verified.game;
        let layout = &game.layout;
        let reader = Reader::new(game);
        let heaps = match layout.collection {
            Collection::None => 0,
            Collection::FixedHeaps { count, .. } => count,
            Collection::Heaps => most_heaps(verified, &reader)?,
            Collection::Row | Collection::FixedRow { .. } | Collection::Board { .. } => {
                return None;
            }
        };
        if heaps > MOST_HEAPS || heaps + layout.extras() > MOST_NUMBERS {
            return None;
        }
        let letters = if heaps == 1 { "nhmpqrs" } else { "abcdefghij" };
        let letters = letters.chars().map(String::from);
        let unused = letters.filter(|letter| !layout.state.contains(letter));
        let names = unused.take(heaps).chain(layout.state.iter().cloned());
        let mover = layout.mover.iter().map(|_| MOVER.into());
        let mut frame = Frame {
            names: names.map(Name::from).chain(mover).collect(),
            heaps,
            has_mover: layout.mover.is_some(),
            has_target: false,
            domain: Term::Truth(true),
            moves: Vec::new(),
            is_over: Term::Truth(false),
        };
        frame.domain = frame.domain(game, &reader);
        let moves = game.moves.iter().filter(|line| line.heaps().len() <= heaps);
        frame.moves = moves
            .map(|line| frame.template(game, &reader, line))
            .collect();
        let endings = game
            .endings
            .iter()
            .map(|ending| reader.in_position(&ending.condition));
        let mut over: Vec<Term> = endings.map(|ending| frame.summarised(&ending)).collect();
        if game.misere || !game.stuck.is_empty() {
            over.push(frame.has_move().negated());
        }
        frame.is_over = Term::any(over);
        Some(frame)
    }

    /// One heap `n` of a sum game, and the nim-value `w` that is wanted of it.
    pub fn with_target(game: &Game) -> Option<Frame> {
        let has_copies = |line: &Move| line.results.iter().any(|size| size.is_copies());
        if !game.is_sum() || game.moves.iter().any(has_copies) {
            return None;
        }
        let mut frame = Frame {
            names: vec!["n".into(), "w".into()],
            heaps: 1,
            has_mover: false,
            has_target: true,
            domain: Term::Truth(true),
            moves: Vec::new(),
            is_over: Term::Truth(false),
        };
        let reader = Reader::new(game);
        frame.moves = game
            .moves
            .iter()
            .map(|line| frame.template(game, &reader, line))
            .collect();
        Some(frame)
    }

    fn domain(&self, game: &Game, reader: &Reader) -> Term {
        let least = Term::Number(*game.layout.entries().start());
        let heaps = self
            .heap_variables()
            .into_iter()
            .filter(|_| least != Term::Number(0));
        let mut conditions: Vec<Term> = heaps.map(|heap| heap.is(AtLeast, &least)).collect();
        if self.has_mover {
            conditions.push(Term::Variable(MOVER.into()).among(Values::list([1, 2])));
        }
        conditions.push(self.summarised(&reader.condition(game.layout.condition.as_ref())));
        Term::all(conditions)
    }

    fn template(&self, game: &Game, reader: &Reader, line: &Move) -> Template {
        let picked = &self.heap_variables()[..line.heaps().len()];
        let choices: Vec<Name> = (0..line.ranges.len())
            .map(|index| format!("choice {index}").into())
            .collect();
        let old = line
            .heaps()
            .iter()
            .chain(line.ranges.iter().map(|(variable, _)| variable));
        let old: Vec<Name> = old.map(|variable| variable.name.as_str().into()).collect();
        let new = [picked, &Term::variables(&choices)].concat();
        let mut renamed = |term: &Term| self.summarised(&term.with(&old, &new));

        let ranges = line
            .ranges
            .iter()
            .map(|(_, range)| reader.range_in_position(range));
        let choices = choices
            .into_iter()
            .zip(ranges.map(|range| range.map(&mut renamed)))
            .collect();
        let result = |index: usize| {
            let place = match index.checked_sub(line.assigned) {
                Some(heap) if heap < self.heaps => heap,
                Some(piece) => self.names.len() + piece - self.heaps,
                None => self.heaps + line.pattern[index].slot - game.layout.first_state_slot(),
            };
            let value = line
                .results
                .get(index)
                .map(|result| reader.in_position(result));
            (place, renamed(&value.unwrap_or(Term::Number(0))))
        };
        let results = (0..line.pattern.len().max(line.results.len()))
            .map(result)
            .collect();

        let turn = line
            .by
            .map(|player| Term::Variable(MOVER.into()).is(Equal, &Term::Number(player)));
        // Plain `heaps` drops an empty heap, which then cannot be picked.
        let present = picked
            .iter()
            .filter(|_| game.layout.collection == Collection::Heaps);
        let present = present.map(|heap| heap.is(AtLeast, &Term::Number(1)));
        let guard = renamed(&reader.condition(line.guard.as_ref()));
        Template {
            label: line.label.clone(),
            choices,
            results,
            guard: Term::all(turn.into_iter().chain(present).chain([guard])),
        }
    }

    /// Writes out `total`, `count` and `largest`.
    pub(super) fn summarised(&self, term: &Term) -> Term {
        if self.heaps == 0 {
            return term.clone();
        }
        let heaps = self.heap_variables();
        let counted = |heap: &Term| heap.with_op(Op::Min, &Term::Number(1));
        let meanings = [
            Term::sum(heaps.clone()),
            Term::sum(heaps.iter().map(counted)),
            Term::apply(Op::Max, heaps),
        ];
        term.with(&[TOTAL, COUNT, LARGEST].map(Name::from), &meanings)
    }

    pub fn heap_variables(&self) -> Vec<Term> {
        Term::variables(&self.names[..self.heaps])
    }

    /// The variables, but for the player to move.
    pub fn sizes(&self) -> Vec<Term> {
        Term::variables(&self.names[..self.names.len() - usize::from(self.has_mover)])
    }

    fn has_move(&self) -> Term {
        let can_play = |template: &Template| {
            let allowed = self.allows(template, &Term::variables(&template.choice_names()));
            self.in_some_order(&allowed.bound(Binder::Exists, &template.ranges()))
        };
        Term::any(self.moves.iter().map(can_play))
    }

    pub fn variables(&self) -> Vec<Term> {
        Term::variables(&self.names)
    }

    pub fn bindings(&self, point: &[i64]) -> Bindings {
        let names = self.names.iter().cloned();
        names.zip(point.iter().copied()).collect()
    }

    /// A position as one value for each name, with 0 for each heap that is gone.
    pub fn point(&self, position: &[i64]) -> Option<Vec<i64>> {
        let gone = self.names.len().checked_sub(position.len())?;
        Some([&vec![0; gone], position].concat())
    }

    /// The ways to name the numbers, starting with the order that they are in.
    pub fn orders(&self) -> Vec<Vec<usize>> {
        let count = self.heaps;
        let mut orders = vec![Vec::new()];
        for _ in 0..count {
            let longer = |order: &Vec<usize>| -> Vec<Vec<usize>> {
                let unused = (0..count).filter(|index| !order.contains(index));
                unused.map(|index| [order, &[index][..]].concat()).collect()
            };
            orders = orders.iter().flat_map(longer).collect();
        }
        for order in &mut orders {
            order.extend(count..self.names.len());
        }
        orders
    }

    /// The condition that the numbers can be named so that `condition` holds.
    pub fn in_some_order(&self, condition: &Term) -> Term {
        let variables = self.variables();
        Term::any(self.orders().iter().map(|order| {
            let renamed: Vec<Term> = order.iter().map(|i| variables[*i].clone()).collect();
            condition.with(&self.names, &renamed).tidied()
        }))
    }

    /// The condition that heaps are named from the smallest up.
    pub fn is_sorted(&self) -> Term {
        match self.heaps {
            count @ 2.. => Term::Chain(self.heap_variables(), vec![AtMost; count - 1]),
            _ => Term::Truth(true),
        }
    }

    /// The numbers after a move with these choices.
    pub fn after(&self, template: &Template, chosen: &[Term]) -> Vec<Term> {
        let mut numbers = self.variables();
        for (index, result) in &template.results {
            numbers.resize(numbers.len().max(index + 1), Term::Number(0));
            numbers[*index] = template.given(result, chosen);
        }
        if let Some(mover) = numbers.last_mut().filter(|_| self.has_mover) {
            *mover = Term::Number(3).with_op(Op::Subtract, mover);
        }
        numbers
    }

    /// The condition that these choices make a move, in a position where no ending applies.
    pub fn is_legal(&self, template: &Template, chosen: &[Term]) -> Term {
        let within = |(choice, (_, values)): (&Term, &(Name, Values))| {
            let values = values.map(&mut |part| template.given(part, chosen));
            match &values.parts[..] {
                [low, high] if values.is_interval => {
                    Term::all([choice.is(AtLeast, low), choice.is(AtMost, high)])
                }
                _ => choice.among(values),
            }
        };
        let ranges = chosen.iter().zip(&template.choices).map(within);
        Term::all(ranges.chain([self.allows(template, chosen)]))
    }

    /// The same, for choices that are known to be in their ranges.
    fn allows(&self, template: &Template, chosen: &[Term]) -> Term {
        let after = self.after(template, chosen);
        let changed = template.results.iter().map(|(index, _)| &after[*index]);
        let mut conditions = vec![template.given(&template.guard, chosen)];
        conditions.extend(changed.map(|number| number.is(AtLeast, &Term::Number(0))));
        conditions.push(self.domain.with(&self.names, &after[..self.names.len()]));
        Term::all(conditions)
    }

    /// With one number, every amount by which a move might raise it, if those are the same in all positions.
    pub fn fixed_rises(&self) -> Option<Vec<i64>> {
        let evaluator = Evaluator::new(10_000);
        let mut rises = Vec::new();
        for template in &self.moves {
            let choices: Vec<Vec<Term>> = match &template.choices[..] {
                [] => vec![Vec::new()],
                [(_, values)] => {
                    let values = evaluator.range(values, &mut Vec::new())?;
                    values.into_iter().map(|n| vec![Term::Number(n)]).collect()
                }
                _ => return None,
            };
            for chosen in choices {
                let rise =
                    self.after(template, &chosen)[0].with_op(Op::Subtract, &self.variables()[0]);
                rises.push(rise.tidied().as_number()?);
            }
        }
        Some(rises)
    }

    /// Every legal choice from a point, and the point that it leads to.
    pub fn plays(
        &self,
        template: &Template,
        point: &[i64],
        evaluator: &Evaluator,
    ) -> Option<Vec<(Vec<i64>, Vec<i64>)>> {
        let mut bindings = self.bindings(point);
        let mut choices = vec![Vec::new()];
        let names = template.choice_names();
        let bind = |bindings: &mut Bindings, chosen: &[i64]| {
            bindings.truncate(point.len());
            bindings.extend(names.iter().cloned().zip(chosen.iter().copied()));
        };
        for (_, values) in &template.choices {
            let mut longer = Vec::new();
            for chosen in &choices {
                bind(&mut bindings, chosen);
                for value in evaluator.range(values, &mut bindings)? {
                    evaluator.spend(16)?;
                    longer.push([chosen, &[value][..]].concat());
                }
            }
            choices = longer;
        }
        let variables = Term::variables(&names);
        let allows = self.allows(template, &variables);
        let after = self.after(template, &variables);
        let mut plays = Vec::new();
        for chosen in choices {
            bind(&mut bindings, &chosen);
            if evaluator.holds(&allows, &mut bindings) {
                plays.push((chosen, evaluator.each(&after, &mut bindings)?));
            }
        }
        evaluator.spend(1).map(|()| plays)
    }
}

impl Template {
    pub fn choice_names(&self) -> Vec<Name> {
        self.choices.iter().map(|(name, _)| name.clone()).collect()
    }

    /// The choices, as the variables of a binder.
    pub fn ranges(&self) -> Vec<(Name, Option<Values>)> {
        let choices = self.choices.iter().cloned();
        choices.map(|(name, values)| (name, Some(values))).collect()
    }

    fn given(&self, term: &Term, chosen: &[Term]) -> Term {
        term.with(&self.choice_names(), chosen)
    }
}

/// With `heaps`, the most that the file's questions ever lead to. Several independent heaps are left to nim-values.
fn most_heaps(verified: &Verified, reader: &Reader) -> Option<usize> {
    let game = &verified.game;
    let adds_heaps = |line: &Move| {
        line.results.len() > line.pattern.len() || line.results.iter().any(|size| size.is_copies())
    };
    if game.moves.iter().any(adds_heaps) {
        return None;
    }
    let extras = game.layout.extras();
    let mut counts: Vec<usize> = verified
        .starts
        .iter()
        .map(|(at, _)| at.len() - extras)
        .collect();
    for claim in game.claims.iter().chain(&game.asks) {
        for part in reader.term(&claim.condition).parts() {
            match part {
                Term::Ask(Question::Nim, _) | Term::Copies(_) | Term::Positions(..) => return None,
                Term::Ask(Question::Periodic, _) => {}
                Term::Ask(_, position) => counts.push(position.len() - extras),
                _ => {}
            }
        }
    }
    let most = counts.into_iter().max().filter(|most| *most > 0)?;
    (most == 1 || !game.is_sum()).then_some(most)
}
