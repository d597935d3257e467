//! Lists the theorems of an export: one for each start and claim, and what follows for all sizes.

use super::expr::list;
use super::notation::Notation;
use super::proof::{Goal, Theorem, position_term};
use super::statement::source_line;
use super::translate::Translator;
use rustc_hash::FxHashMap;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::{Game, StartAt};
use winproof_verify::{Result, Winner};

fn verdict(winner: Winner, position: &str) -> (&'static str, String) {
    match winner {
        Winner::First => (".first", format!("winning {position}")),
        Winner::Second => (".second", format!("losing {position}")),
        Winner::Draw => (
            ".nobody",
            format!("¬ winning {position} ∧ ¬ losing {position}"),
        ),
    }
}

pub fn starts(rules: &Rules, settled: &[(Position, Winner)], text: &str) -> Result<Vec<Theorem>> {
    let winners: FxHashMap<&Position, Winner> =
        settled.iter().map(|(at, winner)| (at, *winner)).collect();
    let mut theorems = Vec::new();
    for (number, start) in (1..).zip(&rules.game.starts) {
        let all = rules.starts(start)?;
        for (winner, suffix) in [
            (Winner::First, "first"),
            (Winner::Second, "second"),
            (Winner::Draw, "drawn"),
        ] {
            let positions: Vec<Position> = all
                .iter()
                .filter(|position| winners[position] == winner)
                .cloned()
                .collect();
            let (side, each) = verdict(winner, "position");
            let mut name = format!("start_{number}");
            let (statement, goal) = match &start.at {
                _ if positions.is_empty() => continue,
                StartAt::Sizes(sizes) => (
                    verdict(winner, &position_term(sizes)).1,
                    Goal::Start(side, sizes.clone()),
                ),
                StartAt::Total(total) if positions.len() == all.len() => (
                    format!("∀ position, isPosition position → total position = {total} → {each}"),
                    Goal::Total(side, *total, positions),
                ),
                StartAt::Total(_) => {
                    name += &format!("_{suffix}");
                    let listed = list(positions.iter().map(|position| position_term(position)));
                    (
                        format!("∀ position ∈ ({listed} : List Position), {each}"),
                        Goal::Starts(side, positions),
                    )
                }
            };
            theorems.push(Theorem {
                name,
                label: source_line(text, start.span),
                statement,
                goal,
            });
        }
    }
    Ok(theorems)
}

/// The error names the claim that cannot be exported, and says why.
pub fn claims(
    game: &Game,
    text: &str,
    translator: &mut Translator,
) -> std::result::Result<Vec<Theorem>, String> {
    let notation = Notation {
        game,
        summaries: false,
    };
    let mut theorems = Vec::new();
    for (number, claim) in (1..).zip(&game.claims) {
        let plain = claim
            .name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_');
        let name = if plain {
            format!("claim_{}", claim.name)
        } else {
            format!("claim{number}")
        };
        let label = source_line(text, claim.span);
        let goal = Goal::Claim(
            translator
                .claim(&claim.condition)
                .map_err(|why| format!("claim {}: {why}", claim.name))?,
        );
        theorems.push(Theorem {
            name,
            label,
            statement: notation.show(&claim.condition),
            goal,
        });
    }
    Ok(theorems)
}

/// What evidence for all sizes proves, whatever the claims are.
pub fn corollaries(of_nim_values: bool) -> Vec<Theorem> {
    let theorem = |name: &'static str, label: &str, conclusion: &str| Theorem {
        name: name.to_owned(),
        label: label.to_owned(),
        statement: format!("∀ position, isPosition position → {conclusion}"),
        goal: Goal::Corollary(name),
    };
    let mut theorems = vec![theorem(
        "no_draws",
        "Every position has a winner.",
        "winning position ∨ losing position",
    )];
    if of_nim_values {
        let label = "A position of any size is losing when the nim-values of its heaps cancel.";
        theorems.push(theorem(
            "sprague_grundy",
            label,
            "(losing position ↔ (position.map nim).foldr bitxor 0 = 0)",
        ));
    }
    theorems
}
