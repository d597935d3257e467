//! The Lean source that every export shares. An export holds only the files that it uses.

pub const PLAY: &str = include_str!("library/Play.lean");
pub const RESULTS: &str = include_str!("library/Results.lean");
pub const FUNCTIONS: &str = include_str!("library/Functions.lean");

macro_rules! parts {
    ($($name:ident: $($needs:ident)*;)*) => {
        /// A file of the library, listed after those that it needs.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Part {
            $($name,)*
        }

        impl Part {
            fn source(self) -> (&'static str, &'static [Part]) {
                match self {
                    $(Part::$name => (include_str!(concat!("library/", stringify!($name), ".lean")), &[$(Part::$needs),*]),)*
                }
            }
        }
    };
}

parts! {
    Kernel: ;
    Language: ;
    Evaluate: Kernel Language;
    Loops: Evaluate;
    Rules: Language;
    Board: Rules Evaluate;
    Options: Board;
    Strategy: Options;
    Totals: Kernel;
    Starts: Board Totals;
    Rulebook: Language;
    Moves: Rulebook Evaluate;
    Replies: Moves;
    Listing: Moves;
    TotalStarts: Moves Totals;
    Automata: Evaluate;
    Constructions: Automata;
    Numerals: Constructions;
    Tours: Numerals;
    NumeralAtoms: Tours;
    Formula: Constructions;
    Arithmetic: Formula;
    Terms: Arithmetic;
    Rough: Terms;
    Scales: Rough;
    Views: Scales;
    Codings: Views Rulebook;
    Invariants: Codings;
    Unary: Scales;
    RowCoding: Invariants Unary;
    ListCoding: Invariants;
    Lower: Terms;
    LowerMoves: Lower Rules;
    LosingSet: LowerMoves Board;
    Sums: Board;
    HeapOptions: Sums;
    HeapFormulas: Sums LowerMoves;
    Periods: HeapFormulas;
    Grundy: Sums;
    NimValues: Grundy HeapFormulas;
    NimTable: Grundy HeapOptions;
    Periodic: NimTable NimValues Periods;
    Quotient: HeapOptions;
    QuotientPeriod: Quotient Periods;
}

/// The parts and all that they need. Each has its own section, which ends its `variable` lines.
pub fn text(mut wanted: Vec<Part>) -> String {
    let mut sources = std::collections::BTreeMap::new();
    while let Some(part) = wanted.pop() {
        let (source, needs) = part.source();
        sources.insert(part, source);
        wanted.extend(needs);
    }
    sources
        .values()
        .map(|source| format!("section\n{source}end\n\n"))
        .collect()
}
