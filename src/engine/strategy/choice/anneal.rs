//! Shrinks a closed set by simulated annealing. One step throws a position out, answers greedily
//! what that leaves unanswered, and drops whatever is no longer needed.

use super::dice::Dice;
use super::{Choices, Rows};

const ABSENT: u32 = u32::MAX;
/// The most positions that one step may add, when cold.
const COLD_REACH: usize = 32;
/// Temperatures are counted in these fractions of a position.
const DEGREE: u64 = 16;

#[derive(Clone, Copy, Default)]
struct Winning {
    /// How many positions of the set, or roots, lead here.
    demand: u32,
    /// How many of its replies are in the set, and their xor: the reply itself, if there is one.
    supply: u32,
    suppliers: u32,
}

#[derive(Clone, Copy)]
struct Losing {
    /// Its index in the set, or `ABSENT`.
    place: u32,
    /// For how many demanded positions it is the only reply in the set.
    duties: u32,
    in_best: bool,
    in_changed: bool,
}

pub struct Annealer<'a> {
    choices: &'a Choices,
    /// For each losing position, the winning positions to which it is a reply.
    answered: &'a Rows,
    winning: Vec<Winning>,
    losing: Vec<Losing>,
    set: Vec<u32>,
    /// Positions that may be unanswered, and positions that may have no duties.
    open: Vec<u32>,
    idle: Vec<u32>,
    /// What this step has toggled, and what may differ from the best set so far.
    journal: Vec<u32>,
    changed: Vec<u32>,
    dice: Dice,
    work: u64,
}

impl<'a> Annealer<'a> {
    pub fn new(choices: &'a Choices, answered: &'a Rows, start: &[u32], seed: u64) -> Self {
        let outside = Losing {
            place: ABSENT,
            duties: 0,
            in_best: false,
            in_changed: false,
        };
        let mut annealer = Annealer {
            choices,
            answered,
            winning: vec![Winning::default(); choices.replies.len()],
            losing: vec![outside; choices.options.len()],
            set: Vec::new(),
            open: Vec::new(),
            idle: Vec::new(),
            journal: Vec::new(),
            changed: Vec::new(),
            dice: Dice::new(seed),
            work: 0,
        };
        for &root in &choices.roots {
            annealer.winning[root as usize].demand += 1;
        }
        for &losing in start {
            annealer.toggle(losing);
        }
        annealer.idle = start.to_vec();
        annealer.drop_idle();
        annealer.work = 0;
        annealer
    }

    /// The smallest set met in about `work` steps, while cooling from a temperature of `heat` positions.
    pub fn run(mut self, heat: u64, work: u64) -> Vec<u32> {
        let mut smallest = self.remember();
        while self.work < work {
            let left = 1024 * (work - self.work) / work;
            let temperature = DEGREE / 4 + ((heat * DEGREE * left * left) >> 20);
            let reach = COLD_REACH + (64 * temperature / DEGREE) as usize * usize::from(heat > 0);
            let allowed = temperature * u64::from(self.dice.streak()) / DEGREE;
            self.step(reach, allowed as usize);
            if self.set.len() < smallest {
                smallest = self.remember();
            }
        }
        (0..self.losing.len() as u32)
            .filter(|&l| self.losing[l as usize].in_best)
            .collect()
    }

    /// Tries to do without one position, and undoes it all if the set grows by more than `allowed`.
    fn step(&mut self, reach: usize, allowed: usize) {
        self.journal.clear();
        self.open.clear();
        self.idle.clear();
        let before = self.set.len();
        let banned = self.set[self.dice.roll(before)];
        self.toggle(banned);
        if self.repair(banned, reach) {
            self.drop_idle();
            if self.set.len() <= before + allowed {
                return;
            }
        }
        for i in (0..self.journal.len()).rev() {
            self.toggle(self.journal[i]);
        }
    }

    /// Whether the set could be closed again with at most `reach` more positions, none of them `banned`.
    fn repair(&mut self, banned: u32, reach: usize) -> bool {
        let mut next = 0;
        while let Some(&winning) = self.open.get(next) {
            next += 1;
            if self.winning[winning as usize].supply > 0 {
                continue;
            }
            let replies = self.choices.replies.row(winning as usize).iter();
            let best = replies
                .filter(|&&reply| reply != banned)
                .max_by_key(|&&reply| self.merit(reply));
            match best {
                Some(&reply) if self.journal.len() <= reach => self.toggle(reply),
                _ => return false,
            }
        }
        true
    }

    /// The positions that `reply` would answer less those it would leave to answer; ties fall at random.
    fn merit(&mut self, reply: u32) -> (isize, usize) {
        let answered = self.answered.row(reply as usize);
        let options = self.choices.options.row(reply as usize);
        self.work += (answered.len() + options.len()) as u64;
        let unsupplied = |row: &[u32], demanded: bool| {
            let states = row.iter().map(|&winning| self.winning[winning as usize]);
            states
                .filter(|state| state.supply == 0 && (state.demand > 0) == demanded)
                .count() as isize
        };
        (
            unsupplied(answered, true) - unsupplied(options, false),
            self.dice.roll(1 << 16),
        )
    }

    fn drop_idle(&mut self) {
        while !self.idle.is_empty() {
            let losing = self.idle.swap_remove(self.dice.roll(self.idle.len()));
            let state = self.losing[losing as usize];
            if state.place != ABSENT && state.duties == 0 {
                self.toggle(losing);
            }
        }
    }

    /// Puts a position into the set, or takes it out.
    fn toggle(&mut self, losing: u32) {
        self.journal.push(losing);
        let state = &mut self.losing[losing as usize];
        if !std::mem::replace(&mut state.in_changed, true) {
            self.changed.push(losing);
        }
        let place = std::mem::replace(&mut state.place, ABSENT);
        let change = if place == ABSENT {
            state.place = self.set.len() as u32;
            self.set.push(losing);
            1
        } else {
            self.set.swap_remove(place as usize);
            if let Some(&moved) = self.set.get(place as usize) {
                self.losing[moved as usize].place = place;
            }
            -1
        };
        for &winning in self.answered.row(losing as usize) {
            self.update(winning, |state| {
                state.supply = state.supply.wrapping_add_signed(change);
                state.suppliers ^= losing;
            });
        }
        for &winning in self.choices.options.row(losing as usize) {
            self.update(winning, |state| {
                state.demand = state.demand.wrapping_add_signed(change)
            });
        }
    }

    /// Edits a winning position, and keeps the duties and the two waiting lists in step.
    fn update(&mut self, winning: u32, edit: impl Fn(&mut Winning)) {
        self.work += 1;
        let state = &mut self.winning[winning as usize];
        if state.demand > 0 && state.supply == 1 {
            let duties = &mut self.losing[state.suppliers as usize].duties;
            *duties -= 1;
            if *duties == 0 {
                self.idle.push(state.suppliers);
            }
        }
        edit(state);
        match (state.demand, state.supply) {
            (1.., 0) => self.open.push(winning),
            (1.., 1) => self.losing[state.suppliers as usize].duties += 1,
            _ => {}
        }
    }

    /// Makes the present set the best so far, and gives its size.
    fn remember(&mut self) -> usize {
        for losing in self.changed.drain(..) {
            let state = &mut self.losing[losing as usize];
            (state.in_best, state.in_changed) = (state.place != ABSENT, false);
        }
        self.set.len()
    }
}
