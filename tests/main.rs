//! The tests of the solver, as one program with a module for each topic.

mod catalogue;
mod common;
mod discover;
mod explain;
mod export;
mod files;
mod forgery;
mod frozen;
mod imports;
mod invariants;
mod lean;
mod limits;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod memory;
mod misere;
mod misread;
mod newcomer;
mod numerations;
mod old_names;
mod play;
mod properties;
mod prove;
mod publish;
mod puzzles;
mod random;
mod read_back;
mod released_library;
mod shapes;
mod starting;
mod table;
mod wrong;
