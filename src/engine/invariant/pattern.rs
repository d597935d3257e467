//! Describes a plan on rows by a few things that all its rows have in common, where those are a plan by themselves.

use super::field::{Field, Set, is_empty};
use super::rows::Rows;
use winproof_verify::automata::Dfa;
use winproof_verify::automata::rows::ROW;
use winproof_verify::{Promise, Result};

const LONGEST_WORD: usize = 4;
const MOST_WORDS: usize = 100;
/// A description with more than this for one case is no easier than the automaton.
const MOST_FEATURES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Anywhere,
    Start,
    End,
    /// Beginning at cell 1, 3, 5, …
    Odd,
    Even,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    /// The number of cells with this value, or of all cells, is even.
    Even(Option<usize>),
    /// These cells stand side by side, perhaps once the cells of value 0 are left out.
    Word {
        cells: Vec<usize>,
        place: Place,
        skips_blanks: bool,
    },
}

/// A test, and the answer that it must give.
pub type Feature = (Test, bool);

pub struct Pattern {
    /// What stands beside the row, and the features of the row then.
    pub cases: Vec<(Vec<i64>, Vec<Feature>)>,
    /// Whether a row also fits if its mirror image does.
    pub is_mirrored: bool,
}

/// For each case, some features with their automata. A case with `None` has no rows.
type Description = Vec<Option<Vec<(Feature, Dfa)>>>;

/// The simplest first.
fn tests(values: usize) -> Vec<Test> {
    let counted = (0..values).map(Some).chain([None]);
    let mut tests = Vec::from_iter(counted.map(Test::Even));
    let mut words = vec![Vec::new()];
    for _ in 0..LONGEST_WORD {
        let longer = |word: &Vec<usize>| {
            Vec::from_iter((0..values).map(|cell| [&word[..], &[cell]].concat()))
        };
        words = words.iter().flat_map(longer).collect();
        if words.len() > MOST_WORDS {
            break;
        }
        for (place, skips_blanks) in [
            (Place::Anywhere, false),
            (Place::Start, false),
            (Place::End, false),
            (Place::Anywhere, true),
            (Place::Start, true),
            (Place::End, true),
            (Place::Odd, false),
            (Place::Even, false),
        ] {
            let usable = words
                .iter()
                .filter(|cells| !skips_blanks || !cells.contains(&0));
            tests.extend(usable.map(|cells| Test::Word {
                cells: cells.clone(),
                place,
                skips_blanks,
            }));
        }
    }
    tests
}

fn automaton(rows: &Rows, test: &Test) -> Result<Dfa> {
    let (cells, place, skips_blanks) = match test {
        Test::Even(counted) => {
            let counts = |cell| counted.is_none_or(|counted| counted == cell);
            let step = |&[is_even]: &[bool; 1], cell| [is_even != counts(cell)];
            return rows
                .logic
                .explore(vec![ROW], [true], step, |&[is_even]| is_even);
        }
        Test::Word {
            cells,
            place,
            skips_blanks,
        } => (cells, *place, *skips_blanks),
    };
    // A state has a bit for each beginning of the word that has just been read, and the cells so far as 0, 1, 2, 1, …
    let whole = 1 << cells.len();
    let step = |&[matched, seen]: &[usize; 2], cell: usize| {
        if (skips_blanks && cell == 0) || (matched & whole != 0 && place != Place::End) {
            return [matched, seen];
        }
        let may_begin = match place {
            Place::Anywhere | Place::End => true,
            Place::Start => seen == 0,
            Place::Odd => seen % 2 == 0,
            Place::Even => seen % 2 == 1,
        };
        let alive = matched | usize::from(may_begin);
        let goes_on = (0..cells.len()).filter(|i| alive >> i & 1 == 1 && cells[*i] == cell);
        [goes_on.map(|i| 2 << i).sum(), 1 + seen % 2]
    };
    (rows.logic).explore(vec![ROW], [0, 0], step, |&[matched, _]| {
        matched & whole != 0
    })
}

struct Describer<'a> {
    rows: &'a Rows<'a>,
    tests: Vec<(Test, Dfa)>,
    promise: Promise,
}

impl Describer<'_> {
    /// The features of a set that do not follow from simpler ones.
    fn features(&self, set: &Set) -> Result<Description> {
        let logic = &self.rows.logic;
        let mut description = Vec::new();
        for (set, case) in set.iter().zip(&self.rows.cases) {
            if set.is_empty() {
                description.push(None);
                continue;
            }
            let mut fits = case.ends.unfinished.clone();
            let mut features = Vec::new();
            for (test, passes) in &self.tests {
                for (answer, gives) in [(true, passes.clone()), (false, passes.clone().not())] {
                    if logic.without(set, &gives)?.is_empty()
                        && !logic.without(&fits, &gives)?.is_empty()
                    {
                        fits = logic.and(&fits, &gives)?;
                        features.push(((test.clone(), answer), gives));
                    }
                }
            }
            description.push(Some(features));
        }
        Ok(description)
    }

    /// The set that a description stands for, with the finished games, if that is closed.
    fn closed(&self, description: &Description, is_mirrored: bool) -> Result<Option<Set>> {
        let field: &dyn Field = self.rows;
        let logic = &self.rows.logic;
        let mut set = Set::new();
        for features in description {
            let mut fits = logic.any(features, |all| {
                logic.all(all, |(_, gives)| Ok(gives.clone()))
            })?;
            if is_mirrored {
                fits = logic.or(&fits, &logic.reverse(&fits)?)?;
            }
            set.push(fits);
        }
        let open = field.and(&set, &field.unfinished())?;
        let whole = field.or(&open, &field.finished(self.promise.at_node())?)?;
        Ok(is_empty(&field.unanswered(&open, &whole, self.promise)?).then_some(whole))
    }

    /// Describes `part`, and drops each feature that is not needed for a closed set around `whole`.
    fn describe(
        &self,
        part: &Set,
        whole: &Set,
        is_mirrored: bool,
    ) -> Result<Option<(Pattern, Set)>> {
        let field: &dyn Field = self.rows;
        let mut description = self.features(part)?;
        let Some(mut set) = self.closed(&description, is_mirrored)? else {
            return Ok(None);
        };
        if !is_empty(&field.without(whole, &set)?) {
            return Ok(None);
        }
        let mut cases = Vec::new();
        for (index, case) in self.rows.cases.iter().enumerate() {
            for dropped in (0..description[index].as_ref().map_or(0, Vec::len)).rev() {
                let mut shorter = description.clone();
                shorter[index]
                    .as_mut()
                    .map(|features| features.remove(dropped));
                if let Some(wider) = self.closed(&shorter, is_mirrored)? {
                    description = shorter;
                    set = wider;
                }
            }
            if let Some(features) = &description[index] {
                let features = Vec::from_iter(features.iter().map(|(feature, _)| feature.clone()));
                cases.push((case.beside.clone(), features));
            }
        }
        let is_short = cases
            .iter()
            .all(|(_, features)| features.len() <= MOST_FEATURES);
        Ok(is_short.then_some((Pattern { cases, is_mirrored }, set)))
    }
}

/// A pattern for a closed set that holds this one, and that set.
pub fn find(rows: &Rows, set: &Set, promise: Promise) -> Result<Option<(Pattern, Set)>> {
    let field: &dyn Field = rows;
    let open = field.and(set, &field.unfinished())?;
    let with_automaton = |test: Test| Ok((test.clone(), automaton(rows, &test)?));
    let tests = tests(rows.values()).into_iter().map(with_automaton);
    let describer = Describer {
        rows,
        tests: tests.collect::<Result<_>>()?,
        promise,
    };
    if let Some(found) = describer.describe(&open, &open, false)? {
        return Ok(Some(found));
    }
    // Of a set that is its own mirror image, the rows that begin in some way may be enough.
    for (test, begins) in &describer.tests {
        if matches!(test, Test::Word { cells, place: Place::Start, .. } if cells.len() == 1) {
            let half = field.and(&open, &vec![begins.clone(); open.len()])?;
            if let Some(found) = describer.describe(&half, &open, true)? {
                return Ok(Some(found));
            }
        }
    }
    Ok(None)
}
