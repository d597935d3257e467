//! Chooses among the methods: which suit a game, in what order, and with how many steps. Records what stopped each.

mod methods;

pub use methods::PLAN_ON_NUMBERS;

use crate::engine::task::{Offer, Searcher, Task};
use crate::source::words::names_limit_on_work;
use methods::{METHODS, Row, Share, Tool};
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Game;
use winproof_verify::{Error, Limits, Result, malformed};

/// Beyond these estimates of the steps that a table or a search would take, a rule is looked for before them: briefly,
/// and in earnest.
const LARGE: f64 = 1e7;
const VAST: f64 = 1e12;
/// Once a method has failed with every step, each later one gets one in so many.
const RATION: u64 = 4;

/// How the starts are settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Method {
    /// A reply to every move, found by search
    Strategy,
    /// The nim-value of each heap (sum games only)
    NimValues,
    /// A rule for all sizes, stated in the file or discovered
    Rule,
}

impl Method {
    pub(crate) fn check_applies(self, game: &Game) -> Result<()> {
        let cause = match self {
            Method::NimValues if !game.is_sum() => "--by nim-values needs a sum game",
            Method::Rule if !suits_a_general_method(game) => {
                "--by rule needs `heaps N`, `state`, moves that never add a heap, or a sum game"
            }
            _ => return Ok(()),
        };
        let sum = "plain `heaps`, one heap in each move, and no `misere`, ending, `total`, `count` or `largest`";
        malformed(None, format!("{cause} ({sum})"))
    }
}

/// Which of its shares a method gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Brief,
    Full,
    /// Every step, because nothing less than a rule will do.
    Utmost,
}

/// One turn for a family of methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    /// The table and the search, which settle what is asked and no more.
    Direct(Effort),
    /// The methods that reason about many positions at once.
    General(Effort),
    /// The same, if the search has seen the sizes grow: the start then says nothing of how large the game is.
    GeneralIfGrowing(Effort),
}

/// The steps that the table and the search may still take.
#[derive(Clone, Copy, Default)]
pub struct Allowance {
    pub table: u64,
    pub list: u64,
    pub search: u64,
}

/// A method that suits the game, and how it has fared.
struct Entry {
    row: &'static Row,
    /// The most steps that it has been given.
    given: u64,
    stopped_by: Option<Error>,
}

impl Entry {
    /// Whether it went on until its steps or the memory ran out, and so took seconds to fail.
    fn is_exhausted(&self) -> bool {
        self.stopped_by.as_ref().is_some_and(names_limit_on_work)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Table,
    List,
    Search,
    General,
}

/// A method that was tried, and did not settle the matter.
pub struct Attempt<'a> {
    pub method: &'static str,
    pub family: Family,
    pub stopped_by: &'a Error,
}

pub struct Plan<'a> {
    game: &'a Game,
    limits: Limits,
    by: Option<Method>,
    is_for_claims: bool,
    entries: Vec<Entry>,
}

impl<'a> Plan<'a> {
    pub fn new(game: &'a Game, limits: &Limits, by: Option<Method>) -> Plan<'a> {
        let mut entries: Vec<Entry> = Vec::new();
        for row in METHODS.iter().filter(|row| (row.needs)(game)) {
            let is_spare = is_search(row) && entries.iter().any(|entry| is_search(entry.row));
            if !is_spare {
                entries.push(Entry {
                    row,
                    given: 0,
                    stopped_by: None,
                });
            }
        }
        let mut plan = Plan {
            game,
            limits: *limits,
            by,
            is_for_claims: false,
            entries,
        };
        if by == Some(Method::Strategy) {
            plan.drop_general_methods();
        }
        plan
    }

    /// For proving the claims about all sizes. `--by` speaks of the starts, and so leaves these every method.
    pub fn for_claims(game: &'a Game, limits: &Limits) -> Plan<'a> {
        Plan {
            is_for_claims: true,
            ..Plan::new(game, limits, None)
        }
    }

    /// Keeps to the table and the search.
    pub fn drop_general_methods(&mut self) {
        self.entries
            .retain(|entry| family(entry.row) != Family::General);
    }

    /// The rounds for one question. `work` estimates the steps that a table or a search would take.
    pub fn rounds(&self, work: f64) -> &'static [Round] {
        use Effort::{Brief, Full, Utmost};
        use Round::{Direct, General, GeneralIfGrowing};
        if self.by == Some(Method::Rule) {
            &[General(Brief), General(Utmost)]
        } else if work >= VAST {
            &[General(Brief), Direct(Brief), General(Full), Direct(Full)]
        } else if work > LARGE {
            &[
                General(Brief),
                Direct(Brief),
                GeneralIfGrowing(Full),
                Direct(Full),
                General(Full),
            ]
        } else {
            &[
                Direct(Brief),
                General(Brief),
                GeneralIfGrowing(Full),
                Direct(Full),
                General(Full),
            ]
        }
    }

    /// Whether the table may say who wins. Claims about `nim` use it in any case.
    pub fn judges_by_table(&self) -> bool {
        self.by != Some(Method::Strategy)
            && self
                .entries
                .iter()
                .any(|entry| family(entry.row) == Family::Table)
    }

    /// A fresh search, of the kind that suits the game.
    pub fn open_search(&self) -> Box<dyn Searcher + 'a> {
        let open = self.entries.iter().find_map(|entry| match entry.row.tool {
            Tool::Search(open) => Some(open),
            _ => None,
        });
        open.expect("the plain search suits every game")(self.game, &self.limits)
    }

    pub fn allowance(&self, effort: Effort) -> Allowance {
        let mut allowance = Allowance::default();
        for Entry { row, .. } in &self.entries {
            let steps = share(row, effort).of(&self.limits);
            match row.tool {
                Tool::Table => allowance.table = steps,
                Tool::List => allowance.list = steps,
                Tool::Search(_) => allowance.search = steps,
                Tool::Stated(_) | Tool::Sought(_) => {}
            }
        }
        allowance
    }

    /// Runs the next general method that has not yet had this much effort. `None` if there is none left.
    pub fn run_next(
        &mut self,
        effort: Effort,
        positions: &[Position],
        offer: &mut Offer,
    ) -> Option<Result<()>> {
        self.run_next_of(|_| true, effort, positions, offer)
    }

    /// Like `run_next`, for the methods that read their evidence off a claim.
    pub fn run_next_stated(
        &mut self,
        positions: &[Position],
        offer: &mut Offer,
    ) -> Option<Result<()>> {
        let is_stated = |row: &Row| matches!(row.tool, Tool::Stated(_));
        self.run_next_of(is_stated, Effort::Utmost, positions, offer)
    }

    fn run_next_of(
        &mut self,
        is_wanted: impl Fn(&Row) -> bool,
        effort: Effort,
        positions: &[Position],
        offer: &mut Offer,
    ) -> Option<Result<()>> {
        // Only one method may fail with every step, or a refusal would take as many times as long.
        let had_all = |entry: &Entry| entry.given == self.limits.steps && entry.is_exhausted();
        let is_rationed = effort == Effort::Utmost && self.entries.iter().any(had_all);
        for entry in &mut self.entries {
            let (Tool::Stated(find) | Tool::Sought(find)) = entry.row.tool else {
                continue;
            };
            let mut limits = self.limits;
            limits.steps = share(entry.row, effort).of(&self.limits);
            if is_rationed {
                limits.steps /= RATION;
            }
            if !is_wanted(entry.row) || limits.steps <= entry.given {
                continue;
            }
            entry.given = limits.steps;
            let task = Task {
                game: self.game,
                positions,
                is_for_claims: self.is_for_claims,
                limits,
            };
            let outcome = find(&task, offer);
            entry.stopped_by = outcome.as_ref().err().map(|error| Error::clone(error));
            return Some(outcome);
        }
        None
    }

    /// Records what stopped the table, the list or the search.
    pub fn note(&mut self, stopped: Family, error: &Error) {
        if let Some(entry) = self
            .entries
            .iter_mut()
            .find(|entry| family(entry.row) == stopped)
        {
            entry.stopped_by = Some(error.clone());
        }
    }

    /// What was tried, and what last stopped each method.
    pub fn attempts(&self) -> impl Iterator<Item = Attempt<'_>> {
        self.entries.iter().filter_map(|entry| {
            Some(Attempt {
                method: entry.row.name,
                family: family(entry.row),
                stopped_by: entry.stopped_by.as_ref()?,
            })
        })
    }

    /// Why the general methods found nothing.
    pub fn refusal(&self) -> Box<Error> {
        let last = self
            .attempts()
            .filter(|attempt| attempt.family == Family::General)
            .last();
        let error = last.map(|attempt| match attempt.stopped_by {
            Error::Rejected { .. } => Error::Undecided {
                cause: format!("{} fails: {}", attempt.method, attempt.stopped_by).into(),
                span: None,
            },
            other => other.clone(),
        });
        Box::new(error.unwrap_or_else(|| Error::Undecided {
            cause: "no method gives a rule for all sizes of this game".into(),
            span: None,
        }))
    }
}

fn family(row: &Row) -> Family {
    match row.tool {
        Tool::Table => Family::Table,
        Tool::List => Family::List,
        Tool::Search(_) => Family::Search,
        Tool::Stated(_) | Tool::Sought(_) => Family::General,
    }
}

fn is_search(row: &Row) -> bool {
    family(row) == Family::Search
}

fn suits_a_general_method(game: &Game) -> bool {
    let mut general = METHODS.iter().filter(|row| family(row) == Family::General);
    general.any(|row| (row.needs)(game))
}

fn share(row: &Row, effort: Effort) -> Share {
    match effort {
        Effort::Brief => row.brief,
        Effort::Full => row.full,
        Effort::Utmost => Share::All,
    }
}
