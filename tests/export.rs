//! `winproof export --to dot` and `--to walnut`.

mod shapes;

use crate::common::program::Folder;
use serde_json::json;

const TAKE_TWO: &str = "heaps\nmove: n -> n - k for k in 1..2\nstart 6\n";
const EVEN_LOSES: &str =
    "state n\nmove: n -> n - 1\nstart 4\nclaim rule: forall n: losing(n) iff n % 2 == 0\n";
const MARKUP: &str = "game \"<b>a\\n &amp; \\N\\\"\n";

/// A folder with the game's certificate in `own.json`.
fn proved(game: &str, flags: &str) -> Folder {
    let folder = Folder::with_game(game);
    folder
        .run(&format!("prove own {flags}"))
        .assert_says("own.json");
    folder
}

/// The arrows of a strategy, by the positions at their ends.
fn arrows(dot: &str) -> Vec<String> {
    let label = |id: &str| {
        dot.split(&format!("\n  {id} [label=\""))
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap()
    };
    let ends = dot
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>());
    ends.filter(|words| words.get(1) == Some(&"->"))
        .map(|words| format!("{}>{}", label(words[0]), label(words[2])))
        .collect()
}

#[test]
fn a_strategy_is_drawn_to_the_given_depth() {
    for by in ["strategy", "nim-values"] {
        let folder = proved(TAKE_TWO, &format!("--by {by}"));
        let whole = folder.run("export own.json --to dot --depth 9");
        assert_eq!(
            arrows(whole.text()),
            ["6>4", "6>5", "4>3", "5>3", "3>1", "3>2", "1>0", "2>0"]
        );
        assert!(!whole.stdout.contains("dashed"));
        let cut = folder.run("export own.json --to dot --depth 2");
        assert_eq!(arrows(cut.text()), ["6>4", "6>5", "4>3", "5>3"]);
        cut.assert_says("[label=\"3\", fillcolor=lightblue, style=\"filled,rounded,dashed\"]");
    }
}

#[test]
fn the_certificates_own_reply_is_drawn() {
    // From 1, both 0 and 2 win, and the certificate takes the later one.
    let game = "state n\nmove: n -> 1 if n == 3\nmove: n -> k for k in {0, 2} if n == 1\nstart 3\n";
    let nodes = json!([["3", [2]], ["0", []], ["2", []]]);
    let certificate = json!({"format": "winproof/1", "game": game, "evidence": [{"kind": "strategy", "nodes": nodes}]});
    let folder = Folder::new();
    std::fs::write(folder.path("own.json"), certificate.to_string()).unwrap();
    assert_eq!(
        arrows(folder.run("export own.json --to dot").text()),
        ["3>1", "1>2"]
    );
}

#[test]
fn a_draw_is_drawn_as_a_cycle() {
    let run = proved("state n\nmove: n -> 1 - n\nstart 0\n", "").run("export own.json --to dot");
    assert_eq!(arrows(run.text()), ["0>1", "1>0"]);
    run.assert_says("A grey position is a draw.");
}

#[test]
fn an_automaton_is_drawn_without_its_sink() {
    let run = proved(EVEN_LOSES, "").run("export own.json --to dot");
    run.assert_says("one binary digit of n");
    run.assert_says("[shape=doublecircle]");
    assert_eq!(run.stdout.matches("circle]").count(), 2, "{}", run.stdout);
}

#[test]
fn walnut_gets_the_automaton_and_every_theorem() {
    let folder = proved(EVEN_LOSES, "");
    let report = folder.run("export own.json --to walnut -o w --json").json();
    let checks = [
        "domain",
        "endings",
        "stability",
        "absorption",
        "measure",
        "progress",
        "starts_1",
        "claim_1",
    ];
    assert_eq!(
        report["theorems"],
        json!(checks.map(|check| format!("own_{check}")))
    );
    let automaton = folder.read("w/Automata Library/own_losing.txt");
    assert!(automaton.contains("sd_2\n\n0 1\n0 -> "), "{automaton}");
    let commands = folder.read("w/Command Files/own.txt");
    assert_eq!(commands.matches("\neval ").count(), checks.len());
    // Walnut has no negative numbers, so `n - 1` moves to the other side.
    assert!(
        commands.contains("ya+1=xa") && commands.contains("$own_losing(4)"),
        "{commands}"
    );
}

#[test]
fn what_does_not_apply_is_refused_with_the_reason() {
    let folder = proved(TAKE_TWO, "--by strategy");
    folder
        .run("export own.json --to walnut -o w")
        .assert_fails(3, "this certificate has none");
    folder
        .run("export own.json --to lean --depth 2")
        .assert_fails(2, "only to --to dot");
    let folder = proved(
        &format!("{EVEN_LOSES}claim squares: forall n in 0..9: n * n >= n\n"),
        "",
    );
    folder.run("export own.json --to walnut -o w").assert_fails(
        3,
        "line 5, column 34 of the game: Walnut cannot express `n * n`",
    );
    assert!(!folder.path("w").exists());
    let folder = proved(&EVEN_LOSES.replace("start 4\n", ""), "");
    folder
        .run("export own.json --to dot --depth 2")
        .assert_fails(3, "no start");
    folder
        .run("export own.json --to walnut -o own.game")
        .assert_fails(2, "names a folder");
}

fn render(folder: &Folder, flags: &str) -> String {
    folder
        .run(&format!("export {flags} --to dot -o own.dot"))
        .assert_says("dot -Tsvg");
    let done = std::process::Command::new("dot")
        .arg("-Tsvg")
        .arg(folder.path("own.dot"))
        .output()
        .unwrap();
    assert!(
        done.status.success() && done.stderr.is_empty(),
        "{flags}: {}",
        String::from_utf8_lossy(&done.stderr)
    );
    String::from_utf8(done.stdout).unwrap()
}

#[test]
#[ignore = "needs dot"]
fn graphviz_draws_every_kind_of_evidence() {
    let folder = Folder::new();
    for game in [
        "le-monde-950",
        "three-boxes",
        "misere-nim",
        "chopsticks",
        "kayles",
        "mark",
    ] {
        folder
            .run(&format!("prove {game} -o own.json"))
            .assert_says("own.json");
        for flags in ["own.json", "own.json --depth 1"] {
            assert!(
                render(&folder, flags).contains("class=\"edge\""),
                "{game} {flags}"
            );
        }
    }
}

#[test]
#[ignore = "needs dot"]
fn graphviz_shows_a_title_as_it_was_written() {
    let svg = render(&proved(&format!("{MARKUP}{TAKE_TWO}"), ""), "own.json");
    assert!(
        svg.contains(">&lt;b&gt;a\\n &amp;amp; \\N\\</text>"),
        "{svg}"
    );
    let long = render(
        &proved(&format!("game \"{}\"\n{TAKE_TWO}", "é".repeat(20_000)), ""),
        "own.json",
    );
    assert_eq!(long.matches('é').count(), 20_000);
}
