//! Numbers a story's footnotes in the order of their marks.

use crate::report::publish::document::{Node, Note, visit};
use std::collections::{HashMap, VecDeque};

pub struct Notes {
    /// The text of each note, until it has a number.
    bodies: Vec<Option<Vec<Node>>>,
    /// For each label, its place in `bodies` and its number.
    labels: HashMap<String, (usize, Option<usize>)>,
    count: usize,
    numbered: VecDeque<Note>,
}

impl Notes {
    pub fn new(defined: Vec<(String, Vec<Node>)>) -> Notes {
        let mut labels = HashMap::new();
        let mut bodies = Vec::new();
        for (label, body) in defined {
            labels.entry(label).or_insert((bodies.len(), None));
            bodies.push(Some(body));
        }
        Notes {
            bodies,
            labels,
            count: 0,
            numbered: VecDeque::new(),
        }
    }

    /// Numbers the marks in `nodes`, and the notes that they are the first to refer to.
    pub fn number(&mut self, nodes: &mut [Node]) {
        visit(nodes, &mut |node| {
            let Node::NoteMark(mark) = node else { return };
            let Some((place, number)) = self.labels.get(&mark.label).copied() else {
                *node = Node::Text(format!("[^{}]", mark.label));
                return;
            };
            mark.is_first = number.is_none();
            mark.number = number.unwrap_or_else(|| self.give_number(place, true));
            self.labels
                .insert(mark.label.clone(), (place, Some(mark.number)));
        });
    }

    /// A note that nothing refers to is still the author's text.
    pub fn number_the_rest(&mut self) {
        let labels: HashMap<usize, String> = (self.labels.iter())
            .map(|(label, (place, _))| (*place, label.clone()))
            .collect();
        for place in 0..self.bodies.len() {
            if self.bodies[place].is_some() {
                let number = self.give_number(place, false);
                let entry = labels.get(&place).cloned();
                self.labels
                    .extend(entry.map(|label| (label, (place, Some(number)))));
            }
        }
    }

    /// The notes numbered since the last call, with those that they refer to in turn.
    pub fn take_numbered(&mut self) -> Option<Node> {
        let mut notes = Vec::new();
        while let Some(mut note) = self.numbered.pop_front() {
            self.number(&mut note.body);
            notes.push(note);
        }
        (!notes.is_empty()).then_some(Node::Notes(notes))
    }

    fn give_number(&mut self, place: usize, is_marked: bool) -> usize {
        self.count += 1;
        self.numbered.push_back(Note {
            number: self.count,
            is_marked,
            body: self.bodies[place].take().unwrap_or_default(),
        });
        self.count
    }
}
