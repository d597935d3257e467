//! The losing positions of a misère game of independent heaps, exactly, for one more size of heap at a time.
//!
//! Among positions with k largest heaps, the moves in those heaps lead to positions with k − 1, which are known. What
//! is left is the game on smaller heaps, in which some positions are won outright. The answers for k = 0, 1, 2, …
//! come round if the quotient is finite.

use super::diagram::{ALL, Diagrams, NONE, Set};
use crate::engine::moves::Compiled;
use crate::engine::moves::meter::Meter;
use rustc_hash::FxHashMap;
use winproof_verify::meaning::Position;
use winproof_verify::{QuotientTable, Result, undecided};

pub struct Losing {
    diagrams: Diagrams,
    /// The options of heaps 0, 1, 2, …
    options: Vec<Vec<Position>>,
    /// The positions with no move, which are won.
    stuck: Set,
    /// The losing positions, of the heaps so far.
    all: Set,
    solved: FxHashMap<(u32, Set), Set>,
    escapes: FxHashMap<(u32, Set), Set>,
}

impl Losing {
    pub fn new() -> Losing {
        Losing {
            diagrams: Diagrams::new(),
            options: vec![Vec::new()],
            stuck: ALL,
            all: NONE,
            solved: FxHashMap::default(),
            escapes: FxHashMap::default(),
        }
    }

    pub fn largest_heap(&self) -> u32 {
        self.options.len() as u32 - 1
    }

    /// Allows heaps of one more size.
    pub fn grow(&mut self, rules: &mut Compiled) -> Result<()> {
        let size = self.largest_heap() + 1;
        let options = rules.options(&[size.into()])?;
        if options.iter().flatten().any(|heap| *heap >= size.into()) {
            return undecided(
                None,
                format!("a move from heap {size} leaves a heap that is not smaller"),
            );
        }
        let meter = rules.meter();
        if !options.is_empty() {
            self.stuck = self.diagrams.node(size, vec![self.stuck, NONE], 1, meter)?;
        }
        self.options.push(options);
        self.all = self.solve(size, self.stuck, meter)?;
        Ok(())
    }

    /// The losing positions of heaps up to `size`, if those in `won` are won whatever their options are.
    fn solve(&mut self, size: u32, won: Set, meter: &mut Meter) -> Result<Set> {
        if won == ALL || size == 0 {
            return Ok(if won == ALL { NONE } else { ALL });
        }
        if let Some(known) = self.solved.get(&(size, won)) {
            return Ok(*known);
        }
        let lasso = self.diagrams.lasso(won, size);
        let mut layers: Vec<Set> = Vec::new();
        // All that a layer depends on.
        let mut causes = Vec::new();
        let loop_start = loop {
            let below = layers.last().copied().unwrap_or(NONE);
            let cause = (lasso.place(layers.len()), below);
            meter.spend(causes.len())?;
            if let Some(earlier) = causes.iter().position(|other| *other == cause) {
                break earlier;
            }
            causes.push(cause);
            let escapes = self.escapes(size, below, meter)?;
            let won_outright = self.diagrams.child(lasso, layers.len());
            let won_here = self.diagrams.union(won_outright, escapes, meter)?;
            layers.push(self.solve(size - 1, won_here, meter)?);
        };
        let losing = self.diagrams.node(size, layers, loop_start, meter)?;
        self.solved.insert((size, won), losing);
        Ok(losing)
    }

    /// The positions beside which a heap of this size has a move into `losing`.
    fn escapes(&mut self, size: u32, losing: Set, meter: &mut Meter) -> Result<Set> {
        if let Some(known) = self.escapes.get(&(size, losing)) {
            return Ok(*known);
        }
        let mut by_option = Vec::new();
        for option in &self.options[size as usize] {
            let mut shifted = losing;
            for heap in option.iter().rev() {
                shifted = self.diagrams.shift(shifted, *heap as u32, meter)?;
            }
            by_option.push(shifted);
        }
        by_option.sort_unstable();
        by_option.dedup();
        let mut escapes = NONE;
        for set in by_option {
            escapes = self.diagrams.union(escapes, set, meter)?;
        }
        self.escapes.insert((size, losing), escapes);
        Ok(escapes)
    }

    /// The smallest quotient of the heaps so far: a state is a set of the positions that lose beside some position.
    pub fn quotient(&mut self, meter: &mut Meter) -> Result<QuotientTable> {
        let mut class_of = FxHashMap::from_iter([(self.all, 0)]);
        let mut classes = vec![0];
        // The first heap of each class but that of heap 0.
        let mut examples = Vec::new();
        for heap in 1..=self.largest_heap() {
            let shifted = self.diagrams.shift(self.all, heap, meter)?;
            classes.push(*class_of.entry(shifted).or_insert_with(|| {
                examples.push(heap);
                examples.len() as u32
            }));
        }
        let mut states = vec![self.all];
        let mut state_of = FxHashMap::from_iter([(self.all, 0)]);
        let mut transitions: Vec<Vec<u32>> = Vec::new();
        while let Some(&set) = states.get(transitions.len()) {
            let mut row = vec![transitions.len() as u32];
            for heap in &examples {
                let shifted = self.diagrams.shift(set, *heap, meter)?;
                row.push(*state_of.entry(shifted).or_insert_with(|| {
                    states.push(shifted);
                    states.len() as u32 - 1
                }));
            }
            transitions.push(row);
        }
        let is_losing = |state: &u32| self.diagrams.has_empty_position(states[*state as usize]);
        let accepting = (0..states.len() as u32).filter(is_losing).collect();
        Ok(QuotientTable {
            accepting,
            transitions,
            classes,
            period: None,
        })
    }
}
