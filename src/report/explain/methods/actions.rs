//! The cases of a reply rule, as instructions.

use crate::engine::reply::{Case, Echo, Frame};
use crate::engine::term::Term;
use crate::report::explain::text::{and, italic, number, numbered, spaced};
use crate::report::explain::words::Words;
use winproof_verify::syntax::Op;

/// How one number changes, in whichever way is shortest to say.
enum Change {
    Down(Term),
    Up(Term),
    To(Term),
    /// To the nearest number below or above that leaves a remainder.
    Round {
        is_up: bool,
        modulus: i64,
        left: i64,
    },
}

impl Change {
    /// `written` is the result as the move has it, which says whether it takes or adds.
    fn new(before: &Term, after: &Term, written: &Term) -> Option<Change> {
        let after = after.tidied();
        let rise = after.with_op(Op::Subtract, before).tidied();
        let fall = before.with_op(Op::Subtract, &after).tidied();
        let is_written = |op: Op| matches!(written, Term::Apply(used, both) if *used == op && both[0] == *before);
        let is_shorter =
            |amount: &Term| amount.size() < after.size() + usize::from(after.size() > 1);
        Some(match (rise.as_number(), rounding(before, &rise)) {
            (Some(0), _) => return None,
            (Some(1..), _) => Change::Up(rise),
            (Some(_), _) => Change::Down(fall),
            (None, Some(change)) => change,
            _ if is_written(Op::Subtract) && is_shorter(&fall) => Change::Down(fall),
            _ if is_written(Op::Add) && is_shorter(&rise) => Change::Up(rise),
            _ => Change::To(after),
        })
    }
}

/// Recognises a rise of `(c - x) % m`, `m - x % m` or `-((x - c) % m)`.
fn rounding(x: &Term, rise: &Term) -> Option<Change> {
    let parts = rise.parts();
    let remainder = parts
        .iter()
        .find(|part| matches!(part, Term::Apply(Op::Remainder, _)))?;
    let [dividend, divisor] = remainder.children()[..] else {
        return None;
    };
    let modulus = divisor.as_number().filter(|modulus| *modulus > 1)?;
    let (rest, sign) = rise.without(remainder)?;
    let (offset, direction) = dividend.without(x)?;
    let (is_up, left) = match (rest.as_number()?, sign, direction) {
        (0, 1, -1) => (true, offset.as_number()?),
        (0, -1, 1) => (false, -offset.as_number()?),
        (rest, -1, 1) if rest == modulus => (true, -offset.as_number()?),
        _ => return None,
    };
    let left = left.rem_euclid(modulus);
    Some(Change::Round {
        is_up,
        modulus,
        left,
    })
}

fn one_change(words: &Words, frame: &Frame, variable: &Term, change: &Change) -> String {
    let is_heap = frame.heap_variables().contains(variable);
    let is_only_heap = is_heap && frame.heaps == 1;
    let name = match (is_only_heap, is_heap) {
        (true, _) => "the heap".into(),
        (false, true) => format!("heap {}", words.maths(variable)),
        (false, false) => words.maths(variable),
    };
    match change {
        Change::Down(term) if is_only_heap => format!("take {}", words.number(term)),
        Change::Down(term) => format!("take {} from {name}", words.maths(term)),
        Change::Up(term) => format!("add {} to {name}", words.maths(term)),
        Change::To(Term::Number(0)) if is_only_heap => "take the whole heap".into(),
        Change::To(Term::Number(0)) if is_heap => format!("take the whole of {name}"),
        Change::To(term) if is_heap => {
            format!("leave exactly {} tokens in {name}", words.operand(term))
        }
        Change::To(term) => format!("make {name} equal to {}", words.number(term)),
        Change::Round {
            is_up,
            modulus,
            left,
        } => {
            let way = if *is_up {
                "up to the next"
            } else {
                "down to the nearest"
            };
            match (modulus, left) {
                (2, _) => format!(
                    "bring {name} {way} {} number",
                    ["even", "odd"][*left as usize]
                ),
                (_, 0) => format!("bring {name} {way} multiple of {modulus}"),
                _ => format!(
                    "bring {name} {way} number that leaves remainder {left} on division by {modulus}"
                ),
            }
        }
    }
}

/// The move of a case, as an order.
fn action(words: &Words, frame: &Frame, case: &Case) -> String {
    let (variables, after) = (frame.variables(), case.after(frame));
    if after.len() > variables.len() {
        let pieces = after[..1].iter().chain(&after[2..]).map(Term::tidied);
        let pieces: Vec<Term> = pieces.filter(|piece| *piece != Term::Number(0)).collect();
        let taken = variables[0]
            .with_op(Op::Subtract, &Term::sum(pieces.clone()))
            .tidied();
        return match (&pieces[..], taken) {
            ([] | [_], taken) => format!("take {}", words.maths(&taken)),
            (_, Term::Number(0)) => format!(
                "split the heap into {}",
                and(pieces.iter().map(|size| words.maths(size)))
            ),
            _ => format!("replace the heap by {}", words.heaps(&pieces)),
        };
    }
    let changed = |(index, written): &(usize, Term)| {
        let (before, after) = (&variables[*index], &after[*index]);
        Some((
            before.clone(),
            after.tidied(),
            Change::new(before, after, written)?,
        ))
    };
    let changes: Vec<_> = frame.moves[case.template]
        .results
        .iter()
        .filter_map(changed)
        .collect();
    let is_relative = |(.., change): &(_, _, Change)| !matches!(change, Change::To(_));
    let is_heap = |(variable, ..): &(Term, _, _)| frame.heap_variables().contains(variable);
    if changes.iter().all(is_heap) && changes.len() > 1 && !changes.iter().all(is_relative) {
        return replacement(words, &changes);
    }
    let each = changes
        .iter()
        .map(|(variable, _, change)| one_change(words, frame, variable, change));
    match each.collect::<Vec<_>>() {
        none if none.is_empty() => "leave the numbers as they are".into(),
        all if all.len() == 1 => all.concat(),
        all => all.join(", and at the same time "),
    }
}

/// Several heaps that give way to others.
fn replacement(words: &Words, changes: &[(Term, Term, Change)]) -> String {
    let total = Term::sum(changes.iter().map(|(_, after, _)| after.clone())).tidied();
    let new = and(changes.iter().map(|(_, after, _)| words.maths(after)));
    let old = |is_shared: bool| {
        let those = changes
            .iter()
            .filter(|(before, ..)| (*before == total) == is_shared);
        and(those.map(|(before, ..)| words.maths(before)))
    };
    match changes.len() == 2 && changes.iter().any(|(before, ..)| *before == total) {
        true => format!(
            "throw away heap {}, and split heap {} into {new}",
            old(false),
            old(true)
        ),
        false => format!(
            "replace heaps {} by heaps of {new}",
            and(changes.iter().map(|(before, ..)| words.maths(before)))
        ),
    }
}

fn labelled(frame: &Frame, template: usize, action: String) -> String {
    let label = &frame.moves[template].label;
    let differs = frame.moves.iter().any(|other| other.label != *label);
    match differs && !label.is_empty() {
        true => format!("{action} (the move “{}”)", spaced(label)),
        false => action,
    }
}

/// What to do, as a sentence that goes on from `lead`, or as a numbered list.
pub fn cases(words: &Words, frame: &Frame, cases: &[Case], lead: &str) -> String {
    let names = and(frame.names[..frame.heaps].iter().map(|name| italic(name)));
    let has_namings = frame.heaps > 1;
    let order = |case: &Case| {
        let action = words.given(&case.condition, || action(words, frame, case));
        labelled(frame, case.template, action)
    };
    // Moves of the same words, such as one for each player, need no case of their own before the last.
    let mut cases = cases.to_vec();
    while let [.., before, last] = &cases[..]
        && last.condition == Term::Truth(true)
        && !has_namings
        && order(before) == order(last)
    {
        cases.remove(cases.len() - 2);
    }
    let cases = &cases[..];
    let instruction = |case: &Case| match &case.condition {
        Term::Truth(true) => format!("Otherwise, {}.", order(case)),
        condition if has_namings => {
            format!(
                "If there is an order in which {}, {}.",
                words.condition(condition),
                order(case)
            )
        }
        condition => format!("If {}, {}.", words.condition(condition), order(case)),
    };
    words.given(&frame.domain, || match (cases, has_namings) {
        ([only], false) => format!("{lead}, {}.\n\n", order(only)),
        ([only], true) if only.condition == Term::Truth(true) => {
            format!("{lead}, call the heaps {names}, and {}.\n\n", order(only))
        }
        ([only], true) => format!(
            "{lead}, call the heaps {names} in such an order that {}. That is always possible. Then {}.\n\n",
            words.condition(&only.condition),
            order(only)
        ),
        _ => {
            let naming = match has_namings {
                true => format!(" Call the heaps {names}, in whichever order suits you."),
                false => String::new(),
            };
            let instructions: Vec<String> = cases.iter().map(instruction).collect();
            format!("{lead}, use the first of these that applies.{naming}\n\n{}", numbered(&instructions))
        }
    })
}

/// The reply in terms of the opponent's move, and by how much the two together change the number.
pub fn echo(words: &Words, frame: &Frame, echo: &Echo) -> Option<(String, i64)> {
    let variable = &frame.variables()[0];
    let choice = Term::Variable(echo.choice.clone());
    let after = &frame.after(&frame.moves[0], std::slice::from_ref(&choice))[0];
    let (rest, sign) = after.without(&choice)?;
    let (theirs, yours) = match sign {
        1 if rest == *variable => ("adds", "add"),
        -1 if rest == *variable => ("takes", "take"),
        _ => return None,
    };
    let total = echo.reply.with_op(Op::Add, &choice).tidied().as_number()?;
    let (choice, reply) = (words.maths(&choice), words.maths(&echo.reply));
    let said = format!(
        "Once you have left a safe position, **if your opponent {theirs} {choice}, {yours} {reply}**, \
         so that the two moves make {} together.",
        number(total)
    );
    Some((said, total))
}
