//! The sections of a write-up on the puzzle, the answer and how to check it.

use super::as_written::as_written;
use super::document::{Node, prose};
use super::subject::Subject;
use super::{reasons, rules_in_words};
use crate::source::words::{counted, grouped};
use winproof_verify::syntax::{Expr, Kind, Question, StartAt};
use winproof_verify::{Result, Winner};

/// The most starts that are listed one by one.
const MOST_STARTS: usize = 24;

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
        rules_in_words::describe(subject),
        question(subject)
    ));
    puzzle.push(Node::Board(prose(
        "## Play\n\nChoose a side and try it. Move by mouse, touch or keyboard.",
    )));
    puzzle.extend(prose(
        "## The rules as written\n\nThese lines say the same in the form that the proof is checked against.",
    ));
    puzzle.push(Node::CodeBlock(rules));

    let mut solution = prose(&format!("## The answer\n\n{}", answer(subject)));
    solution.extend(proved_claims(subject, claims));
    Ok(Sections {
        puzzle,
        solution,
        evidence: reasons::explain(subject)?,
        how_to_check: how_to_check(subject),
    })
}

fn question(subject: &Subject) -> String {
    let first = match &subject.game.players {
        Some(_) => {
            format!(
                "{} moves first, and {} second. ",
                subject.player(Winner::First),
                subject.player(Winner::Second)
            )
        }
        None => String::new(),
    };
    let from = match (&subject.verified.starts[..], &subject.game.starts[..]) {
        ([], _) => {
            return format!("{first}**From which positions can the first player force a win?**");
        }
        ([(position, _)], _) => format!("Play starts from {}", subject.describe(position)),
        (all, [only]) if matches!(only.at, StartAt::Total(_)) => {
            let total: i128 = all[0].0.iter().map(|size| i128::from(*size)).sum();
            format!(
                "Play starts from any of the {} positions whose sizes add up to {total}",
                grouped(all.len())
            )
        }
        (all, _) if all.len() <= 4 => {
            let each: Vec<String> = all
                .iter()
                .map(|(position, _)| subject.describe(position))
                .collect();
            format!("Play starts from {}", each.join("; or from "))
        }
        (all, _) => {
            format!(
                "There are {} starts to settle, such as {}",
                grouped(all.len()),
                subject.describe(&all[0].0)
            )
        }
    };
    format!("{first}{from}. **Who wins?**")
}

fn answer(subject: &Subject) -> String {
    let starts = &subject.verified.starts;
    let verdict = |winner| match (winner, &subject.game.players) {
        (Winner::Draw, _) => "It is a draw".to_string(),
        (_, None) => format!("{} wins", subject.leading_player(winner)),
        (Winner::First, _) => format!("{} wins, moving first", subject.player(winner)),
        (Winner::Second, _) => format!("{} wins, moving second", subject.player(winner)),
    };
    let Some((position, winner)) = starts.first() else {
        return match subject.verified.facts.settles_every_position() {
            true => "**Every position is settled**, however large, by the rule that the proof below gives.".into(),
            false => String::new(),
        };
    };
    if starts.iter().all(|(_, other)| other == winner) {
        let from = match starts.len() {
            1 => subject.describe(position),
            2 => "both starts".into(),
            count => format!("all {} starts", grouped(count)),
        };
        let loser = if *winner == Winner::First {
            Winner::Second
        } else {
            Winner::First
        };
        let how = match winner {
            Winner::Draw => {
                format!("From {from}, neither player need ever lose, whoever moves first")
            }
            _ => format!(
                "That holds whatever {} does, from {from}",
                subject.player(loser)
            ),
        };
        let opening = subject.winning_move(position).filter(|_| starts.len() == 1);
        let opening = opening.map(|to| {
            format!(
                " A winning first move is to leave {}.",
                subject.describe(&to)
            )
        });
        return format!(
            "**{}.** {how}.{}",
            verdict(*winner),
            opening.unwrap_or_default()
        );
    }
    let counts = [Winner::First, Winner::Second, Winner::Draw].map(|wanted| {
        (
            wanted,
            starts
                .iter()
                .filter(|(_, winner)| *winner == wanted)
                .count(),
        )
    });
    let sentences = counts.iter().filter(|(_, count)| *count > 0);
    let mut text: String = sentences
        .map(|(winner, count)| {
            format!(
                "**{}**: {}. ",
                verdict(*winner),
                counted(*count, "start", "starts")
            )
        })
        .collect();
    text += "\n\n| Start | With best play |\n| --- | --- |\n";
    for (position, winner) in starts.iter().take(MOST_STARTS) {
        text += &format!(
            "| {} | {} |\n",
            subject.describe(position),
            verdict(*winner)
        );
    }
    if starts.len() > MOST_STARTS {
        text += &format!(
            "\nThose are the first {MOST_STARTS}. The command that checks the certificate lists them all."
        );
    }
    text
}

fn proved_claims(subject: &Subject, written: String) -> Vec<Node> {
    let game = subject.game;
    if game.claims.is_empty() {
        return Vec::new();
    }
    let what = if game.claims.len() == 1 {
        "this statement"
    } else {
        "these statements"
    };
    let also = if game.starts.is_empty() { "" } else { "also " };
    let mut nodes = prose(&format!("The certificate {also}proves {what}:"));
    nodes.push(Node::CodeBlock(written));
    let exprs: Vec<&Expr> = game
        .claims
        .iter()
        .map(|claim| &claim.condition)
        .chain(rules_in_words::definitions_for_claims(game))
        .collect();
    let meanings = [
        (
            Question::Losing,
            "`losing` says that the player about to move loses",
        ),
        (
            Question::Winning,
            "`winning` says that the player about to move wins",
        ),
        (
            Question::Nim,
            "`nim(n)` is the nim-value of a heap, explained below",
        ),
        (
            Question::Periodic,
            "`periodic(p, s)` says that from heap `s` on the nim-values repeat every `p` heaps",
        ),
    ];
    let is_asked = |question| {
        exprs.iter().any(|expr| {
            expr.contains(|kind| matches!(kind, Kind::Ask(asked, _) if *asked == question))
        })
    };
    let mut entries: Vec<String> = meanings
        .iter()
        .filter(|(question, _)| is_asked(*question))
        .map(|(_, meaning)| meaning.to_string())
        .collect();
    entries.extend(rules_in_words::operators(&exprs));
    if exprs.iter().any(|expr| expr.is_unbounded()) {
        entries.push("a variable with no range runs over every whole number, however large".into());
    }
    if !entries.is_empty() {
        nodes.extend(prose(&format!("Here {}.", entries.join("; "))));
    }
    nodes
}

fn how_to_check(subject: &Subject) -> Vec<Node> {
    let (name, size) = (
        &subject.file_name,
        grouped(subject.json.len().div_ceil(1000)),
    );
    let mut nodes = prose("## Check it yourself");
    nodes.push(Node::Paragraph(vec![
        Node::Text("You need not trust the program that found the proof. The whole proof is one file, the certificate: ".into()),
        Node::Download,
        Node::Text(format!(" ({size} KB). A separate, small program from winproof checks it against the rules, and prints what it proves:")),
    ]));
    nodes.push(Node::CodeBlock(format!("winproof-verify {name}")));
    nodes.extend(prose("To avoid trusting even that program, have the Lean 4 proof assistant check the proof. It prints nothing when all is well."));
    nodes.push(Node::CodeBlock(format!(
        "winproof export {name} --to lean -o Proof.lean\nlean Proof.lean"
    )));
    nodes
}
