//! Ids for headings, made as GitHub makes them, so that `[below](#with-a-pencil)` works in every format.

use super::node::{Node, visit, words};
use percent_encoding::percent_decode_str;
use std::collections::HashMap;

/// Gives each heading an id of its own, and turns the links to one into jumps.
pub fn link_headings(body: &mut [Node]) {
    // For each id, how often it has been wanted again.
    let mut repeats: HashMap<String, usize> = HashMap::new();
    visit(body, &mut |node| {
        if let Node::Heading { id, title, .. } = node {
            let wanted = slug(&words(title));
            id.clone_from(&wanted);
            while repeats.contains_key(id) {
                let count = repeats.entry(wanted.clone()).or_default();
                *count += 1;
                *id = format!("{wanted}-{count}");
            }
            repeats.insert(id.clone(), 0);
        }
    });
    // Only a page has the headings of the board.
    let mut on_the_page_only = Vec::new();
    for node in body.iter_mut() {
        if let Node::Board(inner) = node {
            visit(inner, &mut |node| {
                if let Node::Heading { id, .. } = node {
                    on_the_page_only.push(id.clone());
                }
            });
        }
    }
    visit(body, &mut |node| {
        if let Node::Link(address, label) = node
            && let Some(fragment) = address.strip_prefix('#')
        {
            let id = percent_decode_str(fragment)
                .decode_utf8_lossy()
                .to_lowercase();
            if repeats.contains_key(&id) && !on_the_page_only.contains(&id) {
                *node = Node::Jump(id, std::mem::take(label));
            }
        }
    });
}

fn slug(title: &str) -> String {
    let mut slug = title.trim().to_lowercase().replace(' ', "-");
    slug.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
    if slug.is_empty() {
        "section".into()
    } else {
        slug
    }
}
