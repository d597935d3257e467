//! Puts evidence and statement together into a certificate, and verifies it.

use super::{Proof, Prover};
use crate::engine::search::Search;
use crate::engine::solve::oracle::{Method, Oracle};
use crate::engine::strategy::{self, Effort};
use crate::source::edit;
use std::collections::BTreeSet;
use winproof_verify::meaning::Position;
use winproof_verify::{Certificate, Evidence, FORMAT, Result, Span, Winner, verify};

/// The steps that a search gets for the starts when other evidence already settles them.
const OPTIONAL_SEARCH: u64 = 10_000_000;

impl<'a> Prover<'a> {
    /// Proves everything from `general`, with a strategy for the starts beside it where one is wanted and cheap.
    pub(super) fn assemble_around(&self, general: &Evidence) -> Result<Proof> {
        let starts = self.starts.concat();
        let mut search = Search::new(self.game, &self.options.limits);
        let with_strategy = |mut search: Search| {
            let mut evidence = self.strategy(&mut search, &starts)?;
            evidence.push(general.clone());
            let statement = self.statement(|position| search.winner(position).ok());
            // The verifier has the same limit on memory, so the search gives its share back first.
            drop(search);
            self.certify(statement, evidence)
        };
        match self.options.by {
            Some(Method::Strategy) => return with_strategy(search),
            None if is_cheap(&mut search, &starts) => match with_strategy(search) {
                Err(error) if error.status() == 3 => {}
                outcome => return outcome,
            },
            _ => drop(search),
        }
        self.certify(self.source.text.clone(), vec![general.clone()])
    }

    /// Proves everything from what an oracle's table and search have found. `asked` holds the positions in claims.
    pub(super) fn assemble_from(
        &self,
        oracle: &mut Oracle<'a>,
        asked: BTreeSet<Position>,
        needs_table: bool,
    ) -> Result<Proof> {
        let starts = self.starts.concat();
        let is_searched = |position: &&Position| !oracle.is_tabulated(position);
        let mut searched: Vec<Position> = starts
            .iter()
            .chain(&asked)
            .filter(is_searched)
            .cloned()
            .collect();
        let tabulated: Vec<Position> = starts
            .iter()
            .filter(|position| !is_searched(position))
            .cloned()
            .collect();
        let table = oracle.table.evidence();
        if searched.is_empty() && needs_table {
            return self.assemble_around(&table);
        }
        let mut needs_table = needs_table || !tabulated.is_empty();
        if asked.is_empty() && self.options.by.is_none() && is_cheap(&mut oracle.search, &tabulated)
        {
            searched = starts;
            needs_table = !self.game.claims.is_empty();
        }
        let mut evidence = self.strategy(&mut oracle.search, &searched)?;
        evidence.extend(needs_table.then_some(table));
        let statement = self.statement(|position| oracle.winner(position).ok());
        oracle.search = Search::new(self.game, &self.options.limits);
        self.certify(statement, evidence)
    }

    fn strategy(&self, search: &mut Search, positions: &[Position]) -> Result<Vec<Evidence>> {
        let effort = if self.options.smallest {
            Effort::Smallest
        } else {
            Effort::Quick
        };
        strategy::evidence(self.game, search, positions, effort)
    }

    /// Verifies the certificate. Verdicts that the statement still lacks come from the verifier, which then runs again.
    fn certify(&self, statement: String, evidence: Vec<Evidence>) -> Result<Proof> {
        let mut certificate = Certificate {
            format: FORMAT.into(),
            game: statement,
            evidence,
        };
        let mut verified = verify(&certificate, &self.options.limits)?;
        let established: rustc_hash::FxHashMap<&[i64], Winner> = verified
            .starts
            .iter()
            .map(|(at, winner)| (&at[..], *winner))
            .collect();
        let complete = self.statement(|position| established.get(position).copied());
        if complete != certificate.game {
            certificate.game = complete;
            verified = verify(&certificate, &self.options.limits)?;
        }
        Ok(Proof {
            certificate,
            verified,
            starts_by_line: self.starts.iter().map(Vec::len).collect(),
        })
    }

    /// The user's text, with a verdict on each start line that has none and whose positions all have the same winner.
    fn statement(&self, mut winner: impl FnMut(&[i64]) -> Option<Winner>) -> String {
        let open = self
            .game
            .starts
            .iter()
            .zip(&self.starts)
            .filter(|(start, _)| start.winner.is_none());
        let verdicts = open.filter_map(|(start, positions)| {
            let first = winner(&positions[0])?;
            let is_shared = positions
                .iter()
                .all(|position| winner(position) == Some(first));
            is_shared.then(|| {
                (
                    Span {
                        start: start.span.end,
                        ..start.span
                    },
                    format!(" {first}"),
                )
            })
        });
        edit::replace(&self.source.text, verdicts.collect())
    }
}

/// Whether there are positions, and a search settles them all quickly.
fn is_cheap(search: &mut Search, positions: &[Position]) -> bool {
    let ceiling = search.rules.meter().allow(OPTIONAL_SEARCH);
    search.focus(positions);
    let is_solved = positions
        .iter()
        .all(|position| search.winner(position).is_ok());
    search.rules.meter().restore(ceiling);
    is_solved && !positions.is_empty()
}
