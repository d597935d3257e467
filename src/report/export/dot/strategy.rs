//! The first moves of a strategy: every move of one player, and the other's reply to each.

use super::{Drawing, label};
use crate::report::marks::Marks;
use crate::report::reply;
use crate::source::failure::Failure;
use crate::source::words::{counted, grouped};
use rustc_hash::FxHashMap;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::{
    Budget, Certificate, Evidence, Facts, Limits, Node, Result, Verified, Winner,
};

/// With no `--depth`, the picture stops before it has more arrows than a page can show.
const READABLE_ARROWS: usize = 150;
const MOST_ARROWS: usize = 100_000;

/// A position, and whether the strategy is to move there. Only a draw can appear both ways.
type Turn = (Position, bool);

struct Walk<'a> {
    rules: Rules<'a>,
    facts: &'a Facts,
    /// For each position that `strategy` evidence lists, its replies and the nodes that they index.
    listed: FxHashMap<Position, (&'a [Option<u32>], &'a [Node])>,
    /// The listed reply to each option met so far.
    replies: FxHashMap<Position, &'a str>,
    ids: FxHashMap<Turn, usize>,
    turns: Vec<Turn>,
    arrows: Vec<(usize, usize)>,
}

pub fn draw(
    certificate: &Certificate,
    verified: &Verified,
    depth: Option<usize>,
    limits: &Limits,
) -> std::result::Result<Drawing, Failure> {
    if verified.starts.is_empty() {
        let failure = Failure::undecided("the certificate has no start to draw a strategy from");
        return Err(failure.with_help("prove the game again with --start POSITION"));
    }
    let budget = Budget::new(*limits);
    let mut walk = Walk::new(
        Rules::new(&verified.game, &budget),
        &verified.facts,
        &certificate.evidence,
    )?;
    for (start, winner) in &verified.starts {
        walk.id((start.clone(), *winner == Winner::First));
    }
    let (starts, mut expanded, mut moves) = (walk.turns.len(), 0, 0);
    while expanded < walk.turns.len() && depth.is_none_or(|depth| moves < depth) {
        let (turns, arrows) = (walk.turns.len(), walk.arrows.len());
        let most = if depth.is_none() && moves >= 2 {
            READABLE_ARROWS
        } else {
            MOST_ARROWS
        };
        for id in expanded..turns {
            if walk.arrows.len() <= most {
                walk.expand(id)?;
            }
        }
        if walk.arrows.len() > most && depth.is_some() {
            let failure = Failure::undecided(format!(
                "the picture would have over {} arrows",
                grouped(most)
            ));
            return Err(failure.with_help(&format!("the most that fits is --depth {moves}")));
        } else if walk.arrows.len() > most {
            walk.turns.truncate(turns);
            walk.arrows.truncate(arrows);
            break;
        }
        (expanded, moves) = (turns, moves + 1);
    }
    Ok(walk.drawing(starts, expanded, moves)?)
}

impl<'a> Walk<'a> {
    fn new(rules: Rules<'a>, facts: &'a Facts, evidence: &'a [Evidence]) -> Result<Walk<'a>> {
        let (listed, replies, ids, turns, arrows) = Default::default();
        let mut walk = Walk {
            rules,
            facts,
            listed,
            replies,
            ids,
            turns,
            arrows,
        };
        for piece in evidence {
            let Evidence::Strategy { nodes } = piece else {
                continue;
            };
            for (position, replies) in nodes {
                walk.listed
                    .entry(walk.rules.read_position(position)?)
                    .or_insert((replies, nodes));
            }
        }
        Ok(walk)
    }

    fn id(&mut self, turn: Turn) -> usize {
        *self.ids.entry(turn).or_insert_with_key(|turn| {
            self.turns.push(turn.clone());
            self.turns.len() - 1
        })
    }

    fn expand(&mut self, id: usize) -> Result<()> {
        let (position, strategy_moves) = self.turns[id].clone();
        let (mut options, _) = self.rules.options(&position)?;
        if strategy_moves {
            options = self.reply(&position, options)?.into_iter().collect();
        } else if let Some((replies, nodes)) = self.listed.get(&position) {
            for (option, reply) in options.iter().zip(*replies) {
                if let Some(node) = reply {
                    self.replies
                        .entry(option.clone())
                        .or_insert(&nodes[*node as usize].0);
                }
            }
        }
        for option in options {
            let next = self.id((option, !strategy_moves));
            self.arrows.push((id, next));
        }
        Ok(())
    }

    /// The reply that the certificate lists, or else the first that its evidence proves to win, or not to lose.
    fn reply(&self, position: &Position, options: Vec<Position>) -> Result<Option<Position>> {
        if let Some(listed) = self.replies.get(position) {
            return self.rules.read_position(listed).map(Some);
        }
        reply::best(self.facts, &self.rules, options)
    }

    /// The first `starts` turns are the starts, and those from `expanded` on have no arrows yet.
    fn drawing(&self, starts: usize, expanded: usize, moves: usize) -> Result<Drawing> {
        let mut statements = vec!["node [shape=box]".to_string()];
        let mut colours = Vec::new();
        let mut is_cut = false;
        for (id, (position, _)) in self.turns.iter().enumerate() {
            let known = self.facts.known(&self.rules, position)?;
            let colour = match known.winner() {
                Some(Winner::Second) => "lightblue",
                Some(Winner::Draw) => "gray85",
                None if known.not_winning => "lightyellow",
                _ => "white",
            };
            let goes_on = id >= expanded && self.rules.play(position, |_| Ok(()))?.is_none();
            colours.push(colour);
            is_cut |= goes_on;
            statements.push(format!(
                "{id} [label={}, fillcolor={colour}, style=\"filled,rounded{}\"{}]",
                label::position(self.rules.game, position),
                if goes_on { ",dashed" } else { "" },
                if id < starts { ", peripheries=2" } else { "" },
            ));
        }
        for (from, to) in &self.arrows {
            let style = if self.turns[*from].1 {
                "color=blue4, penwidth=2"
            } else {
                "color=gray50"
            };
            statements.push(format!("{from} -> {to} [{style}]"));
        }
        let mut legend = vec![
            "The player to move loses a blue position. A start has a double border.".to_string(),
            "Thin arrows are all the opponent's moves, and thick arrows the strategy's replies."
                .into(),
        ];
        legend.extend(Marks::new(&self.rules.game.layout).key());
        let meanings = [
            ("gray85", "A grey position is a draw."),
            (
                "lightyellow",
                "The player to move cannot win a yellow position.",
            ),
        ];
        let used = meanings
            .iter()
            .filter(|(colour, _)| colours.contains(colour));
        legend.extend(used.map(|(_, meaning)| meaning.to_string()));
        let shown = counted(moves, "move", "moves");
        legend.extend(is_cut.then(|| {
            format!("The picture stops after {shown}: play goes on from a dashed position.")
        }));
        Ok(Drawing { legend, statements })
    }
}
