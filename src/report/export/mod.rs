//! Writes a verified certificate for other tools.

pub mod dot;
pub mod lean;
pub mod walnut;
