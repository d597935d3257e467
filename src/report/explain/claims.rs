//! The claims of a file, as sentences.

use super::solved::Solved;
use super::text::{and, capitalised, italic, number};
use super::words::{Words, counted_condition};
use crate::engine::term::{Name, Reader, Term, Values};
use winproof_verify::Answer;
use winproof_verify::syntax::Comparison::Equal;
use winproof_verify::syntax::{Binder, Claim, Game, Kind, Op, Question};

/// One for each `ask` line, and then one for each claim.
pub fn sentences(solved: &Solved, words: &Words) -> Vec<String> {
    let reader = Reader::new(solved.game);
    let answered = |(ask, (_, answer)): (&Claim, &(String, Answer))| {
        let asked = reader.term(&ask.condition);
        match *answer {
            Answer::Number(value) => counted(words, &asked, value)
                .unwrap_or_else(|| format!("{} is **{}**", words.number(&asked), number(value))),
            Answer::Truth(truth) => format!("it is **{truth}** that {}", words.condition(&asked)),
        }
    };
    let proved = |claim: &Claim| {
        let claim = reader.term(&claim.condition);
        count(words, &claim).unwrap_or_else(|| general(solved, words, &claim))
    };
    let sentence = |said: String| {
        let is_name =
            |index| solved.game.players.is_some() && said.starts_with(&words.player(index));
        match is_name(0) || is_name(1) {
            true => format!("{said}."),
            false => format!("{}.", capitalised(&said)),
        }
    };
    let answers = solved
        .game
        .asks
        .iter()
        .zip(&solved.verified.answers)
        .map(answered);
    answers
        .chain(solved.game.claims.iter().map(proved))
        .map(sentence)
        .collect()
}

pub fn speak_of_nim_values(game: &Game) -> bool {
    let asks = |kind: &Kind| matches!(kind, Kind::Ask(Question::Nim | Question::Periodic, _));
    let mut claims = game.claims.iter().chain(&game.asks);
    game.is_sum() && claims.any(|claim| claim.condition.contains(asks))
}

/// `809 == sum n in 1..2024: if … then 1 else 0`
fn count(words: &Words, claim: &Term) -> Option<String> {
    let Term::Chain(both, links) = claim else {
        return None;
    };
    match (&both[..], &links[..]) {
        ([Term::Number(value), sum] | [sum, Term::Number(value)], [Equal]) => {
            counted(words, sum, *value)
        }
        _ => None,
    }
}

/// That a sum which counts cases has this value.
fn counted(words: &Words, sum: &Term, value: i64) -> Option<String> {
    let (variables, body) = sum.unbound(Binder::Sum);
    let (addend, condition) = counted_condition(body).filter(|_| !variables.is_empty())?;
    let cases = words.cases_where(&variables, condition);
    Some(match addend {
        Term::Number(1) if value != 1 => format!("there are exactly **{}** {cases}", number(value)),
        _ => format!("{} is **{}**", words.number(sum), number(value)),
    })
}

/// `forall …: premise implies statement`
fn general(solved: &Solved, words: &Words, claim: &Term) -> String {
    let claim = with_state_names(solved.game, claim);
    let (variables, mut statement) = claim.unbound(Binder::Forall);
    let mut premises = Vec::new();
    while let Term::Apply(Op::Implies, both) = statement
        && !variables.is_empty()
    {
        premises.push(both[0].clone());
        statement = &both[1];
    }
    let premise = Term::all(premises);
    words.within(&variables, || {
        let rule = words.given(&premise, || equivalence(solved, words, statement));
        let is_rule = rule.is_some();
        let said = rule.unwrap_or_else(|| words.given(&premise, || words.condition(statement)));
        let is_for_all = variables.iter().all(|(_, values)| values.is_none());
        let is_verdict = matches!(statement, Term::Ask(..));
        match (quantifier(words, &variables), &premise) {
            (None, _) => said,
            (_, Term::Truth(true)) if is_for_all && is_rule => said,
            (Some(quantifier), Term::Truth(true)) => format!("{quantifier}: {said}"),
            _ if is_for_all && is_verdict => {
                format!("{said} whenever {}", words.condition(&premise))
            }
            (Some(quantifier), _) => {
                format!(
                    "{quantifier} such that {}: {said}",
                    words.condition(&premise)
                )
            }
        }
    })
}

fn quantifier(words: &Words, variables: &[(Name, Option<Values>)]) -> Option<String> {
    let is_unbounded = variables.iter().all(|(_, values)| values.is_none());
    Some(match variables {
        [] => return None,
        [(only, None)] => format!("for every whole number {}", italic(only)),
        _ if is_unbounded => {
            let names = and(variables.iter().map(|(name, _)| italic(name)));
            format!("for all whole numbers {names}")
        }
        _ => format!("for every {}", words.ranges(variables)),
    })
}

/// Calls each leading variable that stands for a state variable by that name, where nothing else has it.
fn with_state_names(game: &Game, claim: &Term) -> Term {
    let (mut variables, body) = claim.unbound(Binder::Forall);
    let asked = |part: &&Term| match part {
        Term::Ask(question, numbers) if question.winner().is_some() => Some(numbers.clone()),
        _ => None,
    };
    let all: Vec<Vec<Term>> = body.parts().iter().filter_map(asked).collect();
    let mut body = body.clone();
    let names = game
        .layout
        .state
        .iter()
        .filter(|_| game.layout.collection.length() == Some(0));
    for (index, name) in names.enumerate() {
        let name = Name::from(name.as_str());
        let Some(Term::Variable(old)) = all.first().and_then(|numbers| numbers.get(index)) else {
            continue;
        };
        let is_only_there = |numbers: &Vec<Term>| {
            let places = numbers.iter().enumerate();
            places
                .filter(|(_, number)| number.mentions(old))
                .map(|(i, _)| i)
                .eq([index])
        };
        let is_free = !body.mentions(&name) && variables.iter().all(|(other, _)| *other != name);
        let is_leading = variables.iter().any(|(other, _)| other == old);
        if !is_free || !is_leading || !all.iter().all(is_only_there) {
            continue;
        }
        let (olds, news) = ([old.clone()], [Term::Variable(name.clone())]);
        body = body.with(&olds, &news);
        for (variable, values) in &mut variables {
            *values = values
                .as_ref()
                .map(|v| v.map(&mut |part| part.with(&olds, &news)));
            if variable == old {
                *variable = name.clone();
            }
        }
    }
    body.bound(Binder::Forall, &variables)
}

/// `losing(…) iff condition`, in the players' names.
fn equivalence(solved: &Solved, words: &Words, statement: &Term) -> Option<String> {
    let Term::Apply(Op::Iff, both) = statement else {
        return None;
    };
    let (question, numbers, condition) = match &both[..] {
        [
            Term::Ask(question @ (Question::Losing | Question::Winning), numbers),
            condition,
        ]
        | [
            condition,
            Term::Ask(question @ (Question::Losing | Question::Winning), numbers),
        ] => (*question, numbers, condition),
        _ => return None,
    };
    let from = words.starting_from(numbers);
    let from = from.map_or(String::new(), |start| format!("{start}, "));
    let [mover, waiting] = words.sides(numbers);
    let (winner, other) = match question {
        Question::Losing => (waiting, mover),
        _ => (mover, waiting),
    };
    let has_cases = matches!(condition, Term::If(_)) || condition.by_cases().is_some();
    let lead = if has_cases { "this holds: " } else { "" };
    let when = format!("{lead}{}", words.condition(condition));
    let is_a_list = matches!(condition, Term::In(..));
    Some(match solved.has_no_draws() {
        true if is_a_list && question == Question::Losing => {
            format!("{from}{other} wins unless {when}, in which case {winner} wins")
        }
        true => {
            format!("{from}{winner} wins exactly when {when}. In the other cases, {other} wins")
        }
        false => format!("{from}{winner} wins exactly when {when}"),
    })
}
