//! The kinds of file that winproof writes.

use crate::report::publish::Format;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Certificate,
    WriteUp(Format),
    Lean,
    Dot,
    /// Walnut's file of commands, whose companion is the automaton.
    Walnut,
    Histogram,
    /// A game is there to be edited, so it is the user's from the moment it is written.
    Game,
}

impl Kind {
    /// What messages call it.
    pub fn noun(self) -> &'static str {
        match self {
            Kind::Certificate => "certificate",
            Kind::WriteUp(Format::Html) => "page",
            Kind::WriteUp(Format::Markdown) => "Markdown write-up",
            Kind::WriteUp(Format::Typst) => "Typst write-up",
            Kind::Lean => "Lean proof",
            Kind::Dot => "Graphviz picture",
            Kind::Walnut => "Walnut proof",
            Kind::Histogram => "histogram",
            Kind::Game => "new game",
        }
    }
}
