//! Depth-first proof-number search, with its stack on the heap.
//!
//! A move that wins at once is seen without a search, and so a threat has to be answered first. Of the other moves, the
//! first tried are those that make a threat, or leave the other player few moves.

use super::halt::{Halt, Outcome};
use super::masks::Masks;
use super::numbers::{Aim, Numbers, Status, smallest_failure};
use super::ordering::Ordering;
use super::packing::Bits;
use super::survey::{Child, Survey};
use crate::engine::moves::meter::Meter;
use rustc_hash::FxHashMap;
use winproof_verify::Winner;

/// Play that is longer than this may never end.
const DEEPEST: usize = 10_000;
/// The expansions in the first deep turn. They double each time, and a broad turn gets one in so many.
const FIRST_TURN: u64 = 8_000;
const BROAD_SHARE: u64 = 5;
/// The steps for listing the moves of a position, and for looking one position up, beside the sieves' tables.
const EXPANSION_STEPS: usize = 40;
const LOOKUP_STEPS: usize = 20;
const TABLES_PER_STEP: usize = 4;

const UNTRIED: Status = Status::Open(Numbers::UNBOUNDED);

/// The two take turns, and share what they settle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// Settles one move before it tries the next. This is best where play has to be followed to the end.
    Deep,
    /// Turns to another move as soon as that looks much cheaper. This finds a short win among long games.
    Broad,
}

/// A position on the path of the search.
struct Frame<const N: usize> {
    key: Bits<N>,
    aim: Aim,
    /// It is left when either of its numbers reaches these.
    bounds: Numbers,
    /// Where its children start, and which of them is being searched.
    first_child: usize,
    current_child: usize,
}

pub struct Search<const N: usize> {
    pub masks: Masks<N>,
    /// For each aim, the positions that have been expanded, one for each class of symmetric ones.
    tables: [FxHashMap<Bits<N>, Status>; 2],
    ordering: Ordering,
    manner: Manner,
    path: Vec<Frame<N>>,
    children: Vec<Child<N>>,
    moves: Vec<(usize, Bits<N>)>,
    steps_per_look: usize,
    mask_bytes: usize,
    /// The memory that others hold, which counts towards the limit.
    pub bytes_elsewhere: usize,
    expansions: u64,
}

impl<const N: usize> Search<N> {
    pub fn new(masks: Masks<N>) -> Search<N> {
        Search {
            tables: Default::default(),
            ordering: Ordering::new(masks.moves_by_side()),
            manner: Manner::Deep,
            path: Vec::new(),
            children: Vec::new(),
            moves: Vec::new(),
            steps_per_look: LOOKUP_STEPS + masks.tables() / TABLES_PER_STEP,
            mask_bytes: masks.bytes(),
            bytes_elsewhere: 0,
            expansions: 0,
            masks,
        }
    }

    pub fn bytes(&self) -> usize {
        let tables = self.tables.iter().map(table_bytes).sum::<usize>();
        self.mask_bytes + tables + size_of::<Child<N>>() * self.children.capacity()
    }

    pub fn positions_met(&self) -> impl Iterator<Item = &Bits<N>> {
        self.tables.iter().flat_map(|table| table.keys())
    }

    /// Pays for so many positions having been looked at.
    pub fn pay(&self, looks: usize, meter: &mut Meter) -> Outcome<()> {
        Ok(meter.spend(EXPANSION_STEPS + looks * self.steps_per_look + self.masks.take_work())?)
    }

    /// What the other player must reach for this aim to fail.
    pub fn opposite(&self, aim: Aim) -> Aim {
        if aim == Aim::Win && self.masks.can_draw {
            Aim::AvoidLoss
        } else {
            Aim::Win
        }
    }

    pub fn winner(&mut self, bits: &Bits<N>, meter: &mut Meter) -> Outcome<Winner> {
        if self.succeeds(bits, Aim::Win, meter)? {
            return Ok(Winner::First);
        }
        let is_drawn = self.masks.can_draw && self.succeeds(bits, Aim::AvoidLoss, meter)?;
        Ok(if is_drawn {
            Winner::Draw
        } else {
            Winner::Second
        })
    }

    pub fn succeeds(&mut self, bits: &Bits<N>, aim: Aim, meter: &mut Meter) -> Outcome<bool> {
        let mut turn = FIRST_TURN;
        loop {
            for (manner, expansions) in [(Manner::Deep, turn), (Manner::Broad, turn / BROAD_SHARE)]
            {
                match self.work_on(bits, aim, manner, expansions, meter)? {
                    Status::Succeeds { .. } => return Ok(true),
                    Status::Fails { .. } => return Ok(false),
                    Status::Open(_) | Status::OnPath => {}
                }
            }
            turn *= 2;
        }
    }

    /// Of the moves that are known to win, the one with the smallest proof. Keeping to such moves ends the game,
    /// because the proofs get ever smaller.
    pub fn winning_move(&mut self, bits: &Bits<N>, meter: &mut Meter) -> Outcome<Option<Bits<N>>> {
        if !self.succeeds(bits, Aim::Win, meter)? {
            return Ok(None);
        }
        let (options, _) = self.masks.options(bits)?;
        self.pay(options.len(), meter)?;
        let look = |option| self.look(option, self.opposite(Aim::Win));
        let statuses = options.iter().map(look).collect::<Outcome<Vec<_>>>()?;
        Ok(smallest_failure(&statuses).map(|(index, _)| options[index]))
    }

    /// Searches until the position is settled, or about so many others have been expanded.
    pub fn work_on(
        &mut self,
        bits: &Bits<N>,
        aim: Aim,
        manner: Manner,
        expansions: u64,
        meter: &mut Meter,
    ) -> Outcome<Status> {
        self.manner = manner;
        meter.spend(self.steps_per_look)?;
        let status = self.look(bits, aim)?;
        if !matches!(status, Status::Open(_)) {
            return Ok(status);
        }
        let outcome = self.walk(bits, aim, self.expansions.saturating_add(expansions), meter);
        while let Some(frame) = self.path.pop() {
            self.tables[frame.aim as usize].remove(&frame.key);
        }
        self.children.clear();
        outcome
    }

    fn walk(
        &mut self,
        root: &Bits<N>,
        aim: Aim,
        last_expansion: u64,
        meter: &mut Meter,
    ) -> Outcome<Status> {
        let mut returned = self.enter(root, aim, Numbers::UNBOUNDED, meter)?;
        while let Some(frame) = self.path.last_mut() {
            let children = &mut self.children[frame.first_child..];
            if let Some(status) = returned {
                children[frame.current_child].status = status;
            }
            meter.spend(children.len())?;
            let survey = Survey::of(children);
            if let Status::Open(numbers) = survey.status
                && numbers.are_below(frame.bounds)
                && self.expansions < last_expansion
            {
                frame.current_child = survey.best;
                let child = &children[survey.best];
                let bounds = match self.manner {
                    Manner::Deep => Numbers::UNBOUNDED,
                    Manner::Broad => survey.bounds_for(child, numbers, frame.bounds),
                };
                let (bits, aim) = (child.bits, frame.aim);
                returned = self.enter(&bits, self.opposite(aim), bounds, meter)?;
            } else {
                self.leave(survey.status);
                returned = Some(survey.status);
            }
        }
        Ok(returned.expect("the root has been left"))
    }

    /// Puts a position on the path, or else gives its status, if that is settled without a search.
    fn enter(
        &mut self,
        bits: &Bits<N>,
        aim: Aim,
        bounds: Numbers,
        meter: &mut Meter,
    ) -> Outcome<Option<Status>> {
        let key = self.masks.symmetries.canonical(bits);
        match self.tables[aim as usize].get(&key) {
            Some(Status::OnPath) => return Err(Halt::Unsuited),
            Some(Status::Open(_)) | None => {}
            Some(settled) => return Ok(Some(*settled)),
        }
        if self.path.len() == DEEPEST {
            return Err(Halt::Unsuited);
        }
        self.make_room(aim, meter)?;
        let first_child = self.children.len();
        self.expand(bits, aim)?;
        self.pay(self.children.len() - first_child, meter)?;
        if self.children.len() == first_child {
            let status = finished(self.masks.when_stuck(bits)?, aim);
            self.tables[aim as usize].insert(key, status);
            return Ok(Some(status));
        }
        self.tables[aim as usize].insert(key, Status::OnPath);
        self.path.push(Frame {
            key,
            aim,
            bounds,
            first_child,
            current_child: 0,
        });
        Ok(None)
    }

    /// Checks the memory before a table or the stack grows. The old table is held until the new one is full.
    fn make_room(&self, aim: Aim, meter: &Meter) -> Outcome<()> {
        let table = &self.tables[aim as usize];
        let growth = if table.len() == table.capacity() {
            2 * table_bytes(table)
        } else {
            0
        };
        Ok(meter.hold(self.bytes_elsewhere + self.bytes() + growth)?)
    }

    /// Lists the children, as far as the first that settles the position.
    fn expand(&mut self, bits: &Bits<N>, aim: Aim) -> Outcome<()> {
        self.expansions += 1;
        self.masks.moves(bits, &mut self.moves)?;
        let first_child = self.children.len();
        let opposite = self.opposite(aim);
        for &(number, next) in &self.moves {
            let status = self.look(&next, opposite)?;
            self.children.push(Child {
                bits: next,
                status,
                number,
                handicap: 1.0,
            });
            if matches!(status, Status::Fails { .. }) {
                return Ok(());
            }
        }
        let side = self.masks.packing.side(bits);
        for child in &mut self.children[first_child..] {
            let is_deep = self.manner == Manner::Deep;
            // Numbers that were stored would put a deep search off the moves that it has already begun on.
            if child.status == UNTRIED || (is_deep && matches!(child.status, Status::Open(_))) {
                let (numbers, outlook) = guess(&self.masks, &child.bits);
                child.status = Status::Open(numbers);
                if is_deep {
                    child.handicap = outlook * self.ordering.handicap(side, child.number);
                }
            }
        }
        Ok(())
    }

    fn leave(&mut self, status: Status) {
        let frame = self.path.pop().expect("there is a position to leave");
        if let Status::Succeeds { size } = status {
            let side = self.masks.packing.side(&frame.key);
            let result =
                |child: &Child<N>| (child.number, matches!(child.status, Status::Fails { .. }));
            self.ordering.learn(
                side,
                self.children[frame.first_child..].iter().map(result),
                size,
            );
        }
        self.tables[frame.aim as usize].insert(frame.key, status);
        self.children.truncate(frame.first_child);
    }

    /// What is known of a position, or can be seen at a glance.
    #[inline(always)]
    pub fn look(&self, bits: &Bits<N>, aim: Aim) -> Outcome<Status> {
        let masks = &self.masks;
        if let Some(winner) = masks.ending(bits)? {
            return Ok(finished(winner, aim));
        }
        if masks.wins_at_once(bits)? {
            return Ok(Status::Succeeds { size: 2.0 });
        }
        if masks.is_plainly_stuck(bits) {
            return Ok(finished(masks.when_stuck(bits)?, aim));
        }
        match self.tables[aim as usize].get(&masks.symmetries.canonical(bits)) {
            Some(Status::OnPath) => Err(Halt::Unsuited),
            Some(status) => Ok(*status),
            None => Ok(UNTRIED),
        }
    }
}

/// The first numbers of a position, and how many moves its mover has for each that the other player would.
#[inline(always)]
fn guess<const N: usize>(masks: &Masks<N>, bits: &Bits<N>) -> (Numbers, f32) {
    let side = masks.packing.side(bits);
    let other = masks.other(side);
    let own = masks.mobility(side, bits) as f32;
    let others = if other == side {
        own
    } else {
        masks.mobility(other, bits) as f32
    };
    let proof = others.max(1.0);
    let disproof = if masks.threatens(other, bits) {
        own.min(1.0)
    } else {
        own
    };
    (Numbers::capped(proof, disproof), own / proof)
}

fn finished(winner: Winner, aim: Aim) -> Status {
    let succeeds = winner == Winner::First || (winner == Winner::Draw && aim == Aim::AvoidLoss);
    Status::settled(succeeds, 1.0)
}

fn table_bytes<const N: usize>(table: &FxHashMap<Bits<N>, Status>) -> usize {
    table.capacity() * 8 / 7 * (1 + size_of::<(Bits<N>, Status)>())
}
