//! A progress bar for long work. It appears only on a terminal, and only once the work has lasted a moment.

use crate::engine::progress::{Watcher, watch_with};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{IsTerminal, Write};
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(400);

/// Lets bars be drawn. Programs that use the library never get any.
pub fn install() {
    watch_with(|| {
        Box::new(DelayedBar {
            started: Instant::now(),
            bar: None,
        })
    });
}

/// Clears the line of any bar, for a program that is about to exit with its work unfinished.
pub fn erase() {
    let mut stderr = std::io::stderr();
    if stderr.is_terminal() {
        let _ = write!(stderr, "\r\x1b[2K");
    }
}

struct DelayedBar {
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Watcher for DelayedBar {
    fn update(&mut self, done: u64, limit: u64, message: &dyn Fn() -> String) {
        if self.started.elapsed() < DELAY {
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
