//! Puts evidence and statement together into a certificate, and verifies it.

use super::{Proof, Prover};
use crate::engine::plan::{Method, Plan};
use crate::engine::solve::oracle::Oracle;
use crate::engine::task::{Polish, Searcher};
use crate::source::edit;
use std::collections::BTreeSet;
use winproof_verify::meaning::Position;
use winproof_verify::{Certificate, ErrorKind, Evidence, FORMAT, Result, Span, Winner, verify};

/// The steps that a search gets for the starts when other evidence already settles them.
const OPTIONAL_SEARCH: u64 = 10_000_000;

impl<'a> Prover<'a> {
    /// Proves everything from `general`, with a strategy for the starts beside it where one is wanted and cheap.
    pub(super) fn assemble_around(&self, general: &[Evidence]) -> Result<Proof> {
        let starts = self.starts.concat();
        let mut search = Plan::new(self.game, &self.options.limits, None).open_search();
        let with_strategy = |mut search: Box<dyn Searcher + 'a>| {
            let mut evidence = search.evidence(&starts, self.polish())?;
            evidence.extend_from_slice(general);
            let statement = self.statement(|position| search.winner(position).ok());
            // The verifier has the same limit on memory, so the search gives its share back first.
            drop(search);
            self.certify(statement, evidence)
        };
        match self.options.by {
            Some(Method::Strategy) => return with_strategy(search),
            None if is_cheap(&mut *search, &starts) => match with_strategy(search) {
                Err(error) if error.kind() == ErrorKind::Undecided => {}
                outcome => return outcome,
            },
            _ => drop(search),
        }
        self.certify(self.source.text.clone(), general.to_vec())
    }

    /// Proves everything from what an oracle's table and search have found. `asked` holds the positions in claims.
    pub(super) fn assemble_from(
        &self,
        oracle: &mut Oracle<'a>,
        asked: BTreeSet<Position>,
        needs_table: bool,
    ) -> Result<Proof> {
        let starts = self.starts.concat();
        let is_tabulated = |position: &&Position| oracle.is_tabulated(position);
        let mut searched: Vec<Position> = (starts.iter().chain(&asked))
            .filter(|position| oracle.is_searched(position))
            .cloned()
            .collect();
        let tabulated: Vec<Position> = starts.iter().filter(is_tabulated).cloned().collect();
        let values = oracle.value_evidence();
        let mut general = oracle.general_evidence();
        if searched.is_empty() && (needs_table || !general.is_empty()) {
            if needs_table || !tabulated.is_empty() {
                general.splice(..0, values);
            }
            return self.assemble_around(&general);
        }
        let mut needs_table = needs_table || !tabulated.is_empty();
        let may_search_all = asked.is_empty() && general.is_empty() && self.options.by.is_none();
        if may_search_all && is_cheap(&mut *oracle.search, &tabulated) {
            searched = starts;
            needs_table = !self.game.claims.is_empty() || !self.game.asks.is_empty();
        }
        let mut evidence = oracle.search.evidence(&searched, self.polish())?;
        if needs_table {
            evidence.extend(values);
        }
        evidence.extend(general);
        let statement = self.statement(|position| oracle.winner(position).ok());
        // The verifier has the same limit on memory, so the search gives its share back first.
        oracle.search = oracle.plan.open_search();
        self.certify(statement, evidence)
    }

    fn polish(&self) -> Polish {
        if self.options.smallest {
            Polish::Smallest
        } else {
            Polish::Quick
        }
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
        let mut verdicts = Vec::new();
        for (start, positions) in self.game.starts.iter().zip(&self.starts) {
            if start.winner.is_none()
                && let Some(shared) = winner(&positions[0])
                && positions.iter().all(|at| winner(at) == Some(shared))
            {
                let end_of_line = Span {
                    start: start.span.end,
                    ..start.span
                };
                verdicts.push((end_of_line, format!(" {shared}")));
            }
        }
        edit::replace(&self.source.text, verdicts)
    }
}

/// Whether there are positions, and a search settles them all quickly.
fn is_cheap(search: &mut dyn Searcher, positions: &[Position]) -> bool {
    let ceiling = search.rules().meter().allow(OPTIONAL_SEARCH);
    search.focus(positions);
    let is_solved = positions
        .iter()
        .all(|position| search.winner(position).is_ok());
    search.rules().meter().restore(ceiling);
    is_solved && !positions.is_empty()
}
