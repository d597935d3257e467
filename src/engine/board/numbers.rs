//! Proof numbers: what it would cost to show that the player to move gets what they aim at, or does not.
//!
//! They are floats, worked on only by operations that every machine rounds alike, so certificates never vary.

/// No number grows past this, so a bound above it is never reached.
const VAST: f32 = 1e30;

/// Each search answers one question with yes or no. It takes two to tell a draw from a win and a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Win,
    AvoidLoss,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numbers {
    pub proof: f32,
    pub disproof: f32,
}

impl Numbers {
    pub const UNBOUNDED: Numbers = Numbers {
        proof: f32::INFINITY,
        disproof: f32::INFINITY,
    };

    pub fn capped(proof: f32, disproof: f32) -> Numbers {
        Numbers {
            proof: proof.clamp(1.0 / VAST, VAST),
            disproof: disproof.clamp(1.0 / VAST, VAST),
        }
    }

    pub fn are_below(self, bounds: Numbers) -> bool {
        self.proof < bounds.proof && self.disproof < bounds.disproof
    }
}

/// The size of a settled position is that of its proof as a tree, and is above that of each position in the proof.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Open(Numbers),
    /// It is being searched.
    OnPath,
    Succeeds {
        size: f32,
    },
    Fails {
        size: f32,
    },
}

impl Status {
    pub fn settled(succeeds: bool, size: f32) -> Status {
        if succeeds {
            Status::Succeeds { size }
        } else {
            Status::Fails { size }
        }
    }
}

/// The size of a proof that rests on some others.
pub fn size_above(sum: f32, largest: f32) -> f32 {
    (sum + 1.0).min(VAST).max(largest.next_up())
}

/// Which of some options fails with the smallest proof, and that size.
pub fn smallest_failure(statuses: &[Status]) -> Option<(usize, f32)> {
    let failures = statuses
        .iter()
        .enumerate()
        .filter_map(|(index, status)| match status {
            Status::Fails { size } => Some((index, *size)),
            _ => None,
        });
    failures.min_by(|a, b| a.1.total_cmp(&b.1))
}
