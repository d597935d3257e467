//! The sections of a write-up on the puzzle, the answer and how to check it.

use super::as_written::as_written;
use super::document::{Node, prose};
use super::subject::Subject;
use super::{reasons, rules_in_words};
use crate::engine::term::Reader;
use crate::report::explain::explain;
use crate::report::explain::text::{bullets, number};
use crate::report::explain::words::Words;
use crate::report::export::lean;
use crate::source::words::grouped;
use winproof_verify::Result;
use winproof_verify::syntax::{Claim, Start, StartAt};

/// The parts of a write-up that come from the certificate. `arrangement` places them around a story.
pub struct Sections {
    /// The rules, the question and the board. These give nothing away.
    pub puzzle: Vec<Node>,
    /// The answer, the rule, the strategy and why it works.
    pub solution: Vec<Node>,
    /// The account of the evidence, which gives the answer away too.
    pub evidence: Vec<Node>,
    pub how_to_check: Vec<Node>,
}

pub fn sections(subject: &Subject) -> Result<Sections> {
    let [rules, claims] = as_written(subject.game, &subject.certificate.game);

    let mut puzzle = prose(&format!(
        "## The rules\n\n{}\n\n{}",
        rules_in_words::describe(subject.game),
        question(subject)
    ));
    puzzle.push(Node::Board(prose(
        "## Play\n\nChoose a side, and try to win. The page plays the other side.",
    )));
    puzzle.extend(prose(
        "## The rules as written\n\nThese lines say the same in the form that the proof is checked against.",
    ));
    puzzle.push(Node::CodeBlock(rules));

    let explanation = explain(subject);
    let mut evidence = reasons::explain(subject)?;
    if explanation.is_checked_afresh {
        evidence.extend(prose(&format!(
            "### The rule and the strategy\n\nThe certificate need not spell those out. They were worked out from it, and \
             the same checker proved them before they were printed. `winproof explain {}` does that again.",
            subject.file_name
        )));
    }
    if !claims.is_empty() {
        evidence.extend(prose(
            "### The rules as written, continued\n\nThese lines state the answer in the form that the proof is checked against.",
        ));
        evidence.push(Node::CodeBlock(claims));
    }
    Ok(Sections {
        puzzle,
        solution: prose(&explanation.markdown()),
        evidence,
        how_to_check: how_to_check(subject),
    })
}

fn question(subject: &Subject) -> String {
    let words = Words::new(subject.game);
    let order = match subject.game.players {
        Some(_) => format!(
            "{} moves first, and {} second. ",
            words.player(0),
            words.player(1)
        ),
        None => String::new(),
    };
    let from = match (&subject.verified.starts[..], &subject.game.starts[..]) {
        ([], _) if !subject.game.asks.is_empty() => {
            let reader = Reader::new(subject.game);
            let asked = |ask: &Claim| match reader.term(&ask.condition) {
                term if term.is_truth() => format!("Is it true that {}?", words.condition(&term)),
                term => format!("What is {}?", words.number(&term)),
            };
            let questions: Vec<String> = subject.game.asks.iter().map(asked).collect();
            return format!("{order}\n\n{}{}", bullets(&questions), words.key());
        }
        ([], _) => {
            return format!(
                "{order}**From which positions can {} force a win?**",
                words.player(0)
            );
        }
        (
            all @ [_, _, ..],
            [
                Start {
                    at: StartAt::Total(total),
                    ..
                },
            ],
        ) => format!(
            "Play starts from any of the {} positions whose numbers add up to {}",
            grouped(all.len()),
            number(*total)
        ),
        (all, _) if all.len() <= 4 => {
            let each: Vec<String> = all.iter().map(|(at, _)| words.position(at)).collect();
            format!("Play starts from {}", each.join("; or from "))
        }
        (all, _) => format!(
            "There are {} starts to settle, such as {}",
            grouped(all.len()),
            words.position(&all[0].0)
        ),
    };
    let key = if from.contains('[') {
        words.how_positions_are_written()
    } else {
        String::new()
    };
    format!("{order}{from}. {key}**Who wins?**")
}

/// Finding out that the export works takes as long as making it, which for a long strategy is most of the publishing.
fn suits_lean(subject: &Subject) -> bool {
    const MOST_REPLIES: usize = 200_000;
    let summaries = &subject.verified.evidence;
    let replies: usize = summaries.iter().filter_map(|piece| piece.replies).sum();
    let limits = &subject.rules.budget.limits;
    replies <= MOST_REPLIES && lean::export(subject.certificate, subject.verified, limits).is_ok()
}

fn how_to_check(subject: &Subject) -> Vec<Node> {
    let (name, size) = (
        &subject.file_name,
        grouped(subject.json.len().div_ceil(1000)),
    );
    let mut nodes = prose("## Check it yourself");
    nodes.push(Node::Checker);
    nodes.push(Node::Paragraph(vec![
        Node::Text("You need not trust the program that found the proof. The whole proof is one file, the certificate: ".into()),
        Node::Download,
        Node::Text(format!(" ({size} KB). A separate, small program from winproof checks it against the rules, and prints what it proves:")),
    ]));
    nodes.push(Node::CodeBlock(format!("winproof-verify {name}")));
    nodes.extend(prose(
        "To get both programs, install [Rust](https://www.rust-lang.org/tools/install), \
         and run these lines in a copy of winproof's source:",
    ));
    nodes.push(Node::CodeBlock(
        "cargo install --locked --path .\ncargo install --locked --path verifier".into(),
    ));
    if !suits_lean(subject) {
        return nodes;
    }
    nodes.extend(prose("To avoid trusting even the checker, install the [Lean 4](https://lean-lang.org) proof assistant, and have it check the proof. It prints nothing when all is well."));
    nodes.push(Node::CodeBlock(format!(
        "winproof export {name} --to lean -o Proof.lean\nlean Proof.lean"
    )));
    nodes
}
