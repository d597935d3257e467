//! A progress bar for long work. It appears only on a terminal, and only once the work has lasted a moment.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(400);
static ENABLED: AtomicBool = AtomicBool::new(false);

/// Lets bars be drawn. Programs that use the library never get any.
pub fn enable() {
    ENABLED.store(true, Ordering::Relaxed);
}

pub struct Progress {
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new() -> Progress {
        Progress {
            started: Instant::now(),
            bar: None,
        }
    }

    /// Shows that `done` of at most `limit` work is used. It reads the clock, so call it every millisecond or so.
    pub fn update(&mut self, done: u64, limit: u64, message: impl FnOnce() -> String) {
        if !ENABLED.load(Ordering::Relaxed) || self.started.elapsed() < DELAY {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(
                "{bar:24} {percent:>3}% of the limit  {elapsed}  {wide_msg}",
            );
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::new(limit)
                .with_style(style)
                .with_finish(ProgressFinish::AndClear)
        });
        bar.set_length(limit);
        bar.set_position(done);
        bar.set_message(message());
    }
}
