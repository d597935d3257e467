//! One line of search: propose the least automaton that fits the examples so far, and learn from where it fails.

use super::super::field::{Field, Set};
use super::super::goals::Role;
use super::super::rows::Rows;
use super::closure::Closure;
use super::machine::{Machine, Outcome, Proposal};
use super::samples::{Id, Samples, Standing};
use batsat::Lit;
use rustc_hash::{FxHashMap, FxHashSet};
use winproof_verify::Result;
use winproof_verify::automata::rows::ROW;

/// So many moves with no reply are learnt from one guess.
const LESSONS: usize = 4;

/// What the attempts at one goal have in common.
pub struct Setting<'a> {
    pub rows: &'a Rows<'a>,
    pub closure: &'a Closure<'a>,
    pub core: &'a Set,
    pub frame: Set,
    pub hopeless: Set,
    pub samples: Samples<'a>,
    pub role: Role,
    /// The rows that the goal needs, shortest first.
    pub roots: Vec<Id>,
}

/// What a guess has been seen to get wrong.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Lesson {
    /// The automaton must refuse this row.
    Hopeless(Id),
    /// The goal needs this row.
    Root(Id),
    /// If the row is held within so many rounds, the option needs a reply that is held within one less, or in the set.
    Reply { row: Id, option: Id, rounds: usize },
}

pub struct Attempt {
    /// The rounds of opening that the goal may take to reach the set.
    rounds: usize,
    /// Whether the set also holds the mirror image of each row that the automaton accepts.
    is_mirrored: bool,
    pub states: usize,
    pub machine: Machine,
    /// A literal for a row being held within some rounds. Within 0, it is in the set.
    held: FxHashMap<(Id, usize), Lit>,
    lessons: Vec<Lesson>,
    learnt: FxHashSet<Lesson>,
    pub spent: u64,
}

fn machine(setting: &Setting, states: usize) -> Machine {
    let used = Vec::from_iter(setting.frame.iter().map(|rows| !rows.is_empty()));
    Machine::new(states, setting.rows.values(), &used)
}

impl Attempt {
    pub fn new(setting: &Setting, rounds: usize, is_mirrored: bool) -> Attempt {
        Attempt {
            rounds,
            is_mirrored,
            states: 1,
            machine: machine(setting, 1),
            held: FxHashMap::default(),
            lessons: Vec::new(),
            learnt: FxHashSet::default(),
            spent: 0,
        }
    }

    /// Makes one guess. If nothing is wrong with it, gives the rows that it accepts, in or out of the frame.
    pub fn step(&mut self, setting: &mut Setting) -> Result<Option<Set>> {
        let proposal = match self.machine.solve(setting.rows.logic.budget)? {
            Outcome::Found(proposal) => proposal,
            Outcome::Interrupted => return Ok(None),
            Outcome::Impossible => {
                self.states += 1;
                self.machine = machine(setting, self.states);
                self.held.clear();
                for lesson in self.lessons.clone() {
                    self.teach(setting, lesson)?;
                }
                return Ok(None);
            }
        };
        let field: &dyn Field = setting.rows;
        let language = self.language(setting.rows, &proposal)?;
        let mut lessons = self.flaws(setting, &field.and(&language, &setting.frame)?)?;
        if lessons.is_empty() {
            lessons = self.shortfall(setting, &proposal)?;
        }
        if lessons.is_empty() {
            return Ok(Some(language));
        }
        for lesson in lessons {
            if self.learnt.insert(lesson) {
                self.lessons.push(lesson);
                self.teach(setting, lesson)?;
            }
        }
        Ok(None)
    }

    fn language(&self, rows: &Rows, proposal: &Proposal) -> Result<Set> {
        let step = |&[state]: &[usize; 1], cell: usize| [proposal.next[state][cell]];
        let accepts = |&[state]: &[usize; 1]| proposal.accepting[state];
        let language = |start: &usize| {
            let forwards = rows.logic.explore(vec![ROW], [*start], step, accepts)?;
            match self.is_mirrored {
                true => rows.logic.or(&forwards, &rows.logic.reverse(&forwards)?),
                false => Ok(forwards),
            }
        };
        proposal.starts.iter().map(language).collect()
    }

    /// Why a set is not closed.
    fn flaws(&self, setting: &mut Setting, guessed: &Set) -> Result<Vec<Lesson>> {
        let rows = setting.rows;
        let field: &dyn Field = rows;
        let mut lessons = Vec::new();
        if let Some(position) = field.first(&field.and(guessed, &setting.hopeless)?)? {
            lessons.push(Lesson::Hopeless(setting.samples.id(rows.split(&position))?));
        }
        for [row, option] in setting.closure.unanswered(guessed, setting.core, LESSONS)? {
            lessons.push(Lesson::Reply {
                row: setting.samples.id(row)?,
                option: setting.samples.id(option)?,
                rounds: 0,
            });
        }
        Ok(lessons)
    }

    /// Why the shortest root that cannot force its way into the set cannot.
    fn shortfall(&self, setting: &mut Setting, proposal: &Proposal) -> Result<Vec<Lesson>> {
        let mut trial = Trial {
            proposal,
            is_mirrored: self.is_mirrored,
            samples: &mut setting.samples,
            escapes: FxHashMap::default(),
            work: 0,
        };
        let mut lessons = Vec::new();
        for root in &setting.roots {
            let candidates = match setting.role {
                Role::Before => trial.samples.options(*root)?.to_vec(),
                _ => vec![*root],
            };
            if !trial.holds_any(&candidates, self.rounds)? {
                lessons.push(Lesson::Root(*root));
                let mut explained = FxHashSet::default();
                for row in candidates {
                    trial.explain(row, self.rounds, &mut explained, &mut lessons)?;
                }
                break;
            }
        }
        setting.rows.logic.budget.spend(trial.work)?;
        Ok(lessons)
    }

    fn teach(&mut self, setting: &mut Setting, lesson: Lesson) -> Result<()> {
        let samples = &mut setting.samples;
        let (condition, candidates, rounds) = match lesson {
            Lesson::Hopeless(row) => (Some(self.held(samples, row, 0)), Vec::new(), 0),
            Lesson::Root(row) if setting.role == Role::Before => {
                (None, samples.options(row)?.to_vec(), self.rounds)
            }
            Lesson::Root(row) => (None, vec![row], self.rounds),
            Lesson::Reply {
                row,
                option,
                rounds,
            } => (
                Some(self.held(samples, row, rounds)),
                samples.options(option)?.to_vec(),
                rounds.saturating_sub(1),
            ),
        };
        let mut clause = Vec::from_iter(condition.map(|literal| !literal));
        for row in candidates {
            match samples.all[row].standing {
                Standing::Kept => return Ok(()),
                Standing::Barred => {}
                Standing::Open => clause.push(self.held(samples, row, rounds)),
            }
        }
        self.machine.clause(clause);
        Ok(())
    }

    /// A closed set can be forced from inside in any number of rounds, so only 0 rounds needs the automaton.
    fn held(&mut self, samples: &Samples, row: Id, rounds: usize) -> Lit {
        if let Some(literal) = self.held.get(&(row, rounds)) {
            return *literal;
        }
        let sample = &samples.all[row];
        let literal = if rounds > 0 {
            self.machine.literal()
        } else if self.is_mirrored {
            let image = Vec::from_iter(sample.cells.iter().rev().copied());
            let forwards = self.machine.accepts(sample.case, &sample.cells);
            let backwards = self.machine.accepts(sample.case, &image);
            let either = self.machine.literal();
            self.machine.clause(vec![!either, forwards, backwards]);
            self.machine.clause(vec![either, !forwards]);
            self.machine.clause(vec![either, !backwards]);
            either
        } else {
            self.machine.accepts(sample.case, &sample.cells)
        };
        self.held.insert((row, rounds), literal);
        literal
    }
}

/// Plays out the openings against one closed guess.
struct Trial<'a, 's> {
    proposal: &'a Proposal,
    is_mirrored: bool,
    samples: &'a mut Samples<'s>,
    /// For a row and some rounds, an option after which the set cannot be forced.
    escapes: FxHashMap<(Id, usize), Option<Id>>,
    work: usize,
}

impl Trial<'_, '_> {
    fn holds_any(&mut self, rows: &[Id], rounds: usize) -> Result<bool> {
        for within in 0..=rounds {
            for row in rows {
                if self.holds(*row, within)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn holds(&mut self, row: Id, rounds: usize) -> Result<bool> {
        let sample = &self.samples.all[row];
        self.work += 4 + sample.cells.len();
        let cells = || sample.cells.iter().copied();
        match sample.standing {
            Standing::Kept => Ok(true),
            Standing::Barred => Ok(false),
            Standing::Open if rounds > 0 => Ok(self.escape(row, rounds)?.is_none()),
            Standing::Open => Ok(self.proposal.accepts(sample.case, cells())
                || (self.is_mirrored && self.proposal.accepts(sample.case, cells().rev()))),
        }
    }

    fn escape(&mut self, row: Id, rounds: usize) -> Result<Option<Id>> {
        if let Some(known) = self.escapes.get(&(row, rounds)) {
            return Ok(*known);
        }
        let mut escape = None;
        for option in self.samples.options(row)?.iter() {
            let replies = self.samples.options(*option)?;
            if !self.samples.all[*option].needs_no_reply && !self.holds_any(&replies, rounds - 1)? {
                escape = Some(*option);
                break;
            }
        }
        self.escapes.insert((row, rounds), escape);
        Ok(escape)
    }

    /// Adds the lessons which together show that a row is not held.
    fn explain(
        &mut self,
        row: Id,
        rounds: usize,
        explained: &mut FxHashSet<(Id, usize)>,
        lessons: &mut Vec<Lesson>,
    ) -> Result<()> {
        let is_open = self.samples.all[row].standing == Standing::Open;
        if rounds == 0 || !is_open || !explained.insert((row, rounds)) {
            return Ok(());
        }
        let option = self.escape(row, rounds)?.expect("the row is not held");
        lessons.push(Lesson::Reply {
            row,
            option,
            rounds,
        });
        for reply in self.samples.options(option)?.iter() {
            self.explain(*reply, rounds - 1, explained, lessons)?;
        }
        Ok(())
    }
}
