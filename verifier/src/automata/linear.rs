//! Linear expressions in the numbers on tracks.

use super::Track;
use crate::error::{Result, exact};
use std::collections::BTreeMap;

/// A constant plus multiples of tracks. No coefficient is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    pub(super) constant: i64,
    pub(super) coefficients: BTreeMap<Track, i64>,
}

impl Linear {
    pub fn constant(constant: i64) -> Linear {
        Linear {
            constant,
            coefficients: BTreeMap::new(),
        }
    }

    pub fn sum(tracks: &[Track]) -> Linear {
        Linear {
            constant: 0,
            coefficients: tracks.iter().map(|track| (*track, 1)).collect(),
        }
    }

    /// A track t as every integer: once as t, and once as -1 - t.
    pub fn signed(track: Track) -> [Linear; 2] {
        let negative = Linear {
            constant: -1,
            coefficients: [(track, -1)].into(),
        };
        [Linear::sum(&[track]), negative]
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.coefficients.is_empty().then_some(self.constant)
    }

    pub fn as_track(&self) -> Option<Track> {
        let first = *self.coefficients.keys().next()?;
        (*self == Linear::sum(&[first])).then_some(first)
    }

    pub(super) fn tracks(&self) -> Vec<Track> {
        self.coefficients.keys().copied().collect()
    }

    /// `self + factor × other`
    pub fn plus(&self, factor: i64, other: &Linear) -> Result<Linear> {
        let add = |a: i64, b: i64| {
            let scaled = exact(b.checked_mul(factor), None)?;
            exact(a.checked_add(scaled), None)
        };
        let mut sum = self.clone();
        sum.constant = add(sum.constant, other.constant)?;
        for (track, coefficient) in &other.coefficients {
            let entry = sum.coefficients.entry(*track).or_default();
            *entry = add(*entry, *coefficient)?;
        }
        sum.coefficients.retain(|_, coefficient| *coefficient != 0);
        Ok(sum)
    }
}
