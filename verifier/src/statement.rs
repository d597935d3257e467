//! What has been proved, in words that a reader can compare with their own puzzle.

use crate::Verified;
use crate::text::escape;

impl Verified {
    /// The lines of a game file that says what was proved, and then those of the evidence. They are safe to print.
    #[doc(hidden)]
    pub fn statement(&self) -> Vec<String> {
        let game = &self.game;
        let mut proved = Vec::new();
        for (position, winner) in &self.starts {
            let line = format!("start {} {winner}", game.spell(position));
            proved.push((game.starts[0].span, line));
        }
        for claim in &game.claims {
            let line = format!("claim {}: {}", claim.name, game.show(&claim.condition));
            proved.push((claim.span, line));
        }
        for (ask, (name, answer)) in game.asks.iter().zip(&self.answers) {
            let line = format!(
                "ask {name}: {} # answer: {answer}",
                game.show(&ask.condition)
            );
            proved.push((ask.span, line));
        }
        let mut lines = game.show_with(proved);
        lines.extend(
            self.evidence
                .iter()
                .map(|summary| format!("evidence: {summary}")),
        );
        lines.into_iter().map(|line| escape(&line)).collect()
    }
}
