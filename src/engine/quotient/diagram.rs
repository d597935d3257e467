//! Sets of positions of any number of heaps, as decision diagrams.
//!
//! A node asks how many heaps have its size, and goes on to a set of positions of smaller heaps. The answers for
//! 0, 1, 2, … heaps repeat from some point, so a node is a lasso. Equal sets are the same node.

use crate::engine::moves::meter::Meter;
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use winproof_verify::{Result, undecided};

pub type Set = u32;
pub const NONE: Set = 0;
pub const ALL: Set = 1;

/// The steps for looking a result up, and for working one out.
const RECALL: usize = 4;
const WORK: usize = 40;
/// The bytes of a node, and of a result that is remembered, with room for their tables to grow.
const NODE_BYTES: usize = 50;
const RESULT_BYTES: usize = 50;
/// Tables of more bytes than this outgrow the processor's cache, and work then takes `UNCACHED` times as long.
const CACHED_BYTES: usize = 16 << 20;
const UNCACHED: usize = 3;

/// Where the children of a set are, for heaps of a size that is no smaller than that of its node.
#[derive(Clone, Copy)]
pub struct Lasso {
    first: u32,
    length: u32,
    /// After the last child, the children go on from this one.
    loop_start: u32,
}

impl Lasso {
    /// Where the child for so many heaps is. Equal places have the same future.
    pub fn place(self, heaps: usize) -> usize {
        let loop_start = self.loop_start as usize;
        if heaps < self.length as usize {
            heaps
        } else {
            loop_start + (heaps - loop_start) % self.period()
        }
    }

    fn period(self) -> usize {
        (self.length - self.loop_start) as usize
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// 0 for the two constant sets.
    size: u32,
    lasso: Lasso,
}

pub struct Diagrams {
    nodes: Vec<Node>,
    /// Each node's own number, which is its only child for a larger size, and then its children.
    children: Vec<Set>,
    /// Each node with its hash, so that the table grows without reading the nodes.
    numbers: HashTable<(Set, u32)>,
    unions: FxHashMap<(Set, Set), Set>,
    shifts: FxHashMap<(Set, u32), Set>,
    /// The memory of all that has been worked out.
    bytes: usize,
}

impl Diagrams {
    pub fn new() -> Diagrams {
        let mut diagrams = Diagrams {
            nodes: Vec::new(),
            children: Vec::new(),
            numbers: HashTable::new(),
            unions: FxHashMap::default(),
            shifts: FxHashMap::default(),
            bytes: 0,
        };
        for constant in [NONE, ALL] {
            diagrams.add(0, &[constant], 0);
        }
        diagrams
    }

    fn add(&mut self, size: u32, children: &[Set], loop_start: usize) -> Set {
        let set = self.nodes.len() as Set;
        self.children.push(set);
        let lasso = Lasso {
            first: self.children.len() as u32,
            length: children.len() as u32,
            loop_start: loop_start as u32,
        };
        self.children.extend(children);
        self.nodes.push(Node { size, lasso });
        set
    }

    fn size(&self, set: Set) -> u32 {
        self.nodes[set as usize].size
    }

    pub fn lasso(&self, set: Set, size: u32) -> Lasso {
        let node = self.nodes[set as usize];
        if node.size == size {
            return node.lasso;
        }
        Lasso {
            first: node.lasso.first - 1,
            length: 1,
            loop_start: 0,
        }
    }

    pub fn child(&self, lasso: Lasso, heaps: usize) -> Set {
        self.children[lasso.first as usize + lasso.place(heaps)]
    }

    /// Whether the position with no heaps is in a set.
    pub fn has_empty_position(&self, mut set: Set) -> bool {
        while self.size(set) > 0 {
            set = self.child(self.nodes[set as usize].lasso, 0);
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
        let hash = FxBuildHasher.hash_one((size, loop_start, &children)) as u32;
        let is_same = |&(known, known_hash): &(Set, u32)| {
            known_hash == hash && self.parts(known) == (size, &children[..], loop_start)
        };
        if let Some((known, _)) = self.numbers.find(widened(hash), is_same) {
            return Ok(*known);
        }
        self.bytes += NODE_BYTES + 4 * children.len();
        if u32::try_from(self.children.len() + children.len() + 1).is_err() {
            return undecided(None, "the quotient is too large to number its parts");
        }
        let set = self.add(size, &children, loop_start);
        self.numbers
            .insert_unique(widened(hash), (set, hash), |(_, hash)| widened(*hash));
        Ok(set)
    }

    fn parts(&self, set: Set) -> (u32, &[Set], usize) {
        let Node { size, lasso } = self.nodes[set as usize];
        let children = &self.children[lasso.first as usize..][..lasso.length as usize];
        (size, children, lasso.loop_start as usize)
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
        let loop_start = a.loop_start.max(b.loop_start) as usize;
        let mut period = a.period();
        while period % b.period() != 0 {
            period += a.period();
        }
        meter.spend(period)?;
        let mut children = Vec::with_capacity(loop_start + period);
        for heaps in 0..loop_start + period {
            children.push(self.union(self.child(a, heaps), self.child(b, heaps), meter)?);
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
        let mut children = Vec::with_capacity(lasso.length as usize);
        for heaps in 0..lasso.length as usize {
            children.push(if size == heap {
                self.child(lasso, heaps + 1)
            } else {
                self.shift(self.child(lasso, heaps), heap, meter)?
            });
        }
        let shifted = self.node(size, children, lasso.loop_start as usize, meter)?;
        self.shifts.insert((set, heap), shifted);
        Ok(shifted)
    }
}

/// A table looks at both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
