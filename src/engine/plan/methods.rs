//! The methods, in the order in which they are tried. To add one, write its module and give it a row here.

use crate::engine::discovery::{self, few_heaps};
use crate::engine::task::{Offer, Searcher, Task};
use crate::engine::{board, closed_form, invariant, quotient, strategy, sums};
use winproof_verify::syntax::Game;
use winproof_verify::{Limits, Result};

/// The steps that a table or a search gets before anything cleverer is tried.
const TRIAL: u64 = 20_000_000;

pub const PLAN_ON_NUMBERS: &str = "the claims as a plan";

pub const METHODS: &[Row] = &[
    Row {
        name: "a table of nim-values",
        needs: Game::is_sum,
        tool: Tool::Table,
        brief: Share::Steps(TRIAL),
        full: Share::All,
    },
    Row {
        name: "the nim-values of the heaps that play reaches",
        needs: |game| game.is_sum() && game.octal.is_none(),
        tool: Tool::List,
        brief: Share::Steps(TRIAL),
        full: Share::All,
    },
    Row {
        name: "a search of boards",
        needs: |game| game.layout.has_cells(),
        tool: Tool::Search(board::open_search),
        brief: Share::Steps(TRIAL),
        full: Share::All,
    },
    Row {
        name: "a search",
        needs: |_| true,
        tool: Tool::Search(strategy::open_search),
        brief: Share::Steps(TRIAL),
        full: Share::All,
    },
    // Before a stated rule, whose automaton is costly to check when the period is long.
    Row {
        name: "a long period of a subtraction game",
        needs: sums::may_be_subtraction,
        tool: Tool::Stated(sums::offer_long_period),
        brief: Share::OneIn(40),
        full: Share::OneIn(2),
    },
    Row {
        name: "the rule that a claim states",
        needs: closed_form::states_a_rule,
        tool: Tool::Stated(closed_form::offer_given_rule),
        brief: Share::All,
        full: Share::All,
    },
    Row {
        name: "the rule that a claim states for few heaps",
        needs: few_heaps::states_a_rule,
        tool: Tool::Stated(few_heaps::offer_given_rule),
        brief: Share::All,
        full: Share::All,
    },
    Row {
        name: "the plan that a claim states",
        needs: invariant::states_a_plan,
        tool: Tool::Stated(invariant::offer_given_plan),
        brief: Share::All,
        full: Share::All,
    },
    // For a single question, the table finds the period by itself.
    Row {
        name: "a period of the nim-values",
        needs: discovery::may_have_period,
        tool: Tool::Sought(discovery::offer_period),
        brief: Share::Nothing,
        full: Share::Nothing,
    },
    Row {
        name: "a misère quotient",
        needs: Game::is_misere_sum,
        tool: Tool::Sought(quotient::offer_quotient),
        brief: Share::OneIn(40),
        full: Share::OneIn(2),
    },
    // A quarter, so that a refusal still comes in seconds.
    Row {
        name: "an automaton for all sizes",
        needs: |game| {
            game.layout.width().is_some() || game.is_sum() && !discovery::may_have_period(game)
        },
        tool: Tool::Sought(discovery::offer_automaton),
        brief: Share::OneIn(80),
        full: Share::OneIn(4),
    },
    Row {
        name: "an automaton for few heaps",
        needs: |game| few_heaps::never_adds_a_heap(game) && !discovery::may_have_period(game),
        tool: Tool::Sought(few_heaps::offer_automaton),
        brief: Share::OneIn(80),
        full: Share::OneIn(4),
    },
    // After the automaton, which settles every position where it is found.
    Row {
        name: PLAN_ON_NUMBERS,
        needs: invariant::claims_on_numbers,
        tool: Tool::Sought(invariant::offer_plan_on_numbers),
        brief: Share::OneIn(20),
        full: Share::OneIn(4),
    },
    Row {
        name: "a plan for rows of any length",
        needs: invariant::is_on_rows,
        tool: Tool::Sought(invariant::offer_found_plan),
        brief: Share::Nothing,
        full: Share::OneIn(4),
    },
];

pub struct Row {
    /// As it reads in a list of what was tried.
    pub name: &'static str,
    /// Whether the method suits a game. It must be quick to tell.
    pub needs: fn(&Game) -> bool,
    pub tool: Tool,
    /// Its share of the steps in the first round, before any method works in earnest.
    pub brief: Share,
    /// Its share in the last round. When a claim or `--by rule` asks for all sizes, it gets every step instead,
    /// unless another method has failed with them all.
    pub full: Share,
}

pub type OpenSearch = for<'a> fn(&'a Game, &Limits) -> Box<dyn Searcher + 'a>;
pub type Find = fn(&Task, &mut Offer) -> Result<()>;

#[derive(Clone, Copy)]
pub enum Tool {
    /// The nim-values of the heaps that are asked about. It draws on the same steps as the search.
    Table,
    /// The same for just the heaps that play reaches, once the table has proved too slow.
    List,
    /// Settles positions one by one. Only the first search that suits the game is used.
    Search(OpenSearch),
    /// Turns what the file says into evidence, with no guessing. It comes before the look for a small counterexample.
    Stated(Find),
    /// Looks for evidence about many positions at once, from the rules alone.
    Sought(Find),
}

/// A part of `--steps`.
#[derive(Clone, Copy)]
pub enum Share {
    Nothing,
    Steps(u64),
    OneIn(u64),
    All,
}

impl Share {
    pub fn of(self, limits: &Limits) -> u64 {
        match self {
            Share::Nothing => 0,
            Share::Steps(steps) => steps.min(limits.steps),
            Share::OneIn(parts) => limits.steps / parts,
            Share::All => limits.steps,
        }
    }
}
