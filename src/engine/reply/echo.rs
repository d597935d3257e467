//! A reply that depends only on the opponent's last move, such as "answer k with 11 - k".

use super::judge::{Judge, Verdict};
use crate::engine::term::{Name, Term};
use winproof_verify::syntax::{Binder, Op, Question};

/// From a losing position, every move that does not end the game can be answered so as to leave another.
pub struct Echo {
    /// The opponent's choice, in the game's one kind of move.
    pub choice: Name,
    pub reply: Term,
}

pub fn find(judge: &Judge) -> Option<Echo> {
    let frame = judge.frame;
    let ([template], [_]) = (&frame.moves[..], &frame.names[..]) else {
        return None;
    };
    let [(_, values)] = &template.choices[..] else {
        return None;
    };
    let ends: Vec<i64> = values
        .parts
        .iter()
        .map(Term::as_number)
        .collect::<Option<_>>()?;
    let total = ends.iter().min()?.checked_add(*ends.iter().max()?)?;
    let choice: Name = if &*frame.names[0] == "k" { "j" } else { "k" }.into();
    let theirs = [Term::Variable(choice.clone())];
    let reply = [Term::Number(total).with_op(Op::Subtract, &theirs[0])];

    let between = frame.after(template, &theirs);
    let was_played = Term::all([frame.is_legal(template, &theirs), judge.must_move(&between)]);
    let is_answered = Term::all([
        frame.is_legal(template, &reply),
        Term::Ask(Question::Losing, frame.after(template, &reply)),
    ]);
    let is_answered = is_answered.with(&frame.names, &between);
    let always = Term::any([was_played.negated(), is_answered]);
    let always = always.bound(Binder::Forall, &[(choice.clone(), Some(values.clone()))]);
    let is_losing = Term::Ask(Question::Losing, frame.variables());
    let [reply] = reply;
    matches!(judge.everywhere(is_losing, always), Verdict::Proved).then_some(Echo { choice, reply })
}
