//! Reads a certificate strictly. Whatever has two readings, or a value of another type, is refused.

use crate::certificate::{
    Automaton, Certificate, Dictionary, Digits, End, Evidence, Node, Part, QuotientTable,
};
use crate::error::{Result, malformed};
use crate::limits::Limits;
use serde::de::{self, MapAccess, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer};
use std::fmt;
use std::marker::PhantomData;

type Read<T, Why = String> = std::result::Result<T, Why>;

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

impl<'de> Deserialize<'de> for Digits {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Read<Digits, D::Error> {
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
    fn deserialize<D: Deserializer<'de>>(json: D) -> Read<Key<T>, D::Error> {
        Ok(Key(Some(T::deserialize(json)?)))
    }
}

impl<T> Key<T> {
    fn optional(&mut self) -> Option<T> {
        self.0.take()
    }

    fn required(&mut self, key: &str) -> Read<T> {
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
    parts: Key<Vec<Object<Part>>>,
    from: Key<String>,
    order: Key<Vec<usize>>,
}

impl Keys {
    fn automaton(&mut self) -> Read<Automaton> {
        Ok(Automaton {
            digits: self.digits.required("digits")?,
            accepting: self.accepting.required("accepting")?,
            transitions: self.transitions.required("transitions")?,
        })
    }

    fn invariant(&mut self) -> Read<Evidence> {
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
            let from = match self.from.required("from")?.as_str() {
                "left" => End::Left,
                "right" => End::Right,
                unknown => return Err(format!("`from` is `left` or `right`, not `{unknown}`")),
            };
            let order = self.order.required("order")?;
            measure = Some(Dictionary { from, order });
        }
        let parts = parts.into_iter().map(|Object(part)| part).collect();
        Ok(Evidence::RowInvariant { parts, measure })
    }

    /// Takes the keys of the stated kind. None may be left over.
    fn evidence(mut self) -> Read<Evidence> {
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

impl<'de> Deserialize<'de> for Evidence {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Read<Evidence, D::Error> {
        let Object(keys) = Object::deserialize(json)?;
        Keys::evidence(keys).map_err(de::Error::custom)
    }
}

/// A value that is read from an object alone. A derived reader would take a list of its fields too.
#[derive(PartialEq)]
struct Object<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Read<Object<T>, D::Error> {
        json.deserialize_map(Fields(PhantomData)).map(Object)
    }
}

struct Fields<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Fields<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Read<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields))
    }
}
