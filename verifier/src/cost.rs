//! What each kind of work is charged. A step is a few nanoseconds, and sizes are in bytes.
//! The weights only decide when a limit is reached. They never change what is true.

/// Applying one operator.
pub const OPERATOR: usize = 3;
/// Working out one digit of a number.
pub const DIGIT: usize = 3;
/// Giving a variable one value.
pub const BINDING: usize = 2;
/// Making a list of numbers, such as the arguments of a call, beside a step for each.
pub const LIST: usize = 8;
/// Making sure that one entry of a range is not a repeat.
pub const DISTINCT_ENTRY: usize = 8;
/// Looking for a call among those that are remembered.
pub const RECALL: usize = 8;
/// A call is remembered if it took more steps than this.
pub const COSTLY_CALL: u64 = 200;
/// No more calls than this are remembered.
pub const CALLS_REMEMBERED: usize = 100_000;

/// Starting on the moves of a position, or listing one, beside a step for each size.
pub const POSITION: usize = 20;
/// Trying one candidate move, with the binding of its last variable.
pub const CANDIDATE: usize = 4;
/// Sizes that can be copied in one step.
pub const COPIES_PER_STEP: usize = 8;
/// Storing and sorting one option.
pub const OPTION: usize = 30;
/// Looking a position up, beside a step for each size.
pub const LOOKUP: usize = 10;
/// Looking an option up.
pub const OPTION_LOOKUP: usize = 6;
/// A reply is remembered if finding it took more moves than this, beside one for each size.
pub const COSTLY_REPLY: usize = 8;
/// Reading one nim-value.
pub const NIM_VALUE: usize = 4;
/// Splits of an octal heap that can be tried in one step.
pub const SPLITS_PER_STEP: usize = 4;
/// All the work of finding out whether endings are idle, whatever the limits.
pub const IDLE_ENDINGS: u64 = 1_000_000;

/// One number in a list.
pub const NUMBER_BYTES: usize = 8;
/// One reply, with its edge in the graph.
pub const REPLY_BYTES: usize = 32;
/// One nim-value, with the copies that checking it makes.
pub const NIM_VALUE_BYTES: usize = 24;
/// The syntax tree for one byte of text.
pub const TREE_BYTES: usize = 200;
/// The moves that one digit of an octal code stands for.
pub const OCTAL_DIGIT_BYTES: usize = 10_000;

/// One stored position, its entry in a table included.
pub fn footprint(sizes: &[i64]) -> usize {
    96 + NUMBER_BYTES * sizes.len()
}

/// Work on automata.
#[cfg(feature = "automata")]
pub mod automata {
    /// Running an automaton on one number.
    pub const RUN_PER_TRACK: usize = 32;
    /// Following one guess of a nim-value for one digit.
    pub const GUESS: usize = 2;
    /// Looking at one part of an expression, to see whether the whole is constant.
    pub const INSPECTION: usize = 16;
    /// A move that automata cannot express is tried for each value of a range that has no more than this.
    pub const MOST_CASES: i64 = 2_000;
    /// One transition.
    const TRANSITION_BYTES: usize = 4;
    /// Copying an automaton, beside a step for each transition.
    pub const COPY: usize = 20;
    /// Following one edge of a graph.
    pub const EDGE: usize = 1;
    /// Taking up one state.
    const STATE: usize = 50;
    /// Finding the number of a state that is a short list.
    const SHORT_STATE: usize = 6;
    /// Giving one state its class in one round of minimising.
    const CLASS: usize = 10;
    /// A state's entries in the tables that find it.
    const STATE_BYTES: usize = 200;
    /// More states than this outgrow the processor's cache, and each then takes `UNCACHED` times as long.
    const CACHED_STATES: usize = 50_000;
    const UNCACHED: usize = 4;

    fn slowdown(states: usize) -> usize {
        if states < CACHED_STATES { 1 } else { UNCACHED }
    }

    /// Taking up one of so many states.
    pub fn state(states: usize) -> usize {
        STATE * slowdown(states)
    }

    /// One transition, whose two ends are lists with so many entries in all.
    pub fn transition(states: usize, entries: usize) -> usize {
        (SHORT_STATE * slowdown(states)).max(entries + entries / 2)
    }

    /// One round of minimising.
    pub fn refinement(states: usize, transitions: usize) -> usize {
        slowdown(states) * (transitions + CLASS * states)
    }

    /// An automaton that is kept.
    pub fn kept_bytes(transitions: usize) -> usize {
        STATE_BYTES + TRANSITION_BYTES * transitions
    }

    /// A state is stored twice, and its row four times before the automaton is minimal.
    pub fn state_bytes(list_bytes: usize, letters: usize) -> usize {
        STATE_BYTES + 2 * list_bytes + 4 * TRANSITION_BYTES * letters
    }
}
