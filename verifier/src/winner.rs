//! Who wins, and what is known of that.

use std::fmt;

/// Who wins with best play. The first player is the one about to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    First,
    Second,
    Draw,
}

impl Winner {
    #[doc(hidden)]
    pub const ALL: [Winner; 3] = [Winner::First, Winner::Second, Winner::Draw];

    /// The winner of a position that is not drawn.
    pub(crate) fn where_mover_loses(loses: bool) -> Winner {
        if loses { Winner::Second } else { Winner::First }
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Winner::First => "won by first",
            Winner::Second => "won by second",
            Winner::Draw => "drawn",
        })
    }
}

/// Which results of a position have been ruled out, for the player to move. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Known {
    pub not_winning: bool,
    pub not_losing: bool,
    pub not_drawn: bool,
}

impl Known {
    pub fn exactly(winner: Winner) -> Known {
        Known {
            not_winning: winner != Winner::First,
            not_losing: winner != Winner::Second,
            not_drawn: winner != Winner::Draw,
        }
    }

    pub fn and(self, other: Known) -> Known {
        Known {
            not_winning: self.not_winning || other.not_winning,
            not_losing: self.not_losing || other.not_losing,
            not_drawn: self.not_drawn || other.not_drawn,
        }
    }

    /// The winner, if both other results have been ruled out.
    pub fn winner(self) -> Option<Winner> {
        Winner::ALL
            .into_iter()
            .find(|winner| self == Known::exactly(*winner))
    }

    pub fn allows(self, winner: Winner) -> bool {
        match winner {
            Winner::First => !self.not_winning,
            Winner::Second => !self.not_losing,
            Winner::Draw => !self.not_drawn,
        }
    }

    /// Whether this is the result, if that is known.
    pub fn is(self, winner: Winner) -> Option<bool> {
        if self.allows(winner) {
            self.winner().map(|_| true)
        } else {
            Some(false)
        }
    }
}
