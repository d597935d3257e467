//! The certificate as it is written. Nothing here is believed until it has been checked.

use crate::error::{Result, malformed};
use crate::limits::Limits;
use crate::text::joined;
use serde::de::{self, MapAccess, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt;

pub const FORMAT: &str = "winproof/1";

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    pub format: String,
    /// The text of a game file, and the only statement.
    pub game: String,
    pub evidence: Vec<Evidence>,
}

impl Certificate {
    pub fn from_json(text: &str, limits: &Limits) -> Result<Certificate> {
        limits.allow_certificate(text.len())?;
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let cause = if text.trim_start().starts_with('{') {
            match serde_json::from_str(text) {
                Ok(certificate) => return Ok(certificate),
                Err(error) => error.to_string(),
            }
        } else {
            "a certificate is a JSON object".into()
        };
        limits.allow_depth(nesting(text))?;
        malformed(None, format!("not a certificate: {cause}"))
    }
}

/// The most brackets that are open at once, outside strings.
fn nesting(json: &str) -> usize {
    let unescaped = json.replace(r"\\", "").replace(r#"\""#, "");
    let mut open: usize = 0;
    let mut most = 0;
    for c in unescaped.split('"').step_by(2).flat_map(str::chars) {
        if "[{".contains(c) {
            open += 1;
        } else if "]}".contains(c) {
            open = open.saturating_sub(1);
        }
        most = most.max(open);
    }
    most
}

/// A position, and for each of its options the index of the node that the other player replies with.
pub type Node = (String, Vec<Option<u32>>);

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// Positions that the player to move loses.
    Strategy {
        nodes: Vec<Node>,
    },
    /// Positions that the player to move cannot win.
    Defence {
        nodes: Vec<Node>,
    },
    Draws {
        positions: Vec<String>,
    },
    /// `values` are those of heaps 0, 1, 2, … With a `period`, that many at the end repeat for ever.
    NimTable {
        values: Vec<u32>,
        period: Option<usize>,
        mask: Option<u64>,
    },
    /// Heaps in ascending order, each with its nim-value.
    NimList {
        list: Vec<(i64, u32)>,
    },
    /// Who wins a misère game of any number of heaps.
    Quotient {
        table: QuotientTable,
    },
    LosingSet {
        automaton: Automaton,
        measure: Vec<String>,
    },
    /// A losing set for plain `heaps`, among the positions of at most so many.
    FewHeaps {
        heaps: usize,
        automaton: Automaton,
        measure: Vec<String>,
    },
    NimValues {
        automaton: Automaton,
    },
    /// A losing set in the digits of the numeration with this word.
    LosingSetIn {
        numeration: Vec<u16>,
        automaton: Automaton,
        measure: Vec<String>,
    },
    /// Nim-values in the digits of the numeration with this word.
    NimValuesIn {
        numeration: Vec<u16>,
        automaton: Automaton,
    },
    /// Some positions that the player to move loses or, with no measure, cannot win.
    Invariant {
        automaton: Automaton,
        measure: Option<Vec<String>>,
    },
    /// The same on rows of any length.
    RowInvariant {
        parts: Vec<Part>,
        measure: Option<Dictionary>,
    },
}

/// The rows of an invariant that have certain state variables and a certain player to move beside them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub beside: Vec<i64>,
    /// In the measure, this counts for more than the row.
    #[serde(default)]
    pub stage: u32,
    pub accepting: Vec<u32>,
    pub transitions: Vec<Vec<u32>>,
}

/// An order of the rows of one length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dictionary {
    pub from: End,
    /// The values of cells, lowest first.
    pub order: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    pub digits: Digits,
    pub accepting: Vec<u32>,
    pub transitions: Vec<Vec<u32>>,
}

/// From state 0, each heap leads on by its class. A position is losing if it ends in an `accepting` state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuotientTable {
    pub accepting: Vec<u32>,
    pub transitions: Vec<Vec<u32>>,
    /// Those of heaps 0, 1, 2, … With a `period`, that many at the end repeat for ever.
    pub classes: Vec<u32>,
    pub period: Option<usize>,
}

/// Which digit an automaton reads first: the least or the most significant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Digits {
    Lsd,
    Msd,
}

impl<'de> Deserialize<'de> for Digits {
    fn deserialize<D: Deserializer<'de>>(json: D) -> std::result::Result<Digits, D::Error> {
        match String::deserialize(json)?.as_str() {
            "lsd" => Ok(Digits::Lsd),
            "msd" => Ok(Digits::Msd),
            other => Err(de::Error::unknown_variant(other, &["lsd", "msd"])),
        }
    }
}

/// The value of a key that may be absent. Unlike an `Option`, it is never `null`.
#[derive(PartialEq)]
struct Key<T>(Option<T>);

impl<T> Default for Key<T> {
    fn default() -> Key<T> {
        Key(None)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Key<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> std::result::Result<Key<T>, D::Error> {
        Ok(Key(Some(T::deserialize(json)?)))
    }
}

impl<T> Key<T> {
    fn optional(&mut self) -> Option<T> {
        self.0.take()
    }

    fn required(&mut self, key: &str) -> std::result::Result<T, String> {
        self.optional().ok_or(format!("missing field `{key}`"))
    }
}

/// Every key that evidence may have. Serde's own tagged enums would first copy the JSON into a far larger tree.
#[derive(Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keys {
    kind: Key<String>,
    nodes: Key<Vec<Node>>,
    positions: Key<Vec<String>>,
    values: Key<Vec<u32>>,
    period: Key<usize>,
    mask: Key<u64>,
    list: Key<Vec<(i64, u32)>>,
    heaps: Key<usize>,
    classes: Key<Vec<u32>>,
    numeration: Key<Vec<u16>>,
    digits: Key<Digits>,
    measure: Key<Vec<String>>,
    accepting: Key<Vec<u32>>,
    transitions: Key<Vec<Vec<u32>>>,
    promise: Key<String>,
    parts: Key<Vec<Part>>,
    from: Key<End>,
    order: Key<Vec<usize>>,
}

impl Keys {
    fn automaton(&mut self) -> std::result::Result<Automaton, String> {
        Ok(Automaton {
            digits: self.digits.required("digits")?,
            accepting: self.accepting.required("accepting")?,
            transitions: self.transitions.required("transitions")?,
        })
    }

    fn invariant(&mut self) -> std::result::Result<Evidence, String> {
        let has_measure = match self.promise.required("promise")?.as_str() {
            "loses" => true,
            "cannot win" => false,
            unknown => return Err(format!("unknown promise `{unknown}`")),
        };
        let Some(parts) = self.parts.optional() else {
            let measure = has_measure
                .then(|| self.measure.required("measure"))
                .transpose()?;
            let automaton = self.automaton()?;
            return Ok(Evidence::Invariant { automaton, measure });
        };
        let mut measure = None;
        if has_measure {
            let from = self.from.required("from")?;
            let order = self.order.required("order")?;
            measure = Some(Dictionary { from, order });
        }
        Ok(Evidence::RowInvariant { parts, measure })
    }

    /// Takes the keys of the stated kind. None may be left over.
    fn evidence(mut self) -> std::result::Result<Evidence, String> {
        let kind = self.kind.required("kind")?;
        let evidence = match kind.as_str() {
            "strategy" => Evidence::Strategy {
                nodes: self.nodes.required("nodes")?,
            },
            "defence" => Evidence::Defence {
                nodes: self.nodes.required("nodes")?,
            },
            "draws" => Evidence::Draws {
                positions: self.positions.required("positions")?,
            },
            "nim_table" => Evidence::NimTable {
                values: self.values.required("values")?,
                period: self.period.optional(),
                mask: self.mask.optional(),
            },
            "nim_list" => Evidence::NimList {
                list: self.list.required("list")?,
            },
            "few_heaps" => Evidence::FewHeaps {
                heaps: self.heaps.required("heaps")?,
                automaton: self.automaton()?,
                measure: self.measure.required("measure")?,
            },
            "losing_set" => Evidence::LosingSet {
                automaton: self.automaton()?,
                measure: self.measure.required("measure")?,
            },
            "nim_values" => Evidence::NimValues {
                automaton: self.automaton()?,
            },
            "invariant" => self.invariant()?,
            "quotient" => Evidence::Quotient {
                table: QuotientTable {
                    accepting: self.accepting.required("accepting")?,
                    transitions: self.transitions.required("transitions")?,
                    classes: self.classes.required("classes")?,
                    period: self.period.optional(),
                },
            },
            "losing_set_in" => Evidence::LosingSetIn {
                numeration: self.numeration.required("numeration")?,
                automaton: self.automaton()?,
                measure: self.measure.required("measure")?,
            },
            "nim_values_in" => Evidence::NimValuesIn {
                numeration: self.numeration.required("numeration")?,
                automaton: self.automaton()?,
            },
            unknown => return Err(format!("unknown kind of evidence `{unknown}`")),
        };
        if self != Keys::default() {
            return Err(format!("`{kind}` evidence has a field of another kind"));
        }
        Ok(evidence)
    }
}

/// Reads evidence from an object alone. A derived reader would take a list of its values too.
struct EvidenceObject;

impl<'de> de::Visitor<'de> for EvidenceObject {
    type Value = Evidence;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("evidence, as an object with a `kind`")
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> std::result::Result<Evidence, A::Error> {
        let keys = Keys::deserialize(MapAccessDeserializer::new(object))?;
        keys.evidence().map_err(de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Evidence {
    fn deserialize<D: Deserializer<'de>>(json: D) -> std::result::Result<Evidence, D::Error> {
        json.deserialize_map(EvidenceObject)
    }
}

/// The kind and size of one piece of evidence.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<usize>,
}

impl Summary {
    fn of_list(kind: &'static str, positions: usize) -> Summary {
        Summary {
            kind,
            positions: Some(positions),
            ..Summary::default()
        }
    }

    fn of_nodes(kind: &'static str, nodes: &[Node]) -> Summary {
        let replies = nodes.iter().map(|(_, replies)| replies.len()).sum();
        Summary {
            replies: Some(replies),
            ..Summary::of_list(kind, nodes.len())
        }
    }

    fn of_states(kind: &'static str, states: usize) -> Summary {
        Summary {
            kind,
            states: Some(states),
            ..Summary::default()
        }
    }
}

impl Evidence {
    pub fn summary(&self) -> Summary {
        match self {
            Evidence::Strategy { nodes } => Summary::of_nodes("strategy", nodes),
            Evidence::Defence { nodes } => Summary::of_nodes("defence", nodes),
            Evidence::Draws { positions } => Summary::of_list("draws", positions.len()),
            Evidence::Quotient { table } => Summary {
                period: table.period,
                ..Summary::of_states("quotient", table.transitions.len())
            },
            Evidence::NimTable { values, period, .. } => Summary {
                period: *period,
                ..Summary::of_list("nim_table", values.len())
            },
            Evidence::NimList { list } => Summary::of_list("nim_list", list.len()),
            Evidence::FewHeaps { automaton, .. } => {
                Summary::of_states("few_heaps", automaton.transitions.len())
            }
            Evidence::LosingSet { automaton, .. } => {
                Summary::of_states("losing_set", automaton.transitions.len())
            }
            Evidence::LosingSetIn { automaton, .. } => {
                Summary::of_states("losing_set_in", automaton.transitions.len())
            }
            Evidence::NimValuesIn { automaton, .. } => {
                Summary::of_states("nim_values_in", automaton.transitions.len())
            }
            Evidence::NimValues { automaton } => {
                Summary::of_states("nim_values", automaton.transitions.len())
            }
            Evidence::Invariant { automaton, .. } => {
                Summary::of_states("invariant", automaton.transitions.len())
            }
            Evidence::RowInvariant { parts, .. } => {
                let states = parts.iter().map(|part| part.transitions.len());
                Summary::of_states("invariant", states.sum())
            }
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Summary {
            kind,
            positions,
            replies,
            states,
            period,
        } = *self;
        let sizes = [
            ("positions", positions),
            ("replies", replies),
            ("states", states),
            ("period", period),
        ];
        let known = sizes
            .into_iter()
            .filter_map(|(what, size)| Some((what, size?)));
        write!(
            f,
            "{kind} ({})",
            joined(known, |(what, size)| format!("{what}: {size}"))
        )
    }
}
