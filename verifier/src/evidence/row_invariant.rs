//! `invariant`, on rows of any length. The measure is the stage of a part, and then the row in dictionary order.

use super::invariant::{MISJUDGED, STRAY, no_reply, promise};
use super::strategy::Promise;
use crate::automata::rows::{Case, NEXT, REPLY, ROW, RowLogic};
use crate::automata::{Dfa, Possible};
use crate::certificate::{Dictionary, Digits, End, Part};
use crate::error::{Result, check, rejected};
use crate::meaning::Rules;
use crate::syntax::Collection;
use crate::winner::Winner;
use std::cmp::Ordering;

/// A part of the invariant that has been read.
struct Rows {
    case: usize,
    stage: u32,
    set: Dfa,
}

struct Invariant<'a> {
    logic: RowLogic<'a>,
    cases: Vec<Case>,
    parts: Vec<Rows>,
    promise: Promise,
}

pub fn check(rules: &Rules, parts: &[Part], measure: Option<&Dictionary>) -> Result<Possible> {
    let is_row = rules.game.layout.collection == Collection::Row;
    check!(
        "shape",
        is_row,
        "an invariant on rows needs a row of any length"
    );
    let mut invariant = Invariant {
        logic: RowLogic::new(rules, &[])?,
        cases: Case::all(rules)?,
        parts: Vec::new(),
        promise: promise(measure),
    };
    for part in parts {
        invariant.parts.push(invariant.read(part)?);
    }
    let is_empty = invariant.parts.iter().all(|part| part.set.is_empty());
    check!("domain", !is_empty, "the set is empty");
    let falls = measure
        .map(|order| invariant.logic.precedes(order))
        .transpose()?;
    for part in &invariant.parts {
        invariant.domain(part)?;
        invariant.endings(part)?;
        invariant.reply(part, falls.as_ref())?;
    }
    invariant.possible()
}

impl Invariant<'_> {
    fn read(&self, part: &Part) -> Result<Rows> {
        let Some(case) = self
            .cases
            .iter()
            .position(|case| case.beside == part.beside)
        else {
            return rejected(
                "domain",
                format!("{:?} cannot stand beside a row", part.beside),
            );
        };
        let set = self.logic.table(1, &part.accepting, &part.transitions)?;
        Ok(Rows {
            case,
            stage: part.stage,
            set: self.logic.kept(set)?,
        })
    }

    fn spell(&self, row: &[i64], case: usize) -> String {
        self.logic
            .rules
            .spell(&[row, &self.cases[case].beside].concat())
    }

    fn never(&self, check: &'static str, part: &Rows, failures: Dfa, fault: &str) -> Result<()> {
        match self.logic.shortest(&failures, &[ROW])? {
            Some(rows) => rejected(
                check,
                format!("{} {fault}", self.spell(&rows[0], part.case)),
            ),
            None => Ok(()),
        }
    }

    fn domain(&self, part: &Rows) -> Result<()> {
        let positions = &self.cases[part.case].ends.positions;
        self.never(
            "domain",
            part,
            self.logic.without(&part.set, positions)?,
            STRAY,
        )
    }

    fn endings(&self, part: &Rows) -> Result<()> {
        let logic = &self.logic;
        let ends = &self.cases[part.case].ends;
        let finished = logic.without(&part.set, &ends.unfinished)?;
        let as_promised = ends.bearing_out(logic, self.promise.at_node())?;
        self.never(
            "endings",
            part,
            logic.without(&finished, &as_promised)?,
            MISJUDGED,
        )
    }

    /// `falls` accepts where `REPLY` comes before `ROW` in the dictionary, if there is a measure.
    fn reply(&self, part: &Rows, falls: Option<&Dfa>) -> Result<()> {
        let logic = &self.logic;
        for (next, moves) in self.cases[part.case].moves.iter().enumerate() {
            let option = &self.cases[next];
            let needs_no_reply = option.ends.bearing_out(logic, self.promise.before_node())?;
            let moves = logic.and(&part.set, moves)?;
            let mut unanswered =
                logic.without(&moves, &logic.relabel(&needs_no_reply, |_| NEXT)?)?;
            for target in &self.parts {
                let mut rounds = unanswered.clone();
                match (falls, target.stage.cmp(&part.stage)) {
                    (None, _) | (Some(_), Ordering::Less) => {}
                    (Some(falls), Ordering::Equal) => rounds = logic.and(&rounds, falls)?,
                    (Some(_), Ordering::Greater) => continue,
                }
                let replies =
                    logic.relabel(&self.moves_into(option, target)?, |track| track + 1)?;
                let answered = logic.project(&logic.and(&rounds, &replies)?, REPLY, None)?;
                unanswered = logic.without(&unanswered, &answered)?;
            }
            if let Some(rows) = logic.shortest(&unanswered, &[ROW, NEXT])? {
                let from = self.spell(&rows[0], part.case);
                let to = self.spell(&rows[1], next);
                let fault = no_reply(self.promise);
                return rejected("reply", format!("the move from {from} to {to} has {fault}"));
            }
        }
        Ok(())
    }

    fn moves_into(&self, from: &Case, target: &Rows) -> Result<Dfa> {
        let arrives = self.logic.relabel(&target.set, |_| NEXT)?;
        self.logic.and(&from.moves[target.case], &arrives)
    }

    fn possible(&self) -> Result<Possible> {
        let logic = &self.logic;
        let mut sets = Vec::new();
        for (index, case) in self.cases.iter().enumerate() {
            let here = self.parts.iter().filter(|part| part.case == index);
            let inside = logic.any(here, |part| Ok(part.set.clone()))?;
            let before = logic.any(&self.parts, |part| {
                logic.project(&self.moves_into(case, part)?, NEXT, None)
            })?;
            for result in Winner::ALL {
                let there = case
                    .ends
                    .possible(logic, result, self.promise, [&inside, &before])?;
                sets.push((result, case.beside.clone(), logic.widen(&there, &[ROW])?));
            }
        }
        Ok(Possible {
            digits: Digits::Lsd,
            sets,
        })
    }
}

impl RowLogic<'_> {
    /// Accepts where `REPLY` comes before `ROW`. Rows of one length are finitely many, so that cannot go on for ever.
    pub fn precedes(&self, dictionary: &Dictionary) -> Result<Dfa> {
        let tracks = vec![ROW, REPLY];
        let old = self.restrictions(&tracks, &[ROW])?;
        let new = self.restrictions(&tracks, &[REPLY])?;
        let rank = |value| dictionary.order.iter().position(|listed| *listed == value);
        let step = |&[so_far]: &[Ordering; 1], letter: usize| {
            let here = rank(new[letter]).cmp(&rank(old[letter]));
            match dictionary.from {
                End::Left => [so_far.then(here)],
                End::Right => [here.then(so_far)],
            }
        };
        self.explore(tracks, [Ordering::Equal], step, |&[order]| order.is_lt())
    }
}
