//! Why the search on packed positions stops short of an answer.

use winproof_verify::Error;

#[derive(Debug)]
pub enum Halt {
    /// The steps or the memory have run out.
    Limit(Box<Error>),
    /// A number does not fit its field, so the search must begin again with a wider one.
    Overflow { field: usize, value: i64 },
    /// It is left to the plain search: the rules are too large to ground, or meet an error, or play can repeat.
    Unsuited,
}

pub type Outcome<T> = Result<T, Halt>;

impl From<Box<Error>> for Halt {
    fn from(error: Box<Error>) -> Halt {
        Halt::Limit(error)
    }
}
