//! `quotient`: a state for every position of a misère game of independent heaps, which says who wins there.
//!
//! A position's state is found by starting at 0, and following the class of each heap in turn.

mod pairs;

use super::heap_table::HeapTable;
use crate::automata::{Classes, Logic, accepting_states};
use crate::certificate::QuotientTable;
use crate::cost;
use crate::error::{Result, check, exact, fit};
use crate::hash::Map;
use crate::meaning::Rules;
use crate::winner::Winner;
use pairs::{Pairs, State, StateSet};
use std::collections::{BTreeMap, BTreeSet};

pub struct Quotient {
    transitions: Vec<Vec<State>>,
    is_losing: Vec<bool>,
    classes: HeapTable,
    /// The same, with one number for all the classes that can stand in for each other.
    effects: HeapTable,
}

/// What the checks need to know of a heap. Many heaps share one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Heap {
    class: u32,
    /// The states of its options, each as a position by itself.
    options: BTreeSet<State>,
}

/// For the state of each option, the state that adding such an option leads to from each state.
type Additions = Map<State, Vec<State>>;

pub fn check(rules: &Rules, table: &QuotientTable) -> Result<Quotient> {
    check!(
        "shape",
        rules.game.is_misere_sum(),
        "a quotient is evidence only for independent heaps, where a stuck player wins"
    );
    let mut quotient = load(table)?;
    quotient.commutes(rules)?;
    let mut additions = Additions::default();
    let mut heaps = BTreeMap::new();
    for size in 1..fit(quotient.heaps_to_check(rules)?)? {
        let heap = quotient.heap(rules, size, &mut additions)?;
        rules
            .budget
            .keep(cost::footprint(&[]) * (1 + heap.options.len() / cost::COPIES_PER_STEP))?;
        heaps.entry(heap).or_insert(size);
    }
    let mut heaps = Vec::from_iter(heaps);
    heaps.sort_by_key(|(_, size)| *size);
    for (heap, size) in &heaps {
        quotient.stability(rules, heap, *size, &additions)?;
    }
    let reached = quotient.absorption(rules, &heaps, &additions)?;
    quotient.effects = quotient.effects(&reached);
    Ok(quotient)
}

fn load(
    QuotientTable {
        accepting,
        transitions,
        classes,
        period,
    }: &QuotientTable,
) -> Result<Quotient> {
    let width = transitions.first().map_or(0, Vec::len).max(1);
    let is_losing = accepting_states(width, accepting, transitions)?;
    for class in classes {
        check!(
            "automaton",
            (*class as usize) < width,
            "there is no class {class}"
        );
    }
    let changes_nothing = |class: &u32| {
        (0..)
            .zip(transitions)
            .all(|(state, row)| row[*class as usize] == state)
    };
    check!(
        "zero",
        classes.first().is_some_and(changes_nothing),
        "the class of heap 0 must change no state"
    );

    let classes = HeapTable::new(classes, *period)?;
    Ok(Quotient {
        transitions: transitions.clone(),
        is_losing,
        effects: classes.clone(),
        classes,
    })
}

impl Quotient {
    #[inline]
    fn next(&self, state: State, class: u32) -> State {
        self.transitions[state as usize][class as usize]
    }

    #[inline]
    fn loses(&self, state: State) -> bool {
        self.is_losing[state as usize]
    }

    fn states(&self) -> impl Iterator<Item = State> + use<> {
        (0..).take(self.transitions.len())
    }

    fn all_classes(&self) -> impl Iterator<Item = u32> + use<> {
        (0..).take(self.transitions[0].len())
    }

    /// The state after adding some heaps, if the table has them all.
    fn add(&self, mut state: State, heaps: &[i64]) -> Option<State> {
        for size in heaps {
            state = self.next(state, self.classes.value((*size).into())?);
        }
        Some(state)
    }

    /// So the state of a position does not depend on the order of its heaps.
    fn commutes(&self, rules: &Rules) -> Result<()> {
        for x in self.states() {
            for a in self.all_classes() {
                rules.budget.spend(a as usize)?;
                for b in 0..a {
                    let agrees = self.next(self.next(x, a), b) == self.next(self.next(x, b), a);
                    check!(
                        "commutes",
                        agrees,
                        "from state {x}, the order of classes {b} and {a} matters"
                    );
                }
            }
        }
        Ok(())
    }

    /// A heap of this size or more is outside the table, or is just like the heap that is a period smaller.
    fn heaps_to_check(&self, rules: &Rules) -> Result<usize> {
        let length = self.classes.values.len();
        let Some(period) = self.classes.period else {
            return Ok(length);
        };
        if let Some(digits) = &rules.game.octal {
            // The argument of Guy and Smith, with classes in place of nim-values.
            return Ok(2 * length + digits.len());
        }
        let classes = self.classes.automaton(rules)?;
        let logic = Logic::new(rules, classes.digits);
        logic.options_repeat(&classes.set, fit(2 * length - period)?, fit(period)?)?;
        Ok(2 * length)
    }

    /// Reads the options of one heap, and checks `descent`.
    fn heap(&self, rules: &Rules, size: i64, additions: &mut Additions) -> Result<Heap> {
        let mut options = BTreeSet::new();
        rules.play(&[size], |option| {
            let is_smaller = option.iter().all(|part| *part < size);
            check!(
                "descent",
                is_smaller,
                "heap {size} has a move to {}, which is not smaller",
                rules.spell(option)
            );
            rules
                .budget
                .spend(cost::OPTION_LOOKUP * (1 + option.len()))?;
            let add_to = |state| exact(self.add(state, option), None);
            let state = add_to(0)?;
            // As classes commute, two options with the same state do the same to every state that can be reached.
            if options.insert(state) && !additions.contains_key(&state) {
                rules
                    .budget
                    .spend(self.transitions.len() * (1 + option.len()))?;
                rules
                    .budget
                    .keep(cost::NUMBER_BYTES * self.transitions.len())?;
                additions.insert(state, self.states().map(add_to).collect::<Result<_>>()?);
            }
            Ok(())
        })?;
        Ok(Heap {
            class: exact(self.classes.value(size.into()), None)?,
            options,
        })
    }

    fn stability(
        &self,
        rules: &Rules,
        heap: &Heap,
        size: i64,
        additions: &Additions,
    ) -> Result<()> {
        rules
            .budget
            .spend(self.transitions.len() * heap.options.len())?;
        for option in &heap.options {
            for (x, after) in self.states().zip(&additions[option]) {
                let both_lose = self.loses(self.next(x, heap.class)) && self.loses(*after);
                check!(
                    "stability",
                    !both_lose,
                    "beside state {x}, heap {size} and one of its options are both losing"
                );
            }
        }
        Ok(())
    }

    /// Follows each position's state together with the states of its options, one kind of heap at a time.
    /// Checks `endings` too, and returns the states that positions have.
    fn absorption(
        &self,
        rules: &Rules,
        heaps: &[(Heap, i64)],
        additions: &Additions,
    ) -> Result<Vec<State>> {
        let mut pairs = Pairs::new(self.transitions.len());
        let stuck = StateSet::new(self.transitions.len());
        self.judge(0, &stuck, 0)?;
        pairs.insert(rules, 0, stuck)?;
        for (heap, size) in heaps {
            let own_options: Vec<_> = heap
                .options
                .iter()
                .map(|option| &additions[option])
                .collect();
            let mut pending = pairs.all();
            while let Some((x, options)) = pending.pop_front() {
                // An option leaves the new heap alone, or leaves the others alone.
                let members = options.members();
                let mut larger = StateSet::new(self.transitions.len());
                for option in &members {
                    larger.insert(self.next(*option, heap.class));
                }
                for addition in &own_options {
                    larger.insert(addition[x as usize]);
                }
                rules
                    .budget
                    .spend(cost::OPTION + members.len() + own_options.len())?;
                let next = self.next(x, heap.class);
                if pairs.insert(rules, next, larger.clone())? {
                    self.judge(next, &larger, *size)?;
                    pending.push_back((next, larger));
                }
            }
        }
        Ok(self.states().filter(|x| pairs.has_state(*x)).collect())
    }

    fn judge(&self, x: State, options: &StateSet, largest: i64) -> Result<()> {
        let whose = || format!("a position of state {x}, with heaps up to {largest},");
        if options.is_empty() {
            check!(
                "endings",
                !self.loses(x),
                "{} has no move, but is called losing",
                whose()
            );
        } else {
            let can_win = options
                .members()
                .into_iter()
                .any(|option| self.loses(option));
            check!(
                "absorption",
                can_win || self.loses(x),
                "{} is called winning, but has no losing option",
                whose()
            );
        }
        Ok(())
    }

    /// Two classes can stand in for each other exactly when they give the same winner beside every position.
    fn effects(&self, reached: &[State]) -> HeapTable {
        let mut first_with = Map::default();
        let mut effects = Vec::new();
        for class in self.all_classes() {
            let winners: Vec<_> = reached
                .iter()
                .map(|x| self.loses(self.next(*x, class)))
                .collect();
            effects.push(*first_with.entry(winners).or_insert(class));
        }
        let values = self
            .classes
            .values
            .iter()
            .map(|class| effects[*class as usize])
            .collect();
        HeapTable {
            values,
            period: self.classes.period,
        }
    }

    pub fn has_period(&self) -> bool {
        self.classes.period.is_some()
    }

    pub fn winner(&self, heaps: &[i64]) -> Option<Winner> {
        let state = self.add(0, heaps)?;
        Some(Winner::where_mover_loses(self.loses(state)))
    }

    /// For a period of 1 or more. `None` means that the table does not say.
    pub fn periodic(&self, rules: &Rules, period: i64, from: i64) -> Result<Option<bool>> {
        self.effects.periodic(rules, period, from.max(0))
    }

    /// For claims about all sizes. There must be a period.
    pub fn as_automaton(&self, rules: &Rules) -> Result<Classes> {
        Ok(Classes {
            of_heap: self.classes.automaton(rules)?,
            transitions: self.transitions.clone(),
            is_losing: self.is_losing.clone(),
        })
    }
}
