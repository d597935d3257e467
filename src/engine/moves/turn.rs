//! The generation of one position's moves.

use super::code::{Code, Machine, Values};
use super::meter::Meter;
use super::program::{Domain, Line, NewHeaps, Program, Target};
use winproof_verify::syntax::Collection;
use winproof_verify::{Error, Result, Winner};

/// Positions up to this long are sorted by swaps, which beats calling out to move memory.
const SHORT: usize = 12;
/// Marks a cell that is taken out, until the gaps are closed.
const GAP: i64 = -1;

/// Receives an option, and may name the winner of the position that it came from.
pub trait Visit: FnMut(&[i64], &mut Meter) -> Result<Option<Winner>> {}

impl<V: FnMut(&[i64], &mut Meter) -> Result<Option<Winner>>> Visit for V {}

/// `Err(None)` unwinds the loops once the winner is named.
type Flow = std::result::Result<(), Option<Box<Error>>>;

/// Lists that are kept from one turn to the next, so that a turn allocates nothing.
#[derive(Default)]
pub struct Scratch {
    /// The cells, or the heaps that the pattern has not taken.
    kept: Vec<i64>,
    next: Vec<i64>,
    written: Vec<usize>,
}

pub(super) struct Turn<'a, V> {
    program: &'a Program,
    position: &'a [i64],
    scratch: &'a mut Scratch,
    visitor: Visitor<V>,
}

/// Who receives the options, and what has come of that.
struct Visitor<V> {
    visit: V,
    has_move: bool,
    named_winner: Option<Winner>,
}

impl<V: Visit> Visitor<V> {
    #[inline(always)]
    fn receive(&mut self, option: &[i64], machine: &mut Machine) -> Flow {
        self.has_move = true;
        self.named_winner = (self.visit)(option, &mut machine.meter)?;
        if self.named_winner.is_some() {
            Err(None)
        } else {
            Ok(())
        }
    }
}

impl<'a, V: Visit> Turn<'a, V> {
    /// Visits the options of a position that is already in the machine.
    pub fn play(
        program: &'a Program,
        machine: &mut Machine,
        position: &'a [i64],
        scratch: &'a mut Scratch,
        visit: V,
    ) -> Result<Option<Winner>> {
        position[..position.len() - program.extras].clone_into(&mut scratch.kept);
        let mut turn = Turn {
            program,
            position,
            scratch,
            visitor: Visitor {
                visit,
                has_move: false,
                named_winner: None,
            },
        };
        match turn.all_lines(machine) {
            Err(Some(error)) => Err(error),
            _ if turn.visitor.has_move => Ok(turn.visitor.named_winner),
            _ => program.when_stuck(machine).map(Some),
        }
    }

    fn all_lines(&mut self, machine: &mut Machine) -> Flow {
        let mover = machine.mover;
        let all = &self.program.lines;
        let open = || {
            all.iter()
                .filter(|line| line.by.is_none_or(|player| player == mover))
        };
        if open().any(|line| !line.heaps.is_empty()) {
            self.each_heap(machine, |turn, heap, machine| {
                let mut lines = open().filter(|line| !line.heaps.is_empty());
                lines.try_for_each(|line| turn.bind(line, 0, heap, machine))
            })?;
        }
        let mut lines = open().filter(|line| line.heaps.is_empty());
        lines.try_for_each(|line| self.ranges(line, 0, machine))
    }

    /// Takes one heap of each size in turn out of `kept`.
    fn each_heap(
        &mut self,
        machine: &mut Machine,
        mut body: impl FnMut(&mut Self, i64, &mut Machine) -> Flow,
    ) -> Flow {
        let mut end = self.scratch.kept.len();
        while end > 0 {
            machine.meter.spend(3 + self.scratch.kept.len() / 8)?;
            let heap = self.scratch.kept.remove(end - 1);
            body(self, heap, machine)?;
            self.scratch.kept.insert(end - 1, heap);
            end = self.scratch.kept.partition_point(|size| *size < heap);
        }
        Ok(())
    }

    /// Gives the pattern's name number `index` a heap, and goes on to the next name or to the ranges.
    fn bind(&mut self, line: &Line, index: usize, heap: i64, machine: &mut Machine) -> Flow {
        machine.registers[line.heaps[index]] = heap;
        match line.heaps.len() - index - 1 {
            0 => self.ranges(line, 0, machine),
            wanted if wanted > self.scratch.kept.len() => Ok(machine.meter.spend(1)?),
            _ => {
                machine.meter.spend(4)?;
                self.each_heap(machine, |turn, heap, machine| {
                    turn.bind(line, index + 1, heap, machine)
                })
            }
        }
    }

    fn ranges(&mut self, line: &Line, index: usize, machine: &mut Machine) -> Flow {
        machine.meter.spend(line.cost)?;
        let Some((register, values)) = line.ranges.get(index) else {
            return self.candidate(line, machine);
        };
        let is_last = index + 1 == line.ranges.len();
        let is_alone = self.program.collection == Collection::Heaps
            && self.program.extras == 0
            && self.scratch.kept.is_empty();
        if is_last
            && is_alone
            && let [NewHeaps::One(size)] = &line.new_heaps[..]
        {
            return self.lone_heaps(line, *register, values, size, machine);
        }
        let mut flow = Ok(());
        values.each(machine, |machine, value| {
            machine.registers[*register] = value;
            let mut step = || {
                machine.check()?;
                if !is_last {
                    return self.ranges(line, index + 1, machine);
                }
                machine.meter.spend(line.cost)?;
                self.candidate(line, machine)
            };
            step().map_err(|halt| flow = Err(halt)).is_ok()
        });
        flow?;
        Ok(machine.check()?)
    }

    /// The last range of a move that leaves one heap and nothing beside it, as in most tables of nim-values.
    /// It is `candidate` for each value, with no list to build.
    fn lone_heaps(
        &mut self,
        line: &Line,
        register: usize,
        values: &Values,
        size: &Code,
        machine: &mut Machine,
    ) -> Flow {
        let mut flow = Ok(());
        values.each(machine, |machine, value| {
            machine.registers[register] = value;
            let mut step = || {
                let heap = (line.guard.run(machine) != 0).then(|| size.run(machine));
                machine.check()?;
                machine.meter.spend(line.cost + heap.map_or(0, |_| 2))?;
                let Some(heap @ 0..) = heap else {
                    return Ok(());
                };
                self.visitor
                    .receive(&[heap][..usize::from(heap > 0)], machine)
            };
            step().map_err(|halt| flow = Err(halt)).is_ok()
        });
        flow?;
        Ok(machine.check()?)
    }

    #[inline(always)]
    fn candidate(&mut self, line: &Line, machine: &mut Machine) -> Flow {
        if line.guard.run(machine) == 0 {
            return Ok(machine.check()?);
        }
        let program = self.program;
        self.scratch.next.clear();
        if !self.scratch.kept.is_empty() {
            self.scratch.next.extend_from_slice(&self.scratch.kept);
        }
        let mut is_position = true;
        for new_heaps in &line.new_heaps {
            is_position &= match new_heaps {
                NewHeaps::One(size) => self.add_heap(size.run(machine)),
                NewHeaps::Copies { count, size } => {
                    let count = count.run(machine);
                    let size = size.run(machine);
                    self.add_copies(count, size, machine)?
                }
            };
        }
        if !line.writes.is_empty() {
            is_position &= self.write_cells(line, machine)?;
        }
        let next = &mut self.scratch.next;
        if program.extras > 0 {
            let first = next.len();
            next.extend_from_slice(&self.position[self.position.len() - program.extras..]);
            for (index, value) in &line.assignments {
                next[first + index] = value.run(machine);
                is_position &= next[first + index] >= 0;
            }
            if program.has_mover {
                next[first + program.extras - 1] = 3 - machine.mover;
            }
        }
        if let Some(domain) = &program.domain
            && is_position
        {
            is_position = self.is_in(domain, machine)?;
        }
        machine.check()?;
        let next = &self.scratch.next;
        let results = line.assignments.len() + line.new_heaps.len();
        machine.meter.spend(1 + results * (1 + next.len() / 16))?;
        if !is_position {
            return Ok(());
        }
        if next.len() as u64 > machine.meter.limits.max_heaps {
            machine.meter.limits.allow_heaps(next.len())?;
        }
        self.visitor.receive(next, machine)
    }

    #[inline(always)]
    fn add_heap(&mut self, size: i64) -> bool {
        if size != 0 || self.program.collection != Collection::Heaps {
            insert_in_order(&mut self.scratch.next, size);
        }
        size >= self.program.least
    }

    fn add_copies(&mut self, count: i64, size: i64, machine: &mut Machine) -> Result<bool> {
        machine.check()?;
        let Ok(count) = usize::try_from(count) else {
            return Ok(false);
        };
        let next = &mut self.scratch.next;
        machine.meter.limits.allow_heaps(count)?;
        machine
            .meter
            .hold(8usize.saturating_mul(count.saturating_add(next.len())))?;
        machine.meter.spend(count / 4)?;
        if size > 0 {
            let place = next.partition_point(|other| *other <= size);
            next.splice(place..place, std::iter::repeat_n(size, count));
        }
        Ok(size >= 0 || count == 0)
    }

    fn write_cells(&mut self, line: &Line, machine: &mut Machine) -> Result<bool> {
        let Scratch { next, written, .. } = &mut *self.scratch;
        let allowed = 0..=self.program.most;
        let mut is_move = true;
        let mut cells_written = line.writes.len();
        written.clear();
        for write in &line.writes {
            let mut new_value = |machine: &mut Machine| {
                let value = write.value.as_ref().map(|value| value.run(machine));
                is_move &= value.is_none_or(|value| allowed.contains(&value));
                value.unwrap_or(GAP)
            };
            match &write.target {
                Target::One(indices) => {
                    let offset = indices.offset(machine);
                    let value = new_value(machine);
                    match offset.filter(|offset| !written.contains(offset)) {
                        Some(offset) => {
                            written.push(offset);
                            next[offset] = value;
                        }
                        None => is_move = false,
                    }
                }
                Target::Every(registers) => {
                    cells_written = next.len();
                    let columns = match self.program.collection {
                        Collection::Board { columns, .. } => columns,
                        _ => next.len(),
                    };
                    for (offset, cell) in next.iter_mut().enumerate() {
                        // In a row there is one register, and the column overwrites the row.
                        machine.registers[registers[0]] = (offset / columns + 1) as i64;
                        machine.registers[registers[registers.len() - 1]] =
                            (offset % columns + 1) as i64;
                        *cell = new_value(machine);
                    }
                }
            }
        }
        machine
            .meter
            .spend(line.write_cost * cells_written + next.len() / 16)?;
        if line.writes.iter().any(|write| write.value.is_none()) {
            next.retain(|cell| *cell != GAP);
        }
        Ok(is_move)
    }

    /// Whether the next position meets `where`.
    #[inline]
    fn is_in(&self, domain: &Domain, machine: &mut Machine) -> Result<bool> {
        let next = &self.scratch.next;
        self.program.load(next, &domain.registers, machine)?;
        if !domain.reads_position {
            return Ok(domain.condition.run(machine) != 0);
        }
        self.program.show(next, machine);
        let holds = domain.condition.run(machine) != 0;
        self.program.show(self.position, machine);
        Ok(holds)
    }
}

#[inline(always)]
fn insert_in_order(heaps: &mut Vec<i64>, mut size: i64) {
    if heaps.len() > SHORT {
        return heaps.insert(heaps.partition_point(|other| *other <= size), size);
    }
    for heap in heaps.iter_mut() {
        (*heap, size) = (size.min(*heap), size.max(*heap));
    }
    heaps.push(size);
}
