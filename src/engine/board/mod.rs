//! A search for rows and boards. It grounds the rules for each size, packs positions into words, and looks for small
//! proofs. What it cannot do, it leaves to the plain search.
//!
//! `ground` and `algebra` turn the rules into `term`s, mostly lists of `pattern`s. `masks` makes `sieve`s of those, and
//! `symmetry` compares them with their mirror images. `search` settles positions, and `proof` writes down why.

mod algebra;
mod cover;
mod defence;
mod ground;
mod halt;
mod masks;
mod numbers;
mod ordering;
mod packing;
mod pattern;
mod proof;
mod search;
mod sieve;
mod sized;
mod survey;
mod symmetry;
mod term;
#[cfg(test)]
mod tests;

use crate::engine::moves::Compiled;
use crate::engine::moves::meter::Meter;
use crate::engine::strategy;
use crate::engine::task::{Extent, Polish, Searcher};
use halt::{Halt, Outcome};
use packing::Packing;
use sized::{Pieces, SizedSearch};
use std::collections::BTreeMap;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Game;
use winproof_verify::{Evidence, Limits, Node, Result, Winner};

/// Grounding gets one part in so many of the steps and the memory, and the plain search takes the sizes after that.
const GROUNDING_SHARE: u64 = 8;

pub fn open_search<'a>(game: &'a Game, limits: &Limits) -> Box<dyn Searcher + 'a> {
    Box::new(BoardSearch::new(game, limits))
}

/// Whether play never changes the number of cells, and no term would need a numeration.
fn can_be_grounded(game: &Game) -> bool {
    let mut writes = game.moves.iter().flat_map(|line| &line.writes);
    !game.reads_digits && writes.all(|write| write.value.is_some())
}

/// How the positions with one number of cells are searched.
enum Size {
    /// The rules are grounded when they are first needed, and again whenever the packing has to be widened.
    Packed(Packing, Option<Box<dyn SizedSearch>>),
    Plain,
}

struct BoardSearch<'a> {
    game: &'a Game,
    sizes: BTreeMap<usize, Size>,
    /// The steps that may still go into grounding. They bound the bytes that grounded rules take, too.
    grounding_allowance: u64,
    /// Its meter pays for both searches.
    plain: Box<dyn Searcher + 'a>,
}

impl<'a> BoardSearch<'a> {
    fn new(game: &'a Game, limits: &Limits) -> BoardSearch<'a> {
        BoardSearch {
            game,
            sizes: BTreeMap::new(),
            grounding_allowance: (limits.steps / GROUNDING_SHARE)
                .min(limits.memory.saturating_mul(1 << 20) / GROUNDING_SHARE),
            plain: strategy::open_search(game, limits),
        }
    }

    fn cells(&self, position: &[i64]) -> usize {
        self.game.layout.collection(position).len()
    }

    /// Does some work with the packed search for so many cells. `None` if it falls to the plain search.
    fn packed<T>(
        &mut self,
        cells: usize,
        work: impl Fn(&mut dyn SizedSearch, &mut Meter) -> Outcome<T>,
    ) -> Result<Option<T>> {
        let game = self.game;
        if !can_be_grounded(game) {
            return Ok(None);
        }
        let others = self.sizes.iter().filter(|(length, _)| **length != cells);
        let bytes_elsewhere = others
            .filter_map(|(_, size)| size.search())
            .map(SizedSearch::bytes)
            .sum();
        let fresh = || Size::Packed(Packing::new(&game.layout, cells), None);
        let size = self.sizes.entry(cells).or_insert_with(fresh);
        let meter = self.plain.rules().meter();
        while let Size::Packed(packing, search) = size {
            let mut attempt = || {
                let search = match search {
                    Some(search) => search,
                    None => search.insert(sized::open(
                        game,
                        packing,
                        &mut self.grounding_allowance,
                        meter,
                    )?),
                };
                search.set_bytes_elsewhere(bytes_elsewhere);
                work(&mut **search, meter)
            };
            match attempt() {
                Ok(answer) => return Ok(Some(answer)),
                Err(Halt::Limit(error)) => return Err(error),
                Err(Halt::Overflow { field, value }) if packing.widen(field, value) => {
                    *search = None
                }
                Err(Halt::Overflow { .. } | Halt::Unsuited) => *size = Size::Plain,
            }
        }
        Ok(None)
    }
}

impl Size {
    fn search(&self) -> Option<&dyn SizedSearch> {
        match self {
            Size::Packed(_, search) => search.as_deref(),
            Size::Plain => None,
        }
    }
}

impl Searcher for BoardSearch<'_> {
    fn rules(&mut self) -> &mut Compiled {
        self.plain.rules()
    }

    fn focus(&mut self, roots: &[Position]) {
        self.plain.focus(roots);
    }

    fn winner(&mut self, position: &[i64]) -> Result<Winner> {
        let cells = self.cells(position);
        let winner = self.packed(cells, |search, meter| search.winner(position, meter))?;
        winner.map_or_else(|| self.plain.winner(position), Ok)
    }

    fn winning_move(&mut self, position: &[i64]) -> Result<Option<Position>> {
        let cells = self.cells(position);
        let next = self.packed(cells, |search, meter| search.winning_move(position, meter))?;
        next.map_or_else(|| self.plain.winning_move(position), Ok)
    }

    fn has_grown(&self) -> bool {
        // Cells with named values fill up, however many they are.
        let layout = &self.game.layout;
        (layout.values.is_empty() || !layout.state.is_empty()) && self.plain.has_grown()
    }

    fn extent(&self) -> Option<Extent> {
        let packed = self.sizes.values().filter_map(Size::search);
        let extents = packed
            .map(|search| search.extent())
            .chain(self.plain.extent());
        extents.max_by_key(|extent| extent.positions)
    }

    fn evidence(&mut self, positions: &[Position], polish: Polish) -> Result<Vec<Evidence>> {
        let game = self.game;
        let mut by_size: BTreeMap<usize, Vec<&Position>> = BTreeMap::new();
        for position in positions {
            by_size
                .entry(self.cells(position))
                .or_default()
                .push(position);
        }
        let mut all = Pieces::default();
        let mut left_over = Vec::new();
        for (cells, positions) in by_size {
            match self.packed(cells, |search, meter| {
                search.pieces(game, &positions, polish, meter)
            })? {
                Some(pieces) => {
                    append(&mut all.strategy, pieces.strategy);
                    append(&mut all.defence, pieces.defence);
                }
                None => left_over.extend(positions.into_iter().cloned()),
            }
        }
        let mut drawn = Vec::new();
        let mut decided = Vec::new();
        for position in left_over {
            match self.plain.winner(&position)? {
                Winner::Draw => drawn.push(position),
                Winner::First | Winner::Second => decided.push(position),
            }
        }
        for piece in self.plain.evidence(&decided, polish)? {
            let Evidence::Strategy { nodes } = piece else {
                unreachable!("wins and losses take only a strategy");
            };
            append(&mut all.strategy, Some(nodes));
        }
        if !drawn.is_empty() {
            let nodes = defence::nodes(game, &drawn, &mut *self.plain)?;
            append(&mut all.defence, Some(nodes));
        }
        let strategy = all.strategy.map(|nodes| Evidence::Strategy { nodes });
        let defence = all.defence.map(|nodes| Evidence::Defence { nodes });
        Ok(strategy.into_iter().chain(defence).collect())
    }
}

/// Adds nodes about another size of board, which therefore are all new.
fn append(piece: &mut Option<Vec<Node>>, more: Option<Vec<Node>>) {
    let Some(mut more) = more else { return };
    let nodes = piece.get_or_insert_default();
    for reply in more.iter_mut().flat_map(|(_, replies)| replies).flatten() {
        *reply += nodes.len() as u32;
    }
    nodes.append(&mut more);
}
