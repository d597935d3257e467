//! The parts of the page that a reader operates: the board and the automaton, with their scripts and data.

mod starts;

use super::{Subject, setting};
use serde_json::json;
use starts::starts;

pub const STYLE: &str = include_str!("page/board.css");

/// The rules, which need no document.
pub const GAME_SCRIPTS: &str = concat!(
    include_str!("page/game/expressions.js"),
    include_str!("page/game/spelling.js"),
    include_str!("page/game/rules.js"),
    include_str!("page/game/phrase.js"),
);

/// The first of these gathers the rest, which read one kind of evidence each.
const EVIDENCE_SCRIPTS: &str = concat!(
    include_str!("page/evidence/evidence.js"),
    include_str!("page/evidence/strategy.js"),
    include_str!("page/evidence/defence.js"),
    include_str!("page/evidence/draws.js"),
    include_str!("page/evidence/nim_table.js"),
    include_str!("page/evidence/automata.js"),
    include_str!("page/evidence/invariant.js"),
    include_str!("page/evidence/quotient.js"),
);

const PAGE_SCRIPTS: &str = concat!(
    include_str!("page/dom.js"),
    include_str!("page/board/opponent.js"),
    include_str!("page/board/turn.js"),
    include_str!("page/board/offer.js"),
    include_str!("page/board/choices.js"),
    include_str!("page/board/heaps.js"),
    include_str!("page/board/cells.js"),
    include_str!("page/board/table.js"),
    include_str!("page/board/setup.js"),
    include_str!("page/board/board.js"),
    include_str!("page/runner.js"),
    include_str!("page/main.js"),
);

pub struct Interactive {
    pub has_board: bool,
    /// The script elements that end the page's body.
    pub scripts: String,
}

impl Interactive {
    pub fn new(subject: &Subject) -> Self {
        let starts = starts(subject);
        let starts: Vec<String> = starts
            .iter()
            .map(|start| subject.rules.spell(start))
            .collect();
        let mut game = setting::game(subject.game);
        game["measures"] = super::invariant::measures(subject);
        let setting = json!({"game": game, "players": subject.game.players, "starts": starts});
        Interactive {
            has_board: !starts.is_empty(),
            scripts: format!(
                include_str!("page/scripts.html"),
                setting = setting.to_string().replace('<', "\\u003c"),
                scripts = [GAME_SCRIPTS, EVIDENCE_SCRIPTS, PAGE_SCRIPTS].concat(),
            ),
        }
    }
}

/// The board, below an introduction that is already HTML.
pub fn board(introduction: &str) -> String {
    let board = include_str!("page/board.html");
    format!("<section class=\"interactive\">\n{introduction}{board}</section>\n")
}

/// The automaton's input and its first run, both already HTML.
pub fn runner(sizes: &str, run: &str) -> String {
    format!(include_str!("page/runner.html"), sizes = sizes, run = run)
}
