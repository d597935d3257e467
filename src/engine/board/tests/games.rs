//! Random games that press on the grounder: errors, numbers that outgrow their fields, ranges and indices that depend
//! on the position, lines that end the game, and rules that are symmetric but for one detail.

use quickcheck::Gen;

pub struct Writer {
    dice: Gen,
    rows: i64,
    columns: i64,
    /// The greatest value of a cell.
    top: i64,
    names: Vec<String>,
    may_fail: bool,
}

impl Writer {
    pub fn game(seed: u64) -> String {
        let mut writer = Writer {
            dice: Gen::from_size_and_seed(100, seed),
            rows: 0,
            columns: 0,
            top: 0,
            names: ["length", "mover", "1"].map(String::from).into(),
            may_fail: false,
        };
        writer.whole()
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        self.dice.choose(items).unwrap().clone()
    }

    fn one_in(&mut self, n: usize) -> bool {
        self.pick(&Vec::from_iter(0..n)) == 0
    }

    fn whole(&mut self) -> String {
        (self.rows, self.columns) = self.pick(&[(1, 5), (2, 2), (2, 3), (3, 2), (1, 6), (2, 3)]);
        self.may_fail = self.one_in(4);
        let (values, top) = self.pick(&[
            (" of a, b", 1),
            (" of a, b, c", 2),
            (" of a, b, c", 2),
            ("", 2),
        ]);
        self.top = top;
        let (rows, columns) = (self.rows, self.columns);
        let mut text = format!("players P, Q\nboard {rows} x {columns}{values}\n");
        self.names.extend(["u", "v"].map(String::from));
        text += &format!("def f(u, v) = {}\n", self.number(2, false));
        self.names.truncate(3);
        let summary = self.pick(&["total", "count", "largest"]);
        self.names.push(summary.into());
        let has_state = self.one_in(3);
        if has_state {
            self.names.push("s".into());
            let most = self.pick(&[2, 2, 20, 300]);
            text += &format!(
                "state s where s <= {most} and (s == 0 or s != 1 or {})\n",
                self.condition(1)
            );
        }
        for _ in 0..self.pick(&[1, 1, 2]) {
            text += &self.move_line(has_state);
        }
        for prefix in ["", "", "stuck: ", "stuck: "] {
            if self.one_in(2) {
                let verdict = self.pick(&["win", "lose", "lose", "drawn", "won by P", "won by Q"]);
                let condition = if prefix.is_empty() {
                    self.line()
                } else {
                    self.condition(2)
                };
                text += &format!("{prefix}{verdict} if {condition}\n");
            }
        }
        text += self.pick(&["", "", "misere\n", "stuck: drawn\n"]);
        for filled in [0, 1] {
            let cells =
                (0..rows * columns).map(|_| self.pick(&[0, 0, filled, filled * top]).to_string());
            let cells = cells.collect::<Vec<_>>().join(" ");
            text += &format!("start {cells}{}\n", if has_state { "; 0" } else { "" });
        }
        text
    }

    fn ranges(&self) -> String {
        format!("i in 1..{}, j in 1..{}", self.rows, self.columns)
    }

    fn move_line(&mut self, has_state: bool) -> String {
        let outer = self.names.len();
        self.names.extend(["i", "j"].map(String::from));
        let mut ranges = self.ranges();
        if self.one_in(4) {
            ranges += &format!(", w in {}", self.range(1));
            self.names.push("w".into());
        }
        let value = self.value();
        let mut changes = match self.pick(&[0, 0, 0, 1, 2, 3]) {
            0 => vec![("cell[i, j]".to_string(), value)],
            1 => vec![("cell[i, j]".into(), value), (self.cell(1), self.value())],
            2 => vec![
                ("cell[i, j]".into(), value),
                (self.cell(0), "cell[i, j]".into()),
            ],
            _ => {
                let place = self.pick(&["d == i and e == j", "d == i", "d >= i and e >= j"]);
                vec![(
                    "cell[each d, each e]".into(),
                    format!("(if {place} then {value} else cell[d, e])"),
                )]
            }
        };
        if has_state && !self.one_in(3) {
            let number = self.number(1, true);
            let value = self.pick(&["s + 1", "s - 1", "s * 7 + j", "j", &number]);
            changes.push(("s".into(), value.into()));
        }
        let guard = match self.pick(&[0, 0, 0, 1, 1, 2]) {
            0 => "cell[i, j] == 0".into(),
            1 => format!("cell[i, j] == 0 and {}", self.condition(2)),
            _ => self.condition(2),
        };
        self.names.truncate(outer);
        let (places, values): (Vec<_>, Vec<_>) = changes.into_iter().unzip();
        let by = self.pick(&["", "", "", "", " by P", " by Q"]);
        format!(
            "move{by}: {} -> {} for {ranges} if {guard}\n",
            places.join(", "),
            values.join(", ")
        )
    }

    fn value(&mut self) -> String {
        let number = format!("min({}, {})", self.pick(&[2, 2, 5]), self.number(1, true));
        let (top, mover) = (self.top.to_string(), format!("min(mover, {})", self.top));
        self.pick(&["1", &top, &mover, &mover, &number]).into()
    }

    /// Two or three cells side by side.
    fn line(&mut self) -> String {
        let outer = self.names.len();
        self.names.extend(["i", "j"].map(String::from));
        let rare = format!(
            "cell[i, j] == cell[i, j + 1] == 1 and {}",
            self.condition(2)
        );
        self.names.truncate(outer);
        let line = self.pick(&[
            "0 < cell[i, j] == cell[i, j + 1] == cell[i, j + 2]",
            "cell[i, j] == 3 - mover and (cell[i + 1, j] == cell[i, j] or cell[i, j + 1] == cell[i, j])",
            "cell[i, j] + cell[i, j + 1] + cell[i, j + 2] == 3",
            "cell[i, j] == 1 and cell[i, j + 1] == 2",
            "count == length",
            &rare,
        ]);
        format!("exists {}: {line}", self.ranges())
    }

    fn name(&mut self) -> String {
        self.pick(&self.names.clone())
    }

    fn cell(&mut self, depth: u32) -> String {
        let is_near = self.names.contains(&"j".into());
        let mut index = |near: &[&str]| match depth {
            1.. if self.one_in(4) => self.number(depth - 1, false),
            _ if is_near => self.pick(near).into(),
            _ => self.pick(&["1", "1", "2", "3"]).into(),
        };
        format!(
            "cell[{}, {}]",
            index(&["i", "i", "i + 1", "1"]),
            index(&["j", "j + 1", "j - 1", "2"])
        )
    }

    fn range(&mut self, depth: u32) -> String {
        let (a, b) = (self.number(depth, false), self.number(0, false));
        match self.pick(&[0, 1, 2, 3]) {
            0 => "1..2".into(),
            1 => format!("{{{a}, {b}, 1}}"),
            2 => format!("0..min({a}, 3)"),
            _ => format!("max({a}, -1)..min({b}, 3)"),
        }
    }

    fn bound(&mut self, binder: &str, depth: u32, body: fn(&mut Writer, u32) -> String) -> String {
        let (name, range) = (format!("k{}", self.names.len()), self.range(0));
        self.names.push(name.clone());
        let body = body(self, depth - 1);
        self.names.pop();
        format!("({binder} {name} in {range}: {body})")
    }

    fn number(&mut self, depth: u32, may_call: bool) -> String {
        if depth == 0 || self.one_in(4) {
            return match self.pick(&[0, 1, 2, 2]) {
                0 => self.pick(&["0", "1", "2", "3"]).into(),
                1 => self.name(),
                _ => self.cell(depth),
            };
        }
        let (a, b) = (
            self.number(depth - 1, may_call),
            self.number(depth - 1, may_call),
        );
        let divisor = if self.may_fail {
            b.clone()
        } else {
            format!("max(1, {b})")
        };
        match self.pick(&[0, 0, 1, 2, 3, 4, 5, 6, 7]) {
            0 => format!("({a} {} {b})", self.pick(&["+", "+", "-", "*"])),
            1 => format!("({a} {} {divisor})", self.pick(&["/", "%"])),
            2 => format!(
                "{}({a}, {b})",
                self.pick(&["min", "max", "xor", "bitand", "bitor", "gcd"])
            ),
            3 => format!(
                "{}({a})",
                self.pick(&["abs", "isqrt", "lowbit", "highbit", "-"])
            ),
            4 => format!("(if {} then {a} else {b})", self.condition(depth - 1)),
            5 => self.bound("sum", depth, |writer, depth| writer.number(depth, false)),
            6 if may_call => format!("f({a}, {b})"),
            _ => format!("pow({a}, min({divisor}, 3))"),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        let may_call = !self.names.contains(&"u".into());
        let link = self.pick(&["==", "==", "!=", "<", "<=", ">", ">="]);
        let (a, b) = (self.number(depth, may_call), self.number(0, may_call));
        if depth == 0 {
            return format!("{a} {link} {b}");
        }
        let (p, q) = (self.condition(depth - 1), self.condition(depth - 1));
        match self.pick(&[0, 0, 1, 2, 2, 3, 4, 5, 6]) {
            0 => format!("{a} {link} {b}"),
            1 => format!("{a} <= {b} <= {}", self.number(1, may_call)),
            2 => format!(
                "(({p}) {} ({q}))",
                self.pick(&["and", "or", "implies", "iff"])
            ),
            3 => format!("(not ({p}))"),
            4 => format!("({a} in {})", self.range(1)),
            5 => format!("(if {p} then {q} else {a} {link} {b})"),
            _ => {
                let binder = self.pick(&["forall", "exists"]);
                self.bound(binder, depth, Writer::condition)
            }
        }
    }
}
