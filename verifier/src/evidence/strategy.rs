//! `strategy`: positions that the player to move loses, with the winner's reply to every move.

use super::Facts;
use crate::certificate::Node;
use crate::error::{Result, check, rejected};
use crate::meaning::{Position, Rules, footprint};
use crate::syntax::Winner;
use petgraph::algo::toposort;
use petgraph::graph::DiGraph;
use std::collections::{HashMap, HashSet};

pub fn check(rules: &Rules, nodes: &[Node], facts: &mut Facts) -> Result<()> {
    let positions = nodes
        .iter()
        .map(|(text, _)| rules.read_position(text))
        .collect::<Result<Vec<_>>>()?;
    let (mut seen, mut graph) = (HashSet::with_capacity(nodes.len()), DiGraph::<_, ()>::new());
    for ((text, _), position) in nodes.iter().zip(&positions) {
        check!("distinct", seen.insert(position), "{text} appears twice");
        graph.add_node(text);
    }
    let mut answered = HashMap::new();
    for (node, ((text, replies), position)) in
        graph.node_indices().zip(nodes.iter().zip(&positions))
    {
        let (options, finished) = rules.options(position)?;
        let (is_won, moves, answers) = (
            finished == Some(Winner::First),
            options.len(),
            replies.len(),
        );
        check!(
            "finished",
            !is_won,
            "{text} is a finished game that the player to move has won"
        );
        check!(
            "replies",
            moves == answers,
            "{text} has {moves} options but {answers} replies"
        );
        for (option, reply) in options.iter().zip(replies) {
            if let Some(fault) = fault_in_reply(rules, &positions, option, *reply, &mut answered)? {
                return rejected(
                    "reply",
                    format!(
                        "after the move from {text} to {}, {fault}",
                        rules.spell(option)
                    ),
                );
            }
            if let Some(reply) = *reply {
                graph.add_edge(node, reply.into(), ());
            }
        }
        rules.budget.keep(32 * answers)?;
    }
    if let Err(cycle) = toposort(&graph, None) {
        return rejected(
            "cycle",
            format!("play from {} need not end", graph[cycle.node_id()]),
        );
    }
    drop((seen, graph));
    facts.has_strategy = true;
    facts.winners.extend(
        positions
            .into_iter()
            .map(|position| (position, Winner::Second)),
    );
    facts
        .winners
        .extend(answered.into_keys().map(|option| (option, Winner::First)));
    Ok(())
}

/// `answered` holds some of the replies that have passed, as many nodes may share an option that has many moves.
fn fault_in_reply(
    rules: &Rules,
    nodes: &[Position],
    option: &Position,
    reply: Option<u32>,
    answered: &mut HashMap<Position, u32>,
) -> Result<Option<String>> {
    let Some(reply) = reply else {
        let won = rules.play(option, &mut |_| Ok(()))? == Some(Winner::First);
        return Ok((!won).then(|| "the reply is null, but the player to move has not won".into()));
    };
    let Some(target) = nodes.get(reply as usize) else {
        return Ok(Some(format!("there is no node {reply}")));
    };
    let (mut is_option, mut moves) = (answered.get(option) == Some(&reply), 0);
    if !is_option {
        rules.play(option, &mut |next| {
            (is_option, moves) = (is_option || next == target, moves + 1);
            Ok(())
        })?;
    }
    if is_option && moves > 8 + option.len() {
        rules.budget.keep(footprint(option))?;
        answered.insert(option.clone(), reply);
    }
    Ok((!is_option).then(|| format!("no move leads to {}", rules.spell(target))))
}

/// The player to move wins if the game is already won, or if some option is losing. Otherwise this does not say.
pub fn winner_by_one_move(
    rules: &Rules,
    position: &[i64],
    facts: &Facts,
) -> Result<Option<Winner>> {
    let mut wins = false;
    let finished = rules.play(position, &mut |option| {
        wins = wins || facts.winners.get(option) == Some(&Winner::Second);
        rules.budget.spend(if wins { 0 } else { 6 })
    })?;
    Ok((wins || finished == Some(Winner::First)).then_some(Winner::First))
}
