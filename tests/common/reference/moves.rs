//! What one `move` line does to a position. The results leave out the player to move, and need not be positions.

use super::expression::{Tree, Words};
use super::shape::Collection;
use super::value::Scope;
use std::collections::BTreeMap;

pub struct Move {
    pub by: Option<Tree>,
    pattern: Vec<Tree>,
    results: Vec<Tree>,
    ranges: Vec<Tree>,
    guard: Option<Tree>,
}

impl Move {
    /// Reads what follows the word `move`.
    pub fn read(words: &mut Words) -> Move {
        let mut heading = Vec::new();
        while !words.eat(":") {
            heading.push(words.take());
        }
        Move {
            by: match &heading[..] {
                [.., by, player] if by == "by" => Some(Tree(player.clone(), vec![])),
                _ => None,
            },
            pattern: words.list(Words::target),
            results: words.then("->").list(Words::copies),
            ranges: match words.eat("for") {
                true => words.list(Words::binding),
                false => Vec::new(),
            },
            guard: words.eat("if").then(|| words.expression()),
        }
    }

    pub fn results<'a>(&'a self, outer: &Scope<'a>) -> Vec<Vec<i64>> {
        if self
            .by
            .as_ref()
            .is_some_and(|player| outer.value(player) != outer.value(&Tree("mover".into(), vec![])))
        {
            return Vec::new();
        }
        let shape = &outer.names.shape;
        let (items, ..) = shape.split(outer.here.unwrap());
        let is_heap = |Tree(name, _): &&Tree| name != "[" && !shape.state.contains(name);
        let heaps: Vec<&Tree> = self.pattern.iter().filter(is_heap).collect();
        let mut results = Vec::new();
        for chosen in choices(heaps.len(), items.len()) {
            let named = heaps.iter().zip(&chosen);
            let mut scopes = vec![named.fold(outer.clone(), |scope, (heap, at)| {
                scope.with(&heap.0, items[*at])
            })];
            for range in &self.ranges {
                scopes = scopes.iter().flat_map(|scope| scope.each(range)).collect();
            }
            scopes.retain(|scope| self.guard.iter().all(|guard| scope.holds(guard)));
            results.extend(
                scopes
                    .iter()
                    .filter_map(|scope| self.result(scope, &chosen)),
            );
        }
        results
    }

    fn result<'a>(&'a self, scope: &Scope<'a>, chosen: &[usize]) -> Option<Vec<i64>> {
        let shape = &scope.names.shape;
        let (items, old_state, _) = shape.split(scope.here.unwrap());
        let mut state = old_state.to_vec();
        // For each place that changes, what stands there now.
        let mut written: BTreeMap<usize, Option<i64>> =
            chosen.iter().map(|at| (*at, None)).collect();
        let mut assigned = 0;
        for (Tree(name, indices), result) in self.pattern.iter().zip(&self.results) {
            if let Some(at) = shape.state.iter().position(|variable| variable == name) {
                state[at] = scope.value(result);
                assigned += 1;
            } else if name == "[" && indices[0].0 == "for each" {
                for at in 0..items.len() {
                    let named = indices.iter().zip(shape.indices(at));
                    let inner = named.fold(scope.clone(), |inner, (each, index)| {
                        inner.with(&each.1[0].0, index)
                    });
                    written.insert(at, (!inner.is_nothing(result)).then(|| inner.value(result)));
                }
            } else if name == "[" {
                let at = shape.place(&scope.values(indices), items.len())?;
                let value = (!scope.is_nothing(result)).then(|| scope.value(result));
                if written.insert(at, value).is_some() {
                    return None;
                }
            }
        }
        let now = |(at, old): (usize, &i64)| written.get(&at).copied().unwrap_or(Some(*old));
        let mut sizes: Vec<i64> = items.iter().enumerate().filter_map(now).collect();
        if matches!(shape.collection, Collection::Heaps(_)) {
            sizes.extend(scope.sizes(&self.results[assigned..])?);
        }
        Some([sizes, state].concat())
    }
}

/// Each way to give `count` names different places.
fn choices(count: usize, places: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |ways, _| {
        let longer = |way: &Vec<usize>| {
            let free = (0..places).filter(|at| !way.contains(at));
            free.map(|at| [&way[..], &[at]].concat())
                .collect::<Vec<_>>()
        };
        ways.iter().flat_map(longer).collect()
    })
}

/// The heaps that the moves of an octal code leave.
pub fn octal_results(digits: &[u32], heaps: &[i64]) -> Vec<Vec<i64>> {
    let mut results = Vec::new();
    for (at, heap) in heaps.iter().enumerate() {
        for (rest, digit) in (0..=*heap).rev().zip(digits) {
            let whole = (digit & if rest == 0 { 1 } else { 2 } != 0).then_some(0);
            for part in whole
                .into_iter()
                .chain((1..rest).filter(|_| digit & 4 != 0))
            {
                results.push([&heaps[..at], &[part, rest - part], &heaps[at + 1..]].concat());
            }
        }
    }
    results
}
