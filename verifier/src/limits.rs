//! Deterministic limits on size and work, so that a few hostile bytes cannot ask for endless checking.

use crate::cost;
use crate::error::{Error, Result};
use std::cell::Cell;

const KB: usize = 1 << 10;
const MB: usize = 1 << 20;

/// The most that one run may use. Past one of these, the answer is "undecided".
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits (exit 3 when one is reached)", about = None, long_about = None)]
#[non_exhaustive]
pub struct Limits {
    /// Steps of work, each a few nanoseconds
    #[arg(long, global = true, value_name = "STEPS", default_value_t = Limits::DEFAULT.steps)]
    pub steps: u64,
    /// Megabytes of memory
    #[arg(long, global = true, value_name = "MB", default_value_t = Limits::DEFAULT.memory)]
    pub memory: u64,
    /// Megabytes in a certificate
    #[arg(long, global = true, value_name = "MB", default_value_t = Limits::DEFAULT.max_certificate)]
    pub max_certificate: u64,
    /// Kilobytes in a game
    #[arg(long, global = true, value_name = "KB", default_value_t = Limits::DEFAULT.max_game)]
    pub max_game: u64,
    /// Levels of nesting in an expression, calls included (at most 1000)
    #[arg(long, global = true, value_name = "LEVELS", default_value_t = Limits::DEFAULT.max_depth)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=1000))]
    pub max_depth: u64,
    /// Heaps or cells in a position
    #[arg(long, global = true, value_name = "HEAPS", default_value_t = Limits::DEFAULT.max_heaps)]
    pub max_heaps: u64,
    /// Numbers that one automaton reads at once (at most 24)
    #[arg(long, global = true, value_name = "TRACKS", default_value_t = Limits::DEFAULT.max_tracks)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=24))]
    pub max_tracks: u64,
}

#[inline]
fn allow(amount: usize, value: u64, what: &'static str, flag: &'static str) -> Result<()> {
    if amount as u64 > value {
        return Err(refusal(what, flag, value));
    }
    Ok(())
}

#[cold]
fn refusal(what: &'static str, flag: &'static str, value: u64) -> Box<Error> {
    Box::new(Error::Limit { what, flag, value })
}

impl Limits {
    pub const DEFAULT: Limits = Limits {
        steps: 2_000_000_000,
        memory: 1000,
        max_certificate: 64,
        max_game: 256,
        max_depth: 200,
        max_heaps: 100_000,
        max_tracks: 14,
    };

    pub fn allow_memory(&self, bytes: usize) -> Result<()> {
        allow(bytes.div_ceil(MB), self.memory, "MB of memory", "--memory")
    }

    pub fn allow_certificate(&self, bytes: usize) -> Result<()> {
        allow(
            bytes.div_ceil(MB),
            self.max_certificate,
            "MB in a certificate",
            "--max-certificate",
        )
    }

    pub fn allow_game(&self, bytes: usize) -> Result<()> {
        allow(
            bytes.div_ceil(KB),
            self.max_game,
            "KB in a game",
            "--max-game",
        )
    }

    pub fn allow_depth(&self, levels: usize) -> Result<()> {
        allow(levels, self.max_depth, "levels of nesting", "--max-depth")
    }

    #[inline]
    pub fn allow_heaps(&self, heaps: usize) -> Result<()> {
        allow(
            heaps,
            self.max_heaps,
            "heaps or cells in a position",
            "--max-heaps",
        )
    }

    pub fn allow_tracks(&self, tracks: usize) -> Result<()> {
        allow(
            tracks,
            self.max_tracks,
            "tracks in an automaton",
            "--max-tracks",
        )
    }
}

/// What one check has used of its limits.
pub struct Budget {
    pub limits: Limits,
    spent: Cell<u64>,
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
        self.spent.get()
    }

    #[inline]
    pub fn spend(&self, steps: usize) -> Result<()> {
        self.spent.set(self.spent().saturating_add(steps as u64));
        if self.spent() > self.limits.steps {
            return Err(refusal("steps", "--steps", self.limits.steps));
        }
        Ok(())
    }

    /// Checks that a position of so many sizes may be made.
    pub fn allow_sizes(&self, length: usize) -> Result<()> {
        self.limits.allow_heaps(length)?;
        self.borrow(length.saturating_mul(cost::NUMBER_BYTES))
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
