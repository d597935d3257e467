//! A plan of the form "always leave a position like this". It does not say who wins every position.

mod rounds;
mod telling;

use super::{Kind, Method};
use crate::engine::invariant::{Kept, Outline, Telling, outlines};
use crate::engine::term::Reader;
use crate::report::explain::solved::Solved;
use crate::report::explain::text::{literal, numbered};
use crate::report::explain::words::Words;
use rounds::Player;
use winproof_verify::syntax::parse_measure;
use winproof_verify::{End, Evidence, Promise, Winner};

pub fn teach<'a>(solved: &'a Solved<'a>, words: &Words) -> Option<Method<'a>> {
    let evidence = &solved.certificate.evidence;
    if Kept::among(evidence).is_empty() || solved.verified.facts.settles_every_position() {
        return None;
    }
    let outlines = outlines(solved.game, evidence, solved.limits());
    outlines.first()?;
    let player = Player::new(solved, &outlines);
    let mut rule = String::new();
    let mut strategy = String::new();
    let mut why = String::new();
    for outline in &outlines {
        rule += &telling::rule(solved, words, outline);
        strategy += &self::strategy(outline.promise);
        strategy += &player.opening(words, outline);
        why += &reasons(solved, words, outline);
        why += &player.one_round(words, outline);
    }
    rule += "The plan has no need of other positions, and says nothing of who wins them.";
    let is_own = |outline: &Outline| !matches!(outline.telling, Telling::Automaton);
    let is_checked_afresh = outlines.iter().any(is_own);
    let examples = player.examples(&outlines);
    Some(Method {
        kind: Kind::Plan,
        rule: Some(rule),
        strategy,
        why,
        examples,
        choose: Box::new(move |position| {
            let reply = player.reply(position, Winner::First);
            reply.or_else(|| solved.winning_move(position))
        }),
        is_checked_afresh,
    })
}

/// What the positions of a plan are called.
fn name(promise: Promise) -> &'static str {
    match promise {
        Promise::Loses => "good",
        Promise::CannotWin => "solid",
    }
}

fn strategy(promise: Promise) -> String {
    let (aim, ending) = match promise {
        Promise::Loses => ("win", "win"),
        Promise::CannotWin => ("avoid losing", "end the game without losing"),
    };
    let good = name(promise);
    format!(
        "**To {aim}, leave a {good} position every time.** Whatever your opponent then does, you can {ending} \
         at once, or make it {good} again.\n\n"
    )
}

fn reasons(solved: &Solved, words: &Words, outline: &Outline) -> String {
    let good = name(outline.promise);
    let (ends_well, conclusion) = match outline.promise {
        Promise::Loses => (
            "in your favour",
            "So the game ends, and it can end only in your favour.",
        ),
        Promise::CannotWin => (
            "without a win for them",
            "So your opponent never wins. If play goes on for ever, that is a draw.",
        ),
    };
    let mut facts = vec![format!(
        "**There is always a reply.** Every move that your opponent can make from a {good} position either ends the \
         game {ends_well}, or can be answered by a move that ends it so or leaves a {good} position. The checker has \
         shown this for every size at once, and not by trying examples."
    )];
    if let Some(falls) = progress(solved, words, &outline.evidence) {
        facts.push(format!(
            "**Play cannot go on for ever.** There is always such a reply that, with the move before it, {falls}. \
             Where you have a choice, take one that does."
        ));
    }
    format!("{}{conclusion}\n\n", numbered(&facts))
}

fn progress(solved: &Solved, words: &Words, evidence: &Evidence) -> Option<String> {
    let layout = &solved.game.layout;
    match evidence {
        Evidence::RowInvariant { parts, measure } => {
            let dictionary = measure.as_ref()?;
            let end = if dictionary.from == End::Left {
                "left"
            } else {
                "right"
            };
            let names = dictionary
                .order
                .iter()
                .filter_map(|value| layout.values.get(*value));
            let order = Vec::from_iter(names.map(|name| literal(name))).join(" before ");
            let stages = match parts.iter().all(|part| part.stage == parts[0].stage) {
                true => "",
                false => "changes what stands beside the row for good, or else ",
            };
            Some(format!(
                "{stages}makes the row come earlier in a dictionary of all the rows of its length (read from the {end}, \
                 with {order})"
            ))
        }
        Evidence::Invariant { measure, .. } => {
            let reader = Reader::new(solved.game);
            let said = |entry: &String| {
                let expr = parse_measure(entry, layout, solved.limits()).ok()?;
                Some(words.number(&reader.in_position(&expr)))
            };
            let entries: Vec<String> = measure.as_ref()?.iter().map(said).collect::<Option<_>>()?;
            let entries = entries.join(", or keeps that the same and lowers ");
            Some(format!("lowers {entries}, which cannot go below 0"))
        }
        _ => None,
    }
}
