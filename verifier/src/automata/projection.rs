//! The construction that mirrors `exists`: it hides a track, and guesses its digits.

use super::builder::{Builder, ascending};
use super::{Dfa, Track};
use crate::certificate::Digits;
use crate::cost::automata as cost;
use crate::error::Result;

impl Builder<'_> {
    /// Accepts when some word on `track` makes `a` accept. A state is the set of those that some digits would reach.
    ///
    /// With no `padding`, the hidden word is as long as the others. A hidden number may be longer, and its extra
    /// digits are read beside leading zeros: `padding` is the order of digits, which says where those stand.
    pub fn project(&self, a: &Dfa, track: Track, padding: Option<Digits>) -> Result<Dfa> {
        if !a.tracks.contains(&track) {
            return Ok(a.clone());
        }
        let mut tracks = a.tracks.clone();
        tracks.retain(|other| *other != track);
        let visible = self.restrictions(&tracks, &a.tracks)?;
        let hidden = self.restrictions(&[track], &a.tracks)?;

        let mut zero_edges = Vec::new();
        for from in a.states() {
            for guess in &hidden {
                zero_edges.push((from, a.next(from, *guess)));
            }
        }
        let mut starts = Vec::from_iter(a.states().map(|state| state == 0));
        let mut ends = a.accepting.clone();
        match padding {
            None => {}
            Some(Digits::Msd) => starts = self.reachable_from(starts, &zero_edges)?,
            Some(Digits::Lsd) => ends = self.able_to_reach(ends, &zero_edges)?,
        }

        let step = |states: &Vec<u32>, letter: usize| {
            let mut reached = Vec::with_capacity(states.len() * hidden.len());
            for state in states {
                for guess in &hidden {
                    reached.push(a.next(*state, visible[letter] + guess));
                }
            }
            ascending(reached)
        };
        let start = a.states().filter(|state| starts[*state as usize]).collect();
        let accepts = |states: &Vec<u32>| states.iter().any(|state| ends[*state as usize]);
        self.explore(tracks, start, step, accepts)
    }

    fn reachable_from(&self, mut marked: Vec<bool>, edges: &[(u32, u32)]) -> Result<Vec<bool>> {
        loop {
            self.budget.spend(cost::EDGE * edges.len())?;
            let before = marked.clone();
            for (from, to) in edges {
                marked[*to as usize] |= marked[*from as usize];
            }
            if marked == before {
                return Ok(marked);
            }
        }
    }

    fn able_to_reach(&self, marked: Vec<bool>, edges: &[(u32, u32)]) -> Result<Vec<bool>> {
        let backwards = Vec::from_iter(edges.iter().rev().map(|(from, to)| (*to, *from)));
        self.reachable_from(marked, &backwards)
    }
}
