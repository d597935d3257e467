//! The certificate as it is written. Nothing here is believed until it has been checked.

use crate::error::{Result, joined, malformed};
use crate::limits::Limits;
use serde::Deserialize;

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
        let cause = match text
            .trim_start()
            .starts_with('{')
            .then(|| serde_json::from_str(text))
        {
            Some(Ok(certificate)) => return Ok(certificate),
            Some(Err(error)) => error.to_string(),
            None => "a certificate is a JSON object".into(),
        };
        limits.allow_depth(nesting(text))?;
        malformed(None, format!("not a certificate: {cause}"))
    }
}

/// The most brackets that are open at once, outside strings.
fn nesting(json: &str) -> usize {
    let (unescaped, mut open) = (json.replace(r"\\", "").replace(r#"\""#, ""), 0usize);
    let open_after = |c| {
        open = (open + usize::from("[{".contains(c))).saturating_sub(usize::from("]}".contains(c)));
        open
    };
    unescaped
        .split('"')
        .step_by(2)
        .flat_map(str::chars)
        .map(open_after)
        .max()
        .unwrap_or(0)
}

/// A losing position, and for each of its options the index of the node that the winner replies with.
pub type Node = (String, Vec<Option<u32>>);

/// In a table, `values` are those of heaps 0, 1, 2, … With a `period`, that many at the end repeat for ever.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Fields")]
#[non_exhaustive]
pub enum Evidence {
    Strategy {
        nodes: Vec<Node>,
    },
    Draws {
        positions: Vec<String>,
    },
    NimTable {
        values: Vec<u32>,
        period: Option<usize>,
        mask: Option<u64>,
    },
    LosingSet {
        automaton: Automaton,
        measure: Vec<String>,
    },
    NimValues {
        automaton: Automaton,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    pub digits: Digits,
    pub accepting: Vec<u32>,
    pub transitions: Vec<Vec<u32>>,
}

/// Which binary digit an automaton reads first: the least or the most significant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Digits {
    Lsd,
    Msd,
}

/// Every key that evidence may have. Serde's own tagged enums would first copy the JSON into a far larger tree.
#[derive(Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    kind: String,
    nodes: Option<Vec<Node>>,
    positions: Option<Vec<String>>,
    values: Option<Vec<u32>>,
    period: Option<usize>,
    mask: Option<u64>,
    digits: Option<Digits>,
    measure: Option<Vec<String>>,
    accepting: Option<Vec<u32>>,
    transitions: Option<Vec<Vec<u32>>>,
}

impl TryFrom<Fields> for Evidence {
    type Error = String;

    fn try_from(mut f: Fields) -> std::result::Result<Evidence, String> {
        fn take<T>(field: &mut Option<T>, key: &str) -> std::result::Result<T, String> {
            field.take().ok_or(format!("missing field `{key}`"))
        }
        let mut automaton = || -> std::result::Result<Automaton, String> {
            let (digits, accepting) = (
                take(&mut f.digits, "digits")?,
                take(&mut f.accepting, "accepting")?,
            );
            Ok(Automaton {
                digits,
                accepting,
                transitions: take(&mut f.transitions, "transitions")?,
            })
        };
        let kind = std::mem::take(&mut f.kind);
        let evidence = match kind.as_str() {
            "strategy" => Evidence::Strategy {
                nodes: take(&mut f.nodes, "nodes")?,
            },
            "draws" => Evidence::Draws {
                positions: take(&mut f.positions, "positions")?,
            },
            "nim_table" => {
                let (period, mask) = (f.period.take(), f.mask.take());
                Evidence::NimTable {
                    values: take(&mut f.values, "values")?,
                    period,
                    mask,
                }
            }
            "losing_set" => Evidence::LosingSet {
                automaton: automaton()?,
                measure: take(&mut f.measure, "measure")?,
            },
            "nim_values" => Evidence::NimValues {
                automaton: automaton()?,
            },
            _ => return Err(format!("unknown kind of evidence `{kind}`")),
        };
        (f == Fields::default())
            .then_some(evidence)
            .ok_or(format!("`{kind}` evidence has a field of another kind"))
    }
}

/// The kind and size of one piece of evidence.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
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

impl Evidence {
    pub fn summary(&self) -> Summary {
        let of = |kind, positions, states| Summary {
            kind,
            positions,
            states,
            ..Summary::default()
        };
        match self {
            Evidence::Strategy { nodes } => {
                let replies = Some(nodes.iter().map(|(_, replies)| replies.len()).sum());
                Summary {
                    replies,
                    ..of("strategy", Some(nodes.len()), None)
                }
            }
            Evidence::Draws { positions } => of("draws", Some(positions.len()), None),
            Evidence::NimTable { values, period, .. } => Summary {
                period: *period,
                ..of("nim_table", Some(values.len()), None)
            },
            Evidence::LosingSet { automaton, .. } => {
                of("losing_set", None, Some(automaton.transitions.len()))
            }
            Evidence::NimValues { automaton } => {
                of("nim_values", None, Some(automaton.transitions.len()))
            }
        }
    }
}

impl std::fmt::Display for Summary {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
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
