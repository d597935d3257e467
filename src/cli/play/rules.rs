//! The rules, as a player needs them.

use std::collections::BTreeSet;
use winproof_verify::syntax::Game;

/// The rules as they were read, without the definitions that only claims use: those would give the answer away.
pub fn text(game: &Game) -> String {
    let (mut kept, mut words) = (Vec::new(), BTreeSet::new());
    let lines = game.show_rules();
    for line in lines.iter().rev() {
        let own = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        if !line.starts_with("def ") || own.clone().nth(1).is_some_and(|name| words.contains(name))
        {
            words.extend(own);
            kept.push(line.as_str());
        }
    }
    kept.reverse();
    format!("{}\n{}", kept.join("\n"), ending(game))
}

/// What happens to a player with no move.
fn ending(game: &Game) -> String {
    let usual = if game.misere { "wins" } else { "loses" };
    match game.stuck.is_empty() {
        true => format!("A player who cannot move {usual}."),
        false => "The `stuck` lines say who has won when a player cannot move.".into(),
    }
}
