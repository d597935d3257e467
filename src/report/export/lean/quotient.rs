//! A misère quotient, with the hints that `library/Quotient.lean` checks it by.

use super::board::Board;
use super::data::{below, lists, table};
use super::evaluate::{MAX_PIECE, MAX_STEPS, PIECE, spend};
use super::period::{HeapTable, each_heap};
use super::plan::Planner;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::hash::Hash;
use winproof_verify::QuotientTable;

const TOO_LARGE: &str = "it has too many states for Lean's kernel";

type States = BTreeSet<usize>;

/// Every state is that of a position, and no two states or classes can stand in for each other.
pub struct Quotient {
    pub classes: HeapTable,
    /// By state, then by class.
    pub next: Vec<Vec<usize>>,
    pub is_losing: Vec<bool>,
}

/// Heaps of one kind have the same class, and options of the same states.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Kind {
    class: usize,
    options: States,
}

/// Gives equal items the same number, and lists the place of the first with each.
fn numbered<T: Eq + Hash>(items: impl Iterator<Item = T>) -> (Vec<usize>, Vec<usize>) {
    let mut known = FxHashMap::default();
    let mut firsts = Vec::new();
    let number = |(place, item)| {
        *known.entry(item).or_insert_with(|| {
            firsts.push(place);
            firsts.len() - 1
        })
    };
    (items.enumerate().map(number).collect(), firsts)
}

impl Quotient {
    /// `None` if it is too large.
    pub fn smallest(given: &QuotientTable, classes: HeapTable) -> Option<Quotient> {
        let accepting: FxHashSet<_> = given.accepting.iter().collect();
        let row = |row: &Vec<u32>| row.iter().map(|state| *state as usize).collect();
        let states = (0..).take(given.transitions.len());
        let given = Quotient {
            classes,
            next: given.transitions.iter().map(row).collect(),
            is_losing: states.map(|state| accepting.contains(&state)).collect(),
        };
        let reached: Vec<usize> = given.reached().iter().map(|(state, _)| *state).collect();
        let used: BTreeSet<usize> = given.classes.values.iter().map(|c| *c as usize).collect();
        let mut images = vec![0; given.next.len()];
        let mut kept = Vec::new();
        let mut steps_left = 10 * MAX_STEPS;
        loop {
            spend(&mut steps_left, (reached.len() * used.len()) as u64).ok()?;
            let (finer, firsts) = numbered(reached.iter().map(|&state| {
                let targets = used.iter().map(|class| images[given.next[state][*class]]);
                (given.is_losing[state], Vec::from_iter(targets))
            }));
            for (state, image) in reached.iter().zip(finer) {
                images[*state] = image;
            }
            if firsts.len() == kept.len() {
                return Some(given.merged(&kept, &images));
            }
            kept = firsts.iter().map(|first| reached[*first]).collect();
        }
    }

    /// Has only the `kept` states, which are the images of all, and one class for each effect on them.
    fn merged(&self, kept: &[usize], images: &[usize]) -> Quotient {
        let step = |state: usize, heap: usize| images[self.step(state, heap as u64)];
        let heaps = 0..self.classes.values.len();
        let (class_of, one_of_each_class) = numbered(self.classes.values.iter());
        let effect = |heap: &usize| Vec::from_iter(kept.iter().map(|state| step(*state, *heap)));
        let (effects, firsts) = numbered(one_of_each_class.iter().map(effect));
        let row = |state: &usize| {
            let heaps = firsts.iter().map(|first| one_of_each_class[*first]);
            heaps.map(|heap| step(*state, heap)).collect()
        };
        Quotient {
            classes: HeapTable {
                values: heaps.map(|heap| effects[class_of[heap]] as u64).collect(),
                ..self.classes.clone()
            },
            next: kept.iter().map(row).collect(),
            is_losing: kept.iter().map(|state| self.is_losing[*state]).collect(),
        }
    }

    fn class(&self, heap: u64) -> usize {
        let class = self.classes.value(heap);
        class.expect("the table has every heap that is checked") as usize
    }

    fn step(&self, state: usize, heap: u64) -> usize {
        self.next[state][self.class(heap)]
    }

    fn add(&self, state: usize, heaps: impl IntoIterator<Item = u64>) -> usize {
        heaps.into_iter().fold(state, |x, heap| self.step(x, heap))
    }

    /// `None` if a heap is beyond the table.
    pub fn loses(&self, heaps: &[i64]) -> Option<bool> {
        let heaps = heaps.iter().map(|heap| heap.max(&0).unsigned_abs());
        let is_covered = heaps.clone().all(|heap| self.classes.value(heap).is_some());
        is_covered.then(|| self.is_losing[self.add(0, heaps)])
    }

    /// Each state that a position has, with the last heap of a shortest one and the state of its others.
    fn reached(&self) -> Vec<(usize, Option<(u64, usize)>)> {
        let (_, heaps) = numbered(self.classes.values.iter());
        let mut seen = FxHashSet::from_iter([0]);
        let mut reached = vec![(0, None)];
        let mut done = 0;
        while let Some(&(state, _)) = reached.get(done) {
            for heap in heaps.iter().map(|heap| *heap as u64) {
                let next = self.step(state, heap);
                if seen.insert(next) {
                    reached.push((next, Some((heap, state))));
                }
            }
            done += 1;
        }
        reached
    }

    /// For each state, the heaps of a position that has it.
    fn examples(&self, steps_left: &mut u64) -> Option<Vec<Vec<u64>>> {
        let mut examples = vec![Vec::new(); self.next.len()];
        for (state, last) in self.reached() {
            if let Some((heap, others)) = last {
                spend(steps_left, examples[others].len() as u64).ok()?;
                examples[state] = [&examples[others][..], &[heap]].concat();
            }
        }
        Some(examples)
    }

    /// For each state, sets of states, such that each of its positions has all the options of one set.
    /// Also the kernel's cost of checking each state.
    fn pairs(&self, kinds: &[Kind], examples: &[Vec<u64>]) -> Option<(Vec<Vec<States>>, Vec<u64>)> {
        // A stuck position speaks only for its like.
        let covers = |fewer: &States, more: &States| {
            fewer.is_subset(more) && fewer.is_empty() == more.is_empty()
        };
        let mut pairs = vec![Vec::new(); self.next.len()];
        pairs[0].push(States::new());
        let mut pending = std::collections::VecDeque::from([(0, States::new())]);
        let mut steps_left = 10 * MAX_STEPS;
        while let Some((state, options)) = pending.pop_front() {
            if !pairs[state].contains(&options) {
                continue;
            }
            for kind in kinds {
                let own = kind.options.iter().map(|option| &examples[*option]);
                let own = own.map(|heaps| self.add(state, heaps.iter().copied()));
                let others = options.iter().map(|option| self.next[*option][kind.class]);
                let larger: States = own.chain(others).collect();
                let next = self.next[state][kind.class];
                let cost = 1 + kind.options.len() + options.len() + pairs[next].len();
                spend(&mut steps_left, cost as u64).ok()?;
                if !pairs[next].iter().any(|fewer| covers(fewer, &larger)) {
                    pairs[next].retain(|more| !covers(&larger, more));
                    pairs[next].push(larger.clone());
                    pending.push_back((next, larger));
                }
            }
        }
        let cost = |(row, own): (&Vec<usize>, &Vec<States>)| {
            let moved: usize = own.iter().map(States::len).sum();
            let of_kind =
                |kind: &Kind| 2 * kind.options.len() + own.len() * pairs[row[kind.class]].len();
            (row.len() * (row.len() + moved) + kinds.iter().map(of_kind).sum::<usize>()) as u64
        };
        let costs = self.next.iter().zip(&pairs).map(cost).collect();
        Some((pairs, costs))
    }

    /// The declarations of `quotient`, down to `all_sizes`.
    pub fn declare(
        &self,
        board: &mut Board,
        planner: &mut Planner,
    ) -> Result<String, &'static str> {
        let top = self.classes.top();
        let mut heaps = Vec::new();
        let each_heap = each_heap(board, top, |heap, plays| {
            let leaves = plays.iter().map(|play| play.leaves.iter());
            let states = leaves.map(|heaps| self.add(0, heaps.map(|heap| heap.unsigned_abs())));
            heaps.push(Kind {
                class: self.class(heap),
                options: states.collect(),
            });
        })?;
        let (kind_of, firsts) = numbered(heaps.iter());
        let kinds: Vec<Kind> = firsts.iter().map(|first| heaps[*first].clone()).collect();
        let examples = self.examples(&mut board.steps_left).ok_or(TOO_LARGE)?;
        let (pairs, costs) = self.pairs(&kinds, &examples).ok_or(TOO_LARGE)?;
        spend(&mut board.steps_left, costs.iter().sum()).map_err(|_| TOO_LARGE)?;
        if costs.iter().any(|cost| *cost > MAX_PIECE) {
            return Err(TOO_LARGE);
        }
        let mut numbers = 0_usize..;
        let fields = [
            (self.next.len() - 1).to_string(),
            (self.next[0].len() - 1).to_string(),
            self.classes.start().to_string(),
            self.classes.period.to_string(),
            table(self.classes.values.iter().copied()),
            table(self.next.iter().flatten().copied()),
            table(self.is_losing.iter().copied()),
            lists(examples),
            kinds.len().to_string(),
            table([0].into_iter().chain(kind_of)),
            table(kinds.iter().map(|kind| kind.class)),
            lists(kinds.into_iter().map(|kind| kind.options)),
            lists((pairs.iter()).map(|sets| Vec::from_iter(numbers.by_ref().take(sets.len())))),
            lists(pairs.into_iter().flatten()),
        ];
        let mut text = format!(
            "noncomputable def quotient : MisereQuotient := ⟨{}⟩\ntheorem lawful : quotient.Lawful := {}\n",
            fields.join(",\n  "),
            below(costs, PIECE)
        );
        if !self.classes.repeats() {
            let statement = format!("quotient.Holds rules ({top} : Nat)");
            return Ok(
                text + &format!("theorem all_sizes : {statement} := lawful.holds {each_heap}\n")
            );
        }
        let (function, has_period) = ("quotient.classOf", "quotient.classOf_period");
        text += &(self.classes).declare_period(board.rules, planner, function, has_period)?;
        let separate = below(
            (0..self.next[0].len()).map(|class| 10 * class as u64),
            PIECE,
        );
        Ok(text
            + "theorem all_sizes : quotient.Always rules given :=\n  "
            + &format!("lawful.always recurs graph {each_heap} {separate}\n"))
    }
}
