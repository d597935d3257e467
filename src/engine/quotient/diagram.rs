//! Sets of positions of any number of heaps, as decision diagrams.
//!
//! A node asks how many heaps have its size, and goes on to a set of positions of smaller heaps. The answers for
//! 0, 1, 2, … heaps repeat from some point, so a node is a lasso. Equal sets are the same node.

use crate::engine::moves::meter::Meter;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use winproof_verify::Result;

pub type Set = u32;
pub const NONE: Set = 0;
pub const ALL: Set = 1;

/// The steps for looking a result up, and for working one out.
const RECALL: usize = 4;
const WORK: usize = 40;
/// The bytes of a node, and of a result that is remembered, with room for their tables to grow.
const NODE_BYTES: usize = 160;
const RESULT_BYTES: usize = 50;
/// Tables of more bytes than this outgrow the processor's cache, and work then takes `UNCACHED` times as long.
const CACHED_BYTES: usize = 16 << 20;
const UNCACHED: usize = 3;

#[derive(PartialEq, Eq, Hash)]
struct Node {
    /// 0 for the two constant sets.
    size: u32,
    /// After the last child, the children go on from this one.
    loop_start: usize,
    children: Vec<Set>,
}

/// The children of a set, for heaps of a size that is no smaller than that of its node.
pub struct Lasso(Rc<Node>);

impl Lasso {
    /// Where the child for so many heaps is. Equal places have the same future.
    pub fn place(&self, heaps: usize) -> usize {
        let Node {
            loop_start,
            children,
            ..
        } = &*self.0;
        if heaps < children.len() {
            heaps
        } else {
            loop_start + (heaps - loop_start) % self.period()
        }
    }

    pub fn child(&self, heaps: usize) -> Set {
        self.0.children[self.place(heaps)]
    }

    fn period(&self) -> usize {
        self.0.children.len() - self.0.loop_start
    }
}

pub struct Diagrams {
    nodes: Vec<Rc<Node>>,
    numbers: FxHashMap<Rc<Node>, Set>,
    unions: FxHashMap<(Set, Set), Set>,
    shifts: FxHashMap<(Set, u32), Set>,
    /// The memory of all that has been worked out.
    bytes: usize,
}

impl Diagrams {
    pub fn new() -> Diagrams {
        let constant = |set| {
            Rc::new(Node {
                size: 0,
                loop_start: 0,
                children: vec![set],
            })
        };
        Diagrams {
            nodes: vec![constant(NONE), constant(ALL)],
            numbers: FxHashMap::default(),
            unions: FxHashMap::default(),
            shifts: FxHashMap::default(),
            bytes: 0,
        }
    }

    fn size(&self, set: Set) -> u32 {
        self.nodes[set as usize].size
    }

    pub fn lasso(&self, set: Set, size: u32) -> Lasso {
        if self.size(set) == size {
            return Lasso(self.nodes[set as usize].clone());
        }
        Lasso(Rc::new(Node {
            size,
            loop_start: 0,
            children: vec![set],
        }))
    }

    /// Whether the position with no heaps is in a set.
    pub fn has_empty_position(&self, mut set: Set) -> bool {
        while self.size(set) > 0 {
            set = self.nodes[set as usize].children[0];
        }
        set == ALL
    }

    /// The set with these children, in its shortest form. It pays for one remembered result too.
    pub fn node(
        &mut self,
        size: u32,
        mut children: Vec<Set>,
        mut loop_start: usize,
        meter: &mut Meter,
    ) -> Result<Set> {
        let slowdown = if self.bytes < CACHED_BYTES {
            1
        } else {
            UNCACHED
        };
        meter.spend(slowdown * (WORK + RECALL * children.len()))?;
        let cycle = &children[loop_start..];
        let repeats = |period: &usize| {
            cycle.len().is_multiple_of(*period) && cycle[*period..] == cycle[..cycle.len() - period]
        };
        let period = (1..cycle.len()).find(repeats).unwrap_or(cycle.len());
        children.truncate(loop_start + period);
        while loop_start > 0 && children.last() == Some(&children[loop_start - 1]) {
            children.pop();
            loop_start -= 1;
        }
        self.bytes += RESULT_BYTES;
        meter.hold(self.bytes)?;
        if let [only] = children[..] {
            return Ok(only);
        }
        let node = Node {
            size,
            loop_start,
            children,
        };
        if let Some(known) = self.numbers.get(&node) {
            return Ok(*known);
        }
        self.bytes += NODE_BYTES + 4 * node.children.len();
        let node = Rc::new(node);
        let set = self.nodes.len() as Set;
        self.numbers.insert(node.clone(), set);
        self.nodes.push(node);
        Ok(set)
    }

    pub fn union(&mut self, a: Set, b: Set, meter: &mut Meter) -> Result<Set> {
        let pair = (a.min(b), a.max(b));
        match pair {
            (NONE, other) => return Ok(other),
            (ALL, _) => return Ok(ALL),
            _ if a == b => return Ok(a),
            _ => {}
        }
        if let Some(known) = self.unions.get(&pair) {
            return Ok(*known);
        }
        let size = self.size(a).max(self.size(b));
        let (a, b) = (self.lasso(a, size), self.lasso(b, size));
        let loop_start = a.0.loop_start.max(b.0.loop_start);
        let mut period = a.period();
        while period % b.period() != 0 {
            period += a.period();
        }
        meter.spend(period)?;
        let mut children = Vec::with_capacity(loop_start + period);
        for heaps in 0..loop_start + period {
            children.push(self.union(a.child(heaps), b.child(heaps), meter)?);
        }
        let union = self.node(size, children, loop_start, meter)?;
        self.unions.insert(pair, union);
        Ok(union)
    }

    /// The positions that are in a set once a heap of this size is added.
    pub fn shift(&mut self, set: Set, heap: u32, meter: &mut Meter) -> Result<Set> {
        let size = self.size(set);
        if size < heap {
            return Ok(set);
        }
        meter.spend(RECALL)?;
        if let Some(known) = self.shifts.get(&(set, heap)) {
            return Ok(*known);
        }
        let lasso = self.lasso(set, size);
        let mut children = Vec::with_capacity(lasso.0.children.len());
        for heaps in 0..lasso.0.children.len() {
            children.push(if size == heap {
                lasso.child(heaps + 1)
            } else {
                self.shift(lasso.child(heaps), heap, meter)?
            });
        }
        let shifted = self.node(size, children, lasso.0.loop_start, meter)?;
        self.shifts.insert((set, heap), shifted);
        Ok(shifted)
    }
}
