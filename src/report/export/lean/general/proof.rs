//! Proves each theorem about a rulebook: by a method for all sizes, by evaluation over the replies, or by plain automata.

use super::replies::{Replies, Standing};
use crate::report::export::lean::evaluate::{Answer, MAX_PIECE, MAX_STEPS, Oracle, PIECE, Stuck};
use crate::report::export::lean::expr::{Expr, Situation, list, result_term};
use crate::report::export::lean::invariants::Invariants;
use crate::report::export::lean::library::Part;
use crate::report::export::lean::method::Method;
use crate::report::export::lean::plan::Planner;
use crate::report::export::lean::proof::{
    Goal, Proof, Theorem, allow_total, by_automata, declare, explain,
};
use crate::report::export::lean::rulebook::Rulebook;
use crate::report::export::lean::{loops, lower::Hooks, strategy};
use rustc_hash::FxHashMap;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::Layout;
use winproof_verify::{Evidence, Winner};

pub struct Prover<'a> {
    rules: &'a Rulebook,
    layout: &'a Layout,
    replies: Replies<'a>,
    /// Each with whether it has proved something.
    methods: Vec<(Box<dyn Method + 'a>, bool)>,
    planner: Planner,
    parts: Vec<Part>,
    /// The kinds of evidence that cannot be used.
    pub unusable: Vec<&'static str>,
}

impl<'a> Prover<'a> {
    pub fn new(
        rules: &'a Rulebook,
        source: &'a Rules,
        pieces: &'a [Evidence],
    ) -> winproof_verify::Result<Self> {
        let layout = &source.game.layout;
        let mut standings = FxHashMap::default();
        let mut note = |text: &str, standing: Standing| -> winproof_verify::Result<()> {
            let known = standings
                .entry(Situation::of(layout, &source.read_position(text)?))
                .or_insert(standing);
            *known = standing.min(*known);
            Ok(())
        };
        let mut methods: Vec<(Box<dyn Method>, bool)> = Vec::new();
        let mut unusable = Vec::new();
        for piece in pieces {
            match piece {
                Evidence::Strategy { nodes } => {
                    let replies = nodes
                        .iter()
                        .map(|(_, replies)| replies.iter().flatten().map(|reply| *reply as usize));
                    for (rank, node) in
                        (1..).zip(strategy::replies_first(replies).unwrap_or_default())
                    {
                        note(&nodes[node].0, Standing::Losing(rank))?;
                    }
                }
                Evidence::Defence { nodes } => nodes
                    .iter()
                    .try_for_each(|(text, _)| note(text, Standing::Held))?,
                Evidence::Draws { positions } => positions
                    .iter()
                    .try_for_each(|text| note(text, Standing::Held))?,
                // One method reads them all.
                Evidence::Invariant { .. } | Evidence::RowInvariant { .. } => {
                    if methods.is_empty() {
                        methods.push((Box::new(Invariants::new(rules, source, pieces)), false));
                    }
                }
                _ if unusable.contains(&piece.summary().kind) => {}
                _ => unusable.push(piece.summary().kind),
            }
        }
        Ok(Prover {
            rules,
            layout,
            replies: Replies::new(rules, standings),
            methods,
            planner: Planner::new(None),
            parts: Vec::new(),
            unusable,
        })
    }

    /// The error names the part that cannot be exported, and says why.
    pub fn prove(mut self, theorems: &[Theorem]) -> Result<Proof, String> {
        let mut proofs = String::new();
        for theorem in theorems {
            proofs += &declare(theorem, self.goal(&theorem.goal))?;
        }
        let mut text = format!(
            "noncomputable def rules : Rulebook := {}\ntheorem same_game : rules.game = game := by_unfolding\n",
            self.rules
        );
        text += &self.planner.take_text();
        self.parts.extend(self.planner.part());
        for (method, _) in self.methods.iter_mut().filter(|(_, is_used)| *is_used) {
            let declared = method.declare()?;
            text += &declared.text;
            self.parts.extend(declared.parts);
        }
        if self.parts.contains(&Part::Replies) {
            text += &self.oracle()?;
        }
        self.parts.push(Part::Rulebook);
        self.parts.push(Part::Kernel);
        Ok(Proof {
            text: text + &proofs,
            parts: self.parts,
        })
    }

    /// Declares `oracle` and `sound`.
    fn oracle(&mut self) -> Result<String, String> {
        let checks = self.replies.declare();
        let checks = checks.map_err(|stuck| {
            format!(
                "the `strategy`, `defence` or `draws` evidence: {}",
                explain(stuck)
            )
        })?;
        let (mut oracle, mut sound) = (
            "(strategy.oracle rules)".to_owned(),
            "(Replies.sound strategy_checked)".to_owned(),
        );
        if let Some(listing) = self
            .replies
            .listing
            .as_ref()
            .filter(|_| self.replies.has_listed)
        {
            self.parts.push(Part::Listing);
            oracle += &format!(".or (Listing.oracle rules.layout {listing})");
            sound += ".or (Listing.sound by_kernel)";
        }
        Ok(format!(
            "{checks}noncomputable def oracle : Oracle := {oracle}\ntheorem sound : oracle.Sound rules.model := {sound}\n"
        ))
    }

    fn goal(&mut self, goal: &Goal) -> Result<String, String> {
        match goal {
            Goal::Claim(claim) => self.claim(claim),
            Goal::Starts(winner, positions) => {
                self.look_up(*winner, positions)?;
                let situations = positions
                    .iter()
                    .map(|position| Situation::of(self.layout, position));
                Ok(format!(
                    "byAsking sound {} {} by_kernel",
                    result_term(*winner),
                    list(situations)
                ))
            }
            Goal::Total(winner, total, positions) => {
                let of_state = !self.layout.has_heaps();
                allow_total(*total, self.layout.state.len())?;
                self.look_up(*winner, positions)?;
                let lemma = if of_state {
                    "byStateTotal"
                } else {
                    "byHeapTotal"
                };
                Ok(format!(
                    "{lemma} sound {} {total} by_kernel",
                    result_term(*winner)
                ))
            }
            Goal::Start(..) | Goal::Corollary(_) => {
                unreachable!("these are stated over plain lists")
            }
        }
    }

    fn look_up(&mut self, winner: Winner, positions: &[Position]) -> Result<(), &'static str> {
        let mut steps_left = MAX_PIECE;
        for position in positions {
            self.replies
                .ask(
                    winner,
                    Situation::of(self.layout, position),
                    &mut steps_left,
                )
                .map_err(explain)?;
        }
        self.parts.extend([Part::Replies, Part::TotalStarts]);
        Ok(())
    }

    fn claim(&mut self, claim: &Expr) -> Result<String, String> {
        let mut reason = None;
        for (method, is_used) in &mut self.methods {
            match method.prove(claim) {
                Ok(proof) => {
                    *is_used = true;
                    return Ok(proof);
                }
                Err(why) => reason = reason.or(Some(why)),
            }
        }
        if let Ok(proof) = self.evaluate(claim, PIECE) {
            return Ok(proof);
        }
        // A method has a planner of its own, whose names would clash with this one's.
        if self.methods.is_empty() {
            match by_automata(claim, Hooks::Blind, &mut self.planner) {
                Ok(proof) => {
                    self.parts.push(Part::Lower);
                    return Ok(proof);
                }
                Err(why) => reason = Some(why.into()),
            }
        }
        self.evaluate(claim, MAX_STEPS).map_err(|stuck| {
            reason
                .filter(|_| stuck == Stuck::Unknown)
                .unwrap_or(explain(stuck).into())
        })
    }

    /// A failed attempt leaves no questions behind, which Lean would have to answer for nothing.
    fn evaluate(&mut self, claim: &Expr, steps: u64) -> Answer<String> {
        let before = (self.replies.asked.clone(), self.replies.has_listed);
        let proof = loops::prove(claim, &mut self.replies, steps);
        match proof {
            Ok(_) => self.parts.extend([Part::Replies, Part::Loops]),
            Err(_) => (self.replies.asked, self.replies.has_listed) = before,
        }
        proof
    }
}
