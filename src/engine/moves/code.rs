//! Compiles expressions to closures. No definition is recursive, so every variable gets a register of its own.

use super::arithmetic::{apply, fault, of_digits, overflow};
use super::meter::Meter;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::rc::Rc;
use winproof_verify::syntax::{Binder, Collection, Comparison, Expr, Game, Kind, Op, Range};
use winproof_verify::{Error, Result, Span};

/// A call is remembered if it took more steps than this, until its definition has so many calls remembered.
const COSTLY_CALL: u64 = 60;
const CALLS_REMEMBERED: usize = 1 << 16;

/// What running code reads and writes.
pub struct Machine {
    pub registers: Vec<i64>,
    pub cells: Vec<i64>,
    pub mover: i64,
    pub meter: Meter,
    /// The first error. Code goes on with a dummy value until the next loop or call, which keeps `Result` out of it.
    fault: Option<Box<Error>>,
}

impl Machine {
    pub fn new(registers: usize, meter: Meter) -> Machine {
        Machine {
            registers: vec![0; registers],
            cells: Vec::new(),
            mover: 1,
            meter,
            fault: None,
        }
    }

    #[cold]
    fn fail(&mut self, error: Box<Error>) -> i64 {
        self.fault.get_or_insert(error);
        0
    }

    /// Pays for some work, and says whether to go on.
    #[inline]
    fn proceed(&mut self, steps: usize) -> bool {
        if let Err(error) = self.meter.spend(steps) {
            self.fail(error);
        }
        self.fault.is_none()
    }

    /// Reports the error in what has been run, if there was one.
    #[inline]
    pub fn check(&mut self) -> Result<()> {
        if self.fault.is_none() {
            Ok(())
        } else {
            self.fault.take().map_or(Ok(()), Err)
        }
    }
}

#[derive(Clone)]
pub enum Code {
    Constant(i64),
    Register(usize),
    Run(Rc<dyn Fn(&mut Machine) -> i64>),
}

impl Code {
    fn constant(&self) -> Option<i64> {
        match self {
            Code::Constant(value) => Some(*value),
            Code::Register(_) | Code::Run(_) => None,
        }
    }

    #[inline(always)]
    pub fn run(&self, machine: &mut Machine) -> i64 {
        match self {
            Code::Constant(value) => *value,
            Code::Register(register) => machine.registers[*register],
            Code::Run(closure) => closure(machine),
        }
    }
}

fn closure(run: impl Fn(&mut Machine) -> i64 + 'static) -> Code {
    Code::Run(Rc::new(run))
}

/// Where a cell is.
pub enum Indices {
    InRow(Code),
    OnBoard {
        row: Code,
        column: Code,
        rows: u64,
        columns: u64,
    },
}

impl Indices {
    /// Its place among the cells, if it is inside.
    #[inline(always)]
    pub fn offset(&self, machine: &mut Machine) -> Option<usize> {
        // An index below 1 wraps round to one that is far too large.
        let from_zero = |index: i64| (index as u64).wrapping_sub(1);
        match self {
            Indices::InRow(index) => {
                let offset = from_zero(index.run(machine));
                (offset < machine.cells.len() as u64).then_some(offset as usize)
            }
            Indices::OnBoard {
                row,
                column,
                rows,
                columns,
            } => {
                let row = from_zero(row.run(machine));
                let column = from_zero(column.run(machine));
                (row < *rows && column < *columns).then(|| (row * columns + column) as usize)
            }
        }
    }
}

pub enum Values {
    /// A list of constants, with no repeats.
    Distinct(Vec<i64>),
    Interval(Code, Code),
    List(Vec<Code>),
}

impl Values {
    /// Calls `body` on each distinct value in order, until it returns false.
    #[inline]
    pub fn each(&self, machine: &mut Machine, mut body: impl FnMut(&mut Machine, i64) -> bool) {
        let computed;
        let (mut interval, listed) = match self {
            Values::Distinct(values) => (None, &values[..]),
            Values::Interval(low, high) => (Some(low.run(machine)..=high.run(machine)), &[][..]),
            Values::List(items) => {
                computed = distinct(items, machine);
                (None, &computed[..])
            }
        };
        // With one call of `body`, the compiler puts it inside the loop.
        let mut listed = listed.iter().copied();
        let mut next = || {
            interval
                .as_mut()
                .map_or_else(|| listed.next(), Iterator::next)
        };
        while next().is_some_and(|value| body(machine, value)) {}
    }
}

fn distinct(items: &[Code], machine: &mut Machine) -> Vec<i64> {
    let mut values = Vec::with_capacity(items.len());
    machine.proceed(items.len() * (1 + items.len() / 16));
    for item in items {
        let value = item.run(machine);
        if !values.contains(&value) {
            values.push(value);
        }
    }
    values
}

/// The steps that one evaluation takes, leaving out the loops and calls in it, which pay for themselves.
pub fn cost(expr: &Expr) -> usize {
    let own = match expr.kind {
        Kind::Constant(_) | Kind::Variable(_) => 0,
        Kind::Apply(Op::Gcd | Op::Shift | Op::Lowest, _) => 30,
        Kind::Apply(Op::Isqrt | Op::Pow, _) => 4,
        _ => 1,
    };
    let children = expr.kind.children();
    own + children.len() / 4 + children.into_iter().map(cost).sum::<usize>()
}

struct Function {
    parameters: Vec<usize>,
    body: Code,
    cost: usize,
}

pub struct Compiler {
    pub registers: usize,
    functions: Vec<Function>,
    collection: Collection,
    /// The place values of the game's numeration.
    places: Rc<[i64]>,
}

impl Compiler {
    pub fn new(game: &Game) -> Compiler {
        let mut compiler = Compiler {
            registers: 0,
            functions: Vec::new(),
            collection: game.layout.collection,
            places: game.numeration.places().into(),
        };
        for definition in &game.definitions {
            let parameters = compiler.allocate(definition.parameters.len());
            let mut body = compiler.compile(&definition.body, &parameters);
            if definition.body.loops && !definition.body.reads_position {
                body = remembering(body, parameters.clone());
            }
            let cost = 4 + parameters.len() + cost(&definition.body);
            compiler.functions.push(Function {
                parameters,
                body,
                cost,
            });
        }
        compiler
    }

    pub fn allocate(&mut self, count: usize) -> Vec<usize> {
        self.registers += count;
        (self.registers - count..self.registers).collect()
    }

    pub fn compile_all(&mut self, exprs: &[Expr], scope: &[usize]) -> Vec<Code> {
        exprs.iter().map(|expr| self.compile(expr, scope)).collect()
    }

    pub fn range(&mut self, range: &Range, scope: &[usize]) -> Values {
        match range {
            Range::Interval(ends) => {
                Values::Interval(self.compile(&ends[0], scope), self.compile(&ends[1], scope))
            }
            Range::List(items) => {
                let items = self.compile_all(items, scope);
                let Some(mut values) = items.iter().map(Code::constant).collect::<Option<Vec<_>>>()
                else {
                    return Values::List(items);
                };
                let mut seen = FxHashSet::default();
                values.retain(|value| seen.insert(*value));
                Values::Distinct(values)
            }
        }
    }

    pub fn indices(&mut self, indices: &[Expr], scope: &[usize]) -> Indices {
        let first = self.compile(&indices[0], scope);
        match self.collection {
            Collection::Board { rows, columns } => Indices::OnBoard {
                row: first,
                column: self.compile(&indices[1], scope),
                rows: rows as u64,
                columns: columns as u64,
            },
            _ => Indices::InRow(first),
        }
    }

    /// `scope` gives the register of each variable in scope, by slot.
    pub fn compile(&mut self, expr: &Expr, scope: &[usize]) -> Code {
        let span = expr.span;
        match &expr.kind {
            Kind::Constant(value) => Code::Constant(*value),
            Kind::Variable(variable) => Code::Register(scope[variable.slot]),
            Kind::Call(index, arguments) => self.call(*index, arguments, scope),
            Kind::Apply(op @ (Op::Shift | Op::Lowest), operand) => {
                let op = *op;
                let number = self.compile(&operand[0], scope);
                let places = self.places.clone();
                closure(move |m| {
                    of_digits(op, number.run(m), &places)
                        .unwrap_or_else(|| m.fail(overflow(Some(span))))
                })
            }
            Kind::Apply(op, operands) => {
                let right = operands
                    .get(1)
                    .map_or(Code::Constant(0), |right| self.compile(right, scope));
                operator(*op, self.compile(&operands[0], scope), right, span)
            }
            Kind::If(parts) => {
                let [condition, yes, no] = parts.each_ref().map(|part| self.compile(part, scope));
                closure(move |m| {
                    if condition.run(m) != 0 {
                        yes.run(m)
                    } else {
                        no.run(m)
                    }
                })
            }
            Kind::Chain(operands, comparisons) => {
                chain(self.compile_all(operands, scope), comparisons.clone())
            }
            Kind::In(item, range) => {
                membership(self.compile(item, scope), self.range(range, scope))
            }
            Kind::Bind(binder, _, Some(range), body) => {
                let (values, register) = (self.range(range, scope), self.allocate(1)[0]);
                let code = self.compile(body, &[scope, &[register]].concat());
                fold(*binder, values, register, code, 1 + cost(body), span)
            }
            Kind::Cell(indices) => {
                let indices = self.indices(indices, scope);
                closure(move |m| indices.offset(m).map_or(-1, |offset| m.cells[offset]))
            }
            Kind::Length => closure(|m| m.cells.len() as i64),
            Kind::Mover => closure(|m| m.mover),
            Kind::Copies(_) => {
                unreachable!("the results of a move are taken apart before they are compiled")
            }
            Kind::Ask(..) | Kind::AskHere(_) | Kind::Positions(..) | Kind::Bind(_, _, None, _) => {
                unreachable!("the parser allows these only in claims")
            }
        }
    }

    fn call(&mut self, index: usize, arguments: &[Expr], scope: &[usize]) -> Code {
        // An argument may call the same function, so all are computed before any parameter is set.
        let (arguments, waiting) = (
            self.compile_all(arguments, scope),
            self.allocate(arguments.len()),
        );
        let function = &self.functions[index];
        let (parameters, body, cost) = (
            function.parameters.clone(),
            function.body.clone(),
            function.cost,
        );
        if parameters.is_empty() && matches!(body, Code::Constant(_)) {
            return body;
        }
        closure(move |m| {
            arguments
                .iter()
                .zip(&waiting)
                .for_each(|(argument, register)| m.registers[*register] = argument.run(m));
            parameters
                .iter()
                .zip(&waiting)
                .for_each(|(parameter, from)| m.registers[*parameter] = m.registers[*from]);
            if m.proceed(cost) { body.run(m) } else { 0 }
        })
    }
}

/// The body of a definition that depends on its parameters alone, with its costly values kept.
fn remembering(body: Code, parameters: Vec<usize>) -> Code {
    // The parameters are neighbouring registers, which the body does not change.
    let first = parameters.first().copied().unwrap_or(0);
    let registers = first..first + parameters.len();
    let remembered = RefCell::new(FxHashMap::<Vec<i64>, i64>::default());
    closure(move |m| {
        if let Some(value) = remembered.borrow().get(&m.registers[registers.clone()]) {
            return *value;
        }
        let before = m.meter.left();
        let value = body.run(m);
        let is_costly = before - m.meter.left() > COSTLY_CALL;
        if is_costly && m.fault.is_none() && remembered.borrow().len() < CALLS_REMEMBERED {
            remembered
                .borrow_mut()
                .insert(m.registers[registers.clone()].to_vec(), value);
        }
        value
    })
}

fn operator(op: Op, a: Code, b: Code, span: Span) -> Code {
    if let (Code::Constant(a), Code::Constant(b)) = (&a, &b)
        && let Some(value) = apply(op, *a, *b)
    {
        return Code::Constant(value);
    }
    // A closure for each common operator, so that the choice in `apply` is made here and not on every run.
    macro_rules! strict {
        ($op:expr) => {
            binary(a, b, move |m, a, b| {
                apply($op, a, b).unwrap_or_else(|| m.fail(fault($op, b, span)))
            })
        };
    }
    match op {
        Op::And => closure(move |m| i64::from(a.run(m) != 0 && b.run(m) != 0)),
        Op::Or => closure(move |m| i64::from(a.run(m) != 0 || b.run(m) != 0)),
        Op::Implies => closure(move |m| i64::from(a.run(m) == 0 || b.run(m) != 0)),
        Op::Add => strict!(Op::Add),
        Op::Subtract => strict!(Op::Subtract),
        Op::Multiply => strict!(Op::Multiply),
        _ => strict!(op),
    }
}

/// Runs two operands in order, and combines them. Most are like those of `n - k` or `n - 1`, and are read directly.
fn binary(a: Code, b: Code, combine: impl Fn(&mut Machine, i64, i64) -> i64 + 'static) -> Code {
    match (a, b) {
        (Code::Register(a), Code::Register(b)) => {
            closure(move |m| combine(m, m.registers[a], m.registers[b]))
        }
        (Code::Register(a), Code::Constant(b)) => closure(move |m| combine(m, m.registers[a], b)),
        (a, b) => closure(move |m| {
            let a = a.run(m);
            let b = b.run(m);
            combine(m, a, b)
        }),
    }
}

fn chain(operands: Vec<Code>, comparisons: Vec<Comparison>) -> Code {
    if let ([a, b], [comparison]) = (&operands[..], &comparisons[..]) {
        let (a, b) = (a.clone(), b.clone());
        return match comparison {
            Comparison::Equal => binary(a, b, |_, a, b| i64::from(a == b)),
            Comparison::Unequal => binary(a, b, |_, a, b| i64::from(a != b)),
            Comparison::Less => binary(a, b, |_, a, b| i64::from(a < b)),
            Comparison::AtMost => binary(a, b, |_, a, b| i64::from(a <= b)),
            Comparison::Greater => binary(a, b, |_, a, b| i64::from(a > b)),
            Comparison::AtLeast => binary(a, b, |_, a, b| i64::from(a >= b)),
        };
    }
    closure(move |m| {
        let mut left = operands[0].run(m);
        i64::from(
            comparisons
                .iter()
                .zip(&operands[1..])
                .all(|(comparison, operand)| {
                    let right = operand.run(m);
                    let left = std::mem::replace(&mut left, right);
                    match comparison {
                        Comparison::Equal => left == right,
                        Comparison::Unequal => left != right,
                        Comparison::Less => left < right,
                        Comparison::AtMost => left <= right,
                        Comparison::Greater => left > right,
                        Comparison::AtLeast => left >= right,
                    }
                }),
        )
    })
}

fn membership(item: Code, values: Values) -> Code {
    closure(move |m| {
        let item = item.run(m);
        i64::from(match &values {
            Values::Distinct(entries) => entries.contains(&item),
            Values::Interval(low, high) => (low.run(m)..=high.run(m)).contains(&item),
            // Every entry is evaluated, as an error in any of them counts.
            Values::List(entries) => {
                entries.iter().filter(|entry| entry.run(m) == item).count() > 0
            }
        })
    })
}

fn fold(
    binder: Binder,
    values: Values,
    register: usize,
    body: Code,
    cost: usize,
    span: Span,
) -> Code {
    closure(move |m| {
        let mut result = i64::from(binder == Binder::Forall);
        values.each(m, |m, value| {
            m.registers[register] = value;
            let term = body.run(m);
            let is_settled = binder != Binder::Sum && term != result;
            result = match binder {
                Binder::Sum => result
                    .checked_add(term)
                    .unwrap_or_else(|| m.fail(overflow(Some(span)))),
                _ => term,
            };
            m.proceed(cost) && !is_settled
        });
        result
    })
}
