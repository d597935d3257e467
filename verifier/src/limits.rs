//! Deterministic limits on size and work, so that a few hostile bytes cannot ask for endless checking.

use crate::error::{Error, Result};
use std::cell::Cell;

/// Makes a flag, a default and a method that checks an amount from each row of the table below.
macro_rules! limits {
    ($($(#[$help:meta])+ $name:ident $flag:literal $default:literal $what:literal, $allow:ident in $unit:literal;)+) => {
        #[derive(Clone, Copy, Debug, clap::Args)]
        #[command(next_help_heading = "Limits (exit 3 when one is reached)")]
        #[non_exhaustive]
        pub struct Limits {
            $($(#[$help])+ #[arg(long, global = true, value_name = "N", default_value_t = $default)] pub $name: u64),+
        }

        impl Limits {
            pub const DEFAULT: Limits = Limits { $($name: $default),+ };

            $(pub fn $allow(&self, amount: usize) -> Result<()> {
                let refusal = || Box::new(Error::Limit { what: $what, flag: $flag, value: self.$name });
                if amount.div_ceil($unit) as u64 <= self.$name { Ok(()) } else { Err(refusal()) }
            })+
        }
    };
}

limits! {
    /// Steps of work, each a few nanoseconds
    steps "--steps" 2_000_000_000 "steps", allow_steps in 1;
    /// Megabytes of positions, tables and automata held at once
    memory "--memory" 1000 "MB of memory", allow_memory in 0x10_0000;
    /// Megabytes in a certificate
    max_certificate "--max-certificate" 64 "MB in a certificate", allow_certificate in 0x10_0000;
    /// Kilobytes in a game
    max_game "--max-game" 256 "KB in a game", allow_game in 1024;
    /// Levels of nesting in an expression, calls included (at most 1000)
    #[arg(value_parser = clap::value_parser!(u64).range(..=1000))]
    max_depth "--max-depth" 200 "levels of nesting", allow_depth in 1;
    /// Heaps in a position
    max_heaps "--max-heaps" 100_000 "heaps in a position", allow_heaps in 1;
    /// Numbers that one automaton reads at once (at most 24)
    #[arg(value_parser = clap::value_parser!(u64).range(..=24))]
    max_tracks "--max-tracks" 14 "tracks in an automaton", allow_tracks in 1;
}

/// What one check has used of its limits.
pub struct Budget {
    pub limits: Limits,
    spent: Cell<usize>,
    kept: Cell<usize>,
}

impl Budget {
    pub fn new(limits: Limits) -> Budget {
        Budget {
            limits,
            spent: Cell::new(0),
            kept: Cell::new(0),
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent.get() as u64
    }

    #[inline]
    pub fn spend(&self, steps: usize) -> Result<()> {
        self.spent.set(self.spent.get().saturating_add(steps));
        self.limits.allow_steps(self.spent.get())
    }

    /// Accounts for memory that is held until the end.
    pub fn keep(&self, bytes: usize) -> Result<()> {
        self.kept.set(self.kept.get().saturating_add(bytes));
        self.borrow(0)
    }

    /// Checks that there is room for memory that will soon be given back.
    pub fn borrow(&self, bytes: usize) -> Result<()> {
        self.limits
            .allow_memory(self.kept.get().saturating_add(bytes))
    }
}
