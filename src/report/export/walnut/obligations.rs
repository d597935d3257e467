//! The rules of a game as Walnut definitions, and the checks that make an automaton a proof.

use super::Script;
use super::formula::{Helpers, none_negative};
use super::sum::Sum;
use super::text::{TRUE, all, any, bind, implies, not};
use winproof_verify::syntax::Comparison::{AtLeast, Equal, Less};
use winproof_verify::syntax::{Collection, Expr, Kind, Move, Op, Range, Variable, Verdict};
use winproof_verify::{Result, Winner};

/// Says something about the results of a move.
type Test<'a> = &'a dyn Fn(&[Sum], &mut Helpers) -> Result<String>;

/// One variable for each size, in alphabetical order.
fn sizes(letter: char, count: usize) -> Vec<Sum> {
    ('a'..='z')
        .take(count)
        .map(|place| Sum::variable(format!("{letter}{place}")))
        .collect()
}

impl Script<'_> {
    /// Says that some choice of the `for` variables passes the guard, and gives results that pass the test.
    fn some_result(
        &self,
        rule: &Move,
        ranges: &[(Variable, Range)],
        scope: &[Sum],
        test: Test,
    ) -> Result<String> {
        let translator = &self.translator;
        if let Some(((variable, range), later)) = ranges.split_first() {
            return translator.some(variable, Some(range), scope, &|scope| {
                self.some_result(rule, later, scope, test)
            });
        }
        let guard = rule
            .guard
            .as_ref()
            .map(|guard| translator.condition(guard, scope))
            .transpose()?;
        let passes = translator
            .atom(|helpers| test(&translator.numbers(&rule.results, scope, helpers)?, helpers))?;
        Ok(all(guard.into_iter().chain([passes])))
    }

    /// What moves, endings and measures see of a position. Summaries that nothing `reads` are left 0.
    fn scope(&self, position: &[Sum], reads: [bool; 3], helpers: &mut Helpers) -> Result<Vec<Sum>> {
        if !self.translator.rules.game.layout.has_heaps() {
            return Ok(position.to_vec());
        }
        let [mut total, mut count, mut largest] = [(); 3].map(|()| Sum::default());
        for size in position {
            total = total.plus(1, size)?;
            if reads[1] {
                count = count.plus(
                    1,
                    &self
                        .translator
                        .extreme(Op::Min, size, &Sum::constant(1), helpers)?,
                )?;
            }
            if reads[2] {
                largest = self.translator.extreme(Op::Max, size, &largest, helpers)?;
            }
        }
        Ok(vec![total, count, largest])
    }

    /// Says that one move line leads from `x` to `y`, where `chosen` are the places of its first heaps.
    fn step(&self, rule: &Move, chosen: &[usize], x: &[Sum], y: &[Sum]) -> Result<String> {
        let game = self.translator.rules.game;
        if chosen.len() < rule.pattern.len() {
            let free = (0..x.len()).filter(|place| !chosen.contains(place));
            let steps = free.map(|place| self.step(rule, &[chosen, &[place]].concat(), x, y));
            return steps.collect::<Result<Vec<_>>>().map(any);
        }
        let gives = self.translator.atom(|helpers| {
            let mut scope = self.scope(x, game.reads_summary, helpers)?;
            scope.extend(
                chosen
                    .iter()
                    .filter(|_| game.layout.has_heaps())
                    .map(|place| x[*place].clone()),
            );
            self.some_result(rule, &rule.ranges, &scope, &|results, _| {
                let equations = chosen
                    .iter()
                    .zip(results)
                    .map(|(place, result)| y[*place].compare(Equal, result));
                equations.collect::<Result<Vec<_>>>().map(all)
            })
        })?;
        let kept = (0..x.len())
            .filter(|place| !chosen.contains(place))
            .map(|i| format!("{}={}", y[i], x[i]));
        Ok(all([gives].into_iter().chain(kept)))
    }

    fn measure(&self, entry: &Expr, position: &[Sum], helpers: &mut Helpers) -> Result<Sum> {
        let reads = [0, 1, 2]
            .map(|slot| entry.contains(|kind| matches!(kind, Kind::Variable(v) if v.slot == slot)));
        self.translator
            .number(entry, &self.scope(position, reads, helpers)?, helpers)
    }

    /// Defines `position`, `move`, `finished` and `lost`.
    fn rules(&mut self, x: &[Sum], y: &[Sum]) -> Result<()> {
        let game = self.translator.rules.game;
        let position = match (&game.layout.condition, game.layout.collection) {
            (Some(condition), _) => self.translator.condition(condition, x)?,
            (_, Collection::FixedHeaps { nonempty: true, .. }) => {
                all(x.iter().map(|size| format!("{size}>=1")))
            }
            _ => TRUE.into(),
        };
        self.define("position", "The sizes are a position.", x, position);

        let (mut open, mut lost) = (vec![self.call("position", x)], Vec::new());
        for ending in &game.endings {
            let holds = self.translator.atom(|helpers| {
                self.translator.condition(
                    &ending.condition,
                    &self.scope(x, game.reads_summary, helpers)?,
                )
            })?;
            if ending.verdict == Verdict::ForMover(Winner::Second) {
                lost.push(all([all(open.clone()), holds.clone()]));
            }
            open.push(not(&holds));
        }
        let step = |rule: &Move| {
            let named = rule
                .pattern
                .iter()
                .filter(|_| !game.layout.has_heaps())
                .map(|variable| variable.slot);
            self.step(rule, &named.collect::<Vec<_>>(), x, y)
        };
        let steps = any(game.moves.iter().map(step).collect::<Result<Vec<_>>>()?);
        let moves = all([all(open.clone()), self.call("position", y), steps]);
        let both = [x, y].concat();
        self.define(
            "move",
            "A move leads from the first position to the second.",
            &both,
            moves,
        );

        let finished = all([
            self.call("position", x),
            not(&bind('E', y, self.call("move", &both))),
        ]);
        self.define("finished", "The game is over.", x, finished);
        if !game.misere {
            lost.push(all([all(open), self.call("finished", x)]));
        }
        self.define(
            "lost",
            "The game is over, and the player to move has lost it.",
            x,
            any(lost),
        );
        Ok(())
    }

    pub fn losing_set(&mut self, measure: &[Expr]) -> Result<()> {
        let count = self.translator.rules.game.layout.width().unwrap_or(0);
        let (x, y) = (&sizes('x', count), &sizes('y', count));
        self.rules(x, y)?;
        let both = &[&x[..], y].concat();
        let [position, losing, winning, finished, lost] =
            ["position", "losing", "winning", "finished", "lost"].map(|name| self.call(name, x));
        let (moves, next_losing) = (self.call("move", both), self.call("losing", y));
        self.define(
            "winning",
            "Every other position.",
            x,
            all([position.clone(), not(&losing)]),
        );

        let (mut natural, mut falls) = (Vec::new(), any([]));
        for entry in measure.iter().rev() {
            let translator = &self.translator;
            let change = |comparison| {
                translator.atom(|h| {
                    self.measure(entry, y, h)?
                        .compare(comparison, &self.measure(entry, x, h)?)
                })
            };
            falls = any([change(Less)?, all([change(Equal)?, falls])]);
            natural.push(
                translator
                    .atom(|h| self.measure(entry, x, h)?.compare(AtLeast, &Sum::default()))?,
            );
        }
        let escape = bind('E', y, format!("{moves} & {next_losing}"));
        for (name, comment, variables, body) in [
            (
                "domain",
                "The set holds only positions.",
                x,
                format!("{losing} => {position}"),
            ),
            (
                "endings",
                "The set has every finished game right.",
                x,
                format!("{finished} => ({losing} <=> {lost})"),
            ),
            (
                "stability",
                "No move stays in the set.",
                x,
                format!("{losing} => {}", not(&escape)),
            ),
            (
                "absorption",
                "From outside, some move enters it.",
                x,
                format!("({winning} & ~{finished}) => {escape}"),
            ),
            (
                "measure",
                "The measure is never negative.",
                x,
                implies(&position, &all(natural)),
            ),
            (
                "progress",
                "Every move lowers the measure, so play ends.",
                both,
                implies(&moves, &falls),
            ),
        ] {
            self.prove(name, comment, &bind('A', variables, body));
        }
        Ok(())
    }

    /// Says that some move from a heap of size `n` has results that pass the test.
    fn heap_move(&self, n: &Sum, test: Test) -> Result<String> {
        let scope = [Sum::default(), Sum::default(), Sum::default(), n.clone()];
        let legal: Test =
            &|results, helpers| Ok(all([none_negative(results)?, test(results, helpers)?]));
        let moves = self
            .translator
            .rules
            .game
            .moves
            .iter()
            .map(|rule| self.some_result(rule, &rule.ranges, &scope, legal));
        Ok(all([
            format!("{n}>=1"),
            any(moves.collect::<Result<Vec<_>>>()?),
        ]))
    }

    pub fn nim_values(&mut self) -> Result<()> {
        let variables @ [n, v, w] = &["n", "v", "w"].map(Sum::variable);
        let offers = self.heap_move(n, &|left, helpers| {
            self.translator.nim_sum(left, helpers)?.compare(Equal, v)
        })?;
        self.define(
            "offers",
            "A move from heap n leaves heaps whose values xor to v.",
            &variables[..2],
            offers,
        );
        let grows = self.heap_move(n, &|left, _| {
            left.iter()
                .map(|heap| heap.compare(AtLeast, n))
                .collect::<Result<Vec<_>>>()
                .map(any)
        })?;
        let on_n = |name, value: &Sum| self.call(name, &[n.clone(), value.clone()]);
        let (has_v, has_w, offers_v, offers_w) = (
            on_n("nim", v),
            on_n("nim", w),
            on_n("offers", v),
            on_n("offers", w),
        );
        for (name, comment, formula) in [
            (
                "exists",
                "Each heap has a value.",
                format!("A n E v {has_v}"),
            ),
            (
                "unique",
                "No heap has two.",
                format!("A n,v,w ({has_v} & {has_w}) => v=w"),
            ),
            (
                "zero",
                "The empty heap has the value 0.",
                self.call("nim", &[Sum::default(), Sum::default()]),
            ),
            (
                "descent",
                "Every move leaves only smaller heaps.",
                bind('A', &variables[..1], not(&grows)),
            ),
            (
                "stability",
                "No option has the heap's own value.",
                format!("A n,v {has_v} => ~{offers_v}"),
            ),
            (
                "absorption",
                "Every smaller value is an option's.",
                format!("A n,v,w ({has_v} & w<v) => {offers_w}"),
            ),
        ] {
            self.prove(name, comment, &formula);
        }
        Ok(())
    }
}
