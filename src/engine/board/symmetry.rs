//! Finds the turns and reflections of the board, and the exchanges of cell values, that leave the rules as they are.

use super::ground::{GroundMove, GroundSide, Target};
use super::packing::{Bits, Packing, byte_of};
use super::pattern::{Pattern, Values};
use super::term::{Form, Term};
use winproof_verify::syntax::Op;

/// Where each cell goes, and what each value of a cell becomes. Values past the list stay as they are.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Relabelling {
    cells: Vec<usize>,
    values: Vec<usize>,
}

/// The symmetries other than the identity.
pub struct Symmetries<const N: usize> {
    /// The bits that are not cells.
    unmoved: Bits<N>,
    /// For each symmetry and each byte of cells, the image of each content of that byte.
    images: Vec<Vec<(usize, [Bits<N>; 256])>>,
}

impl<const N: usize> Symmetries<N> {
    pub fn find(sides: &[GroundSide], packing: &Packing) -> Symmetries<N> {
        let (cells, others) = packing.fields.split_at(packing.cells);
        let mut unmoved = [0; N];
        others.iter().for_each(|field| field.fill(&mut unmoved));
        let mut images = Vec::new();
        if cells.iter().all(|cell| cell.is_within_a_byte()) {
            let mut candidates = candidates(packing).into_iter();
            let identity = candidates.next().expect("the identity comes first");
            if let Some(rules) = identity.rules(sides, packing) {
                let keeps_rules =
                    |one: &Relabelling| one.rules(sides, packing).as_ref() == Some(&rules);
                images.extend(
                    candidates
                        .filter(keeps_rules)
                        .map(|one| one.tables(packing)),
                );
            }
        }
        Symmetries { unmoved, images }
    }

    /// The least of a position's images, which stands for them all.
    #[inline(always)]
    pub fn canonical(&self, bits: &Bits<N>) -> Bits<N> {
        let mut least = *bits;
        for tables in &self.images {
            let mut image: Bits<N> = std::array::from_fn(|word| bits[word] & self.unmoved[word]);
            for (byte, table) in tables {
                let part = &table[byte_of(bits, *byte)];
                (0..N).for_each(|word| image[word] |= part[word]);
            }
            least = least.min(image);
        }
        least
    }

    #[cfg(test)]
    pub fn count(&self) -> usize {
        1 + self.images.len()
    }

    /// The words that are looked up for one position.
    pub fn tables(&self) -> usize {
        N * self.images.iter().map(Vec::len).sum::<usize>()
    }
}

/// A group, in ascending order.
fn candidates(packing: &Packing) -> Vec<Relabelling> {
    let (rows, columns) = (packing.rows, packing.columns);
    let exchanges: &[&[usize]] = match packing.named_values {
        Some(2) => &[&[0, 1], &[1, 0]],
        Some(3) => &[&[0, 1, 2], &[0, 2, 1]],
        _ => &[&[]],
    };
    let mut candidates = Vec::new();
    for flips in 0..if rows == columns { 8 } else { 4 } {
        let image = |cell: usize| {
            let (row, column) = (cell / columns, cell % columns);
            let row = if flips & 1 == 0 { row } else { rows - 1 - row };
            let column = if flips & 2 == 0 {
                column
            } else {
                columns - 1 - column
            };
            if flips & 4 == 0 {
                row * columns + column
            } else {
                column * columns + row
            }
        };
        candidates.extend(exchanges.iter().map(|values| Relabelling {
            cells: (0..packing.cells).map(image).collect(),
            values: values.to_vec(),
        }));
    }
    candidates.sort();
    candidates.dedup();
    candidates
}

/// The moves of a side in ascending order, and then its conditions.
type SortedSide = (Vec<GroundMove>, Vec<Term>);

impl Relabelling {
    fn field(&self, field: usize) -> usize {
        self.cells.get(field).copied().unwrap_or(field)
    }

    fn value(&self, field: usize, value: usize) -> usize {
        let exchanged = self.values.get(value).filter(|_| field < self.cells.len());
        exchanged.copied().unwrap_or(value)
    }

    fn keeps_values_of(&self, field: usize) -> bool {
        field >= self.cells.len() || self.values.is_sorted()
    }

    /// The image of the rules, or `None` if some part has no image that can be told from its form.
    fn rules(&self, sides: &[GroundSide], packing: &Packing) -> Option<Vec<SortedSide>> {
        let side = |side: &GroundSide| {
            let moves = side.moves.iter().map(|one| self.ground_move(one, packing));
            let mut moves = moves.collect::<Option<Vec<_>>>()?;
            moves.sort();
            moves.dedup();
            let endings = side.endings.iter().chain(&side.stuck).map(|(term, _)| term);
            let conditions = endings
                .chain([&side.condition])
                .map(|term| self.term(term, packing));
            Some((moves, conditions.collect::<Option<_>>()?))
        };
        sides.iter().map(side).collect()
    }

    fn ground_move(&self, original: &GroundMove, packing: &Packing) -> Option<GroundMove> {
        let mut writes = Vec::new();
        for (target, value) in &original.writes {
            let Target::Field(field) = *target else {
                return None;
            };
            let value = if self.keeps_values_of(field) {
                self.term(value, packing)?
            } else {
                let value = self.value(field, usize::try_from(value.constant()?).ok()?);
                Term::new(Form::Constant(value as i64), packing)
            };
            writes.push((Target::Field(self.field(field)), value));
        }
        writes.sort();
        let guard = self.term(&original.guard, packing)?;
        Some(GroundMove { guard, writes })
    }

    fn term(&self, term: &Term, packing: &Packing) -> Option<Term> {
        let parts = term
            .form
            .parts()
            .iter()
            .map(|part| self.term(part, packing));
        let mut parts = parts.collect::<Option<Vec<_>>>()?;
        if is_commutative(&term.form) && !term.may_fail {
            parts.sort();
        }
        let form = match &term.form {
            Form::Constant(_) => return Some(term.clone()),
            Form::Field(field) if self.keeps_values_of(*field) => Form::Field(self.field(*field)),
            Form::Field(_) | Form::Cell(_) => return None,
            Form::Matches(patterns) => {
                let mut patterns = Vec::from_iter(patterns.iter().map(|one| self.pattern(one)));
                patterns.sort_unstable();
                Form::Matches(patterns)
            }
            Form::All(_) => Form::All(parts),
            Form::Any(_) => Form::Any(parts),
            Form::Sum(_) => Form::Sum(parts),
            Form::Not(_) => Form::Not(parts.pop()?),
            Form::If(_) => Form::If(parts.try_into().ok()?),
            Form::Apply(op, _) => Form::Apply(*op, parts.try_into().ok()?),
            Form::Compare(holds, _) => Form::Compare(*holds, parts.try_into().ok()?),
        };
        Some(Term::new(form, packing))
    }

    fn pattern(&self, pattern: &Pattern) -> Pattern {
        Pattern::new(pattern.demands().iter().map(|&(field, values)| {
            let exchanged =
                || Values::from_iter(values.iter().map(|value| self.value(field, value)));
            let values = if self.keeps_values_of(field) {
                values
            } else {
                exchanged()
            };
            (self.field(field), values)
        }))
    }

    fn tables<const N: usize>(&self, packing: &Packing) -> Vec<(usize, [Bits<N>; 256])> {
        let cells = Vec::from_iter(0..packing.cells);
        let fields = &packing.fields;
        let table = |neighbours: &[usize]| {
            let images = std::array::from_fn(|contents| {
                let mut image = [0; N];
                for &cell in neighbours {
                    let value = self.value(cell, fields[cell].within(contents));
                    fields[self.cells[cell]].write(&mut image, value as i64);
                }
                image
            });
            (fields[neighbours[0]].byte(), images)
        };
        let bytes = cells.chunk_by(|a, b| fields[*a].byte() == fields[*b].byte());
        bytes.map(table).collect()
    }
}

fn is_commutative(form: &Form) -> bool {
    match form {
        Form::All(_) | Form::Any(_) | Form::Sum(_) => true,
        Form::Compare([less, _, greater], _) => less == greater,
        Form::Apply(op, _) => matches!(Op::ALL[*op], Op::Multiply | Op::Min | Op::Max),
        _ => false,
    }
}
