//! The rules of a game, compiled.

use super::arithmetic::overflow;
use super::code::{Code, Compiler, Indices, Machine, Values, cost};
use winproof_verify::syntax::{
    self, Collection, Ending, Expr, Game, Kind, Move, Place, TOTAL, Verdict,
};
use winproof_verify::{Result, Winner};

/// What a move puts in place of the heaps that it has taken.
pub enum NewHeaps {
    One(Code),
    Copies { count: Code, size: Code },
}

pub enum Target {
    One(Indices),
    /// The registers of the indices.
    Every(Vec<usize>),
}

pub struct Write {
    pub target: Target,
    /// `None` takes the cell out.
    pub value: Option<Code>,
}

pub struct Line {
    pub by: Option<i64>,
    /// The registers of the chosen heaps.
    pub heaps: Vec<usize>,
    pub ranges: Vec<(usize, Values)>,
    pub guard: Code,
    /// The index of each state variable that changes, with its new value.
    pub assignments: Vec<(usize, Code)>,
    pub new_heaps: Vec<NewHeaps>,
    pub writes: Vec<Write>,
    /// The steps that one candidate move takes.
    pub cost: usize,
    /// The steps for each cell that it writes.
    pub write_cost: usize,
}

/// The condition after `where`, with registers of its own, as it reads the next position in the middle of a move.
pub struct Domain {
    pub registers: Vec<usize>,
    pub condition: Code,
    pub reads_position: bool,
}

pub struct Program {
    pub collection: Collection,
    /// How many numbers follow the collection.
    pub extras: usize,
    pub has_mover: bool,
    /// The least that a heap can be, and the most that a cell can.
    pub least: i64,
    pub most: i64,
    pub domain: Option<Domain>,
    pub lines: Vec<Line>,
    /// The registers of `total`, `count` and `largest`, if there is a collection, and of the state variables.
    variables: Vec<usize>,
    has_heaps: bool,
    reads_total: bool,
    reads_summaries: bool,
    /// Whether anything reads `cell`, `length` or `mover`.
    reads_position: bool,
    endings: Vec<(Code, Verdict)>,
    stuck: Vec<(Code, Verdict)>,
    usual_winner: Winner,
    /// The steps that looking at a position takes.
    cost: usize,
    stuck_cost: usize,
}

impl Program {
    /// The program, and how many registers it needs.
    pub fn new(game: &Game) -> (Program, usize) {
        let mut compiler = Compiler::new(game);
        let layout = &game.layout;
        let slots = layout.first_state_slot() + layout.state.len();
        let domain = layout.condition.as_ref().map(|condition| {
            let registers = compiler.allocate(slots);
            Domain {
                condition: compiler.compile(condition, &registers),
                registers,
                reads_position: condition.reads_position,
            }
        });
        let variables = compiler.allocate(slots);
        let mut compile_endings = |endings: &[Ending]| {
            let compiled = |ending: &Ending| {
                (
                    compiler.compile(&ending.condition, &variables),
                    ending.verdict,
                )
            };
            endings.iter().map(compiled).collect()
        };
        let endings = compile_endings(&game.endings);
        let stuck = compile_endings(&game.stuck);
        let lines = game
            .moves
            .iter()
            .map(|line| Line::new(&mut compiler, game, line, &variables))
            .collect();
        let cost_of = |endings: &[Ending]| {
            endings
                .iter()
                .map(|ending| 1 + cost(&ending.condition))
                .sum::<usize>()
        };
        let program = Program {
            collection: layout.collection,
            extras: layout.extras(),
            has_mover: layout.mover.is_some(),
            least: i64::from(matches!(
                layout.collection,
                Collection::FixedHeaps { nonempty: true, .. }
            )),
            most: if layout.values.is_empty() {
                i64::MAX
            } else {
                layout.values.len() as i64 - 1
            },
            domain,
            lines,
            variables,
            has_heaps: layout.has_heaps(),
            reads_total: game.reads_summary[TOTAL],
            reads_summaries: game.reads_summary.contains(&true),
            reads_position: layout.has_cells() || layout.mover.is_some(),
            endings,
            stuck,
            usual_winner: if game.misere {
                Winner::First
            } else {
                Winner::Second
            },
            cost: 8 + cost_of(&game.endings),
            stuck_cost: cost_of(&game.stuck),
        };
        (program, compiler.registers)
    }

    /// Loads a position into the machine, and returns the winner by the first ending that holds.
    pub fn enter(&self, position: &[i64], machine: &mut Machine) -> Result<Option<Winner>> {
        machine.meter.spend(self.cost + position.len() / 4)?;
        if self.reads_position {
            self.show(position, machine);
        }
        self.load(position, &self.variables, machine)?;
        first_ending(&self.endings, machine)
    }

    /// Who wins the position in the machine, which has no move.
    pub fn when_stuck(&self, machine: &mut Machine) -> Result<Winner> {
        machine.meter.spend(self.stuck_cost)?;
        Ok(first_ending(&self.stuck, machine)?.unwrap_or(self.usual_winner))
    }

    /// Lets `cell`, `length` and `mover` read a position.
    pub fn show(&self, position: &[i64], machine: &mut Machine) {
        position[..position.len() - self.extras].clone_into(&mut machine.cells);
        if self.has_mover {
            machine.mover = position[position.len() - 1];
        }
    }

    /// Puts the summaries and the state variables of a position into some registers.
    #[inline]
    pub fn load(
        &self,
        position: &[i64],
        mut registers: &[usize],
        machine: &mut Machine,
    ) -> Result<()> {
        let (entries, state) = position.split_at(position.len() - self.extras);
        if self.collection != Collection::None {
            let summaries;
            (summaries, registers) = registers.split_at(syntax::SUMMARIES.len());
            if self.reads_summaries {
                for (register, value) in summaries.iter().zip(self.summaries(entries)?) {
                    machine.registers[*register] = value;
                }
            }
        }
        for (register, value) in registers.iter().zip(state) {
            machine.registers[*register] = *value;
        }
        Ok(())
    }

    fn summaries(&self, entries: &[i64]) -> Result<[i64; 3]> {
        let mut total = 0;
        if self.reads_total {
            let wide: i128 = entries.iter().map(|size| i128::from(*size)).sum();
            total = i64::try_from(wide).map_err(|_| overflow(None))?;
        }
        let (count, largest) = if self.has_heaps {
            (
                entries.len() - entries.partition_point(|size| *size == 0),
                entries.last(),
            )
        } else {
            (
                entries.iter().filter(|cell| **cell != 0).count(),
                entries.iter().max(),
            )
        };
        Ok([total, count as i64, largest.copied().unwrap_or(0)])
    }
}

fn first_ending(endings: &[(Code, Verdict)], machine: &mut Machine) -> Result<Option<Winner>> {
    let holding = endings
        .iter()
        .find(|(condition, _)| condition.run(machine) != 0);
    machine.check()?;
    Ok(holding.map(|(_, verdict)| match *verdict {
        Verdict::ForMover(winner) => winner,
        Verdict::WonBy(player) if player == machine.mover => Winner::First,
        Verdict::WonBy(_) => Winner::Second,
    }))
}

impl Line {
    fn new(compiler: &mut Compiler, game: &Game, line: &Move, variables: &[usize]) -> Line {
        let heaps = compiler.allocate(line.heaps().len());
        let mut scope = [variables, &heaps].concat();
        let mut ranges = Vec::new();
        for (_, range) in &line.ranges {
            let values = compiler.range(range, &scope);
            let register = compiler.allocate(1)[0];
            scope.push(register);
            ranges.push((register, values));
        }
        let (values, results) = line.results.split_at(line.assigned);
        let mut assignments = Vec::new();
        for (variable, value) in line.pattern.iter().zip(values) {
            let index = variable.slot - game.layout.first_state_slot();
            assignments.push((index, compiler.compile(value, &scope)));
        }
        let new_heaps = results
            .iter()
            .map(|result| NewHeaps::new(compiler, result, &scope))
            .collect();
        let writes = line
            .writes
            .iter()
            .map(|write| Write::new(compiler, write, &scope))
            .collect();
        let later_ranges = line
            .ranges
            .iter()
            .skip(1)
            .flat_map(|(_, range)| range.parts());
        let evaluated = later_ranges
            .chain(&line.guard)
            .chain(&line.results)
            .chain(&game.layout.condition);
        Line {
            by: line.by,
            heaps,
            ranges,
            guard: line
                .guard
                .as_ref()
                .map_or(Code::Constant(1), |guard| compiler.compile(guard, &scope)),
            assignments,
            new_heaps,
            writes,
            cost: 2 + evaluated.map(cost).sum::<usize>(),
            write_cost: 1 + line.writes.iter().map(write_cost).max().unwrap_or(0),
        }
    }
}

fn write_cost(write: &syntax::Write) -> usize {
    let indices = match &write.place {
        Place::At(indices) => &indices[..],
        Place::Each(_) => &[],
    };
    indices.iter().chain(&write.value).map(cost).sum()
}

impl NewHeaps {
    fn new(compiler: &mut Compiler, result: &Expr, scope: &[usize]) -> NewHeaps {
        match &result.kind {
            Kind::Copies(both) => NewHeaps::Copies {
                count: compiler.compile(&both[0], scope),
                size: compiler.compile(&both[1], scope),
            },
            _ => NewHeaps::One(compiler.compile(result, scope)),
        }
    }
}

impl Write {
    fn new(compiler: &mut Compiler, write: &syntax::Write, scope: &[usize]) -> Write {
        let mut scope = scope.to_vec();
        let target = match &write.place {
            Place::At(indices) => Target::One(compiler.indices(indices, &scope)),
            Place::Each(variables) => {
                let registers = compiler.allocate(variables.len());
                scope.extend(&registers);
                Target::Every(registers)
            }
        };
        Write {
            target,
            value: write
                .value
                .as_ref()
                .map(|value| compiler.compile(value, &scope)),
        }
    }
}
