//! The generation of one position's moves.

use super::code::Machine;
use super::meter::Meter;
use super::{Domain, Line, Program};
use winproof_verify::{Error, Result, Winner};

/// Positions up to this long are sorted by swaps, which beats calling out to move memory.
const SHORT: usize = 12;

/// Receives an option, and may name the winner of the position that it came from.
pub trait Visit: FnMut(&[i64], &mut Meter) -> Result<Option<Winner>> {}

impl<V: FnMut(&[i64], &mut Meter) -> Result<Option<Winner>>> Visit for V {}

/// `Err(None)` unwinds the loops once the winner is named.
type Flow = std::result::Result<(), Option<Box<Error>>>;

pub(super) struct Turn<'a, V> {
    program: &'a Program,
    /// The heaps that the pattern has not taken, or the whole state.
    kept: &'a mut Vec<i64>,
    next: &'a mut Vec<i64>,
    visit: V,
    /// Set at first as if there were no move.
    winner: Option<Winner>,
}

impl<'a, V: Visit> Turn<'a, V> {
    /// Visits the options of the position in `kept`, which is already in the registers.
    pub fn play(
        program: &'a Program,
        machine: &mut Machine,
        kept: &'a mut Vec<i64>,
        next: &'a mut Vec<i64>,
        visit: V,
    ) -> Result<Option<Winner>> {
        let mut turn = Turn {
            program,
            kept,
            next,
            visit,
            winner: Some(program.when_stuck),
        };
        let flow = match program.domain {
            Domain::State { .. } => program
                .lines
                .iter()
                .try_for_each(|line| turn.ranges(line, 0, machine)),
            _ => turn.each_heap(machine, |turn, heap, machine| {
                program
                    .lines
                    .iter()
                    .try_for_each(|line| turn.bind(line, 0, heap, machine))
            }),
        };
        flow.err().flatten().map_or(Ok(turn.winner), Err)
    }

    /// Takes one heap of each size in turn out of `kept`.
    fn each_heap(
        &mut self,
        machine: &mut Machine,
        mut body: impl FnMut(&mut Self, i64, &mut Machine) -> Flow,
    ) -> Flow {
        let mut end = self.kept.len();
        while end > 0 {
            machine.meter.spend(3 + self.kept.len() / 8)?;
            let heap = self.kept.remove(end - 1);
            body(self, heap, machine)?;
            self.kept.insert(end - 1, heap);
            end = self.kept.partition_point(|size| *size < heap);
        }
        Ok(())
    }

    /// Gives the pattern's name number `index` a heap, and goes on to the next name or to the ranges.
    fn bind(&mut self, line: &Line, index: usize, heap: i64, machine: &mut Machine) -> Flow {
        machine.registers[line.pattern[index]] = heap;
        match line.pattern.len() - index - 1 {
            0 => self.ranges(line, 0, machine),
            wanted if wanted > self.kept.len() => Ok(machine.meter.spend(1)?),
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
        let (is_last, mut flow) = (index + 1 == line.ranges.len(), Ok(()));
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

    #[inline(always)]
    fn candidate(&mut self, line: &Line, machine: &mut Machine) -> Flow {
        if line.guard.run(machine) == 0 {
            return Ok(machine.check()?);
        }
        let next = &mut *self.next;
        next.clone_from(self.kept);
        let mut is_position = true;
        for (i, result) in line.results.iter().enumerate() {
            let size = result.run(machine);
            is_position &= size >= 0;
            match self.program.domain {
                Domain::State { .. } => next[line.pattern[i]] = size,
                Domain::Heaps if size == 0 => {}
                Domain::Fixed { least } if size < least => is_position = false,
                _ => insert_in_order(next, size),
            }
        }
        if let Domain::State {
            registers,
            condition: Some(condition),
        } = &self.program.domain
            && is_position
        {
            registers
                .iter()
                .zip(&*next)
                .for_each(|(register, size)| machine.registers[*register] = *size);
            is_position = condition.run(machine) != 0;
        }
        machine.check()?;
        machine
            .meter
            .spend(1 + line.results.len() * (1 + next.len() / 16))?;
        if !is_position {
            return Ok(());
        }
        if next.len() as u64 > machine.meter.limits.max_heaps {
            machine.meter.limits.allow_heaps(next.len())?;
        }
        self.winner = (self.visit)(next, &mut machine.meter)?;
        if self.winner.is_some() {
            Err(None)
        } else {
            Ok(())
        }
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
