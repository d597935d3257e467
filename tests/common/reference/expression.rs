//! Expressions, with one function for each line of the grammar in the manual. Truth values are 0 and 1.

use regex_lite::Regex;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::LazyLock;

/// An operator, a name or a number, with its operands.
#[derive(Clone, Debug)]
pub struct Tree(pub String, pub Vec<Tree>);

pub struct Words(VecDeque<String>);

impl Words {
    pub fn new(line: &str) -> Words {
        static TOKEN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\w+|->|\.\.|[<>=!]=|\S").unwrap());
        Words(
            TOKEN
                .find_iter(line)
                .map(|found| found.as_str().into())
                .collect(),
        )
    }

    pub fn take(&mut self) -> String {
        self.0.pop_front().unwrap_or_default()
    }

    fn take_one_of(&mut self, words: &[&str]) -> Option<String> {
        words
            .contains(&self.0.front()?.as_str())
            .then(|| self.take())
    }

    pub fn eat(&mut self, word: &str) -> bool {
        self.take_one_of(&[word]).is_some()
    }

    pub fn then(&mut self, word: &str) -> &mut Words {
        assert!(self.eat(word), "no `{word}` before {:?}", self.0);
        self
    }

    pub fn list<T>(&mut self, item: fn(&mut Words) -> T) -> Vec<T> {
        let mut items = vec![item(self)];
        while self.eat(",") {
            items.push(item(self));
        }
        items
    }

    fn leftwards(&mut self, operators: &[&str], operand: fn(&mut Words) -> Tree) -> Tree {
        let mut tree = operand(self);
        while let Some(operator) = self.take_one_of(operators) {
            tree = Tree(operator, vec![tree, operand(self)]);
        }
        tree
    }

    pub fn expression(&mut self) -> Tree {
        self.leftwards(&["iff"], Words::implication)
    }

    fn implication(&mut self) -> Tree {
        let left = self.leftwards(&["or"], |words| words.leftwards(&["and"], Words::negation));
        if self.eat("implies") {
            Tree("implies".into(), vec![left, self.implication()])
        } else {
            left
        }
    }

    fn negation(&mut self) -> Tree {
        if self.eat("not") {
            Tree("not".into(), vec![self.negation()])
        } else {
            self.comparison()
        }
    }

    fn comparison(&mut self) -> Tree {
        let (mut left, mut links) = (self.terms(), Vec::new());
        if self.eat("in") {
            return Tree("in".into(), vec![left, self.range()]);
        }
        while let Some(sign) = self.take_one_of(&["==", "!=", "<", "<=", ">", ">="]) {
            let right = self.terms();
            links.push(Tree(
                sign,
                vec![std::mem::replace(&mut left, right.clone()), right],
            ));
        }
        links
            .into_iter()
            .reduce(|earlier, link| Tree("and".into(), vec![earlier, link]))
            .unwrap_or(left)
    }

    fn terms(&mut self) -> Tree {
        self.leftwards(&["+", "-"], |words| {
            words.leftwards(&["*", "/", "%"], Words::operand)
        })
    }

    fn range(&mut self) -> Tree {
        if !self.eat("{") {
            return Tree("..".into(), vec![self.terms(), self.then("..").terms()]);
        }
        let items = self.list(Words::expression);
        self.then("}");
        Tree("{".into(), items)
    }

    /// A variable, with its range as its operand if it has one.
    pub fn binding(&mut self) -> Tree {
        Tree(
            self.take(),
            Vec::from_iter(self.eat("in").then(|| self.range())),
        )
    }

    fn operand(&mut self) -> Tree {
        let word = self.take();
        match word.as_str() {
            "-" => Tree(word, vec![Tree("0".into(), vec![]), self.operand()]),
            "if" => Tree(
                word,
                vec![
                    self.expression(),
                    self.then("then").expression(),
                    self.then("else").expression(),
                ],
            ),
            "forall" | "exists" | "sum" => {
                let (bindings, body) = (self.list(Words::binding), self.then(":").expression());
                bindings.into_iter().rfold(body, |body, binding| {
                    Tree(word.clone(), vec![binding, body])
                })
            }
            _ if word == "(" || self.eat("(") => {
                let inside = self.list(Words::expression);
                self.then(")");
                Tree(word, inside)
            }
            _ => Tree(word, vec![]),
        }
    }
}

pub type Definitions = HashMap<String, (Vec<String>, Tree)>;

/// Answers `losing`, `winning`, `nim` and `periodic`.
pub type Ask<'a> = &'a dyn Fn(&str, &[i64]) -> i64;

#[derive(Clone)]
pub struct Scope<'a> {
    pub definitions: &'a Definitions,
    pub variables: Vec<(&'a str, i64)>,
    pub ask: Ask<'a>,
}

/// A variable with no range is tried up to here, which is enough to catch a false `forall`.
const TRIED: i64 = 8;

impl<'a> Scope<'a> {
    /// The scope once for each value of a variable.
    pub fn each(&self, Tree(name, range): &'a Tree) -> Vec<Scope<'a>> {
        let values = range
            .first()
            .map_or((0..=TRIED).collect(), |range| self.members(range));
        let with = |value| Scope {
            variables: [&self.variables[..], &[(name, value)]].concat(),
            ..*self
        };
        values.into_iter().map(with).collect()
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

    pub fn holds(&self, tree: &'a Tree) -> bool {
        self.value(tree) == 1
    }

    pub fn value(&self, Tree(word, of): &'a Tree) -> i64 {
        if let Some((_, value)) = self.variables.iter().find(|(name, _)| name == word) {
            return *value;
        }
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
            "losing" | "winning" | "nim" | "periodic" => (self.ask)(word, &self.values(of)),
            _ => match (word.parse(), self.definitions.get(word)) {
                (Ok(number), _) => number,
                (_, Some((parameters, body))) => {
                    let variables = parameters
                        .iter()
                        .map(String::as_str)
                        .zip(self.values(of))
                        .collect();
                    Scope { variables, ..*self }.value(body)
                }
                _ => apply(word, &self.values(of)),
            },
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
