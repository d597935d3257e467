//! The solver's move generator, compiled once from the syntax tree. It shares nothing else with the verifier's.

mod arithmetic;
mod code;
pub mod meter;
mod turn;

use code::{Code, Compiler, Machine, Values, cost};
use meter::Meter;
use turn::{Turn, Visit};
use winproof_verify::meaning::{Position, footprint};
use winproof_verify::syntax::{Expr, Game, Move, SUMMARIES, Shape};
use winproof_verify::{Limits, Result, Winner};

struct Line {
    /// With heaps, the registers of the chosen heaps. With `state`, the indices of the variables that change.
    pattern: Vec<usize>,
    ranges: Vec<(usize, Values)>,
    guard: Code,
    results: Vec<Code>,
    /// The steps that one candidate move takes.
    cost: usize,
}

/// What a candidate move must give to be a position.
enum Domain {
    Heaps,
    Fixed {
        least: i64,
    },
    State {
        registers: Vec<usize>,
        condition: Option<Code>,
    },
}

struct Program {
    domain: Domain,
    /// The registers of the state variables, or of `total`, `count` and `largest`.
    position: Vec<usize>,
    reads_total: bool,
    endings: Vec<(Code, Winner)>,
    lines: Vec<Line>,
    when_stuck: Winner,
    /// The steps that looking at a position takes.
    cost: usize,
}

pub struct Compiled {
    program: Program,
    machine: Machine,
    kept: Vec<i64>,
    next: Vec<i64>,
}

impl Compiled {
    pub fn new(game: &Game, limits: &Limits) -> Compiled {
        let mut compiler = Compiler::new(game);
        let (domain, position, domain_cost) = match &game.shape {
            Shape::Heaps => (Domain::Heaps, compiler.allocate(SUMMARIES.len()), 0),
            Shape::Fixed { nonempty, .. } => (
                Domain::Fixed {
                    least: i64::from(*nonempty),
                },
                compiler.allocate(SUMMARIES.len()),
                0,
            ),
            Shape::State { names, condition } => {
                let registers = compiler.allocate(names.len());
                let code = condition
                    .as_ref()
                    .map(|condition| compiler.compile(condition, &registers));
                (
                    Domain::State {
                        registers,
                        condition: code,
                    },
                    compiler.allocate(names.len()),
                    condition.iter().map(cost).sum(),
                )
            }
        };
        let endings = game
            .endings
            .iter()
            .map(|e| (compiler.compile(&e.condition, &position), e.winner))
            .collect();
        let lines = game
            .moves
            .iter()
            .map(|rule| Line::new(&mut compiler, game, rule, &position, domain_cost))
            .collect();
        let program = Program {
            domain,
            position,
            reads_total: game.reads_summary[0],
            endings,
            lines,
            when_stuck: if game.misere {
                Winner::First
            } else {
                Winner::Second
            },
            cost: 8 + game
                .endings
                .iter()
                .map(|ending| 1 + cost(&ending.condition))
                .sum::<usize>(),
        };
        Compiled {
            program,
            machine: Machine::new(compiler.registers, Meter::new(limits)),
            kept: Vec::new(),
            next: Vec::new(),
        }
    }

    pub fn meter(&mut self) -> &mut Meter {
        &mut self.machine.meter
    }

    /// Visits each option once for every move that leads to it, largest heap first. Returns the winner of a finished game.
    pub fn play(
        &mut self,
        position: &[i64],
        mut visit: impl FnMut(&[i64], &mut Meter) -> Result<()>,
    ) -> Result<Option<Winner>> {
        self.play_until(position, |option, meter| {
            visit(option, meter).map(|()| None)
        })
    }

    /// The same, but `visit` may name the winner, which ends the visits.
    pub fn play_until(&mut self, position: &[i64], visit: impl Visit) -> Result<Option<Winner>> {
        let Compiled {
            program,
            machine,
            kept,
            next,
        } = self;
        if let Some(winner) = program.enter(position, machine)? {
            return Ok(Some(winner));
        }
        position.clone_into(kept);
        Turn::play(program, machine, kept, next, visit)
    }

    /// The distinct options, in ascending order.
    pub fn options(&mut self, position: &[i64]) -> Result<Vec<Position>> {
        let (mut options, mut bytes) = (Vec::new(), 0);
        self.play(position, |option, meter| {
            options.push(option.to_vec());
            bytes += footprint(option);
            meter.hold(bytes)?;
            meter.spend(20)
        })?;
        options.sort_unstable();
        options.dedup();
        Ok(options)
    }

    /// The winner, if the game is over.
    pub fn finished(&mut self, position: &[i64]) -> Result<Option<Winner>> {
        self.play(position, |_, _| Ok(()))
    }
}

impl Line {
    fn new(
        compiler: &mut Compiler,
        game: &Game,
        rule: &Move,
        position: &[usize],
        domain_cost: usize,
    ) -> Line {
        let mut scope = position.to_vec();
        let mut pattern: Vec<usize> = rule.pattern.iter().map(|variable| variable.slot).collect();
        if !game.shape.is_ordered() {
            pattern = compiler.allocate(pattern.len());
            scope.extend(&pattern);
        }
        let mut ranges = Vec::new();
        for (_, range) in &rule.ranges {
            let values = compiler.range(range, &scope);
            scope.extend(compiler.allocate(1));
            ranges.push((scope[scope.len() - 1], values));
        }
        let evaluated: Vec<&Expr> = rule
            .ranges
            .iter()
            .skip(1)
            .flat_map(|(_, range)| range.parts())
            .collect();
        let evaluated = evaluated
            .into_iter()
            .chain(&rule.guard)
            .chain(&rule.results);
        Line {
            pattern,
            ranges,
            guard: rule
                .guard
                .as_ref()
                .map_or(Code::Constant(1), |guard| compiler.compile(guard, &scope)),
            results: compiler.compile_all(&rule.results, &scope),
            cost: 2 + domain_cost + evaluated.map(cost).sum::<usize>(),
        }
    }
}

impl Program {
    /// Loads a position into the registers, and returns the winner by the first ending that holds.
    fn enter(&self, position: &[i64], machine: &mut Machine) -> Result<Option<Winner>> {
        machine.meter.spend(self.cost + position.len() / 4)?;
        let summaries;
        let values = if matches!(self.domain, Domain::State { .. }) {
            position
        } else {
            let total = if self.reads_total {
                position.iter().map(|size| i128::from(*size)).sum()
            } else {
                0
            };
            let total = i64::try_from(total).map_err(|_| arithmetic::overflow(None))?;
            let count = position.len() - position.partition_point(|size| *size == 0);
            summaries = [
                total,
                count as i64,
                position.last().map_or(0, |largest| *largest),
            ];
            &summaries
        };
        self.position
            .iter()
            .zip(values)
            .for_each(|(register, value)| machine.registers[*register] = *value);
        let winner = self
            .endings
            .iter()
            .find(|(condition, _)| condition.run(machine) != 0)
            .map(|(_, winner)| *winner);
        machine.check().map(|()| winner)
    }
}
