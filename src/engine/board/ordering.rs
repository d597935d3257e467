//! What the search has learnt about which moves tend to work.

/// What each move is credited with at first, both ways, so that one early result does not decide its place.
const PRIOR: f32 = 8.0;

#[derive(Clone, Copy)]
struct Record {
    chosen: f32,
    passed_over: f32,
}

pub struct Ordering {
    /// For each side and each of its moves.
    records: Vec<Vec<Record>>,
}

impl Ordering {
    pub fn new(moves_by_side: impl Iterator<Item = usize>) -> Ordering {
        let blank = Record {
            chosen: PRIOR,
            passed_over: PRIOR,
        };
        Ordering {
            records: moves_by_side.map(|moves| vec![blank; moves]).collect(),
        }
    }

    /// How much harder than it looks it is likely to be to succeed by this move. It is 1 for an ordinary move.
    #[inline]
    pub fn handicap(&self, side: usize, number: usize) -> f32 {
        let record = self.records[side][number];
        let odds = (record.chosen + record.passed_over) / (2.0 * record.chosen);
        odds * odds
    }

    /// Notes which of some moves succeeded, with a proof of this size. Larger proofs count for more.
    pub fn learn(
        &mut self,
        side: usize,
        moves: impl ExactSizeIterator<Item = (usize, bool)>,
        size: f32,
    ) {
        let rivals = moves.len() as f32 - 1.0;
        let share = size.sqrt() / moves.len() as f32;
        for (number, has_succeeded) in moves {
            let record = &mut self.records[side][number];
            if has_succeeded {
                record.chosen += share * rivals;
            } else {
                record.passed_over += share;
            }
        }
    }
}
