//! The playground's solver beside the native one. Node.js runs it, with the engine that Chromium has.

use crate::measure::{command, is_installed, race, row, run, table};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Games that take long enough for the start of Node.js to matter little.
const GAMES: [&str; 5] = [
    "games/le-monde-950",
    "benches/race/games/hundred-amounts",
    "benches/race/games/wide",
    "benches/race/games/connect-four-6x4",
    "benches/race/games/mnk-4-4-4",
];

pub fn race_with_native() {
    if !is_installed("node") {
        return;
    }
    run(&mut command(format!("{ROOT}/web/build"), &[]), 0);
    let script = format!("{ROOT}/web/tools/headless.js");
    let page = format!("{ROOT}/web/dist/index.html");
    table(&["Prove", "Playground", "Native", "Ratio", "Target"]);
    for game in GAMES {
        let file = format!("{ROOT}/{game}.game");
        let [ours, native] = race([
            command("node", &[&script, &page, "prove", &file]),
            command(env!("CARGO_BIN_EXE_winproof"), &["prove", &file, "-o", "-"]),
        ]);
        assert!(
            native.output.contains(&ours.output),
            "the certificates of {game} differ"
        );
        let name = format!("`{}`", game.rsplit('/').next().unwrap_or(game));
        let ratio = format!("{:.2}", ours.seconds / native.seconds);
        row(&[&name, &ours.time(), &native.time(), &ratio, "2"]);
    }
}
