//! The rows that guesses have been tested on, with their options. All the attempts share them.

use super::super::field::{Field, Set};
use super::super::rows::Rows;
use super::closure::Table;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use winproof_verify::{Promise, Result};

/// The number of a sample.
pub type Id = usize;

/// What is known of a row before any guess.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It is in the closed set that the guess adds to.
    Kept,
    /// No guess may hold it.
    Barred,
    Open,
}

pub struct Sample {
    pub case: usize,
    pub cells: Vec<usize>,
    pub standing: Standing,
    /// Whether the game is over, and has ended well enough for the player who would reply.
    pub needs_no_reply: bool,
    options: Option<Rc<[Id]>>,
}

pub struct Samples<'a> {
    rows: &'a Rows<'a>,
    kept: Vec<Table>,
    open: Vec<Table>,
    needs_no_reply: Vec<Table>,
    ids: FxHashMap<(usize, Vec<usize>), Id>,
    pub all: Vec<Sample>,
}

impl<'a> Samples<'a> {
    pub fn new(
        rows: &'a Rows<'a>,
        kept: &Set,
        open: &Set,
        promise: Promise,
    ) -> Result<Samples<'a>> {
        let field: &dyn Field = rows;
        Ok(Samples {
            rows,
            kept: Table::of_set(rows, kept)?,
            open: Table::of_set(rows, open)?,
            needs_no_reply: Table::of_set(rows, &field.finished(promise.before_node())?)?,
            ids: FxHashMap::default(),
            all: Vec::new(),
        })
    }

    pub fn id(&mut self, row: (usize, Vec<usize>)) -> Result<Id> {
        if let Some(id) = self.ids.get(&row) {
            return Ok(*id);
        }
        let (case, cells) = row.clone();
        self.rows.logic.budget.spend(30 + 2 * cells.len())?;
        self.rows.logic.budget.keep(200 + 16 * cells.len())?;
        let standing = match () {
            _ if self.kept[case].holds(&cells) => Standing::Kept,
            _ if self.open[case].holds(&cells) => Standing::Open,
            _ => Standing::Barred,
        };
        self.ids.insert(row, self.all.len());
        self.all.push(Sample {
            needs_no_reply: self.needs_no_reply[case].holds(&cells),
            case,
            cells,
            standing,
            options: None,
        });
        Ok(self.all.len() - 1)
    }

    pub fn options(&mut self, id: Id) -> Result<Rc<[Id]>> {
        if let Some(options) = &self.all[id].options {
            return Ok(options.clone());
        }
        let rows = self.rows;
        let position = rows.join(self.all[id].case, &self.all[id].cells);
        let (options, _) = rows.logic.rules.options(&position)?;
        let options = options.iter().map(|option| self.id(rows.split(option)));
        let options: Rc<[Id]> = options.collect::<Result<_>>()?;
        self.all[id].options = Some(options.clone());
        Ok(options)
    }
}
