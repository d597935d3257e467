//! The parts of the page that a reader operates: the board and the automaton, with their scripts and data.

use super::{Subject, setting};

pub const STYLE: &str = include_str!("page/board.css");

const SCRIPTS: [&str; 6] = [
    include_str!("page/rules.js"),
    include_str!("page/evidence.js"),
    include_str!("page/dom.js"),
    include_str!("page/board.js"),
    include_str!("page/runner.js"),
    include_str!("page/main.js"),
];

pub struct Interactive {
    pub has_board: bool,
    /// The script elements that end the page's body.
    pub scripts: String,
}

impl Interactive {
    pub fn new(subject: &Subject) -> Self {
        let starts = setting::starts(subject);
        let setting = setting::setting(subject, &starts).to_string();
        Interactive {
            has_board: !starts.is_empty(),
            scripts: format!(
                include_str!("page/scripts.html"),
                setting = setting.replace('<', "\\u003c"),
                scripts = SCRIPTS.join("\n"),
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
