//! The comment at the top of a game, which usually says what its numbers mean, and sometimes who wins.

use crate::report::publish::document::{Node, prose};
use crate::source::text::top_comment;
use regex_lite::Regex;
use std::sync::LazyLock;

fn pattern(words: &str) -> Regex {
    Regex::new(&format!(r"(?i)\b({words})\b")).expect("a pattern")
}

static OF_THE_SOLUTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "nim.?(values?|sums?)|(sprague.)?grundy (values?|numbers?)|period|periodic|xor|[pn].positions?|losing|winning\
         |strategy|solution|answers?|hint|mirror\\w*|pairing|invariant|always|force[sd]?|(perfect|best|optimal) play\
         |who (starts|begins|(moves|goes|plays) (first|second))|to (move|play) (wins|loses)",
    )
});
static OF_THE_OUTCOME: LazyLock<Regex> =
    LazyLock::new(|| pattern("wins?|won|winner|loses?|lost|loser|loss|(a|is|are) drawn?"));
/// What makes a sentence about winning a rule.
static OF_A_RULE: LazyLock<Regex> =
    LazyLock::new(|| pattern("whoever|(player|one|person) who|(first|last)( player| one)? to"));
/// A full stop after an initial ends no sentence.
static SENTENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#".*?([^ ]{2}|[^A-Z])[.?!]["')]? +|.+"#).expect("a pattern"));

/// The file that `winproof new` writes opens with a comment on comments.
const OF_THE_TEMPLATE: &str = "A line that starts with # is a comment";

/// What may be read before the answer, and the whole comment for after it if anything was held back.
pub fn introduction(game_text: &str) -> (Vec<Node>, Vec<Node>) {
    let mut open = prose(
        "Here is a game for two players, with no luck and nothing hidden. Who wins when both play perfectly?",
    );
    let comment = top_comment(game_text);
    if comment.contains(OF_THE_TEMPLATE) {
        return (open, Vec::new());
    }
    let harmless = harmless_part(&comment);
    if !harmless.is_empty() {
        let words = "A comment in its file, which is no part of the proof, describes it:";
        open.extend(quoted(words, &harmless));
    }
    if harmless == comment {
        return (open, Vec::new());
    }
    let words = "The comment in the game's file, which is no part of the proof, reads in full:";
    (open, quoted(words, &comment))
}

/// What follows a sentence that gives the answer away may go on with it, so of that only a source is kept.
fn harmless_part(comment: &str) -> String {
    let mut kept = String::new();
    let mut has_told = false;
    for sentence in SENTENCE.find_iter(comment).map(|found| found.as_str()) {
        let tells = gives_away(sentence);
        has_told |= tells;
        if !has_told || (sentence.starts_with("Source") && !tells) {
            kept += sentence;
        }
    }
    kept
}

fn gives_away(sentence: &str) -> bool {
    let is_verdict = OF_THE_OUTCOME.is_match(sentence) && !OF_A_RULE.is_match(sentence);
    let is_question = sentence.trim_end().ends_with('?');
    !is_question && (is_verdict || OF_THE_SOLUTION.is_match(sentence))
}

fn quoted(introduction: &str, comment: &str) -> Vec<Node> {
    let text = Node::Text(winproof_verify::escape(comment.trim()));
    let mut nodes = prose(introduction);
    nodes.push(Node::Quote(vec![Node::Paragraph(vec![text])]));
    nodes
}
