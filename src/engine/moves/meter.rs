//! Counts the solver's work and memory against the limits.

use crate::engine::progress::Progress;
use crate::source::words::grouped;
use winproof_verify::{Error, Limits, Result};

/// How many steps pass between two updates of the progress bar.
const TICK: u64 = 1 << 20;

pub struct Meter {
    pub limits: Limits,
    spent: u64,
    /// Where work stops: the limit, or less while a method is only being tried.
    ceiling: u64,
    /// The ceiling or the next tick, whichever comes first.
    alarm: u64,
    progress: Progress,
}

impl Meter {
    pub fn new(limits: &Limits) -> Meter {
        Meter {
            limits: *limits,
            spent: 0,
            ceiling: limits.steps,
            alarm: 0,
            progress: Progress::new(),
        }
    }

    pub fn left(&self) -> u64 {
        self.ceiling.saturating_sub(self.spent)
    }

    /// Stops work after `steps` more at the latest. Returns the old ceiling, for `restore`.
    pub fn allow(&mut self, steps: u64) -> u64 {
        let lowered = self.ceiling.min(self.spent.saturating_add(steps));
        self.alarm = self.alarm.min(lowered);
        std::mem::replace(&mut self.ceiling, lowered)
    }

    pub fn restore(&mut self, ceiling: u64) {
        self.ceiling = ceiling;
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(steps as u64);
        if self.spent > self.alarm {
            self.ring()
        } else {
            Ok(())
        }
    }

    #[cold]
    fn ring(&mut self) -> Result<()> {
        if self.spent > self.ceiling {
            return Err(self.exhausted());
        }
        self.alarm = self.ceiling.min(self.spent.saturating_add(TICK));
        self.progress.update(self.spent, self.limits.steps, || {
            format!("{} steps", grouped(self.spent))
        });
        Ok(())
    }

    /// Checks that so many bytes are within the limit on memory, with a quarter more for what estimates leave out.
    #[inline]
    pub fn hold(&self, bytes: usize) -> Result<()> {
        let bytes = bytes.saturating_add(bytes / 4);
        if (bytes as u64) >> 20 < self.limits.memory {
            Ok(())
        } else {
            self.limits.allow_memory(bytes)
        }
    }

    pub fn exhausted(&self) -> Box<Error> {
        Box::new(Error::Limit {
            what: "steps",
            flag: "--steps",
            value: self.limits.steps,
        })
    }
}
