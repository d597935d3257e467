//! Which positions a rule is proved for: all of them where the certificate settles all, and otherwise a stated range.

use super::Frame;
use crate::engine::term::{MOVER, Name, Term, Values};
use petgraph::algo::toposort;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::Comparison::AtMost;
use winproof_verify::{Budget, Certificate, Evidence, Facts, Limits, Verified, Winner};

/// The most points in a range, and the most steps for solving it and for checking the solution.
const MOST_POINTS: i64 = 70_000;
const STEPS: u64 = 80_000_000;
/// The side of the box that stands in for all sizes, for one number, two numbers, and so on.
const SIDES: [i64; 6] = [1023, 70, 23, 11, 7, 4];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    Everywhere,
    /// The greatest value of each number.
    UpTo(Vec<i64>),
    /// The greatest sum of the numbers.
    Total(i64),
    /// The greatest value of the only number, which is not 0.
    Positive(i64),
}

impl Scope {
    fn greatest(&self, frame: &Frame, index: usize) -> Option<i64> {
        match self {
            Scope::Everywhere => None,
            _ if *frame.names[index] == *MOVER => Some(2),
            Scope::UpTo(bounds) => Some(bounds[index]),
            Scope::Total(greatest) | Scope::Positive(greatest) => Some(*greatest),
        }
    }

    /// The variables of a claim about the scope, which [`Scope::condition`] must then restrict.
    pub(super) fn ranges(&self, frame: &Frame) -> Vec<(Name, Option<Values>)> {
        let range = |greatest| Values::interval(Term::Number(0), Term::Number(greatest));
        let names = frame.names.iter().cloned().enumerate();
        names
            .map(|(index, name)| (name, self.greatest(frame, index).map(range)))
            .collect()
    }

    pub fn condition(&self, frame: &Frame) -> Term {
        let at_most = |term: &Term, bound: &i64| term.is(AtMost, &Term::Number(*bound));
        let variables = frame.sizes();
        match self {
            Scope::Everywhere => Term::Truth(true),
            Scope::UpTo(bounds) => {
                Term::all(variables.iter().zip(bounds).map(|(v, b)| at_most(v, b)))
            }
            Scope::Total(total) => at_most(&Term::sum(variables), total),
            Scope::Positive(greatest) => {
                variables[0].among(Values::interval(Term::Number(1), Term::Number(*greatest)))
            }
        }
    }

    pub fn contains(&self, point: &[i64]) -> bool {
        match self {
            Scope::Everywhere => true,
            Scope::UpTo(bounds) => point.iter().zip(bounds).all(|(n, bound)| n <= bound),
            Scope::Total(total) => sum(point) <= *total,
            Scope::Positive(greatest) => (1..=*greatest).contains(&point[0]),
        }
    }

    /// The points of a box within it, by rising total.
    pub fn small_points(&self, frame: &Frame) -> Vec<Vec<i64>> {
        let count = frame.names.len();
        let scope = match self {
            Scope::Everywhere => &Scope::UpTo(vec![SIDES[frame.sizes().len() - 1]; count]),
            bounded => bounded,
        };
        let mut points = scope.points(frame).unwrap_or_default();
        points.sort_by_key(|point| sum(point));
        points
    }

    /// Its points, with heaps in rising order only. `None` if there are too many.
    fn points(&self, frame: &Frame) -> Option<Vec<Vec<i64>>> {
        let mut points = vec![Vec::new()];
        let mut volume = 1i64;
        for index in 0..frame.names.len() {
            let greatest = self.greatest(frame, index)?;
            volume = volume.checked_mul(greatest.checked_add(1)?)?;
            if volume > MOST_POINTS {
                return None;
            }
            let longer = |point: &Vec<i64>| -> Vec<Vec<i64>> {
                let least = point.last().filter(|_| index < frame.heaps);
                let values = *least.unwrap_or(&0)..=greatest;
                values.map(|n| [point, &[n][..]].concat()).collect()
            };
            points = points.iter().flat_map(longer).collect();
        }
        points.retain(|point| self.contains(point));
        Some(points)
    }
}

fn sum(point: &[i64]) -> i64 {
    point.iter().fold(0, |sum, n| sum.saturating_add(*n))
}

pub struct Settled {
    pub scope: Scope,
    /// Checked facts that cover the scope, unless the certificate's own do.
    pub facts: Option<Facts>,
    /// How every move changes the sum of the numbers, if that is known.
    pub trend: Option<Ordering>,
}

pub fn settle(
    frame: &Frame,
    certificate: &Certificate,
    verified: &Verified,
    limits: &Limits,
) -> Option<Settled> {
    if verified.facts.settles_every_position() {
        return Some(Settled {
            scope: Scope::Everywhere,
            facts: None,
            trend: None,
        });
    }
    let mut limits = *limits;
    limits.steps = limits.steps.min(STEPS);
    let budget = Budget::new(limits);
    let rules = Rules::new(&verified.game, &budget);
    let named = named_points(frame, certificate, verified, &rules)?;
    let has_zero = named.contains(&vec![0]);
    let (mut scope, mut graph) = closed_scope(frame, &rules, named)?;
    let mut evidence = graph.strategy(&rules);
    // Where a move multiplies, play from 0 never ends, but nothing leads there.
    if let (None, Scope::UpTo(bounds), [_], false) = (&evidence, &scope, &frame.names[..], has_zero)
    {
        scope = Scope::Positive(bounds[0]);
        graph = Graph::new(frame, &rules, &scope).filter(|graph| graph.outside.is_empty())?;
        evidence = graph.strategy(&rules);
    }
    let evidence = evidence?;
    let budget = Budget::new(limits);
    let facts = Facts::check(&Rules::new(&verified.game, &budget), &[evidence]).ok()?;
    Some(Settled {
        scope,
        facts: Some(facts),
        trend: graph.trend(frame),
    })
}

/// The starts, and the positions that the evidence reaches.
fn named_points(
    frame: &Frame,
    certificate: &Certificate,
    verified: &Verified,
    rules: &Rules,
) -> Option<Vec<Vec<i64>>> {
    let mut named: Vec<Position> = verified.starts.iter().map(|(at, _)| at.clone()).collect();
    for evidence in &certificate.evidence {
        match evidence {
            Evidence::Strategy { nodes } if nodes.len() as i64 <= MOST_POINTS => {
                for (text, _) in nodes {
                    named.push(rules.read_position(text).ok()?);
                }
            }
            Evidence::NimTable { values, .. } => named.push(vec![values.len() as i64 - 1]),
            Evidence::NimList { .. } | Evidence::FewHeaps { .. } => {}
            _ => return None,
        }
    }
    named.iter().map(|at| frame.point(at)).collect()
}

/// A scope that holds the named points and that no move leaves, with its moves.
fn closed_scope(frame: &Frame, rules: &Rules, mut named: Vec<Vec<i64>>) -> Option<(Scope, Graph)> {
    let total = Scope::Total(named.iter().map(|point| sum(point)).max()?);
    // A game that counts upwards needs a larger box than its starts do.
    for _ in 0..4 {
        let greatest = |index: usize| match index < frame.heaps {
            true => named.iter().map(|point| point[frame.heaps - 1]).max(),
            false => named.iter().map(|point| point[index]).max(),
        };
        let scope = Scope::UpTo(
            (0..frame.names.len())
                .map(greatest)
                .collect::<Option<_>>()?,
        );
        let graph = Graph::new(frame, rules, &scope)?;
        if graph.outside.is_empty() {
            return Some((scope, graph));
        }
        named.extend(graph.outside);
        if frame.names.len() > 1
            && !frame.has_mover
            && let Some(graph) = Graph::new(frame, rules, &total)
            && graph.outside.is_empty()
        {
            return Some((total, graph));
        }
    }
    None
}

/// The positions of a scope, with the verifier's own account of their moves.
struct Graph {
    positions: Vec<Position>,
    options: Vec<Vec<u32>>,
    finished: Vec<Option<Winner>>,
    /// The points beyond the scope that a move leads to.
    outside: Vec<Vec<i64>>,
}

impl Graph {
    fn new(frame: &Frame, rules: &Rules, scope: &Scope) -> Option<Graph> {
        let mut positions = Vec::new();
        for mut point in scope.points(frame)? {
            if rules.normalise(&mut point).ok()? {
                positions.push(point);
            }
        }
        let numbers: FxHashMap<Position, u32> = positions.iter().cloned().zip(0..).collect();
        let mut graph = Graph {
            positions,
            options: Vec::new(),
            finished: Vec::new(),
            outside: Vec::new(),
        };
        for position in &graph.positions {
            let (options, finished) = rules.options(position).ok()?;
            let mut inside = Vec::new();
            for option in options {
                match numbers.get(&option) {
                    Some(number) => inside.push(*number),
                    None => graph.outside.push(frame.point(&option)?),
                }
            }
            graph.options.push(inside);
            graph.finished.push(finished);
        }
        Some(graph)
    }

    fn trend(&self, frame: &Frame) -> Option<Ordering> {
        let total = |index: usize| {
            let position = &self.positions[index];
            sum(&position[..position.len() - usize::from(frame.has_mover)])
        };
        let is_kept = |trend: &Ordering| {
            self.options.iter().enumerate().all(|(from, options)| {
                options
                    .iter()
                    .all(|to| total(*to as usize).cmp(&total(from)) == *trend)
            })
        };
        [Ordering::Less, Ordering::Greater]
            .into_iter()
            .find(is_kept)
    }

    /// Every losing position with its replies. `None` if play can go round in a circle, or end in a draw.
    fn strategy(&self, rules: &Rules) -> Option<Evidence> {
        let mut moves = DiGraph::<(), ()>::new();
        for _ in &self.positions {
            moves.add_node(());
        }
        for (from, options) in (0u32..).zip(&self.options) {
            moves.extend_with_edges(options.iter().map(|to| (*to, from)));
        }
        let mut nodes = Vec::new();
        let mut node_at: Vec<Option<u32>> = vec![None; self.positions.len()];
        let mut reply_at = node_at.clone();
        for index in toposort(&moves, None).ok()?.into_iter().map(|n| n.index()) {
            let options = || self.options[index].iter().map(|option| *option as usize);
            reply_at[index] = options().find_map(|option| node_at[option]);
            let is_losing = match self.finished[index] {
                Some(Winner::Draw) => return None,
                Some(winner) => winner == Winner::Second,
                None => reply_at[index].is_none(),
            };
            if is_losing {
                node_at[index] = Some(nodes.len() as u32);
                let replies = options().map(|option| reply_at[option]).collect();
                nodes.push((rules.spell(&self.positions[index]), replies));
            }
        }
        Some(Evidence::Strategy { nodes })
    }
}
