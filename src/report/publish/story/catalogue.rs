//! Which catalogue story goes with a certificate.

use super::text::front_matter;
use crate::source::catalogue;
use winproof_verify::parse;
use winproof_verify::syntax::Game;
use winproof_verify::{Certificate, Evidence, Limits, Result};

/// The story of the catalogue game whose rules, starts and claims this game has.
pub fn story_of(game: &Game) -> Result<Option<&'static str>> {
    let starts = |game: &Game| {
        game.starts
            .iter()
            .map(|start| format!("{:?}", start.at))
            .collect::<Vec<_>>()
    };
    let claims = |game: &Game| {
        game.claims
            .iter()
            .map(|claim| game.show(&claim.condition))
            .collect::<Vec<_>>()
    };
    let (rules, proved) = (game.show_rules(), claims(game));
    for (name, text) in catalogue::games() {
        let Some(story) = catalogue::story(name) else {
            continue;
        };
        let known = parse(text, &Limits::DEFAULT)?;
        // A discovered rule may bring definitions of its own.
        let ours = known.show_rules();
        let has_rules = rules
            .iter()
            .filter(|line| !line.starts_with("def ") || ours.contains(line))
            .eq(&ours);
        if has_rules
            && starts(&known) == starts(game)
            && claims(&known).iter().all(|claim| proved.contains(claim))
        {
            return Ok(Some(story));
        }
    }
    Ok(None)
}

/// A story that tells of an automaton says so in its front matter, as `automaton states: 87`.
pub fn is_backed(story: &str, certificate: &Certificate) -> bool {
    let mut settings = front_matter(story).lines();
    let Some(states) = settings.find_map(|line| line.strip_prefix("automaton states:")) else {
        return true;
    };
    certificate.evidence.iter().any(|piece| match piece {
        Evidence::LosingSet { automaton, .. } | Evidence::NimValues { automaton } => {
            states.trim().parse() == Ok(automaton.transitions.len())
        }
        _ => false,
    })
}

pub fn picture(name: &str) -> std::result::Result<Vec<u8>, String> {
    let bytes = catalogue::picture(name).ok_or(format!("no picture {name}"))?;
    Ok(bytes.to_vec())
}
