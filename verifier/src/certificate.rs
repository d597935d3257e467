//! The certificate as it is written. Nothing here is believed until it has been checked.

use serde::Deserialize;

pub const FORMAT: &str = "winproof/1";

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    pub format: String,
    /// The text of a game file, and the only statement.
    pub game: String,
    pub evidence: Vec<Evidence>,
}

/// A position, and for each of its options the index of the node that the other player replies with.
pub type Node = (String, Vec<Option<u32>>);

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// Positions that the player to move loses.
    Strategy {
        nodes: Vec<Node>,
    },
    /// Positions that the player to move cannot win.
    Defence {
        nodes: Vec<Node>,
    },
    Draws {
        positions: Vec<String>,
    },
    /// `values` are those of heaps 0, 1, 2, … With a `period`, that many at the end repeat for ever.
    NimTable {
        values: Vec<u32>,
        period: Option<usize>,
        mask: Option<u64>,
    },
    /// Heaps in ascending order, each with its nim-value.
    NimList {
        list: Vec<(i64, u32)>,
    },
    /// Who wins a misère game of any number of heaps.
    Quotient {
        table: QuotientTable,
    },
    LosingSet {
        automaton: Automaton,
        measure: Vec<String>,
    },
    /// A losing set for plain `heaps`, among the positions of at most so many.
    FewHeaps {
        heaps: usize,
        automaton: Automaton,
        measure: Vec<String>,
    },
    NimValues {
        automaton: Automaton,
    },
    /// A losing set in the digits of the numeration with this word.
    LosingSetIn {
        numeration: Vec<u16>,
        automaton: Automaton,
        measure: Vec<String>,
    },
    /// Nim-values in the digits of the numeration with this word.
    NimValuesIn {
        numeration: Vec<u16>,
        automaton: Automaton,
    },
    /// Some positions that the player to move loses or, with no measure, cannot win.
    Invariant {
        automaton: Automaton,
        measure: Option<Vec<String>>,
    },
    /// The same on rows of any length.
    RowInvariant {
        parts: Vec<Part>,
        measure: Option<Dictionary>,
    },
}

/// The rows of an invariant that have certain state variables and a certain player to move beside them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub beside: Vec<i64>,
    /// In the measure, this counts for more than the row.
    #[serde(default)]
    pub stage: u32,
    pub accepting: Vec<u32>,
    pub transitions: Vec<Vec<u32>>,
}

/// An order of the rows of one length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dictionary {
    pub from: End,
    /// The values of cells, lowest first.
    pub order: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    pub digits: Digits,
    pub accepting: Vec<u32>,
    pub transitions: Vec<Vec<u32>>,
}

/// From state 0, each heap leads on by its class. A position is losing if it ends in an `accepting` state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuotientTable {
    pub accepting: Vec<u32>,
    pub transitions: Vec<Vec<u32>>,
    /// Those of heaps 0, 1, 2, … With a `period`, that many at the end repeat for ever.
    pub classes: Vec<u32>,
    pub period: Option<usize>,
}

/// Which digit an automaton reads first: the least or the most significant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Digits {
    Lsd,
    Msd,
}
