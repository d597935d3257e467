//! The solver's move generator, compiled once from the syntax tree. It shares nothing else with the verifier's.

pub mod arithmetic;
mod code;
pub mod meter;
mod program;
mod turn;

use code::Machine;
use meter::Meter;
use program::Program;
use turn::{Scratch, Turn, Visit};
use winproof_verify::meaning::{Position, footprint};
use winproof_verify::syntax::Game;
use winproof_verify::{Limits, Result, Winner};

pub struct Compiled {
    program: Program,
    machine: Machine,
    scratch: Scratch,
}

impl Compiled {
    pub fn new(game: &Game, limits: &Limits) -> Compiled {
        let (program, registers) = Program::new(game);
        Compiled {
            program,
            machine: Machine::new(registers, Meter::new(limits)),
            scratch: Scratch::default(),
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
            scratch,
        } = self;
        if let Some(winner) = program.enter(position, machine)? {
            return Ok(Some(winner));
        }
        Turn::play(program, machine, position, scratch, visit)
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
        let mut has_move = false;
        let winner = self.play_until(position, |_, _| {
            has_move = true;
            Ok(Some(Winner::Draw))
        })?;
        Ok(winner.filter(|_| !has_move))
    }
}
