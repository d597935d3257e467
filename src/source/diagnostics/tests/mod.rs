mod drawing;
mod fixes;
mod puzzles;
mod warnings;

use crate::source::Source;
use winproof_verify::Limits;

fn source(text: &str) -> Source {
    Source {
        name: "test.game".into(),
        text: text.into(),
    }
}

/// The message for a file that does not parse.
fn refusal(text: &str) -> String {
    source(text)
        .parse(&Limits::DEFAULT)
        .err()
        .unwrap_or_else(|| panic!("this parses:\n{text}"))
        .to_string()
}
