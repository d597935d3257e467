//! Reads expressions, with one function for each line of the grammar in the manual.

use regex_lite::Regex;
use std::collections::VecDeque;
use std::sync::LazyLock;

/// An operator, a name or a number, with its operands.
#[derive(Clone, Debug)]
pub struct Tree(pub String, pub Vec<Tree>);

pub struct Words(VecDeque<String>);

impl Words {
    pub fn new(line: &str) -> Words {
        static TOKEN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\w+|->|\.\.|[<>=!]=|\S").unwrap());
        let mut words = VecDeque::new();
        for word in TOKEN.find_iter(line).map(|found| found.as_str()) {
            match word.split_once('x') {
                Some((count, size)) if count.parse::<u64>().is_ok() => {
                    words.extend([count, "x", size].map(String::from));
                }
                _ => words.push_back(word.into()),
            }
        }
        Words(words)
    }

    /// The next word, or none at the end.
    pub fn peek(&self) -> &str {
        self.0.front().map_or("", String::as_str)
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|found| found == word)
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

    /// An expression, or `K x V`.
    pub fn copies(&mut self) -> Tree {
        let first = self.expression();
        if self.eat("x") {
            Tree("copies of".into(), vec![first, self.terms()])
        } else {
            first
        }
    }

    /// A number, a name or something in brackets. A bracket after a name is not a call here.
    pub fn constant(&mut self) -> Tree {
        match self.peek() {
            "(" => self.operand(),
            _ => Tree(self.take(), vec![]),
        }
    }

    /// The parts of a position in a `start` line.
    pub fn parts(&mut self) -> Vec<Tree> {
        let mut parts = vec![Tree(";".into(), vec![])];
        while !["", "won", "drawn"].contains(&self.peek()) {
            if self.eat(";") {
                parts.push(Tree(";".into(), vec![]));
            }
            let mut size = self.constant();
            if self.eat("x") {
                size = Tree("copies of".into(), vec![size, self.constant()]);
            }
            parts.last_mut().unwrap().1.push(size);
            self.eat(",");
        }
        parts
    }

    /// A state variable, a heap, or `cell[…]`, whose indices may be `each` with a name.
    pub fn target(&mut self) -> Tree {
        let name = self.take();
        if !self.eat("[") {
            return Tree(name, vec![]);
        }
        let indices = self.list(|words| match words.eat("each") {
            true => Tree("for each".into(), vec![Tree(words.take(), vec![])]),
            false => words.expression(),
        });
        self.then("]");
        Tree("[".into(), indices)
    }

    fn operand(&mut self) -> Tree {
        let word = self.take();
        match word.as_str() {
            "cell" if self.eat("[") => {
                let indices = self.list(Words::expression);
                self.then("]");
                Tree("[".into(), indices)
            }
            "in" => {
                let binder = format!("in {}", self.take());
                Tree(binder, vec![self.then("position").then(":").expression()])
            }
            "losing" | "winning" | "drawn" if self.eat("(") => {
                let mut parts = Vec::new();
                while parts.is_empty() || self.eat(";") {
                    parts.push(Tree(";".into(), self.list(Words::copies)));
                }
                self.then(")");
                Tree(word, parts)
            }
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
