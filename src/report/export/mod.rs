//! Writes a verified certificate for other tools.

pub mod beyond;
pub mod dot;
pub mod lean;
pub mod walnut;
