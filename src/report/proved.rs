//! What a proof has settled, in brief.

use crate::engine::prove::Proof;
use crate::source::words::{self, counted};
use winproof_verify::syntax::StartAt;
use winproof_verify::{Verified, Winner, escape};

/// One line for each start, claim, `ask` line and piece of evidence.
pub fn lines(proof: &Proof) -> Vec<String> {
    let Verified {
        game,
        starts,
        answers,
        evidence,
        ..
    } = &proof.verified;
    let mut lines = Vec::new();
    let mut rest = &starts[..];
    for (start, &length) in game.starts.iter().zip(&proof.starts_by_line) {
        let line;
        (line, rest) = rest.split_at(length);
        let StartAt::Total(total) = start.at else {
            lines.push(format!(
                "start {}: {}",
                game.spell(&line[0].0),
                words::outcome(game, game.layout.mover(&line[0].0), line[0].1)
            ));
            continue;
        };
        for winner in [Winner::First, Winner::Second, Winner::Draw] {
            let share = match line.iter().filter(|(_, actual)| *actual == winner).count() {
                0 => continue,
                count if count == length => "all".into(),
                count => format!("{} of the", words::grouped(count)),
            };
            let starts = counted(length, "start", "starts");
            lines.push(format!(
                "{share} {starts} with total {total}: {}",
                words::outcome(game, game.layout.mover(&line[0].0), winner)
            ));
        }
    }
    for claim in &game.claims {
        lines.push(format!(
            "claim {}: true{}",
            claim.name,
            if claim.condition.is_unbounded() {
                " for all sizes"
            } else {
                ""
            }
        ));
    }
    lines.extend(
        answers
            .iter()
            .map(|(name, answer)| format!("ask {}: {answer}", escape(name))),
    );
    lines.extend(
        evidence
            .iter()
            .map(|summary| format!("evidence: {}", words::evidence(summary))),
    );
    lines
}
