//! Turns what the search knows into the nodes of a `strategy` or a `defence`, one round of play at a time.

use super::cover::{Cover, Taste};
use super::halt::{Halt, Outcome};
use super::numbers::Aim;
use super::packing::Bits;
use super::search::Search;
use crate::engine::moves::meter::Meter;
use crate::engine::task::Polish;
use petgraph::algo::is_cyclic_directed;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;
use winproof_verify::Winner;

/// What a node takes up, with its spelling, beside its position; and what one reply does.
const NODE_BYTES: usize = 200;
const REPLY_BYTES: usize = 24;

/// The first is the usual one. For the smallest proof all are tried, as square roots and doubt.
const TASTES: [(u32, f32); 7] = [
    (3, 3.0),
    (2, 3.0),
    (5, 3.0),
    (3, 1.0),
    (5, 1.0),
    (2, 10.0),
    (4, 3.0),
];

/// Positions where the player to move fails, each with the number of the node that answers each option.
pub struct Proof<const N: usize> {
    pub nodes: Vec<Bits<N>>,
    pub replies: Vec<Vec<Option<u32>>>,
    numbers: FxHashMap<Bits<N>, u32>,
    reply_count: usize,
    /// What the player who replies aims at.
    aim: Aim,
    taste: Taste,
    /// The steps that the search for better replies must leave.
    reserve: u64,
}

impl<const N: usize> Proof<N> {
    /// Shows that the player who replies reaches `aim`: at `before` where they move, and at `after` where they have moved.
    pub fn build(
        search: &mut Search<N>,
        aim: Aim,
        before: &[Bits<N>],
        after: &[Bits<N>],
        polish: Polish,
        meter: &mut Meter,
    ) -> Outcome<Proof<N>> {
        let [usual, others @ ..] = TASTES.map(|(square_roots, doubt)| Taste {
            square_roots,
            doubt,
        });
        let bytes_elsewhere = search.bytes_elsewhere;
        let mut smallest = Proof::with_taste(search, aim, before, after, usual, meter)?;
        for taste in others.into_iter().filter(|_| polish == Polish::Smallest) {
            search.bytes_elsewhere = bytes_elsewhere + smallest.bytes();
            let ceiling = meter.allow(meter.left() / 4);
            let rival = Proof::with_taste(search, aim, before, after, taste, meter);
            meter.restore(ceiling);
            match rival {
                Ok(rival) if rival.reply_count < smallest.reply_count => smallest = rival,
                Ok(_) => {}
                Err(_) => break,
            }
        }
        search.bytes_elsewhere = bytes_elsewhere + smallest.bytes();
        Ok(smallest)
    }

    fn with_taste(
        search: &mut Search<N>,
        aim: Aim,
        before: &[Bits<N>],
        after: &[Bits<N>],
        taste: Taste,
        meter: &mut Meter,
    ) -> Outcome<Proof<N>> {
        let mut proof = Proof {
            nodes: Vec::new(),
            replies: Vec::new(),
            numbers: FxHashMap::default(),
            reply_count: 0,
            aim,
            taste,
            reserve: meter.left() / 4 * 3,
        };
        for position in after {
            proof.number(position);
        }
        proof.answer(before, search, meter)?;
        while proof.replies.len() < proof.nodes.len() {
            proof.answer_new_nodes(search, meter)?;
        }
        // A reply that was chosen for being a node already may lead back, if play can repeat.
        if aim == Aim::Win && proof.has_cycle() {
            return Err(Halt::Unsuited);
        }
        Ok(proof)
    }

    fn bytes(&self) -> usize {
        (NODE_BYTES + 3 * size_of::<Bits<N>>()) * self.nodes.len() + REPLY_BYTES * self.reply_count
    }

    fn number(&mut self, position: &Bits<N>) -> u32 {
        *self.numbers.entry(*position).or_insert_with(|| {
            self.nodes.push(*position);
            self.nodes.len() as u32 - 1
        })
    }

    fn answer_new_nodes(&mut self, search: &mut Search<N>, meter: &mut Meter) -> Outcome<()> {
        let mut counts = Vec::new();
        let mut all_options = Vec::new();
        for node in &self.nodes[self.replies.len()..] {
            let (options, _) = search.masks.options(node)?;
            search.pay(options.len(), meter)?;
            self.reply_count += options.len();
            counts.push(options.len());
            all_options.extend(options);
            meter.hold(
                search.bytes_elsewhere
                    + search.bytes()
                    + self.bytes()
                    + 4 * size_of_val(&all_options[..]),
            )?;
        }
        let mut replies = self.answer(&all_options, search, meter)?.into_iter();
        for count in counts {
            self.replies.push(replies.by_ref().take(count).collect());
        }
        Ok(())
    }

    /// The node to reply with at each position, or `None` where the game is over.
    fn answer(
        &mut self,
        positions: &[Bits<N>],
        search: &mut Search<N>,
        meter: &mut Meter,
    ) -> Outcome<Vec<Option<u32>>> {
        let mut distinct = positions.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        let bytes_before = search.bytes_elsewhere;
        let own_bytes = bytes_before + self.bytes() + 4 * size_of_val(positions);
        let mut replies: Vec<Option<u32>> = Vec::with_capacity(distinct.len());
        let mut cover = Cover::new(self.aim, self.taste);
        let mut covered = Vec::new();
        for (index, position) in distinct.iter().enumerate() {
            let (options, winner) = search.masks.options(position)?;
            debug_assert_ne!(winner, Some(Winner::Second));
            search.pay(options.len() / 2, meter)?;
            let reply = options.iter().find_map(|option| self.numbers.get(option));
            if reply.is_none() && winner.is_none() {
                search.bytes_elsewhere = own_bytes + cover.bytes();
                meter.hold(search.bytes_elsewhere + search.bytes())?;
                cover.add(position, &options, search, meter)?;
                covered.push(index);
            }
            replies.push(reply.copied());
        }
        for (index, reply) in covered
            .into_iter()
            .zip(cover.choose(search, meter, self.reserve)?)
        {
            replies[index] = Some(self.number(&reply));
        }
        search.bytes_elsewhere = bytes_before;
        let reply_at = |position| replies[distinct.partition_point(|other| other < position)];
        Ok(positions.iter().map(reply_at).collect())
    }

    fn has_cycle(&self) -> bool {
        let edges = || {
            let nodes = (0..).zip(&self.replies);
            nodes.flat_map(|(node, replies)| {
                replies.iter().flatten().map(move |reply| (node, *reply))
            })
        };
        edges().any(|(node, reply)| reply <= node)
            && is_cyclic_directed(&DiGraph::<(), ()>::from_edges(edges()))
    }
}
