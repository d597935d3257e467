//! A formula for the safe positions and, where one was found, a reply rule.

use super::{Kind, Method, SAFE, SO_YOU_WIN, actions, automaton, openings};
use crate::engine::reply::{self, Findings, Scope};
use crate::engine::term::{Evaluator, Term};
use crate::report::explain::solved::Solved;
use crate::report::explain::text::{and, bullets, capitalised, italic, number, numbered, or};
use crate::report::explain::words::Words;
use std::cmp::Ordering;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Comparison::Equal;
use winproof_verify::syntax::Op;

/// How many safe positions are given as examples.
const EXAMPLES: usize = 6;
const FOR_SAMPLES: usize = 24;
const EVALUATION_STEPS: u64 = 5_000_000;

pub fn teach<'a>(solved: &'a Solved<'a>, words: &Words) -> Option<Method<'a>> {
    let findings = reply::find(solved.certificate, solved.verified, solved.limits())?;
    let lesson = Lesson { solved, findings };
    let rule = lesson.rule(words);
    let strategy = lesson.strategy(words);
    let why = lesson.why(words);
    let Findings {
        cases, echo, scope, ..
    } = &lesson.findings;
    let kind = match (cases.is_some() || echo.is_some(), scope) {
        (true, _) => Kind::Rule,
        (false, Scope::Everywhere) if solved.game.is_sum() => Kind::Values,
        (false, Scope::Everywhere) => Kind::Automaton,
        (false, _) => Kind::List,
    };
    Some(Method {
        kind,
        rule: Some(rule),
        strategy,
        why,
        examples: lesson.safe_positions(FOR_SAMPLES),
        choose: Box::new(move |position| lesson.choose(position)),
        is_checked_afresh: true,
    })
}

struct Lesson<'a> {
    solved: &'a Solved<'a>,
    findings: Findings,
}

impl Lesson<'_> {
    fn is_safe(&self, position: &[i64]) -> bool {
        let Findings {
            frame,
            scope,
            losing,
            ..
        } = &self.findings;
        let point = frame.point(position).filter(|point| scope.contains(point));
        let evaluator =
            Evaluator::new(EVALUATION_STEPS).in_numeration(&self.solved.game.numeration);
        // A formula with an endless `exists` has no value here, but it has been proved equal to the evidence.
        point.is_some_and(
            |point| match evaluator.value(losing, &mut frame.bindings(&point)) {
                Some(truth) => truth == 1,
                None => self.solved.is_losing(position),
            },
        )
    }

    /// The move that the reply rule gives, or else any that leaves a safe position.
    fn choose(&self, position: &[i64]) -> Option<Position> {
        let Findings {
            frame,
            scope,
            cases,
            ..
        } = &self.findings;
        let point = frame
            .point(position)
            .filter(|point| scope.contains(point))?;
        let evaluator =
            Evaluator::new(EVALUATION_STEPS).in_numeration(&self.solved.game.numeration);
        for case in cases.iter().flatten() {
            for order in frame.orders() {
                let named: Vec<i64> = order.iter().map(|index| point[*index]).collect();
                let mut bindings = frame.bindings(&named);
                if evaluator.holds(&case.condition, &mut bindings) {
                    let mut after = evaluator.each(&case.after(frame), &mut bindings)?;
                    self.solved.briefly(|rules| rules.normalise(&mut after))?;
                    return Some(after);
                }
            }
        }
        let options = self.solved.options(position)?;
        options.into_iter().find(|option| self.is_safe(option))
    }

    /// The first safe positions, by their total. With several numbers, those with a 0 say too little.
    fn safe_positions(&self, most: usize) -> Vec<Position> {
        let Findings { frame, scope, .. } = &self.findings;
        let mut found = Vec::new();
        for mut point in scope.small_points(frame) {
            let is_dull = frame.sizes().len() > 1 && point[..frame.sizes().len()].contains(&0);
            if !is_dull
                && self.solved.briefly(|rules| rules.normalise(&mut point)) == Some(true)
                && self.is_safe(&point)
            {
                found.push(point);
            }
            if found.len() == most {
                break;
            }
        }
        found
    }

    fn rule(&self, words: &Words) -> String {
        let Findings {
            frame,
            losing,
            in_any_order,
            ..
        } = &self.findings;
        let names = and(frame.names[..frame.heaps].iter().map(|name| italic(name)));
        let order = match in_any_order {
            true => String::new(),
            false => format!(", where {},", words.condition(&frame.is_sorted())),
        };
        let subject = match (frame.heaps, frame.names.len() - frame.heaps) {
            (0, _) => "A position is".into(),
            (1, 0) => format!("A heap of {names} is"),
            (1, _) => format!("A position with a heap of {names} is"),
            (_, 0) if *in_any_order => format!("Heaps of {names} are"),
            (_, 0) => format!("Heaps of {names}{order} are"),
            _ => format!("A position with heaps of {names}{order} is"),
        };
        let statement = words.given(&frame.domain, || {
            match &losing.by_cases().unwrap_or(losing.clone()) {
                Term::Truth(true) => "**Every position is safe.**\n\n".into(),
                Term::Truth(false) => "**No position is safe.**\n\n".into(),
                Term::If(parts) => {
                    let [test, yes, no] = parts.each_ref().map(|part| words.condition(part));
                    let lines = [
                        format!("If {test}, the position is safe exactly when **{yes}**."),
                        format!("Otherwise, it is safe exactly when **{no}**."),
                    ];
                    let naming = match frame.heaps {
                        0 => String::new(),
                        1 => format!("Call the size of the heap {names}.\n\n"),
                        _ => format!("Call the heaps {names}{}.\n\n", order.trim_end_matches(',')),
                    };
                    naming + &bullets(&lines)
                }
                Term::Apply(Op::Or, all) if losing.size() > 16 => {
                    let line = |term: &Term| format!("{}.", capitalised(&words.condition(term)));
                    let lines: Vec<String> = all.iter().map(line).collect();
                    format!(
                        "{subject} safe exactly when one of these holds:\n\n{}",
                        bullets(&lines)
                    )
                }
                _ => format!(
                    "**{subject} safe exactly when {}.**\n\n",
                    words.condition(losing)
                ),
            }
        });
        let padded = match self.solved.game.layout.width() {
            None if frame.heaps > 1 => "A heap that has gone counts as 0. ",
            _ => "",
        };
        let examples = self.safe_positions(EXAMPLES);
        let shown = examples.iter();
        let shown = shown.map(|at| words.briefly_with_turn(&frame.point(at).unwrap_or_default()));
        let examples = match examples.len() {
            0 => String::new(),
            _ => format!(
                "{}Some safe positions: {}. ",
                words.how_positions_are_written(),
                and(shown)
            ),
        };
        format!(
            "{SAFE}\n\n{statement}{}{padded}{examples}{}",
            words.key(),
            self.range(words)
        )
    }

    /// Where the rule has been proved.
    fn range(&self, words: &Words) -> String {
        let Findings {
            frame,
            scope,
            is_whole_game,
            ..
        } = &self.findings;
        match scope {
            Scope::Everywhere => "The rule holds for every size.".into(),
            _ if *is_whole_game => "The rule holds for every position of the game.".into(),
            Scope::UpTo(bounds) if frame.heaps == frame.names.len() => {
                let heaps = match frame.names.len() {
                    1 => "a heap".into(),
                    _ if self.solved.game.layout.width().is_some() => "heaps".into(),
                    count => format!("up to {count} heaps, each"),
                };
                format!(
                    "The rule and the strategy are proved for {heaps} of at most {}.",
                    number(bounds[0])
                )
            }
            _ => format!(
                "The rule and the strategy are proved wherever {}.",
                words.condition(&scope.condition(frame))
            ),
        }
    }

    fn strategy(&self, words: &Words) -> String {
        let Findings {
            frame, cases, echo, ..
        } = &self.findings;
        let mut text = String::from("Always leave a safe position. ");
        let echo = echo
            .as_ref()
            .and_then(|echo| actions::echo(words, frame, echo));
        if let Some((said, _)) = echo {
            text += &format!("{said}\n\n");
        }
        match cases {
            Some(cases) => {
                text += &actions::cases(
                    words,
                    frame,
                    cases,
                    "When you face a position that is not safe",
                )
            }
            None => {
                text += "When you face one that is not safe, go through your moves and test each result against the rule. \
                    Unless the game is over, at least one passes, and any that passes will do.\n\n";
            }
        }
        text + &words.key() + &openings(self.solved, words, &|position| self.choose(position))
    }

    fn why(&self, words: &Words) -> String {
        let second = match self.findings.cases {
            Some(_) => {
                "The strategy gives one: it covers every such position, and its move is always legal."
            }
            None => "",
        };
        let facts = [
            format!(
                "**No move leads from one safe position to another.** {}",
                self.spoiling(words)
            ),
            format!(
                "**From every other position, unless the game is over, some move leads to a safe one.** {second}"
            ),
            format!(
                "**The game ends**, because {}. When it does, the position is safe exactly if the player who left it has won.",
                self.progress(words)
            ),
        ];
        let range = match self.findings.scope {
            Scope::Everywhere => "for every size at once, and not just on examples",
            _ if self.findings.is_whole_game => "for every position of the game",
            _ => "for every position in the range given above",
        };
        format!(
            "{}{SO_YOU_WIN} The checker has proved these facts {range}.",
            numbered(&facts)
        )
    }

    /// Why no move keeps the rule: by remainders if that is all there is to it, and otherwise on an example.
    fn spoiling(&self, words: &Words) -> String {
        if let Some(argument) = self.by_remainders(words) {
            return argument;
        }
        let with_few_moves = |position: Position| {
            let options = self.solved.options(&position)?;
            (2..=8)
                .contains(&options.len())
                .then_some((position, options))
        };
        let Some((position, options)) = self
            .safe_positions(EXAMPLES)
            .into_iter()
            .rev()
            .find_map(with_few_moves)
        else {
            return String::new();
        };
        let frame = &self.findings.frame;
        let briefly = |at: &Position| words.briefly(&frame.point(at).unwrap_or_default());
        let none = if options.len() == 2 {
            "neither"
        } else {
            "none"
        };
        format!(
            "For example, from {} the moves lead to {}, and {none} of those is safe.",
            briefly(&position),
            or(options.iter().map(briefly))
        )
    }

    /// For a rule about the remainder of the only number, where each move changes it by one of a few amounts.
    fn by_remainders(&self, words: &Words) -> Option<String> {
        let Findings { frame, losing, .. } = &self.findings;
        let [variable] = &frame.variables()[..] else {
            return None;
        };
        let (Term::Apply(Op::Remainder, both), safe) = (match losing {
            Term::In(item, values) if !values.is_interval => (&**item, &values.parts[..]),
            Term::Chain(both, _) if *losing == both[0].is(Equal, &both[1]) => {
                (&both[0], &both[1..])
            }
            _ => return None,
        }) else {
            return None;
        };
        let modulus = both[1]
            .as_number()
            .filter(|m| *m > 1 && both[0] == *variable)?;
        let safe: Vec<i64> = safe.iter().map(Term::as_number).collect::<Option<_>>()?;
        let rises = frame
            .fixed_rises()
            .filter(|rises| rises.len() <= 12 && safe.len() <= 4)?;
        let name = words.maths(variable);
        let (least, most) = rises
            .iter()
            .map(|rise| rise.unsigned_abs())
            .fold((u64::MAX, 0), |(least, most), size| {
                (least.min(size), most.max(size))
            });
        if safe.len() == 1 && least > 0 && most < modulus.unsigned_abs() {
            return Some(format!(
                "A move changes {name} by at least {least} and at most {most}, but two safe positions differ by a multiple of {modulus}."
            ));
        }
        let mut clauses = Vec::new();
        for from in &safe {
            let reached = rises
                .iter()
                .map(|rise| (from % modulus + rise % modulus).rem_euclid(modulus));
            let reached: std::collections::BTreeSet<i64> = reached.collect();
            if safe.iter().any(|left| reached.contains(left)) {
                return None;
            }
            clauses.push(format!(
                "from remainder {from} a move can only give remainder {}",
                or(reached)
            ));
        }
        Some(format!(
            "Divide {name} by {modulus}: {}.",
            clauses.join("; ")
        ))
    }

    fn progress(&self, words: &Words) -> String {
        let Findings {
            frame,
            trend,
            scope,
            ..
        } = &self.findings;
        let Some((quantity, direction)) = trend else {
            return match scope {
                Scope::Everywhere => automaton::progress(self.solved, words),
                _ => "no position can come round again".into(),
            };
        };
        let quantity = match *quantity == Term::sum(frame.heap_variables()) {
            true => "the number of tokens".into(),
            false => words.maths(quantity),
        };
        match direction {
            Ordering::Greater => format!("every move raises {quantity}, which has a limit"),
            _ => format!("every move lowers {quantity}"),
        }
    }
}
