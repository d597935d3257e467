//! Builds the two invariants that some goals need: from the plans in the file, guesses, openings and small cases.

use super::field::{Field, Set, is_empty};
use super::goals::{Goal, Role};
use super::growth::{reachable, with_openings, with_solved};
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Claim;
use winproof_verify::{Evidence, Promise, Result};

pub const MOST_OPENING_ROUNDS: usize = 3;
const PROMISES: [Promise; 2] = [Promise::Loses, Promise::CannotWin];

/// Is given a promise, a closed set, and what is still unmet of each goal. Gives a wider closed set that meets more.
pub type Guess<'a> = &'a mut dyn FnMut(Promise, &Set, &[(Role, Set)]) -> Result<Set>;

/// Why the set that a claim describes is not an invariant.
pub struct Flaw<'a> {
    pub claim: &'a Claim,
    pub promise: Promise,
    pub position: Position,
    /// The option that has no reply. With none, the game is over at the position, and not as promised.
    pub option: Option<Position>,
    /// Every position that has such a flaw.
    all: Set,
}

pub struct Argument<'a> {
    field: &'a dyn Field,
    goals: Vec<Goal<'a>>,
    /// For each promise, a closed set.
    kept: [Set; 2],
    /// The same without openings or small cases, where it comes from a guess.
    guessed: [Option<Set>; 2],
    pub flaw: Option<Flaw<'a>>,
}

impl<'a> Argument<'a> {
    pub fn new(field: &'a dyn Field, goals: Vec<Goal<'a>>) -> Argument<'a> {
        Argument {
            field,
            goals,
            kept: PROMISES.map(|_| field.nothing()),
            guessed: [None, None],
            flaw: None,
        }
    }

    /// Meets as many of the goals as it can.
    pub fn build(&mut self, mut guess: Option<Guess>) -> Result<()> {
        let field = self.field;
        for promise in PROMISES {
            let mut core = field.finished(promise.at_node())?;
            if promise == Promise::CannotWin {
                if self.unmet(promise, &self.kept[0], true)?.is_empty() {
                    break;
                }
                core = field.or(&core, &self.kept[0])?;
            }
            core = self.with_plans(core, promise)?;
            let given = core.clone();
            // Finished games alone are seldom a few moves from every start, and the automata for that are large.
            let is_bare = is_empty(&field.and(&core, &field.unfinished())?);
            let mut most_rounds = if is_bare { 1 } else { MOST_OPENING_ROUNDS };
            loop {
                let mut unmet = self.open(&core, promise, most_rounds)?;
                unmet.retain(|(role, _)| *role != Role::Either);
                match &mut guess {
                    Some(guess) if self.flaw.is_none() && !unmet.is_empty() => {
                        core = field.or(&core, &guess(promise, &given, &unmet)?)?;
                        self.guessed[promise as usize] = Some(core.clone());
                    }
                    _ => break,
                }
                most_rounds = MOST_OPENING_ROUNDS;
            }
        }
        self.solve_small_cases()
    }

    /// What a set leaves unmet of each goal for a promise. A hull stands for its goal, unless `only_large`.
    fn unmet(&self, promise: Promise, kept: &Set, only_large: bool) -> Result<Vec<(Role, Set)>> {
        let field = self.field;
        let mut unmet = Vec::new();
        for goal in &self.goals {
            let left = self.left_open(goal, &goal.listed, promise, kept)?;
            if !only_large && !is_empty(&left) {
                unmet.push((goal.role, self.left_open(goal, &goal.hull, promise, kept)?));
            } else if !is_empty(&field.without(&left, &field.small()?)?) {
                unmet.push((goal.role, left));
            }
        }
        Ok(unmet)
    }

    /// Those of some positions at which a set does not meet a goal. A goal for the other promise leaves none.
    fn left_open(&self, goal: &Goal, set: &Set, promise: Promise, kept: &Set) -> Result<Set> {
        let field = self.field;
        let outside = || field.without(set, kept);
        match (goal.role, promise) {
            (Role::Either, Promise::Loses) => field.stranded(&outside()?, kept, promise),
            (Role::Either, Promise::CannotWin) => {
                let undecided = self.left_open(goal, set, Promise::Loses, &self.kept[0])?;
                let may_lose = field.stranded(&undecided, kept, promise)?;
                field.or(&may_lose, &field.without(&undecided, kept)?)
            }
            _ if goal.promise != promise => Ok(field.nothing()),
            (Role::Inside, _) => outside(),
            (Role::Before, _) => field.stranded(set, kept, promise),
        }
    }

    /// Adds the sets that claims describe: all together if that is closed, and else those that are closed one by one.
    fn with_plans(&mut self, mut core: Set, promise: Promise) -> Result<Set> {
        let field = self.field;
        let mut plans = Vec::new();
        let mut together = core.clone();
        for goal in &self.goals {
            if let (Some(claim), Role::Inside, true) =
                (goal.claim, goal.role, goal.promise == promise)
            {
                plans.push((claim, &goal.listed));
                together = field.or(&together, &goal.listed)?;
            }
        }
        let flawed = field.unanswered(&field.without(&together, &core)?, &together, promise)?;
        let Some(position) = field.first(&flawed)? else {
            return Ok(together);
        };
        if is_empty(&field.without(&flawed, &field.small()?)?) {
            // Only small positions are in doubt, and they can be solved.
            let region = reachable(field, &flawed, &core)?;
            let solved = with_solved(field, &core, &region, promise)?;
            if is_empty(&field.without(&flawed, &solved)?) {
                return field.or(&together, &solved);
            }
        }
        let here = field.only(&position)?;
        let stranded = field.stranded(&field.options(&here)?, &together, promise)?;
        let mut blamed = plans[0].0;
        for (claim, plan) in plans.iter().rev() {
            if !is_empty(&field.and(plan, &here)?) {
                blamed = claim;
            }
        }
        let flaw = Flaw {
            claim: blamed,
            promise,
            position,
            option: field.first(&stranded)?,
            all: flawed,
        };
        for (_, plan) in plans.iter().filter(|_| plans.len() > 1) {
            let wider = field.or(&core, plan)?;
            if is_empty(&field.unanswered(plan, &wider, promise)?) {
                core = wider;
            }
        }
        self.flaw.get_or_insert(flaw);
        Ok(core)
    }

    /// Keeps a core with the fewest rounds of openings that meet the most goals, but for small positions.
    /// Gives what the most rounds leave unmet.
    fn open(
        &mut self,
        core: &Set,
        promise: Promise,
        most_rounds: usize,
    ) -> Result<Vec<(Role, Set)>> {
        let index = promise as usize;
        let roots = self.roots(&self.unmet(promise, core, false)?)?;
        let mut fewest = usize::MAX;
        let mut unmet = Vec::new();
        for rounds in 0..=most_rounds {
            let opened = with_openings(self.field, core, &roots, rounds, promise)?;
            unmet = self.unmet(promise, &opened, true)?;
            if unmet.len() < fewest {
                fewest = unmet.len();

                self.kept[index] = opened;
            }
            if unmet.is_empty() {
                break;
            }
        }
        Ok(unmet)
    }

    /// The positions of which some must be inside an invariant, for it to meet these goals.
    fn roots(&self, unmet: &[(Role, Set)]) -> Result<Set> {
        let field = self.field;
        let mut roots = field.nothing();
        for (role, set) in unmet {
            if *role != Role::Before {
                roots = field.or(&roots, set)?;
            }
            if *role != Role::Inside {
                roots = field.or(&roots, &field.options(set)?)?;
            }
        }
        Ok(roots)
    }

    /// The listed positions that are still open, for each promise.
    fn open_positions(&self) -> Result<[Set; 2]> {
        let field = self.field;
        let mut open = PROMISES.map(|_| field.nothing());
        let either = field.or(&self.kept[0], &self.kept[1])?;
        for goal in &self.goals {
            for (index, kept) in [&self.kept[0], &either].into_iter().enumerate() {
                let left = self.left_open(goal, &goal.listed, PROMISES[index], kept)?;
                open[index] = field.or(&open[index], &left)?;
            }
        }
        Ok(open)
    }

    fn solve_small_cases(&mut self) -> Result<()> {
        let field = self.field;
        for (index, promise) in PROMISES.into_iter().enumerate() {
            let open = &self.open_positions()?[index];
            if !is_empty(&field.without(open, &field.small()?)?) {
                // It is too late for a proof, and only a counterexample is still of use.
                continue;
            }
            let region = reachable(field, open, &field.finished(promise.before_node())?)?;
            let region = field.or(&region, &field.options(&region)?)?;
            self.kept[index] = with_solved(field, &self.kept[index], &region, promise)?;
        }
        Ok(())
    }

    /// The smallest position that a goal still needs.
    pub fn first_open(&self) -> Result<Option<Position>> {
        let [wins, defences] = self.open_positions()?;
        self.field.first(&self.field.or(&wins, &defences)?)
    }

    /// Solves the smallest positions that are in doubt, whatever their result, so that a false claim shows as false.
    pub fn solve_doubts(&mut self) -> Result<()> {
        let field = self.field;
        let [wins, defences] = self.open_positions()?;
        let mut doubts = field.or(&wins, &defences)?;
        if let Some(flaw) = &self.flaw {
            // Where a plan is false, it is false at one of its flaws, of the same length.
            doubts = flaw.all.clone();
        }
        let Some(first) = field.first(&doubts)? else {
            return Ok(());
        };
        let doubts = field.and(&doubts, &field.near(&first)?)?;
        let region = reachable(field, &doubts, &field.nothing())?;
        for (kept, promise) in self.kept.iter_mut().zip(PROMISES) {
            *kept = with_solved(field, kept, &region, promise)?;
        }
        Ok(())
    }

    /// A guess goes before its openings as a piece of its own, so that it can be told from them.
    pub fn evidence(&self) -> Result<Vec<Evidence>> {
        let field = self.field;
        let [wins, defences] = &self.kept;
        let is_for_wins = |goal: &Goal| goal.promise == Promise::Loses;
        let needs_wins = self.flaw.is_some()
            || self.goals.iter().any(is_for_wins)
            || !is_empty(&field.without(wins, defences)?);
        let mut evidence = Vec::new();
        for ((kept, guessed), promise) in self.kept.iter().zip(&self.guessed).zip(PROMISES) {
            if is_empty(kept) || (promise == Promise::Loses && !needs_wins) {
                continue;
            }
            if let Some(guessed) = guessed
                && !is_empty(&field.without(kept, guessed)?)
            {
                evidence.push(field.evidence(guessed, promise)?);
            }
            evidence.push(field.evidence(kept, promise)?);
        }
        Ok(evidence)
    }
}
