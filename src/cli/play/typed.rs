//! Reads what the person types.

use super::named;
use crate::report::diagram::cell_name;
use crate::report::moves::{Voice, Wording};
use crate::source::edit::plain_position;
use winproof_verify::escape;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::{Collection, Layout};

pub enum Request {
    /// A position of the game, which may not be an option.
    Move(Position),
    Moves,
    Hint,
    Undo,
    Rules,
    Help,
    Quit,
}

/// The position that the person moves from.
pub struct Reader<'a> {
    pub rules: &'a Rules<'a>,
    pub wording: &'a Wording<'a>,
    pub position: &'a [i64],
    pub options: &'a [Position],
}

pub fn help(layout: &Layout) -> String {
    let first = cell_name(layout, 0);
    let how = match layout.collection {
        Collection::None => format!(
            "the position that you move to ({}), or only what changes, as in `{} = 3`",
            layout.state.join(" "),
            layout.state[0]
        ),
        Collection::Heaps | Collection::FixedHeaps { .. } => {
            "the position that you move to (its sizes), or only the heaps that change, as in `5 -> 3`".into()
        }
        Collection::Row | Collection::FixedRow { .. } => {
            "the numbers of the cells that you play, as in `3` or `3 4`".into()
        }
        Collection::Board { .. } => format!("the cells that you play, as in `{first}` or `{first} a2`"),
    };
    format!(
        "Type {how}.\nOr type a move in the words that `moves` lists; or hint, undo, rules, help or quit."
    )
}

impl Reader<'_> {
    /// The error is the cause, ready to show.
    pub fn read(&self, line: &str) -> Result<Request, String> {
        let line = line.trim_start_matches('\u{feff}').trim();
        Ok(match line.to_lowercase().as_str() {
            "moves" | "m" => Request::Moves,
            "hint" | "h" => Request::Hint,
            "undo" | "u" => Request::Undo,
            "rules" | "r" => Request::Rules,
            "help" | "?" | "" => Request::Help,
            "quit" | "q" | "exit" => Request::Quit,
            _ => {
                let next = self.destination(&line.replace('→', "->"));
                Request::Move(next.map_err(|cause| escape(&cause))?)
            }
        })
    }

    fn layout(&self) -> &Layout {
        &self.rules.game.layout
    }

    fn destination(&self, line: &str) -> Result<Position, String> {
        let layout = self.layout();
        let may_be_named = layout.has_cells() || line.starts_with(char::is_alphabetic);
        let moves = match may_be_named {
            true => self.wording.moves(self.position).unwrap_or_default(),
            false => Vec::new(),
        };
        let meant = named::meant(self.rules.game, self.wording, self.position, &moves, line);
        if !meant.is_empty() {
            return self.the_only(meant);
        }
        let spelt = self.spelt(line);
        let is_option = spelt.as_ref().is_ok_and(|next| self.options.contains(next));
        match named::cells(layout, self.position, line) {
            Some(typed) if !is_option => Err(typed.complaint(layout)),
            _ if spelt.is_err() && named::is_an_order(self.wording, &moves, line) => {
                Err(format!("you cannot `{line}` here"))
            }
            _ => spelt,
        }
    }

    /// The one position among these, or else a question.
    fn the_only(&self, mut meant: Vec<Position>) -> Result<Position, String> {
        meant.sort();
        meant.dedup();
        if meant.len() == 1 {
            return Ok(meant.remove(0));
        }
        let worded = meant.iter().take(4).map(|next| {
            let words = self.wording.between(self.position, next, Voice::Order);
            format!("`{}`", words.unwrap_or_else(|| self.rules.spell(next)))
        });
        let more = if meant.len() > 4 { ", or more" } else { "" };
        Err(format!(
            "it could mean {}{more}",
            worded.collect::<Vec<_>>().join(" or ")
        ))
    }

    /// Reads a position, or the part of one that changes.
    fn spelt(&self, line: &str) -> Result<Position, String> {
        let layout = self.layout();
        let mut items = layout.collection(self.position).to_vec();
        let mut state = layout.state(self.position).to_vec();
        let mut is_state_given = true;
        match (line.split_once("->"), layout.collection) {
            _ if line.contains('=') && !state.is_empty() => self.assign(line, &mut state)?,
            (Some((before, after)), Collection::None) if self.sizes(before)? == state => {
                state = self.sizes(after)?;
            }
            (Some(_), Collection::None) => {
                return Err(format!(
                    "name what changes, as in `{} = 3`",
                    layout.state[0]
                ));
            }
            (Some((taken, left)), _) if layout.has_heaps() => {
                for size in self.sizes(taken)? {
                    let index = items.iter().position(|heap| *heap == size);
                    items.remove(
                        index.ok_or_else(|| format!("there is no heap of {size} to take"))?,
                    );
                }
                items.extend(self.sizes(left)?);
                is_state_given = false;
            }
            (_, Collection::None) => state = self.sizes(line.split(';').next().unwrap_or(line))?,
            _ => {
                let mut parts = line.split(';');
                items = self.sizes(parts.next().unwrap_or(line))?;
                match parts.next().filter(|_| !state.is_empty()) {
                    Some(part) => state = self.sizes(part)?,
                    None => is_state_given = false,
                }
            }
        }
        self.complete(items, state, is_state_given)
    }

    /// Makes a position of its parts. State variables that were not typed are as the move leaves them.
    fn complete(
        &self,
        items: Vec<i64>,
        state: Vec<i64>,
        is_state_given: bool,
    ) -> Result<Position, String> {
        let layout = self.layout();
        let found = items.len() + state.len();
        let wanted = layout.collection.length().unwrap_or(items.len()) + layout.state.len();
        if found != wanted || state.len() != layout.state.len() {
            return Err(format!(
                "it leaves {found} sizes, and a position has {wanted}"
            ));
        }
        let mut next = [items, state].concat();
        next.extend(
            layout
                .mover
                .as_ref()
                .map(|_| 3 - layout.mover(self.position)),
        );
        if !is_state_given && layout.normalise(&mut next) {
            let agrees = |option: &&Position| layout.collection(option) == layout.collection(&next);
            let meant: Vec<Position> = self.options.iter().filter(agrees).cloned().collect();
            if !meant.is_empty() {
                return self.the_only(meant);
            }
        }
        match self
            .rules
            .normalise(&mut next)
            .map_err(|error| error.cause())?
        {
            true => Ok(next),
            false => Err(format!(
                "{} is not a position of this game",
                self.rules.spell(&next)
            )),
        }
    }

    /// Reads numbers, or the names of values.
    fn sizes(&self, text: &str) -> Result<Vec<i64>, String> {
        let collection_alone = Layout {
            collection: Collection::Row,
            values: self.layout().values.clone(),
            ..Layout::default()
        };
        let sizes = collection_alone.read(&plain_position(text), self.rules.budget);
        sizes.map_err(|error| error.cause())
    }

    fn assign(&self, line: &str, state: &mut [i64]) -> Result<(), String> {
        let names = &self.layout().state;
        let line = line.replace(['=', ','], " ");
        for pair in line.split_whitespace().collect::<Vec<_>>().chunks(2) {
            let index = names.iter().position(|name| name == pair[0]);
            let index =
                index.ok_or_else(|| format!("`{}` is not one of {}", pair[0], names.join(", ")))?;
            let sizes = pair.get(1).map(|value| self.sizes(value)).transpose()?;
            let value = sizes.and_then(|sizes| sizes.first().copied());
            state[index] = value.ok_or_else(|| format!("`{}` needs a value", pair[0]))?;
        }
        Ok(())
    }
}
