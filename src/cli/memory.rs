//! Keeps the resident size of the whole process within `--memory`.
//!
//! The engines give up by their own estimates, which are the same on every machine, and so another method can be
//! tried. This is the net under them. It can only end the program, so it never changes a certificate.
//!
//! The allocator looks before memory is handed out. Room that a list has reserved is filled with no further
//! allocation, so from the first look on a thread also looks, more often as the limit comes nearer.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Once, OnceLock};
use std::time::Duration;

/// Roughly what the program holds before it does any work, at most.
pub const OWN_MEGABYTES: u64 = 10;
/// Bytes that are allocated between two looks at the least.
const LEAST_STRIDE: usize = 128 << 10;
/// Under a limit of `ROOMY` bytes or more, so many are allocated before the first look. That spares a small proof the thread.
const FIRST_STRIDE: usize = 8 << 20;
const ROOMY: usize = 8 * FIRST_STRIDE;
/// What the system's allocator adds to each block, at most.
const BLOCK_OVERHEAD: usize = 32;
/// Bytes that a program can touch for the first time in a microsecond, at most.
const FILL_RATE: usize = 8 << 10;
const LEAST_PAUSE: Duration = Duration::from_micros(200);

struct Cap {
    /// Bytes at which to stop: a little under the limit, for what is touched between two looks.
    line: usize,
    report: Box<dyn Fn() + Send + Sync>,
}

static CAP: OnceLock<Cap> = OnceLock::new();

thread_local! {
    /// Bytes that this thread may allocate before it looks again.
    static STRIDE: Cell<usize> = const { Cell::new(LEAST_STRIDE) };
}

/// From now on, calls `report` and exits with status 3 rather than hold more than so many megabytes.
pub fn cap(megabytes: u64, report: impl Fn() + Send + Sync + 'static) {
    let limit = usize::try_from(megabytes.saturating_mul(1 << 20)).unwrap_or(usize::MAX);
    CAP.get_or_init(|| Cap {
        line: limit - (limit / 32).min(16 << 20),
        report: Box::new(report),
    });
    if limit < ROOMY {
        look(0);
    } else {
        STRIDE.set(FIRST_STRIDE);
    }
}

impl Cap {
    fn watch(&self, mut room: usize) {
        loop {
            let pause = Duration::from_micros((room / FILL_RATE) as u64);
            std::thread::sleep(pause.max(LEAST_PAUSE));
            room = self.room_after(0);
        }
    }

    /// The bytes that are left once `wanted` more are resident. If there are none, it does not return.
    fn room_after(&self, wanted: usize) -> usize {
        // Looking and reporting allocate too.
        STRIDE.set(usize::MAX);
        let room = || self.line.checked_sub(resident().saturating_add(wanted));
        let room = room().or_else(|| {
            release_freed_memory();
            room()
        });
        let Some(room) = room else {
            static STOP: Once = Once::new();
            STOP.call_once(&self.report);
            std::process::exit(3);
        };
        // Other threads draw on the same room.
        STRIDE.set((room / 4).max(LEAST_STRIDE));
        room
    }
}

/// Where the system does not say, only the estimates and the size of each block are held to the limit.
fn resident() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

/// The GNU allocator keeps freed pages until it is asked for them.
fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        unsafe extern "C" {
            safe fn malloc_trim(keep: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}

#[inline]
fn admit(bytes: usize) {
    match STRIDE.get().checked_sub(bytes + BLOCK_OVERHEAD) {
        Some(left) => STRIDE.set(left),
        None => look(bytes),
    }
}

#[cold]
fn look(bytes: usize) {
    static IS_WATCHED: AtomicBool = AtomicBool::new(false);
    let Some(cap) = CAP.get() else { return };
    let room = cap.room_after(bytes);
    if !IS_WATCHED.swap(true, Ordering::Relaxed) {
        // Where no thread can be started, the allocator still looks.
        let _ = std::thread::Builder::new().spawn(move || cap.watch(room));
    }
}

/// The system's allocator, held to `--memory`.
pub struct CappedAllocator;

// SAFETY: each call goes to `System` unchanged, and `admit` returns or exits but never unwinds.
unsafe impl GlobalAlloc for CappedAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        admit(layout.size());
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        admit(layout.size());
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        admit(touched_by_growing(layout.size(), new_size));
        unsafe { System.realloc(block, layout, new_size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// A list that doubles touches none of its new room yet. A small one may be copied, and a large one is remapped.
fn touched_by_growing(old: usize, new: usize) -> usize {
    const LARGEST_COPIED: usize = 32 << 20;
    if new == old.saturating_mul(2) && cfg!(target_os = "linux") {
        if old <= LARGEST_COPIED { old } else { 0 }
    } else {
        new
    }
}
