//! Turns strategies, defences and draws into the rows of `library/Replies.lean`, keeping those that the theorems need.

use super::listing::Listing;
use crate::report::export::lean::data::{below, index, table};
use crate::report::export::lean::evaluate::{
    Answer, LOOKUP_STEPS, MAX_PIECE, MAX_STEPS, Oracle, PIECE, Stuck, spend,
};
use crate::report::export::lean::expr::Situation;
use crate::report::export::lean::rulebook::Rulebook;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use std::collections::btree_map::{BTreeMap, Entry};
use winproof_verify::Winner;

/// The most steps in searches for replies, which Lean is spared.
const MAX_SEARCH: u64 = 10 * MAX_STEPS;

/// What is known of a position from which the player to move cannot win. A reply keeps to its order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Each move has a reply to a position of lower rank.
    Losing(usize),
    Held,
}

const ANY_LOSING: Standing = Standing::Losing(usize::MAX);

/// The row that a reply leads to, and the digits of that move. There is none where the game is over.
type Hint = Option<(Situation, Vec<u64>)>;

#[derive(Clone, Default)]
pub struct Asked {
    has_row: bool,
    hint: Hint,
}

struct Row {
    hints: Vec<Hint>,
    cost: u64,
}

pub struct Replies<'a> {
    rules: &'a Rulebook,
    standings: FxHashMap<Situation, Standing>,
    search_left: u64,
    pub listing: Option<Listing<'a>>,
    pub has_listed: bool,
    pub asked: BTreeMap<Situation, Asked>,
}

impl<'a> Replies<'a> {
    /// Ranks start at 1.
    pub fn new(rules: &'a Rulebook, standings: FxHashMap<Situation, Standing>) -> Self {
        Replies {
            rules,
            standings,
            search_left: MAX_SEARCH,
            listing: Listing::new(&rules.layout),
            has_listed: false,
            asked: BTreeMap::new(),
        }
    }

    /// The evidence need not list a finished game.
    fn standing(&mut self, position: &Situation) -> Answer<Option<Standing>> {
        let (rules, search_left) = (self.rules, &mut self.search_left);
        let is_settled = matches!(self.standings.get(position), Some(Standing::Losing(_)))
            || (rules.ending(position, search_left)?.is_none()
                && rules.play(position, None, search_left, &mut |_, _| true)?);
        if !is_settled {
            let standing = match rules.options(position, search_left)? {
                Err(Winner::Second) => Standing::Losing(0),
                Err(Winner::Draw) => Standing::Held,
                Err(Winner::First) | Ok(_) => return Ok(None),
            };
            self.standings.insert(position.clone(), standing);
        }
        Ok(self.standings.get(position).copied())
    }

    /// How the player to move wins, with a rank below the `goal`, or does not lose if that is `Held`.
    /// The steps that Lean takes to follow it are spent only if there is a way.
    fn answer(
        &mut self,
        position: &Situation,
        goal: Standing,
        steps_left: &mut u64,
    ) -> Answer<Option<Hint>> {
        let mut found = None;
        let goes_on = self
            .rules
            .ending(position, &mut self.search_left)?
            .is_none();
        if goes_on {
            self.rules.play(
                position,
                None,
                &mut self.search_left,
                &mut |option, digits| {
                    let standing = self.standings.get(&option);
                    if standing.is_some_and(|standing| *standing < goal || goal == Standing::Held) {
                        found = Some((option, digits.to_vec()));
                    }
                    found.is_some()
                },
            )?;
        }
        if let Some((target, digits)) = &found {
            self.rules.ending(position, steps_left)?;
            self.rules
                .play(position, Some(digits), steps_left, &mut |_, _| true)?;
            spend(steps_left, LOOKUP_STEPS + 2 * target.steps())?;
            return Ok(Some(found));
        }
        let before = self.search_left;
        let result = self.rules.options(position, &mut self.search_left)?.err();
        if result == Some(Winner::First) || (result == Some(Winner::Draw) && goal == Standing::Held)
        {
            spend(steps_left, before - self.search_left)?;
            return Ok(Some(None));
        }
        Ok(None)
    }

    /// Whether the player to move has a way to the goal. If so, Lean is told it.
    fn offer(
        &mut self,
        position: &Situation,
        goal: Standing,
        steps_left: &mut u64,
    ) -> Answer<bool> {
        let Some(hint) = self.answer(position, goal, steps_left)? else {
            return Ok(false);
        };
        self.asked.entry(position.clone()).or_default().hint = hint;
        Ok(true)
    }

    /// The rows that the questions lead to, in the order of their standings.
    fn rows(&mut self) -> Answer<BTreeMap<(Standing, Situation), Row>> {
        let targets = |hints: &[Hint]| {
            hints
                .iter()
                .flatten()
                .map(|(target, _)| target.clone())
                .collect::<Vec<_>>()
        };
        let mut pending = Vec::new();
        for (position, asked) in &self.asked {
            pending.extend(asked.has_row.then(|| position.clone()));
            pending.extend(asked.hint.as_ref().map(|(target, _)| target.clone()));
        }
        let mut rows = BTreeMap::new();
        let mut steps_left = MAX_STEPS;
        while let Some(position) = pending.pop() {
            let standing = self.standings[&position];
            if let Entry::Vacant(place) = rows.entry((standing, position.clone())) {
                let row = place.insert(self.row(&position, standing)?);
                spend(&mut steps_left, row.cost)?;
                pending.extend(targets(&row.hints));
            }
        }
        Ok(rows)
    }

    fn row(&mut self, position: &Situation, standing: Standing) -> Answer<Row> {
        let mut steps_left = MAX_PIECE;
        spend(&mut steps_left, LOOKUP_STEPS + position.steps())?;
        let mut hints = Vec::new();
        for option in self
            .rules
            .options(position, &mut steps_left)?
            .unwrap_or_default()
        {
            hints.push(
                self.answer(&option, standing, &mut steps_left)?
                    .ok_or(Stuck::Unknown)?,
            );
        }
        Ok(Row {
            hints,
            cost: MAX_PIECE - steps_left,
        })
    }

    /// Declares `strategy` and `strategy_checked`.
    pub fn declare(&mut self) -> Answer<String> {
        let rows = self.rows()?;
        let positions = || rows.keys().map(|(_, position)| position);
        let row_hints = || rows.values().flat_map(|row| &row.hints);
        let all_hints = row_hints().chain(self.asked.values().map(|asked| &asked.hint));
        let base = above(all_hints.flatten().flat_map(|(_, digits)| digits).copied());
        let radix = above(positions().chain(self.asked.keys()).flat_map(key_digits));
        let key = |position| number(&key_digits(position), radix);
        let numbers: FxHashMap<&Situation, usize> = positions().zip(0..).collect();
        let count = rows.len();
        let code = |hint: &Hint| match hint {
            Some((target, digits)) => number(digits, base) * count + numbers[target] + 1_u8,
            None => BigUint::ZERO,
        };
        let asked = self.asked.iter().map(|(position, asked)| {
            let row = numbers.get(position).copied().unwrap_or(count);
            (key(position), code(&asked.hint) * (count + 1) + row)
        });
        let firsts = rows.values().scan(0, |next, row| {
            Some(std::mem::replace(next, *next + row.hints.len()))
        });
        let losing = rows
            .keys()
            .filter(|(standing, _)| *standing != Standing::Held)
            .count();
        Ok(format!(
            "noncomputable def positions : Table := {}\n\
             noncomputable def firsts : Table := {}\n\
             noncomputable def replies : Table := {}\n\
             noncomputable def asked : Index := {}\n\
             noncomputable def strategy : Replies := ⟨{count}, {losing}, {base}, {radix}, positions, firsts, replies, asked⟩\n\
             theorem strategy_checked : Below (strategy.check rules) strategy.rows := {}\n",
            table(positions().map(key)),
            table(firsts),
            table(row_hints().map(code)),
            index(asked.collect()),
            below(rows.values().map(|row| row.cost), PIECE),
        ))
    }
}

fn above(digits: impl Iterator<Item = u64>) -> u128 {
    u128::from(digits.max().unwrap_or(0)) + 1
}

/// The lowest digit comes first.
fn number(digits: &[u64], base: u128) -> BigUint {
    digits
        .iter()
        .rev()
        .fold(BigUint::ZERO, |number, digit| number * base + *digit)
}

fn key_digits(position: &Situation) -> Vec<u64> {
    let Situation {
        entries,
        state,
        mover,
    } = position;
    let digits = [&[*mover], &state[..], &[entries.len() as i64], entries].concat();
    digits.into_iter().map(i64::unsigned_abs).collect()
}

impl Oracle for Replies<'_> {
    fn ask(
        &mut self,
        result: Winner,
        mut position: Situation,
        steps_left: &mut u64,
    ) -> Answer<bool> {
        self.rules.layout.tidy(&mut position.entries);
        if !self.rules.layout.is_position(&position, steps_left)? {
            return Ok(false);
        }
        spend(steps_left, 3 * (LOOKUP_STEPS + position.steps()))?;
        let standing = self.standing(&position)?;
        // A win is the better hint, as it answers every question.
        let winner = match standing {
            Some(Standing::Losing(_)) => Some(Winner::Second),
            Some(Standing::Held) if result == Winner::First => None,
            None if self.offer(&position, ANY_LOSING, steps_left)? => Some(Winner::First),
            None if result != Winner::Second => return Err(Stuck::Unknown),
            _ if !self.offer(&position, Standing::Held, steps_left)? => return Err(Stuck::Unknown),
            _ => standing.map(|_| Winner::Draw),
        };
        self.asked.entry(position).or_default().has_row = standing.is_some();
        Ok(winner == Some(result))
    }

    fn listed(&mut self) -> Answer<u64> {
        self.has_listed = true;
        Ok(self.listing.as_ref().ok_or(Stuck::Unknown)?.count)
    }

    fn position(&self, number: u64, steps_left: &mut u64) -> Answer<Option<Situation>> {
        let situation = self
            .listing
            .as_ref()
            .ok_or(Stuck::Unknown)?
            .situation(number);
        spend(steps_left, situation.steps())?;
        Ok(self
            .rules
            .layout
            .is_position(&situation, steps_left)?
            .then_some(situation))
    }
}
