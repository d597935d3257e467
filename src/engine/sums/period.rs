//! Finds how far back each period holds at the end of a sequence.

/// For each period 1, 2, 3, …, the least start of 1 or more from which `values` has that period,
/// as `(start, period)`. Takes linear time: it is the Z-algorithm, run from the end.
pub fn repeats<T: Copy + Eq>(values: &[T]) -> impl Iterator<Item = (usize, usize)> {
    let len = values.len();
    let from_end = move |i: usize| values[len - 1 - i];
    // `matched[p]` of the last values equal those `p` places earlier.
    let mut matched = vec![0u32];
    let mut furthest = 0..0;
    (1..len).map(move |period| {
        let mut run = 0;
        if period < furthest.end {
            run = (matched[period - furthest.start] as usize).min(furthest.end - period);
        }
        while period + run < len && from_end(run) == from_end(period + run) {
            run += 1;
        }
        if period + run > furthest.end {
            furthest = period..period + run;
        }
        matched.push(run as u32);
        ((len - period - run).max(1), period)
    })
}
