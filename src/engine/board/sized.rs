//! The search for one number of cells, on as few words as hold a position.

use super::ground::ground;
use super::halt::{Halt, Outcome};
use super::masks::Masks;
use super::numbers::Aim;
use super::packing::{Bits, Packing};
use super::proof::Proof;
use super::search::Search;
use crate::engine::moves::meter::Meter;
use crate::engine::task::{Extent, Polish};
use std::fmt::Write;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Game;
use winproof_verify::{Node, Winner};

/// With more nodes than this, nobody reads them, so cells are spelt as numbers.
const READABLE_NODES: usize = 1000;

/// The nodes of a strategy and of a defence, where either is needed.
#[derive(Default)]
pub struct Pieces {
    pub strategy: Option<Vec<Node>>,
    pub defence: Option<Vec<Node>>,
}

pub trait SizedSearch {
    fn bytes(&self) -> usize;

    fn set_bytes_elsewhere(&mut self, bytes: usize);

    fn extent(&self) -> Extent;

    fn winner(&mut self, position: &[i64], meter: &mut Meter) -> Outcome<Winner>;

    fn winning_move(&mut self, position: &[i64], meter: &mut Meter) -> Outcome<Option<Position>>;

    fn pieces(
        &mut self,
        game: &Game,
        positions: &[&Position],
        polish: Polish,
        meter: &mut Meter,
    ) -> Outcome<Pieces>;
}

/// `allowance` is the steps that may still go into grounding rules, for any size.
pub fn open(
    game: &Game,
    packing: &Packing,
    allowance: &mut u64,
    meter: &mut Meter,
) -> Outcome<Box<dyn SizedSearch>> {
    Ok(match packing.words() {
        1 => Box::new(Search::<1>::new(compile(game, packing, allowance, meter)?)),
        2 => Box::new(Search::<2>::new(compile(game, packing, allowance, meter)?)),
        3..=4 => Box::new(Search::<4>::new(compile(game, packing, allowance, meter)?)),
        5..=8 => Box::new(Search::<8>::new(compile(game, packing, allowance, meter)?)),
        _ => return Err(Halt::Unsuited),
    })
}

pub fn compile<const N: usize>(
    game: &Game,
    packing: &Packing,
    allowance: &mut u64,
    meter: &mut Meter,
) -> Outcome<Masks<N>> {
    let sides = ground(game, packing, allowance, meter)?;
    let masks = Masks::new(&sides, packing.clone(), game.usual_winner());
    *allowance = allowance.saturating_sub(masks.bytes() as u64);
    Ok(masks)
}

impl<const N: usize> SizedSearch for Search<N> {
    fn bytes(&self) -> usize {
        Search::bytes(self)
    }

    fn set_bytes_elsewhere(&mut self, bytes: usize) {
        self.bytes_elsewhere = bytes;
    }

    fn extent(&self) -> Extent {
        let packing = &self.masks.packing;
        let mut highest = [0; N];
        let mut positions = 0;
        for bits in self.positions_met() {
            positions += 1;
            for field in &packing.fields {
                let value = field.read(bits).max(field.read(&highest));
                field.write(&mut highest, value);
            }
        }
        Extent {
            positions,
            largest: packing.unpack(&highest),
        }
    }

    fn winner(&mut self, position: &[i64], meter: &mut Meter) -> Outcome<Winner> {
        let bits = self.masks.packing.pack(position)?;
        Search::winner(self, &bits, meter)
    }

    fn winning_move(&mut self, position: &[i64], meter: &mut Meter) -> Outcome<Option<Position>> {
        let bits = self.masks.packing.pack(position)?;
        let next = Search::winning_move(self, &bits, meter)?;
        Ok(next.map(|next| self.masks.packing.unpack(&next)))
    }

    fn pieces(
        &mut self,
        game: &Game,
        positions: &[&Position],
        polish: Polish,
        meter: &mut Meter,
    ) -> Outcome<Pieces> {
        let (mut won, mut lost, mut drawn) = (Vec::new(), Vec::new(), Vec::new());
        for position in positions {
            let bits: Bits<N> = self.masks.packing.pack(position)?;
            match Search::winner(self, &bits, meter)? {
                Winner::First => won.push(bits),
                Winner::Second => lost.push(bits),
                Winner::Draw => drawn.push(bits),
            }
        }
        let mut pieces = Pieces::default();
        if !won.is_empty() || !lost.is_empty() {
            let proof = Proof::build(self, Aim::Win, &won, &lost, polish, meter)?;
            pieces.strategy = Some(spelt(proof, game, &self.masks.packing));
        }
        if !drawn.is_empty() {
            let proof = Proof::build(self, Aim::AvoidLoss, &drawn, &drawn, polish, meter)?;
            pieces.defence = Some(spelt(proof, game, &self.masks.packing));
        }
        Ok(pieces)
    }
}

fn spelt<const N: usize>(proof: Proof<N>, game: &Game, packing: &Packing) -> Vec<Node> {
    let is_readable = proof.nodes.len() <= READABLE_NODES || packing.cells == 0;
    let spell = |bits: &Bits<N>| {
        let position = packing.unpack(bits);
        if is_readable {
            game.spell(&position)
        } else {
            spell_briefly(game, &position)
        }
    };
    proof.nodes.iter().map(spell).zip(proof.replies).collect()
}

/// Such as `3x0 1 2; 1`.
fn spell_briefly(game: &Game, position: &[i64]) -> String {
    let layout = &game.layout;
    let mover = &position[position.len() - usize::from(layout.mover.is_some())..];
    let mut text = String::new();
    for part in [layout.collection(position), layout.state(position), mover] {
        let mut separator = if text.is_empty() { "" } else { "; " };
        for equal in part.chunk_by(i64::eq) {
            let written = match equal {
                [only] => write!(text, "{separator}{only}"),
                _ => write!(text, "{separator}{}x{}", equal.len(), equal[0]),
            };
            written.expect("a string takes any text");
            separator = " ";
        }
    }
    text
}
