//! Questions about runs of cells, as in `losing(n x empty)`: the twin of the end of `library/RowCoding.lean`.

use super::lowering::{Beside, Entries, Lowering, Question, Spot, all, cases, nums};
use super::scales::plus;
use super::views::Run;
use crate::report::export::lean::automaton::Automaton;
use crate::report::export::lean::formula::{Atom, Formula, Lin, Rest};
use winproof_verify::Winner;

impl Lowering<'_> {
    pub fn ask(self, result: Winner, runs: &[Run], state: &[Lin], mover: &Lin) -> Formula {
        let Some(most) = self.row_most() else {
            return self.spread(runs, &|list| self.look_up(result, list, state, mover));
        };
        let zero = Lin::num(0);
        let is_row = all(runs, |(count, value)| {
            let is_value = self
                .le(&zero, value)
                .and(|| self.le(value, &Lin::num(most)));
            (self.le(&zero, count)).and(|| is_value.or(|| self.le(count, &zero)))
        });
        is_row.and(|| {
            if self.answers.is_empty() {
                return self.note_questions(result, state, mover);
            }
            let questions = self.findings.questions.borrow();
            let answers = Vec::from_iter(questions.iter().zip(self.answers));
            let is_answered = Formula::any(&answers, |(question, rows)| {
                let accepts = |end: &usize| Formula::Const(rows.finals[*end]);
                Formula::Const(question.result == result && question.yes == self.is_sure).and(
                    || {
                        (self.is_beside(&question.beside, state, mover))
                            .and(|| self.along(rows, runs, 0, &accepts))
                    },
                )
            });
            if self.is_sure {
                is_answered
            } else {
                is_answered.not()
            }
        })
    }

    /// A first pass only finds which answers the second needs.
    fn note_questions(self, result: Winner, state: &[Lin], mover: &Lin) -> Formula {
        let mut questions = self.findings.questions.borrow_mut();
        let no_state = [Vec::new()];
        let states = if state.is_empty() {
            &no_state
        } else {
            &self.subject.states[..]
        };
        let before = questions.len();
        for (listed, player) in states
            .iter()
            .flat_map(|s| self.movers().iter().map(move |m| (s, m)))
        {
            let beside = Beside {
                state: listed.clone(),
                mover: *player,
            };
            let is_other = matches!(self.is_beside(&beside, state, mover), Formula::Const(false));
            let question = Question {
                result,
                yes: self.is_sure,
                beside,
            };
            if !is_other && !questions[..before].contains(&question) {
                questions.push(question);
            }
        }
        Formula::Other("it asks about what is not a position")
    }

    /// The row on these tracks is known to have the question's answer.
    pub fn is_answer(self, question: &Question, tracks: &[usize]) -> Formula {
        let spot = Spot {
            entries: Entries::Tracks(tracks.to_vec()),
            state: nums(&question.beside.state),
            mover: Lin::num(question.beside.mover),
        };
        let asked = |this: Self| {
            this.allows(&spot)
                .and(|| this.gives(&spot, question.result))
        };
        if question.yes {
            asked(self)
        } else {
            self.not(asked)
        }
    }

    pub fn agrees(self) -> Formula {
        let questions = self.findings.questions.borrow();
        let answers = Vec::from_iter(questions.iter().zip(self.answers));
        all(&answers, |&(question, rows)| {
            self.every(Self::some_entries, &|entries| {
                let Entries::Tracks(tracks) = entries else {
                    unreachable!("only rows have questions")
                };
                let is_listed = |_| Formula::Atom(Atom::Table(rows.clone()), tracks.clone());
                self.implies(is_listed, || self.is_answer(question, tracks))
            })
        })
    }

    fn along(self, rows: &Automaton, runs: &[Run], state: usize, rest: Rest<usize>) -> Formula {
        let Some(((count, value), later)) = runs.split_first() else {
            return rest(&state);
        };
        let go_on = |state: &usize| self.along(rows, later, *state, rest);
        let repeat = |value: i128| {
            // A value that no cell can hold is reached only where the count is surely 0.
            match usize::try_from(value + 1) {
                Ok(letter) if letter < rows.letters() => {
                    self.iterated(|state| rows.step(state, letter), state, count, &go_on)
                }
                _ => Formula::Other("it asks about a value that no cell can hold"),
            }
        };
        let values = 0..=i128::from(self.row_most().unwrap_or(0));
        self.ite(
            |this| this.le(count, &Lin::num(0)),
            || go_on(&state),
            || match value.as_num() {
                Some(value) => repeat(value),
                None => cases(values, |x| self.eq(value, &Lin::num(x)), repeat),
            },
        )
    }

    /// Where `count` steps lead, by cases of the place on their cycle.
    fn iterated(
        self,
        step: impl Fn(usize) -> usize,
        start: usize,
        count: &Lin,
        rest: Rest<usize>,
    ) -> Formula {
        let mut path = vec![start];
        let lead = loop {
            let next = step(path[path.len() - 1]);
            match path.iter().position(|state| *state == next) {
                Some(earlier) => break earlier as i128,
                None => path.push(next),
            }
        };
        let cycle = path.len() as i128 - lead;
        let after = |steps: i128| rest(&path[steps as usize]);
        match count.as_num() {
            Some(steps) if steps < lead => after(steps),
            Some(steps) => after((steps - lead) % cycle + lead),
            None => self.ite(
                |this| this.lt(count, &Lin::num(lead)),
                || cases(0..lead, |steps| self.eq(count, &Lin::num(steps)), after),
                || {
                    let leaves = |r: i128| self.multiple(&plus(count, -lead - r), cycle);
                    cases(0..cycle, leaves, |r| after(r + lead))
                },
            ),
        }
    }
}
