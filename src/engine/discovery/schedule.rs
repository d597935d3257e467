//! Shares the steps among numerations. Base 2 starts, unless the file names another. Once it has had a fair try, its
//! table shows whether other digits suit the game better, and those then get most of the work.

use super::attempt::Attempt;
use super::heaps::Values;
use super::survey;
use crate::engine::closed_form::{ClosedForm, numerals};
use crate::source::words::{limit, listed};
use winproof_verify::automata::Logic;
use winproof_verify::meaning::Rules;
use winproof_verify::{Budget, Digits, Error, Numeration, Result, undecided};

/// The steps that base 2 takes before the first survey, and how many times as many before each later one.
const FIRST_SURVEY: u64 = 4_000_000;
const SURVEY_SPACING: u64 = 2;
/// A survey lists one tuple for so many steps of base 2, which keeps it to a small part of the work.
/// It is not charged, so a game that suits base 2 has all the steps for that.
const STEPS_PER_TUPLE: u64 = 10_000;
/// A table of sizes below a lower bound than this is too small to tell digits apart. Once base 2 has taken
/// `PATIENCE` steps, half of it has to do.
const NARROWEST: i64 = 128;
const PATIENCE: u64 = 300_000_000;
/// An attempt that is not the favourite has each of its steps counted so many times.
const HANDICAP: u64 = 6;
/// Another numeration is worth trying if its diagram grows by less than so many hundredths of that in base 2.
const CLEARLY_SLOWER: usize = 80;
/// The rules in a numeration that is only a guess may take one in so many of the steps.
const RULES_SHARE: u64 = 2;

struct Entry<'a> {
    attempt: Attempt<'a>,
    spent: u64,
}

struct Schedule<'a> {
    rules: &'a Rules<'a>,
    /// The first is in the file's numeration.
    logics: &'a [Logic<'a>],
    entries: Vec<Entry<'a>>,
    /// The numerations that have had an entry.
    tried: Vec<&'a Numeration>,
    favourite: &'a Numeration,
    next_survey: u64,
    /// The bound on the sizes in the last table that was surveyed.
    surveyed: i64,
}

/// An automaton for all sizes that the verifier has accepted, or else an account of what was tried.
pub fn find(rules: &Rules) -> Result<ClosedForm> {
    // Before any table is laid out, as that of a board would fill the memory.
    let width = rules.game.layout.width().unwrap_or(0);
    if let Err(error) = rules.budget.limits.allow_tracks(width) {
        let cause = format!("a rule for all sizes would pass {}", limit(&error));
        return undecided(None, cause);
    }
    let own = &rules.game.numeration;
    // `shift` and `lowest` can be decided only in the digits that they speak of.
    let others = survey::candidates().filter(|other| other != own && !rules.game.reads_digits);
    let mut share = rules.budget.limits;
    share.steps /= RULES_SHARE;
    let others = Vec::from_iter(others.map(|other| (other, Budget::new(share))));
    let mut logics = vec![Logic::written_in(rules, own.clone(), Digits::Msd)];
    for (other, budget) in &others {
        let rules = Rules::new(rules.game, budget);
        logics.push(Logic::written_in(&rules, other.clone(), Digits::Msd));
    }
    let mut schedule = Schedule {
        rules,
        logics: &logics,
        entries: Vec::new(),
        tried: Vec::new(),
        favourite: own,
        next_survey: FIRST_SURVEY,
        surveyed: 0,
    };
    schedule.enter(&logics[0]);
    if let Some(binary) = logics.iter().find(|logic| logic.numeration.is_binary()) {
        schedule.enter(binary);
    }
    let stopped = match schedule.run() {
        Ok(Some(rule)) => return Ok(rule),
        Ok(None) => "no table can be larger".into(),
        Err(error) => match *error {
            Error::Limit { .. } => format!("going on would pass {}", limit(&error)),
            _ => return Err(error),
        },
    };
    undecided(None, format!("{}; {stopped}", schedule.account()))
}

impl<'a> Schedule<'a> {
    fn enter(&mut self, logic: &'a Logic<'a>) {
        if !self.tried.contains(&&logic.numeration) {
            self.tried.push(&logic.numeration);
            let attempt = Attempt::new(logic, self.rules);
            self.entries.push(Entry { attempt, spent: 0 });
        }
    }

    /// The attempt that has had the least of its share.
    fn next(&self) -> Option<usize> {
        let counted = |entry: &Entry| match entry.attempt.logic.numeration == *self.favourite {
            true => entry.spent,
            false => (entry.spent + FIRST_SURVEY) * HANDICAP,
        };
        let open = (0..self.entries.len()).filter(|i| !self.entries[*i].attempt.is_over());
        open.min_by_key(|i| counted(&self.entries[*i]))
    }

    fn run(&mut self) -> Result<Option<ClosedForm>> {
        let budget = self.rules.budget;
        let mut values = Values(vec![0]);
        while let Some(index) = self.next() {
            let Entry { attempt, spent } = &mut self.entries[index];
            let own_budget = attempt.logic.budget;
            let before = budget.spent();
            let own_before = own_budget.spent();
            let outcome = attempt.advance(&mut values);
            if let Ok(Some(rule)) = outcome {
                return Ok(Some(rule));
            }
            let is_binary = attempt.logic.numeration.is_binary();
            if !std::ptr::eq(own_budget, budget) {
                budget.spend((own_budget.spent() - own_before) as usize)?;
            }
            *spent += budget.spent() - before;
            let is_survey_due = is_binary && *spent >= self.next_survey;
            match outcome {
                // The rules may be beyond these digits, or past a limit in them, and yet suit base 2.
                Err(_) if !is_binary && self.entries.len() > 1 && budget.spend(0).is_ok() => {
                    self.entries.remove(index);
                    self.favourite = &self.entries[0].attempt.logic.numeration;
                }
                Err(error) => return Err(error),
                Ok(_) if is_survey_due && self.logics.len() > 1 => self.survey(index)?,
                Ok(_) => {}
            }
        }
        Ok(None)
    }

    /// Chooses the favourite from the table of an attempt in base 2.
    fn survey(&mut self, index: usize) -> Result<()> {
        let Entry { attempt, spent } = &self.entries[index];
        let narrowest = if *spent < PATIENCE {
            NARROWEST
        } else {
            NARROWEST / 2
        };
        let most = (spent / STEPS_PER_TUPLE) as usize;
        let Some((tuples, bound)) = attempt
            .listed(most)
            .filter(|(_, bound)| *bound >= narrowest)
        else {
            return Ok(());
        };
        self.next_survey = spent * SURVEY_SPACING;
        if std::mem::replace(&mut self.surveyed, bound) == bound {
            return Ok(());
        }
        let binary = attempt.logic;
        let growth = |logic: &Logic| {
            survey::growth(&logic.numeration, &tuples, bound, self.rules.budget.limits)
        };
        let Some(in_binary) = growth(binary)? else {
            return Ok(());
        };
        let mut best = (in_binary * CLEARLY_SLOWER / 100, binary);
        for logic in self.logics {
            let found = growth(logic)?;
            if let Some(growth) = found.filter(|growth| *growth < best.0) {
                best = (growth, logic);
            }
        }
        let (_, logic) = best;
        self.enter(logic);
        // The file's own numeration stays ahead of base 2.
        if !logic.numeration.is_binary() || self.rules.game.numeration.is_binary() {
            self.favourite = &logic.numeration;
        }
        Ok(())
    }

    fn account(&self) -> String {
        let first = &self.entries[0].attempt;
        let account = first.judge.account(&first.logic.numeration);
        let others = self
            .tried
            .iter()
            .filter(|other| ***other != first.logic.numeration);
        let others = Vec::from_iter(others.map(|other| numerals::name(other)));
        match others.is_empty() {
            true => account,
            false => format!("{account}; it also tried {}", listed(others, "and")),
        }
    }
}
