//! The move generator for packed positions: guards and endings are sieves, and writes are masks.
//! Whatever part of a rule is neither stays a term, which is worked out only where the sieve lets it through.

use super::ground::{GroundMove, GroundSide, Target};
use super::halt::{Halt, Outcome};
use super::packing::{Bits, Packing};
use super::pattern::Pattern;
use super::sieve::{Sieve, ones};
use super::symmetry::Symmetries;
use super::term::{Form, Term};
use std::cell::Cell;
use winproof_verify::Winner;

/// With more ways than this to win at once, looking for them costs more than it saves.
const MOST_THREATS: usize = 4096;
/// Nor are they looked for if there are more pairs than this of a move and a way to end.
const MOST_PAIRS: usize = 1 << 20;
/// A move, with a few terms.
const MOVE_BYTES: usize = 500;
/// The steps for reading one field in a term.
const READ_STEPS: usize = 3;

struct Move<const N: usize> {
    /// What the sieve leaves of the guard.
    test: Option<Term>,
    cleared: Bits<N>,
    set: Bits<N>,
    /// The writes that the masks leave.
    writes: Vec<(Target, Term)>,
}

/// It applies if a pattern matches or the rest holds.
struct Ending {
    patterns: Sieve,
    rest: Option<Term>,
    winner: Winner,
}

struct Side<const N: usize> {
    moves: Vec<Move<N>>,
    guards: Sieve,
    /// The moves that have a test, 64 to a word.
    tested: Vec<u64>,
    endings: Vec<Ending>,
    stuck: Vec<Ending>,
    condition: Option<Term>,
    /// Where a move seems to win at once, and for each pattern that move.
    threats: Sieve,
    threatening_moves: Vec<usize>,
}

pub struct Masks<const N: usize> {
    pub packing: Packing,
    pub symmetries: Symmetries<N>,
    pub can_draw: bool,
    sides: Vec<Side<N>>,
    usual_winner: Winner,
    /// The steps that terms have taken since `take_work`.
    work: Cell<usize>,
}

impl<const N: usize> Masks<N> {
    pub fn new(sides: &[GroundSide], packing: Packing, usual_winner: Winner) -> Masks<N> {
        let mut endings = sides
            .iter()
            .flat_map(|side| side.endings.iter().chain(&side.stuck));
        let compile = |index| Side::new(sides, index, &packing);
        Masks {
            symmetries: Symmetries::find(sides, &packing),
            can_draw: endings.any(|(_, winner)| *winner == Winner::Draw),
            sides: (0..sides.len()).map(compile).collect(),
            usual_winner,
            work: Cell::new(0),
            packing,
        }
    }

    /// How many moves each side has in all.
    pub fn moves_by_side(&self) -> impl Iterator<Item = usize> {
        self.sides.iter().map(|side| side.moves.len())
    }

    /// How many tables of 256 words there are.
    pub fn tables(&self) -> usize {
        let of_side = |side: &Side<N>| {
            let endings = side.endings.iter().chain(&side.stuck);
            let sieves = endings
                .map(|ending| &ending.patterns)
                .chain([&side.guards, &side.threats]);
            sieves.map(Sieve::tables).sum::<usize>()
        };
        self.symmetries.tables() + self.sides.iter().map(of_side).sum::<usize>()
    }

    pub fn bytes(&self) -> usize {
        self.tables() * size_of::<[u64; 256]>() + self.moves_by_side().sum::<usize>() * MOVE_BYTES
    }

    pub fn take_work(&self) -> usize {
        self.work.take()
    }

    #[inline(always)]
    pub fn other(&self, side: usize) -> usize {
        self.sides.len() - 1 - side
    }

    fn value(&self, term: &Term, bits: &Bits<N>) -> Outcome<i64> {
        let read = |field: usize| {
            self.work.set(self.work.get() + READ_STEPS);
            self.packing.fields[field].read(bits)
        };
        term.value(&self.packing, &read).ok_or(Halt::Unsuited)
    }

    #[inline(always)]
    fn first_ending(&self, endings: &[Ending], bits: &Bits<N>) -> Outcome<Option<Winner>> {
        for ending in endings {
            if ending.patterns.has_match(bits) {
                return Ok(Some(ending.winner));
            }
            if let Some(rest) = &ending.rest
                && self.value(rest, bits)? != 0
            {
                return Ok(Some(ending.winner));
            }
        }
        Ok(None)
    }

    /// The winner, if an ending that does not wait for the mover to be stuck applies.
    #[inline(always)]
    pub fn ending(&self, bits: &Bits<N>) -> Outcome<Option<Winner>> {
        self.first_ending(&self.sides[self.packing.side(bits)].endings, bits)
    }

    /// The winner, where there is no move.
    pub fn when_stuck(&self, bits: &Bits<N>) -> Outcome<Winner> {
        let winner = self.first_ending(&self.sides[self.packing.side(bits)].stuck, bits)?;
        Ok(winner.unwrap_or(self.usual_winner))
    }

    /// Lists the moves from a position where no ending applies, each with its number and its result.
    #[inline(always)]
    pub fn moves(&self, bits: &Bits<N>, moves: &mut Vec<(usize, Bits<N>)>) -> Outcome<()> {
        moves.clear();
        let side = self.packing.side(bits);
        for (batch, word) in self.sides[side].guards.words(bits).enumerate() {
            for number in ones(word).map(|place| 64 * batch + place) {
                if let Some(next) = self.play(side, number, bits)? {
                    moves.push((number, next));
                }
            }
        }
        Ok(())
    }

    /// The distinct options in ascending order, and the winner if the game is over.
    pub fn options(&self, bits: &Bits<N>) -> Outcome<(Vec<Bits<N>>, Option<Winner>)> {
        if let Some(winner) = self.ending(bits)? {
            return Ok((Vec::new(), Some(winner)));
        }
        let mut moves = Vec::new();
        self.moves(bits, &mut moves)?;
        let mut options = Vec::from_iter(moves.iter().map(|(_, next)| *next));
        options.sort_unstable();
        options.dedup();
        let winner = options.is_empty().then(|| self.when_stuck(bits));
        Ok((options, winner.transpose()?))
    }

    /// The result of a move that the sieve has let through, if it is a move.
    #[inline(always)]
    fn play(&self, side: usize, number: usize, bits: &Bits<N>) -> Outcome<Option<Bits<N>>> {
        let chosen = &self.sides[side].moves[number];
        if let Some(test) = &chosen.test
            && self.value(test, bits)? == 0
        {
            return Ok(None);
        }
        let mut next =
            std::array::from_fn(|word| bits[word] & !chosen.cleared[word] | chosen.set[word]);
        if !chosen.writes.is_empty() && !self.write(&chosen.writes, bits, &mut next)? {
            return Ok(None);
        }
        if let Some(condition) = &self.sides[self.other(side)].condition
            && self.value(condition, &next)? == 0
        {
            return Ok(None);
        }
        Ok(Some(next))
    }

    /// Whether the writes make a move. All are worked out in any case, as any may be an error.
    fn write(
        &self,
        writes: &[(Target, Term)],
        bits: &Bits<N>,
        next: &mut Bits<N>,
    ) -> Outcome<bool> {
        let mut written = [0; N];
        let mut is_move = true;
        let mut overflow = None;
        for (target, value) in writes {
            let value = self.value(value, bits)?;
            let index = match target {
                Target::Field(field) => Some(*field),
                Target::Cell([row, column]) => self
                    .packing
                    .cell_at(self.value(row, bits)?, self.value(column, bits)?),
            };
            let Some(index) = index else {
                is_move = false;
                continue;
            };
            let field = &self.packing.fields[index];
            is_move &= field.read(&written) == 0;
            is_move &= (0..=self.packing.greatest_allowed(index)).contains(&value);
            field.fill(&mut written);
            if (0..field.values).contains(&value) {
                field.write(next, value);
            } else {
                overflow = Some(Halt::Overflow {
                    field: index,
                    value,
                });
            }
        }
        self.work.set(self.work.get() + READ_STEPS * writes.len());
        overflow.filter(|_| is_move).map_or(Ok(is_move), Err)
    }

    /// True only if the mover has no move.
    #[inline(always)]
    pub fn is_plainly_stuck(&self, bits: &Bits<N>) -> bool {
        !self.sides[self.packing.side(bits)].guards.has_match(bits)
    }

    /// How many moves a side would have here, at most.
    #[inline(always)]
    pub fn mobility(&self, side: usize, bits: &Bits<N>) -> u32 {
        let side = &self.sides[side];
        let mut count = 0;
        for (batch, word) in side.guards.words(bits).enumerate() {
            count += word.count_ones();
            for place in ones(word & side.tested[batch]) {
                let test = side.moves[64 * batch + place].test.as_ref();
                count -=
                    u32::from(test.is_some_and(|test| matches!(self.value(test, bits), Ok(0))));
            }
        }
        count
    }

    /// Whether a side would seem to have a move that wins at once.
    #[inline(always)]
    pub fn threatens(&self, side: usize, bits: &Bits<N>) -> bool {
        self.sides[side].threats.has_match(bits)
    }

    /// True only if the mover has a move that wins at once.
    #[inline(always)]
    pub fn wins_at_once(&self, bits: &Bits<N>) -> Outcome<bool> {
        let side = self.packing.side(bits);
        for threat in self.sides[side].threats.matches(bits) {
            let number = self.sides[side].threatening_moves[threat];
            if let Some(next) = self.play(side, number, bits)?
                && self.ending(&next)? == Some(Winner::Second)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<const N: usize> Side<N> {
    fn new(sides: &[GroundSide], index: usize, packing: &Packing) -> Side<N> {
        let ground = &sides[index];
        let next_side = sides.len() - 1 - index;
        let mut guards = Vec::new();
        let mut moves = Vec::new();
        for GroundMove { guard, writes } in &ground.moves {
            let (pattern, test) = split_guard(guard, packing);
            guards.push(pattern);
            moves.push(Move::new(test, writes, next_side, packing));
        }
        let tested = moves.chunks(64).map(|batch: &[Move<N>]| {
            let places = batch.iter().enumerate();
            places
                .map(|(place, one)| u64::from(one.test.is_some()) << place)
                .sum()
        });
        let endings = |endings: &[(Term, Winner)]| {
            let compile = |(condition, winner): &(Term, Winner)| {
                let (patterns, rest) = split_ending(condition, packing);
                Ending {
                    patterns: Sieve::new(patterns, packing),
                    rest,
                    winner: *winner,
                }
            };
            endings.iter().map(compile).collect()
        };
        let (threats, threatening_moves): (Vec<_>, _) =
            threats(&ground.moves, &guards, &sides[next_side], packing)
                .into_iter()
                .unzip();
        Side {
            guards: Sieve::new(&guards, packing),
            tested: tested.collect(),
            endings: endings(&ground.endings),
            stuck: endings(&ground.stuck),
            condition: Some(ground.condition.clone()).filter(|term| term.constant() != Some(1)),
            threats: Sieve::new(&threats, packing),
            threatening_moves,
            moves,
        }
    }
}

impl<const N: usize> Move<N> {
    fn new(
        test: Option<Term>,
        writes: &[(Target, Term)],
        next_side: usize,
        packing: &Packing,
    ) -> Move<N> {
        let mut compiled = Move {
            test,
            cleared: [0; N],
            set: [0; N],
            writes: Vec::new(),
        };
        if let Some(mover) = packing.mover {
            mover.fill(&mut compiled.cleared);
            mover.write(&mut compiled.set, next_side as i64);
        }
        // Only the writes that are left as terms are checked for meeting one another.
        let may_meet = |target: &Target| {
            let meets =
                |(other, _): &&(Target, Term)| other == target || matches!(other, Target::Cell(_));
            writes.iter().filter(meets).count() > 1
        };
        for write in writes {
            match constant_write(write, packing).filter(|_| !may_meet(&write.0)) {
                Some((field, value)) => {
                    packing.fields[field].fill(&mut compiled.cleared);
                    packing.fields[field].write(&mut compiled.set, value);
                }
                None => compiled.writes.push(write.clone()),
            }
        }
        compiled
    }
}

fn constant_write((target, value): &(Target, Term), packing: &Packing) -> Option<(usize, i64)> {
    let Target::Field(field) = *target else {
        return None;
    };
    let value = value.constant()?;
    (0..packing.fields[field].values)
        .contains(&value)
        .then_some((field, value))
}

/// A pattern that a guard implies, and what is left to test where that matches.
fn split_guard(guard: &Term, packing: &Packing) -> (Pattern, Option<Term>) {
    match &guard.form {
        Form::Constant(1) => (Pattern::default(), None),
        Form::Matches(patterns) => {
            let hull = patterns
                .iter()
                .fold(patterns[0].clone(), |hull, one| hull.hull(one));
            (hull, (patterns.len() > 1).then(|| guard.clone()))
        }
        Form::All(parts) => {
            let (pattern, test) = split_guard(&parts[0], packing);
            let rest = test.into_iter().chain(parts[1..].iter().cloned());
            (pattern, Some(Term::new(Form::All(rest.collect()), packing)))
        }
        _ => (Pattern::default(), Some(guard.clone())),
    }
}

/// Patterns that imply a condition, and what is left to test where none matches.
fn split_ending<'a>(condition: &'a Term, packing: &Packing) -> (&'a [Pattern], Option<Term>) {
    if let Form::Any(parts) = &condition.form
        && let Form::Matches(patterns) = &parts[0].form
    {
        return (
            patterns,
            Some(Term::new(Form::Any(parts[1..].to_vec()), packing)),
        );
    }
    match &condition.form {
        Form::Matches(patterns) => (patterns, None),
        _ => (&[], Some(condition.clone())),
    }
}

/// The positions in which a move completes a pattern that the next player loses by, each with that move.
fn threats(
    moves: &[GroundMove],
    guards: &[Pattern],
    next: &GroundSide,
    packing: &Packing,
) -> Vec<(Pattern, usize)> {
    let losses = next
        .endings
        .iter()
        .filter(|(_, winner)| *winner == Winner::Second);
    let goals =
        Vec::from_iter(losses.flat_map(|(condition, _)| split_ending(condition, packing).0));
    if goals.len() * moves.len() > MOST_PAIRS {
        return Vec::new();
    }
    let mut threats = Vec::new();
    for (number, (one, guard)) in moves.iter().zip(guards).enumerate() {
        let written = Vec::from_iter(
            one.writes
                .iter()
                .filter_map(|write| constant_write(write, packing)),
        );
        for goal in &goals {
            let meets = |&(field, value): &(usize, i64)| {
                Some(goal.demand_on(field)?.contains(value as usize))
            };
            let mut met = written.iter().filter_map(meets).peekable();
            if met.peek().is_none() || !met.all(|is_met| is_met) {
                continue;
            }
            let is_unwritten =
                |(field, _): &&(usize, _)| written.iter().all(|(other, _)| other != field);
            let rest = Pattern::new(goal.demands().iter().filter(is_unwritten).copied());
            threats.extend(guard.and(&rest).map(|pattern| (pattern, number)));
        }
        if threats.len() > MOST_THREATS {
            return Vec::new();
        }
    }
    threats
}
