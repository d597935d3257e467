//! The solver's imports point down its list of folders and make no circle, and only `cli` touches the outside world.

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const FOLDERS: [&str; 5] = ["cli", "playground", "report", "engine", "source"];

/// Names that reach files, the clock or the terminal.
const OUTSIDE: &str = r"\bstd::(fs|time|env|process|net)\b|\b(stdin|stdout|stderr|read_text|indicatif|Instant|SystemTime)\b|\b(e?print(ln)?|dbg)!|\.(exists|is_file|is_dir|metadata|canonicalize|read_dir)\(\)";

/// As in `["engine", "search", "grid"]`.
type Name = Vec<String>;

struct Module {
    /// With no comments, strings or tests.
    code: String,
    /// Every path in a `use` line, and every other that starts with `crate` or `super`, as written.
    paths: Vec<Name>,
}

struct Crate(BTreeMap<Name, Module>);

fn split(path: &str) -> Name {
    path.split("::").map(String::from).collect()
}

/// Turns `a::{b, c::{d, e}}` into its three paths.
fn flatten(tree: &str) -> Vec<Name> {
    let innermost = Regex::new(r"([\w:]*)\{([^{}]*)\}").unwrap();
    let mut tree = Regex::new(r"\s+as\s+\w+|\s")
        .unwrap()
        .replace_all(tree, "")
        .into_owned();
    while tree.contains('{') {
        let spread = |group: &regex_lite::Captures| {
            let items = group[2].split(',').filter(|item| !item.is_empty());
            let paths: Vec<_> = items.map(|item| format!("{}{item}", &group[1])).collect();
            paths.join(",")
        };
        tree = innermost.replace_all(&tree, spread).into_owned();
    }
    tree.split(',').map(split).collect()
}

impl Crate {
    /// Each file is a path under `src`, with its text.
    fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Crate {
        let words = r###"(?s)//[^\n]*|r##".*?"##|r#".*?"#|\br"[^"]*"|'\\?"'|"(?:\\.|[^"\\])*""###;
        let words = Regex::new(words).unwrap();
        let uses = Regex::new(r"\buse ([^;]+);").unwrap();
        let inline = Regex::new(r"\b(crate|super)(::\w+)+").unwrap();
        let mut modules = BTreeMap::new();
        for (file, text) in files {
            let mut name = split(&file.trim_end_matches(".rs").replace(['/', '\\'], "::"));
            name.retain(|part| part != "mod" && part != "lib");
            if name.iter().any(|part| part == "tests" || part == "main") {
                continue;
            }
            let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let code = words.replace_all(text, "").into_owned();
            let mut paths: Vec<Name> = uses
                .captures_iter(&code)
                .flat_map(|line| flatten(&line[1]))
                .collect();
            let rest = uses.replace_all(&code, "");
            paths.extend(inline.find_iter(&rest).map(|path| split(path.as_str())));
            modules.insert(name, Module { code, paths });
        }
        Crate(modules)
    }

    /// The module that defines what a path names, through any that only pass it on. `None` for another crate's.
    fn resolve(&self, from: &Name, path: &[String]) -> Option<Name> {
        let mut module = from.clone();
        for (index, part) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(part)].concat();
            match part.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if index == 0 => return None,
                _ => {
                    let names_it = |other: &&Name| other.last() == Some(part);
                    return match self.0[&module].paths.iter().find(names_it) {
                        Some(passed_on) if module != *from => self.resolve(&module, passed_on),
                        _ => Some(module),
                    };
                }
            }
        }
        Some(module)
    }

    fn imports(&self) -> BTreeSet<(Name, Name)> {
        let mut imports = BTreeSet::new();
        for (from, module) in &self.0 {
            let targets = module
                .paths
                .iter()
                .filter_map(|path| self.resolve(from, path));
            imports.extend(targets.map(|to| (from.clone(), to)));
        }
        imports
    }

    fn upward_imports(&self) -> Vec<String> {
        let rank = |name: &Name| {
            FOLDERS
                .iter()
                .position(|folder| name.first().is_some_and(|top| top == folder))
        };
        let upward = self
            .imports()
            .into_iter()
            .filter(|(from, to)| rank(to) < rank(from));
        upward.map(|(from, to)| arrow(&from, &to)).collect()
    }

    /// The imports that make up each circle. A folder counts as one module among its siblings.
    fn circles(&self) -> Vec<Vec<String>> {
        let mut graph = DiGraph::<(), String>::new();
        let mut nodes = BTreeMap::new();
        for (from, to) in self.imports() {
            let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) else {
                continue;
            };
            let [a, b] = [&from, &to].map(|name| {
                *nodes
                    .entry(name[..=fork].to_vec())
                    .or_insert_with(|| graph.add_node(()))
            });
            graph.add_edge(a, b, arrow(&from, &to));
        }
        let circles = tarjan_scc(&graph)
            .into_iter()
            .filter(|members| members.len() > 1);
        let inside = |members: Vec<_>| {
            let edges = graph.raw_edges().iter();
            let edges = edges.filter(|edge| {
                members.contains(&edge.source()) && members.contains(&edge.target())
            });
            edges.map(|edge| edge.weight.clone()).collect()
        };
        circles.map(inside).collect()
    }

    fn touches_outside_cli(&self) -> Vec<String> {
        let outside = Regex::new(OUTSIDE).unwrap();
        let mut found = Vec::new();
        for (name, module) in self
            .0
            .iter()
            .filter(|(name, _)| !name.starts_with(&split("cli")))
        {
            let paths: Vec<String> = module.paths.iter().map(|path| path.join("::")).collect();
            let text = paths.join(" ") + " " + &module.code;
            found.extend(
                outside
                    .find(&text)
                    .map(|word| format!("{}: {}", name.join("::"), word.as_str())),
            );
        }
        found
    }
}

fn arrow(from: &Name, to: &Name) -> String {
    format!("{} -> {}", from.join("::"), to.join("::"))
}

fn solver() -> Crate {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    let mut pending = vec![root.clone()];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let name = path.strip_prefix(&root).unwrap().display().to_string();
            files.push((name, std::fs::read_to_string(path).unwrap()));
        }
    }
    Crate::new(
        files
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_str())),
    )
}

#[test]
fn the_solver_keeps_to_its_layers() {
    let solver = solver();
    assert!(solver.imports().len() > 200);
    let (upward, circles) = (solver.upward_imports(), solver.circles());
    let outside = solver.touches_outside_cli();
    assert!(
        upward.is_empty() && circles.is_empty() && outside.is_empty(),
        "upward: {upward:#?}\ncircles: {circles:#?}\nfiles, clock or terminal: {outside:#?}"
    );
}

#[test]
fn each_kind_of_breach_is_found() {
    let faulty = Crate::new([
        ("lib.rs", "pub use cli::main;"),
        ("cli/mod.rs", "use std::fs; use crate::engine::Thing;"),
        ("engine/mod.rs", "pub use a::Thing;"),
        (
            "engine/a.rs",
            "use super::{b::{deep::One, Two}}; // use crate::cli;",
        ),
        ("engine/b/mod.rs", "use std::{fmt, time::Duration};"),
        ("engine/b/deep.rs", "use crate::engine::Thing as Other;"),
        ("source/mod.rs", "fn f() { crate::main(\"println!\") }"),
    ]);
    assert_eq!(faulty.upward_imports(), ["source -> cli"]);
    let circle = [
        "engine::a -> engine::b",
        "engine::a -> engine::b::deep",
        "engine::b::deep -> engine::a",
    ];
    assert_eq!(faulty.circles(), [circle]);
    assert_eq!(faulty.touches_outside_cli(), ["engine::b: std::time"]);
}
