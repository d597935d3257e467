//! Rules, positions and moves as text.

use std::collections::BTreeSet;
use winproof_verify::syntax::{Collection, Game, Layout};

const MOST_TOKENS_DRAWN: i64 = 50;
/// With more heaps than this, equal ones share a row.
const MOST_SEPARATE_HEAPS: usize = 10;

/// The rules as they were read, without the definitions that only claims use: those would give the answer away.
pub fn rules(game: &Game) -> String {
    let (mut kept, mut words) = (Vec::new(), BTreeSet::new());
    let lines = game.show_rules();
    for line in lines.iter().rev() {
        let own = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        if !line.starts_with("def ") || own.clone().nth(1).is_some_and(|name| words.contains(name))
        {
            words.extend(own);
            kept.push(line.as_str());
        }
    }
    kept.reverse();
    kept.join("\n")
}

/// One row of tokens for each heap, or state variable.
pub fn draw(layout: &Layout, position: &[i64]) -> String {
    let label_run = |run: &[i64]| {
        (
            if run.len() > 1 {
                format!("{}x{}", run.len(), run[0])
            } else {
                run[0].to_string()
            },
            run[0],
        )
    };
    let rows: Vec<(String, i64)> = match layout.collection {
        Collection::None => {
            let names = &layout.state;
            let width = position
                .iter()
                .max()
                .map_or(0, |size| size.to_string().len());
            names
                .iter()
                .zip(position)
                .map(|(name, size)| (format!("{name} = {size:width$}"), *size))
                .collect()
        }
        _ if position.is_empty() => return "  (no heaps)".into(),
        _ if position.len() > MOST_SEPARATE_HEAPS => {
            position.chunk_by(i64::eq).map(label_run).collect()
        }
        _ => position.chunks(1).map(label_run).collect(),
    };
    let width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let row = |(label, size): &(String, i64)| {
        let tokens: String = (1..=MOST_TOKENS_DRAWN.min(*size))
            .map(|n| if n % 5 == 0 { "● " } else { "●" })
            .collect();
        let more = if *size > MOST_TOKENS_DRAWN { "…" } else { "" };
        format!("  {label:>width$}  {tokens}{more}")
            .trim_end()
            .to_string()
    };
    rows.iter().map(row).collect::<Vec<_>>().join("\n")
}
