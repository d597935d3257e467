//! Expressions that can be built, rearranged and put into words. The verifier's own are tied to the text they came from.

mod read;
mod spell;
mod tidy;
mod value;

pub use read::Reader;
pub use spell::spell;
pub use value::{Bindings, Evaluator};

use std::rc::Rc;
use winproof_verify::syntax::{Binder, Comparison, Op, Question};

pub type Name = Rc<str>;

/// The variables that stand for what is read off a position. No file can use these names.
pub const TOTAL: &str = "the total";
pub const COUNT: &str = "the count";
pub const LARGEST: &str = "the largest";
pub const LENGTH: &str = "the length";
pub const MOVER: &str = "the mover";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Number(i64),
    Truth(bool),
    /// A cell value or a player.
    Named(Name, i64),
    Variable(Name),
    /// An associative operator takes any number of operands.
    Apply(Op, Vec<Term>),
    /// Operands, and the comparison between each and the next.
    Chain(Vec<Term>, Vec<Comparison>),
    In(Box<Term>, Values),
    If(Box<[Term; 3]>),
    Bind(Binder, Name, Option<Values>, Box<Term>),
    Call(Definition, Vec<Term>),
    /// About a position, the arguments are all its parts as one list.
    Ask(Question, Vec<Term>),
    /// One index in a row, and two on a board.
    Cell(Vec<Term>),
    /// A count, and the size that is repeated.
    Copies(Box<[Term; 2]>),
    /// `in every position` or `in some position`.
    Positions(Binder, Box<Term>),
    /// A question about the position that [`Term::Positions`] has in hand.
    AskHere(Question),
}

/// The two ends of an interval, or the items of a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Values {
    pub is_interval: bool,
    pub parts: Vec<Term>,
}

/// A `def`. Its name alone identifies it, since a body may call others to any depth.
#[derive(Clone, Debug)]
pub struct Definition {
    pub name: Name,
    pub parameters: Rc<[Name]>,
    pub body: Rc<Term>,
}

impl PartialEq for Definition {
    fn eq(&self, other: &Definition) -> bool {
        self.name == other.name
    }
}

impl Eq for Definition {}

impl std::hash::Hash for Definition {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl Definition {
    /// The body, with the arguments in the places of the parameters.
    pub fn applied_to(&self, arguments: &[Term]) -> Term {
        self.body.with(&self.parameters, arguments)
    }
}

impl Values {
    pub fn interval(low: Term, high: Term) -> Values {
        Values {
            is_interval: true,
            parts: vec![low, high],
        }
    }

    pub fn list(items: impl IntoIterator<Item = i64>) -> Values {
        Values {
            is_interval: false,
            parts: items.into_iter().map(Term::Number).collect(),
        }
    }

    pub fn map(&self, change: &mut dyn FnMut(&Term) -> Term) -> Values {
        Values {
            is_interval: self.is_interval,
            parts: self.parts.iter().map(change).collect(),
        }
    }
}

pub fn is_associative(op: Op) -> bool {
    use Op::*;
    matches!(op, And | Or | Min | Max | Xor | BitAnd | BitOr | Gcd)
}

/// The comparison that holds exactly when this one does not.
fn opposite(comparison: Comparison) -> Comparison {
    use Comparison::*;
    match comparison {
        Equal => Unequal,
        Unequal => Equal,
        Less => AtLeast,
        AtMost => Greater,
        Greater => AtMost,
        AtLeast => Less,
    }
}

/// The comparison with its sides exchanged.
pub fn mirrored(comparison: Comparison) -> Comparison {
    use Comparison::*;
    match comparison {
        Less => Greater,
        AtMost => AtLeast,
        Greater => Less,
        AtLeast => AtMost,
        symmetric => symmetric,
    }
}

impl Term {
    pub fn variables(names: &[Name]) -> Vec<Term> {
        names.iter().cloned().map(Term::Variable).collect()
    }

    /// Applies an operator. An associative one is flattened, and leaves a lone operand as it is.
    pub fn apply(op: Op, operands: impl IntoIterator<Item = Term>) -> Term {
        let mut flat = Vec::new();
        for operand in operands {
            match operand {
                Term::Apply(inner, parts) if inner == op && is_associative(op) => {
                    flat.extend(parts);
                }
                other => flat.push(other),
            }
        }
        match flat.len() {
            1 if is_associative(op) => flat.remove(0),
            _ => Term::Apply(op, flat),
        }
    }

    pub fn all(conditions: impl IntoIterator<Item = Term>) -> Term {
        Term::joined(Op::And, conditions)
    }

    pub fn any(conditions: impl IntoIterator<Item = Term>) -> Term {
        Term::joined(Op::Or, conditions)
    }

    fn joined(op: Op, conditions: impl IntoIterator<Item = Term>) -> Term {
        let neutral = op == Op::And;
        let mut kept: Vec<Term> = Vec::new();
        for condition in conditions {
            if condition == Term::Truth(!neutral) {
                return condition;
            }
            if condition != Term::Truth(neutral) && !kept.contains(&condition) {
                kept.push(condition);
            }
        }
        if kept.is_empty() {
            Term::Truth(neutral)
        } else {
            Term::apply(op, kept)
        }
    }

    pub fn sum(terms: impl IntoIterator<Item = Term>) -> Term {
        let total = terms.into_iter().reduce(|a, b| a.with_op(Op::Add, &b));
        total.unwrap_or(Term::Number(0))
    }

    pub fn with_op(&self, op: Op, other: &Term) -> Term {
        Term::apply(op, [self.clone(), other.clone()])
    }

    pub fn is(&self, comparison: Comparison, other: &Term) -> Term {
        Term::Chain(vec![self.clone(), other.clone()], vec![comparison])
    }

    pub fn among(&self, values: Values) -> Term {
        match &values.parts[..] {
            [only] => self.is(Comparison::Equal, only),
            _ => Term::In(Box::new(self.clone()), values),
        }
    }

    pub fn negated(&self) -> Term {
        match self {
            Term::Truth(truth) => Term::Truth(!truth),
            Term::Apply(Op::Not, inner) => inner[0].clone(),
            Term::Chain(both, links) if links.len() == 1 => {
                both[0].is(opposite(links[0]), &both[1])
            }
            _ => Term::Apply(Op::Not, vec![self.clone()]),
        }
    }

    /// The conditions that `and` joins, or else just this one.
    pub fn conjuncts(&self) -> &[Term] {
        match self {
            Term::Apply(Op::And, all) => all,
            Term::Truth(true) => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn as_number(&self) -> Option<i64> {
        match self {
            Term::Number(number) | Term::Named(_, number) => Some(*number),
            _ => None,
        }
    }

    /// Whether it is a condition, and not a number.
    pub fn is_truth(&self) -> bool {
        use Op::{And, Iff, Implies, Not, Or};
        match self {
            Term::Number(_) | Term::Named(..) | Term::Variable(_) => false,
            Term::Cell(_) | Term::Copies(_) => false,
            Term::Positions(..) | Term::AskHere(_) => true,
            Term::Truth(_) | Term::Chain(..) | Term::In(..) => true,
            Term::Apply(op, _) => matches!(op, And | Or | Not | Iff | Implies),
            Term::If(parts) => parts[1].is_truth(),
            Term::Bind(binder, ..) => *binder != Binder::Sum,
            Term::Call(definition, _) => definition.body.is_truth(),
            Term::Ask(question, _) => *question != Question::Nim,
        }
    }

    pub fn children(&self) -> Vec<&Term> {
        match self {
            Term::Number(_) | Term::Truth(_) | Term::Named(..) => Vec::new(),
            Term::Variable(_) | Term::AskHere(_) => Vec::new(),
            Term::Cell(indices) => indices.iter().collect(),
            Term::Copies(both) => both.iter().collect(),
            Term::Positions(_, body) => vec![body],
            Term::Apply(_, all) | Term::Chain(all, _) | Term::Call(_, all) | Term::Ask(_, all) => {
                all.iter().collect()
            }
            Term::In(item, values) => [&**item].into_iter().chain(&values.parts).collect(),
            Term::If(parts) => parts.iter().collect(),
            Term::Bind(_, _, values, body) => {
                let ends = values.iter().flat_map(|values| &values.parts);
                ends.chain([&**body]).collect()
            }
        }
    }

    /// This term and everything inside it, outermost first. The bodies of definitions are not searched.
    pub fn parts(&self) -> Vec<&Term> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(part) = parts.get(next) {
            parts.extend(part.children());
            next += 1;
        }
        parts
    }

    /// How much there is to read.
    pub fn size(&self) -> usize {
        self.parts().len()
    }

    /// Whether it asks anything about the game.
    pub fn asks(&self) -> bool {
        let is_question = |part: &&Term| matches!(part, Term::Ask(..) | Term::AskHere(_));
        self.parts().iter().any(is_question)
    }

    pub fn is_variable(&self, name: &str) -> bool {
        matches!(self, Term::Variable(own) if **own == *name)
    }

    pub fn mentions(&self, name: &Name) -> bool {
        let is_it = |part: &&Term| matches!(part, Term::Variable(other) if other == name);
        self.parts().iter().any(is_it)
    }

    /// The same form, with each child changed.
    pub fn map(&self, change: &mut dyn FnMut(&Term) -> Term) -> Term {
        match self {
            Term::Number(_) | Term::Truth(_) | Term::Named(..) => self.clone(),
            Term::Variable(_) | Term::AskHere(_) => self.clone(),
            Term::Cell(indices) => Term::Cell(indices.iter().map(change).collect()),
            Term::Copies(both) => Term::Copies(Box::new(both.each_ref().map(change))),
            Term::Positions(binder, body) => Term::Positions(*binder, Box::new(change(body))),
            Term::Apply(op, all) => Term::apply(*op, all.iter().map(change)),
            Term::Chain(all, links) => Term::Chain(all.iter().map(change).collect(), links.clone()),
            Term::In(item, values) => Term::In(Box::new(change(item)), values.map(change)),
            Term::If(parts) => Term::If(Box::new(parts.each_ref().map(change))),
            Term::Bind(binder, name, values, body) => Term::Bind(
                *binder,
                name.clone(),
                values.as_ref().map(|values| values.map(change)),
                Box::new(change(body)),
            ),
            Term::Call(definition, all) => {
                Term::Call(definition.clone(), all.iter().map(change).collect())
            }
            Term::Ask(question, all) => Term::Ask(*question, all.iter().map(change).collect()),
        }
    }

    /// Puts each of `terms` in the place of its name, all at once. A bound variable that would capture one is renamed.
    pub fn with(&self, names: &[Name], terms: &[Term]) -> Term {
        match self {
            Term::Variable(name) => match names.iter().rposition(|other| other == name) {
                Some(index) => terms[index].clone(),
                None => self.clone(),
            },
            Term::Bind(binder, name, values, body) => {
                let mut fresh = name.clone();
                while terms.iter().any(|term| term.mentions(&fresh))
                    || (fresh != *name && body.mentions(&fresh))
                {
                    fresh = format!("{fresh}′").into();
                }
                let inner_names = [names, std::slice::from_ref(name)].concat();
                let inner_terms = [terms, &[Term::Variable(fresh.clone())]].concat();
                let mut outer = |part: &Term| part.with(names, terms);
                let values = values.as_ref().map(|values| values.map(&mut outer));
                let body = body.with(&inner_names, &inner_terms);
                Term::Bind(*binder, fresh, values, Box::new(body))
            }
            _ => self.map(&mut |child| child.with(names, terms)),
        }
    }

    /// The leading variables of one kind of binder, and what they govern.
    pub fn unbound(&self, wanted: Binder) -> (Vec<(Name, Option<Values>)>, &Term) {
        let mut variables = Vec::new();
        let mut rest = self;
        while let Term::Bind(binder, name, values, body) = rest
            && *binder == wanted
        {
            variables.push((name.clone(), values.clone()));
            rest = body;
        }
        (variables, rest)
    }

    pub fn bound(self, binder: Binder, variables: &[(Name, Option<Values>)]) -> Term {
        variables.iter().rfold(self, |body, (name, values)| {
            Term::Bind(binder, name.clone(), values.clone(), Box::new(body))
        })
    }
}
