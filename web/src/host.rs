//! The functions that the page calls, and those that it provides.

use std::cell::RefCell;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn reply(text: *const u8, length: usize);
    safe fn panic(text: *const u8, length: usize);
    #[cfg(feature = "solver")]
    safe fn progress(done: f64, limit: f64, text: *const u8, length: usize);
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request, which the page then fills.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.set(vec![0; length]);
    REQUEST.with_borrow_mut(|request| request.as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn serve() {
    std::panic::set_hook(Box::new(|info| {
        let text = info.to_string();
        panic(text.as_ptr(), text.len());
    }));
    #[cfg(feature = "solver")]
    winproof::playground::watch_with(|| Box::new(Bar));
    let request = String::from_utf8(REQUEST.take()).expect("the page sends UTF-8");
    let text = crate::answer(&request);
    reply(text.as_ptr(), text.len());
}

#[cfg(feature = "solver")]
struct Bar;

#[cfg(feature = "solver")]
impl winproof::playground::Watcher for Bar {
    fn update(&mut self, done: u64, limit: u64, message: &dyn Fn() -> String) {
        let text = message();
        progress(done as f64, limit as f64, text.as_ptr(), text.len());
    }
}
