//! Reads the invariants of a verified certificate into automata on binary tracks, lowest digit first.

use super::entries::row_tracks;
use super::lowering::{Beside, Descent, Invariant, Part, Subject};
use crate::report::export::lean::automaton::{Automaton, each_letter, explore, reversal};
use crate::report::export::lean::evidence::load;
use crate::report::export::lean::expr::{Cmp, Expr, Link, Reading};
use crate::report::export::lean::forms::Form;
use crate::report::export::lean::rulebook::{Collection, Layout, Rulebook};
use crate::report::export::lean::translate::Translator;
use rustc_hash::FxHashSet;
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::parse_measure;
use winproof_verify::{self as certificate, Dictionary, End, Evidence};

const TOO_LARGE: &str = "its automata are too large for Lean's kernel";
/// The most values of the state variables beside a row. The formula of a move has a case for each pair.
const MAX_STATES: usize = 64;

type Read<T> = Result<T, &'static str>;

pub fn subject<'a>(rules: &'a Rulebook, source: &Rules, pieces: &[Evidence]) -> Read<Subject<'a>> {
    let layout = &rules.layout;
    let mut invariants = Vec::new();
    for piece in pieces {
        match piece {
            Evidence::RowInvariant { parts, measure } => {
                let parts = parts.iter().map(|part| on_rows(layout, part));
                invariants.push(Invariant {
                    parts: parts.collect::<Option<_>>().ok_or(TOO_LARGE)?,
                    descent: measure.as_ref().map(|order| dictionary(layout, order)),
                });
            }
            Evidence::Invariant { automaton, measure } => invariants.push(Invariant {
                parts: vec![on_numbers(layout, automaton).ok_or(TOO_LARGE)?],
                descent: (measure.as_ref().map(|texts| measures(source, texts))).transpose()?,
            }),
            _ => {}
        }
    }
    invariants.sort_by_key(|invariant| invariant.descent.is_none());
    Ok(Subject {
        rules,
        states: states(layout)?,
        invariants,
    })
}

fn dictionary(layout: &Layout, dictionary: &Dictionary) -> Descent {
    let rank = |value| dictionary.order.iter().position(|listed| *listed == value);
    let values = 0..=layout.most.unwrap_or(0) as usize;
    Descent::Dictionary {
        from_left: dictionary.from == End::Left,
        ranks: values
            .map(|value| rank(value).map_or(0, |at| at + 1))
            .collect(),
    }
}

fn measures(source: &Rules, texts: &[String]) -> Read<Descent> {
    let mut translator = Translator::new(source.game, Form::Situations);
    let measure = |text: &String| {
        let parsed = parse_measure(text, &source.game.layout, &source.budget.limits);
        translator.of_situation(&parsed.map_err(|_| "its measure cannot be read")?)
    };
    texts
        .iter()
        .map(measure)
        .collect::<Read<_>>()
        .map(Descent::Measures)
}

/// A state of a row's automaton on tracks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Progress {
    Cells(u32),
    /// An accepted row has ended.
    Ended,
    Dead,
}

fn on_rows(layout: &Layout, part: &certificate::Part) -> Option<Part> {
    let accepting: FxHashSet<_> = part.accepting.iter().collect();
    let accepts = |progress: &Progress| match progress {
        Progress::Cells(state) => accepting.contains(state),
        Progress::Ended => true,
        Progress::Dead => false,
    };
    let step = |progress: &Progress, letter: usize| match (progress, letter) {
        (_, 0) if accepts(progress) => Progress::Ended,
        (Progress::Cells(state), 1..) => (part.transitions[*state as usize].get(letter - 1))
            .map_or(Progress::Dead, |next| Progress::Cells(*next)),
        _ => Progress::Dead,
    };
    let tracks = row_tracks(layout.most?);
    let successors = |progress: &Progress| each_letter(tracks, |letter| step(progress, letter));
    let start = Progress::Cells(0);
    let trace = explore((false, tracks), start, successors, accepts, |_| 0_u8.into())?;
    let (state, mover) = part.beside.split_at(layout.state);
    Some(Part {
        stage: part.stage,
        beside: Some(Beside {
            state: state.to_vec(),
            mover: mover.first().copied().unwrap_or(1),
        }),
        automaton: trace.walk.minimal().0.into(),
    })
}

fn on_numbers(layout: &Layout, automaton: &certificate::Automaton) -> Option<Part> {
    let mut set = load(automaton, &[2])?;
    if set.msd {
        set = reversal(&set)?.walk.minimal().0;
        set.msd = false;
    }
    let heaps = (layout.size).filter(|_| layout.collection == Collection::FixedHeaps);
    // Lean keeps the heaps in ascending order, and the set may hold them in any.
    for _ in 0..heaps.unwrap_or(0) {
        for first in 1..heaps.unwrap_or(0) {
            set = with_swap(&set, first - 1)?;
        }
    }
    Some(Part {
        stage: 0,
        beside: None,
        automaton: set.into(),
    })
}

/// Adds to a set its image when this track changes places with the next.
fn with_swap(set: &Automaton, track: usize) -> Option<Automaton> {
    let swapped =
        |letter: usize| letter ^ (((letter >> track ^ letter >> (track + 1)) & 1) * (3 << track));
    let successors = |&(p, q): &(usize, usize)| {
        each_letter(set.tracks, |x| (set.step(p, x), set.step(q, swapped(x))))
    };
    let accepts = |&(p, q): &(usize, usize)| set.finals[p] || set.finals[q];
    let trace = explore((false, set.tracks), (0, 0), successors, accepts, |_| {
        0_u8.into()
    })?;
    Some(trace.walk.minimal().0)
}

/// The values that state variables may have beside a row. Lean checks that there are no others.
fn states(layout: &Layout) -> Read<Vec<Vec<i64>>> {
    let (None, Some(condition), 1..) = (layout.size, &layout.condition, layout.state) else {
        return Ok(Vec::new());
    };
    let mut states = vec![Vec::new()];
    for variable in 0..layout.state {
        let most = upper_bound(condition, variable);
        if most >= (MAX_STATES / states.len()) as i64 {
            return Err("its state variables have too many values for Lean's kernel");
        }
        let extended =
            |state: &Vec<i64>| Vec::from_iter((0..=most).map(|x| [state, &[x][..]].concat()));
        states = states.iter().flat_map(extended).collect();
    }
    Ok(states)
}

fn upper_bound(condition: &Expr, variable: usize) -> i64 {
    match condition {
        Expr::Link(Link::And, a, b) => upper_bound(a, variable).min(upper_bound(b, variable)),
        Expr::Cmp(cmp, a, b) => match (&**a, &**b) {
            (Expr::Read(Reading::State(read)), Expr::Num(limit) | Expr::Const(limit, _))
                if *read == variable =>
            {
                (limit.saturating_sub(matches!(cmp, Cmp::Lt).into())).max(0)
            }
            _ => i64::MAX,
        },
        _ => i64::MAX,
    }
}
