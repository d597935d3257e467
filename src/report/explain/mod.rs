//! A solution that a student can learn from: the answer, the rule, what to do, why it works, and a sample game.
//! Every text here is Markdown, in which users' words have been through [`text::literal`].

mod answer;
mod claims;
mod methods;
mod sample;
mod solved;
mod terminal;
pub mod text;
pub mod words;

pub use methods::Kind;
pub use solved::Solved;
pub use terminal::plain_text;

pub struct Explanation {
    pub answer: String,
    /// Which positions to leave, if that can be said briefly.
    pub rule: Option<String>,
    pub strategy: String,
    pub kind: Kind,
    pub why: String,
    pub sample: Option<String>,
    /// Whether the rule or the strategy rests on a check that the certificate does not spell out.
    pub is_checked_afresh: bool,
}

pub fn explain(solved: &Solved) -> Explanation {
    let words = words::Words::new(solved.game);
    let answer = answer::answer(solved, &words);
    let method = methods::best(solved, &words);
    Explanation {
        answer,
        sample: sample::game(solved, &*method.choose, &method.examples),
        rule: method.rule,
        strategy: method.strategy,
        kind: method.kind,
        why: method.why,
        is_checked_afresh: method.is_checked_afresh,
    }
}

impl Explanation {
    pub fn markdown(&self) -> String {
        let sections = [
            ("The answer", Some(&self.answer)),
            ("The rule", self.rule.as_ref()),
            ("The strategy", Some(&self.strategy)),
            ("Why it works", Some(&self.why)),
            ("A sample game", self.sample.as_ref()),
        ];
        let section = |(heading, text): (&str, Option<&String>)| {
            Some(format!("## {heading}\n\n{}\n\n", text?.trim()))
        };
        sections.into_iter().filter_map(section).collect()
    }
}

/// The positions that a certificate's invariants keep to, and what to do with them. `None` if it has no invariant.
pub fn plan(solved: &Solved) -> Option<String> {
    let method = methods::invariant::teach(solved, &words::Words::new(solved.game))?;
    Some(format!("{}\n\n{}", method.rule?, method.strategy))
}
