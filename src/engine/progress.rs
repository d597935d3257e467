//! Reports how far long work has come, to whoever has asked: a terminal's bar, or a page's.

use std::sync::OnceLock;

/// Follows one piece of work, which has ended when the watcher is dropped.
pub trait Watcher: Send {
    /// `done` of at most `limit` steps are used. The `message` says what is being done.
    fn update(&mut self, done: u64, limit: u64, message: &dyn Fn() -> String);
}

static NEW_WATCHER: OnceLock<fn() -> Box<dyn Watcher>> = OnceLock::new();

/// Gives each piece of work from now on a watcher. Only the first call counts.
pub fn watch_with(new_watcher: fn() -> Box<dyn Watcher>) {
    NEW_WATCHER.get_or_init(|| new_watcher);
}

/// One piece of work.
pub struct Progress(Option<Box<dyn Watcher>>);

impl Progress {
    pub fn new() -> Progress {
        Progress(NEW_WATCHER.get().map(|new_watcher| new_watcher()))
    }

    /// A watcher may read a clock, so call this every millisecond or so.
    pub fn update(&mut self, done: u64, limit: u64, message: impl Fn() -> String) {
        if let Some(watcher) = &mut self.0 {
            watcher.update(done, limit, &message);
        }
    }
}
