//! The value of an expression. Truth values are 0 and 1.

use super::expression::Tree;
use super::shape::Shape;
use std::collections::{BTreeSet, HashMap};

/// What every expression of a game may refer to.
#[derive(Default)]
pub struct Names {
    pub shape: Shape,
    pub definitions: HashMap<String, (Vec<String>, Tree)>,
    /// The names of the players and of cell values.
    pub constants: HashMap<String, i64>,
    /// Empty for base 2.
    pub numeration: Vec<i64>,
}

/// What only a claim can know.
pub trait Answers {
    /// Answers `nim` and `periodic`, and `losing`, `winning` and `drawn` of sizes that may not be a position.
    fn answer(&self, question: &str, arguments: &[i64]) -> i64;

    /// What `in every position` runs over.
    fn positions(&self) -> Vec<Vec<i64>>;

    fn largest_tried(&self) -> i64 {
        TRIED
    }
}

#[derive(Clone)]
pub struct Scope<'a> {
    pub names: &'a Names,
    pub variables: Vec<(&'a str, i64)>,
    pub here: Option<&'a [i64]>,
    pub answers: Option<&'a dyn Answers>,
}

/// A variable with no range is tried up to here, which is enough to catch a false `forall`.
const TRIED: i64 = 8;

impl Names {
    /// Takes the largest place value that fits away from a number, one at a time.
    fn of_digits(&self, function: &str, mut number: i64) -> i64 {
        let word = if self.numeration.is_empty() {
            &[2][..]
        } else {
            &self.numeration
        };
        let mut places = vec![1];
        while places[places.len() - 1] <= number {
            let terms = word
                .iter()
                .zip(places.iter().rev())
                .map(|(a, place)| a * place);
            places.push(terms.sum::<i64>() + i64::from(places.len() < word.len()));
        }
        let (mut shifted, mut lowest) = (0, 0);
        while let Some(at) = places.iter().rposition(|place| *place <= number) {
            number -= places[at];
            shifted += places[at + 1];
            lowest = places[at];
        }
        if function == "shift" { shifted } else { lowest }
    }

    pub fn scope(&self) -> Scope<'_> {
        Scope {
            names: self,
            variables: Vec::new(),
            here: None,
            answers: None,
        }
    }
}

impl<'a> Scope<'a> {
    pub fn with(&self, name: &'a str, value: i64) -> Scope<'a> {
        Scope {
            variables: [&self.variables[..], &[(name, value)]].concat(),
            ..*self
        }
    }

    /// What moves and endings see in a position.
    pub fn at(&self, position: &'a [i64]) -> Scope<'a> {
        let shape = &self.names.shape;
        let (items, state, _) = shape.split(position);
        let mut variables = self.variables.clone();
        variables.extend(
            shape
                .state
                .iter()
                .map(String::as_str)
                .zip(state.iter().copied()),
        );
        variables.extend([
            ("total", items.iter().sum()),
            (
                "count",
                items.iter().filter(|item| **item != 0).count() as i64,
            ),
            ("largest", items.iter().copied().max().unwrap_or(0)),
        ]);
        Scope {
            variables,
            here: Some(position),
            ..*self
        }
    }

    /// The scope once for each value of a variable.
    pub fn each(&self, Tree(name, range): &'a Tree) -> Vec<Scope<'a>> {
        let values = match range.first() {
            Some(range) => self.members(range),
            None => (0..=self.answers.map_or(TRIED, Answers::largest_tried)).collect(),
        };
        values
            .into_iter()
            .map(|value| self.with(name, value))
            .collect()
    }

    fn members(&self, Tree(kind, parts): &'a Tree) -> BTreeSet<i64> {
        let values = self.values(parts);
        if kind == ".." {
            (values[0]..=values[1]).collect()
        } else {
            values.into_iter().collect()
        }
    }

    pub fn values(&self, trees: &'a [Tree]) -> Vec<i64> {
        trees.iter().map(|tree| self.value(tree)).collect()
    }

    pub fn is_nothing(&self, Tree(word, _): &Tree) -> bool {
        let is_variable = self.variables.iter().any(|(name, _)| name == word);
        word == "nothing" && !is_variable && !self.names.definitions.contains_key(word)
    }

    /// Sizes with their copies written out, unless a count is negative.
    pub fn sizes(&self, trees: &'a [Tree]) -> Option<Vec<i64>> {
        let mut sizes = Vec::new();
        for tree in trees.iter().filter(|tree| !self.is_nothing(tree)) {
            if tree.0 == "copies of" {
                let count = usize::try_from(self.value(&tree.1[0])).ok()?;
                sizes.extend(vec![self.value(&tree.1[1]); count]);
            } else {
                sizes.push(self.value(tree));
            }
        }
        Some(sizes)
    }

    /// The parts of a position as one list.
    pub fn joined(&self, parts: &'a [Tree]) -> Option<Vec<i64>> {
        let parts = parts.iter().map(|part| self.sizes(&part.1));
        self.names.shape.join(parts.collect::<Option<_>>()?)
    }

    pub fn holds(&self, tree: &'a Tree) -> bool {
        self.value(tree) == 1
    }

    pub fn value(&self, Tree(word, of): &'a Tree) -> i64 {
        if let Some((_, value)) = self.variables.iter().find(|(name, _)| name == word) {
            return *value;
        }
        if let Ok(number) = word.parse() {
            return number;
        }
        if let Some((parameters, body)) = self.names.definitions.get(word) {
            let parameters = parameters.iter().map(String::as_str);
            let variables = parameters.zip(self.values(of)).collect();
            return Scope { variables, ..*self }.value(body);
        }
        if let Some(constant) = self.names.constants.get(word) {
            return *constant;
        }
        let shape = &self.names.shape;
        let here = || shape.split(self.here.expect("a position"));
        let answers = || self.answers.expect("a claim");
        let holds_at = |position: &Vec<i64>| self.at(position).holds(&of[0]);
        match word.as_str() {
            "and" => (self.holds(&of[0]) && self.holds(&of[1])).into(),
            "or" => (self.holds(&of[0]) || self.holds(&of[1])).into(),
            "implies" => (!self.holds(&of[0]) || self.holds(&of[1])).into(),
            "if" => self.value(if self.holds(&of[0]) { &of[1] } else { &of[2] }),
            "in" => self.members(&of[1]).contains(&self.value(&of[0])).into(),
            "forall" => self
                .each(&of[0])
                .iter()
                .all(|scope| scope.holds(&of[1]))
                .into(),
            "exists" => self
                .each(&of[0])
                .iter()
                .any(|scope| scope.holds(&of[1]))
                .into(),
            "sum" => self
                .each(&of[0])
                .iter()
                .map(|scope| scope.value(&of[1]))
                .sum(),
            "[" => {
                let cells = here().0;
                shape
                    .place(&self.values(of), cells.len())
                    .map_or(-1, |at| cells[at])
            }
            "length" => here().0.len() as i64,
            "mover" => here().2[0],
            "in every" => answers().positions().iter().all(holds_at).into(),
            "in some" => answers().positions().iter().any(holds_at).into(),
            "losing" | "winning" | "drawn" if of.is_empty() => {
                answers().answer(word, self.here.expect("a position"))
            }
            "losing" | "winning" | "drawn" => self
                .joined(of)
                .map_or(0, |sizes| answers().answer(word, &sizes)),
            "shift" | "lowest" => self.names.of_digits(word, self.value(&of[0])),
            "nim" | "periodic" => answers().answer(word, &self.values(of)),
            _ => apply(word, &self.values(of)),
        }
    }
}

fn apply(word: &str, numbers: &[i64]) -> i64 {
    let bits = |number: i64| {
        (0..63)
            .map(|place| 1 << place)
            .filter(move |bit| number > 0 && number & bit != 0)
    };
    let quotient = |a: i64, b: i64| a / b - i64::from(a % b < 0);
    match (word, numbers) {
        ("true", []) => 1,
        ("false", []) => 0,
        ("(", &[a]) => a,
        ("not", &[a]) => 1 - a,
        ("abs", &[a]) => a.abs(),
        ("isqrt", &[a]) => (1..).take_while(|root| root * root <= a).count() as i64,
        ("lowbit", &[a]) => bits(a).min().unwrap_or(0),
        ("highbit", &[a]) => bits(a).max().unwrap_or(0),
        (_, &[a, b, _, ..]) => apply(word, &[&[apply(word, &[a, b])], &numbers[2..]].concat()),
        ("+", &[a, b]) => a + b,
        ("-", &[a, b]) => a - b,
        ("*", &[a, b]) => a * b,
        ("/", &[a, b]) => quotient(a, b),
        ("%", &[a, b]) => a - b * quotient(a, b),
        ("==" | "iff", [a, b]) => (a == b).into(),
        ("!=", [a, b]) => (a != b).into(),
        ("<", [a, b]) | (">", [b, a]) => (a < b).into(),
        ("<=", [a, b]) | (">=", [b, a]) => (a <= b).into(),
        ("min", &[a, b]) => a.min(b),
        ("max", &[a, b]) => a.max(b),
        ("xor", &[a, b]) => a.max(0) ^ b.max(0),
        ("bitand", &[a, b]) => a.max(0) & b.max(0),
        ("bitor", &[a, b]) => a.max(0) | b.max(0),
        ("gcd", &[a, b]) => (1..=a.abs().max(b.abs()))
            .rfind(|d| a % d == 0 && b % d == 0)
            .unwrap_or(0),
        ("pow", &[a, b]) => (0..b).map(|_| a).product(),
        _ => panic!("cannot apply `{word}` to {numbers:?}"),
    }
}
