//! The order of a write-up, and its sections on the puzzle, the answer and how to check it.

use super::as_written::as_written;
use super::document::{Document, Node, prose};
use super::subject::Subject;
use super::{Story, reasons, rules_in_words};
use crate::source::words::{counted, grouped};
use winproof_verify::syntax::{Expr, Kind, Question, StartAt};
use winproof_verify::{Result, Winner};

/// The most starts that are listed one by one.
const MOST_STARTS: usize = 24;

pub fn compose(subject: &Subject, story: Story) -> Result<Document> {
    let game = subject.game;
    let title = story
        .title
        .or(game.title.clone())
        .filter(|title| !title.trim().is_empty());
    let [rules, claims] = as_written(game, &subject.certificate.game);

    let mut body = story.puzzle;
    if body.is_empty() {
        body = introduction(&subject.certificate.game);
    }
    body.extend(prose(&format!(
        "## The rules\n\n{}\n\n{}",
        rules_in_words::describe(subject),
        question(subject)
    )));
    body.push(Node::Board(prose(
        "## Play\n\nYou take the side that cannot force a win. Every reply is looked up in the proof. \
         Move by mouse, touch or keyboard.",
    )));
    body.extend(prose(
        "## The rules as written\n\nThese lines say the same in the form that the proof is checked against.",
    ));
    body.push(Node::CodeBlock(rules));

    let mut hidden = prose(&format!("## The answer\n\n{}", answer(subject)));
    hidden.extend(proved_claims(subject, claims));
    hidden.extend(story.solution);
    hidden.extend(reasons::explain(subject)?);
    body.push(Node::Spoiler("Show the answer and the proof", hidden));
    body.extend(how_to_check(subject));
    body.extend(story.credits);
    Ok(Document {
        title: title.unwrap_or("Who wins this game?".into()),
        body,
    })
}

/// Stands in for a story. The comment at the top of a game usually says what its numbers mean.
fn introduction(text: &str) -> Vec<Node> {
    let mut nodes = prose(
        "Here is a game for two players, with no luck and nothing hidden. Who wins when both play perfectly?",
    );
    let comment = text
        .trim_start_matches('\u{feff}')
        .lines()
        .map_while(|line| line.strip_prefix('#'));
    let comment = comment
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ");
    // The file that `winproof new` writes opens with a comment about `#` itself.
    if !comment.is_empty() && !comment.contains('#') {
        nodes.extend(prose(
            "A comment in its file, which is no part of the proof, describes it:",
        ));
        nodes.push(Node::Quote(vec![Node::Paragraph(vec![Node::Text(
            comment,
        )])]));
    }
    nodes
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
