//! The program: exit statuses, what it prints, and where that cannot be written.

use crate::support::*;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// A folder of files for one test.
struct Folder(PathBuf);

impl Folder {
    fn new(test: &str) -> Folder {
        let folder = Folder(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(test));
        std::fs::create_dir_all(&folder.0).unwrap();
        for (name, lines) in [
            ("true", "start 6\nclaim c: 1+2*3 = 7"),
            ("false", "start 6 drawn"),
            ("bad", "start"),
            ("huge", "start 999999x1"),
        ] {
            folder.write(
                name,
                certificate(&format!("{TAKE_1_OR_2}{lines}"), &[from_six()]),
            );
        }
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.0.join(name), content).unwrap();
    }

    fn run_to(&self, arguments: &str, stdout: impl Into<Stdio>) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_winproof-verify"));
        let output = command
            .current_dir(&self.0)
            .args(arguments.split_terminator(' '))
            .stdout(stdout)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (
            output.status.code().unwrap(),
            text(output.stdout),
            text(output.stderr),
        )
    }

    fn run(&self, arguments: &str) -> (i32, String, String) {
        self.run_to(arguments, Stdio::piped())
    }
}

#[test]
fn success_prints_the_statement_as_it_was_read() {
    let expected = "verified: true\n  heaps\n  move: n -> n - 1\n  move: n -> n - 2\n  start 6 won by second\n  \
        claim c: (1 + (2 * 3)) == 7\n  evidence: strategy (positions: 3, replies: 4)\n";
    assert_eq!(
        Folder::new("success").run("true"),
        (0, expected.into(), "".into())
    );
}

#[test]
fn only_success_exits_0() {
    let folder = Folder::new("statuses");
    folder.write("latin-1", b"{\n\n\"caf\xe9\"\n}");
    for (arguments, status, message) in [
        (
            "false",
            1,
            "rejected: false: start 6 is won by second, not drawn\n",
        ),
        (
            "bad",
            2,
            "malformed: bad: line 4, column 6 of the game: expected a position",
        ),
        (
            "huge",
            3,
            "undecided: huge: past the limit of 100000 heaps or cells in a position; --max-heaps raises it\n",
        ),
        (
            "true --steps 9",
            3,
            "undecided: true: past the limit of 9 steps; --steps raises it\n",
        ),
        (
            "true --max-certificate 0",
            3,
            "undecided: true: past the limit of 0 MB in a certificate",
        ),
        ("missing", 2, "malformed: missing: cannot read missing: "),
        (".", 2, "malformed: .: cannot read .: "),
        (
            "latin-1",
            2,
            "malformed: latin-1: latin-1 is not UTF-8 text (line 3); save it again as UTF-8\n",
        ),
        ("", 2, "error: the following required arguments"),
        ("true --max-depth 1001", 2, "error: invalid value"),
        ("true false true", 1, "rejected: false"),
        ("huge bad false true", 1, "undecided: huge"),
    ] {
        let (found, _, errors) = folder.run(arguments);
        assert!(
            found == status && errors.starts_with(message),
            "{arguments}: {found} {errors}"
        );
    }
}

#[test]
fn json_has_one_line_for_each_certificate() {
    let folder = Folder::new("json");
    let evidence = [
        with(table(&[0, 1, 0]), "period", json!(2)),
        json!({"kind": "draws", "positions": []}),
    ];
    folder.write(
        "table",
        certificate("heaps\nmove octal 0.3\nstart 1 1 1", &evidence),
    );
    let (status, output, errors) = folder.run("--json true table false bad huge");
    let lines: Vec<Value> = output
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!((status, lines.len(), &*errors), (1, 5, ""));
    let (starts, evidence) = (
        json!([{"position": "6", "winner": "second"}]),
        json!([{"kind": "strategy", "positions": 3, "replies": 4}]),
    );
    assert_eq!(
        lines[0],
        json!({"verdict": "verified", "starts": starts, "claims": ["c"], "evidence": evidence})
    );
    assert_eq!(
        lines[1]["starts"],
        json!([{"position": "3x1", "winner": "first"}])
    );
    assert_eq!(
        lines[1]["evidence"],
        json!([{"kind": "nim_table", "positions": 3, "period": 2}, {"kind": "draws", "positions": 0}])
    );
    assert_eq!(
        lines[2],
        json!({"verdict": "rejected", "reason": "start 6 is won by second, not drawn"})
    );
    assert_eq!(
        (&lines[3]["verdict"], &lines[4]["verdict"]),
        (&json!("malformed"), &json!("undecided"))
    );
}

#[test]
fn automata_are_checked_or_declined() {
    let folder = Folder::new("automata");
    let values = json!({"kind": "nim_values", "digits": "lsd", "accepting": [0], "transitions": [[0, 1, 1, 0], [1, 1, 1, 1]]});
    folder.write(
        "nim",
        certificate("heaps\nmove: n -> k for k in 0..n - 1", &[values]),
    );
    folder.write(
        "claim",
        certificate(&format!("{TAKE_1_OR_2}claim c: forall n: n >= 0"), &[]),
    );
    let (status, output, errors) = folder.run("nim claim");
    if cfg!(feature = "automata") {
        assert!(
            status == 0 && output.contains("evidence: nim_values (states: 2)"),
            "{errors}"
        );
    } else {
        assert!(
            status == 3
                && output.is_empty()
                && errors.contains("built without its `automata` feature"),
            "{errors}"
        );
    }
}

#[test]
fn the_readers_own_statement_replaces_the_one_in_the_certificate() {
    let folder = Folder::new("game");
    folder.write("mine", format!("{TAKE_1_OR_2}start 3"));
    folder.write("other", format!("{TAKE_1_OR_2}misere\nstart 6"));
    assert!(
        folder
            .run("bad --game mine")
            .1
            .contains("\n  start 3 won by second\n")
    );
    let (status, _, errors) = folder.run("true --game other");
    assert!(
        status == 1 && errors.contains("0 is a finished game that the player to move has won"),
        "{errors}"
    );
    assert_eq!(folder.run("true --game missing").0, 2);
}

#[test]
fn no_text_forges_a_line() {
    let folder = Folder::new("forged");
    let (game, forged) = (
        format!("{TAKE_1_OR_2}start 6\n"),
        "x\r\nverified: \u{1b}[2K\u{202e}\u{2028}",
    );
    for text in [
        certificate(&game, &[strategy(json!([[forged, []]]))]),
        certificate(&game, &[json!({"kind": forged})]),
        certificate(&game, &[json!({forged: 1})]),
        json!({"format": forged, "game": game, "evidence": []}).to_string(),
    ] {
        folder.write("forged", text);
        let (status, output, errors) = folder.run("forged");
        assert_eq!((status, &*output, errors.lines().count()), (2, "", 1));
        assert!(
            errors.contains(r"x\r\nverified: \u{1b}[2K\u{202e}\u{2028}"),
            "{errors}"
        );
    }
    let padded = format!(
        "game \"a{}start 1\"\n# start 2\n{game}",
        " \u{a0}".repeat(40)
    );
    folder.write("padded", certificate(&padded, &[from_six()]));
    assert!(
        folder
            .run("padded")
            .1
            .starts_with("verified: padded\n  game \"a start 1\"\n  heaps\n")
    );
    folder.write(
        "blank",
        certificate(
            &format!("{game}claim c\u{2800}\u{3164}start: true"),
            &[from_six()],
        ),
    );
    assert!(
        folder
            .run("blank")
            .1
            .contains(r"claim c\u{2800}\u{3164}start: true")
    );
    assert_eq!(folder.run("a\nverified:").2.lines().count(), 1);
}

#[test]
fn a_closed_pipe_keeps_the_status_and_prints_nothing() {
    let folder = Folder::new("pipe");
    for (arguments, status) in [("true true", 0), ("--json true false", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            folder.run_to(arguments, writer),
            (status, "".into(), "".into())
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_and_an_endless_file_are_errors() {
    let folder = Folder::new("full");
    let (status, _, errors) = folder.run_to(
        "true",
        std::fs::File::options()
            .write(true)
            .open("/dev/full")
            .unwrap(),
    );
    assert!(
        status == 2 && errors.starts_with("cannot write the result: "),
        "{errors}"
    );
    assert!(
        folder
            .run("/dev/zero")
            .2
            .contains("--max-certificate raises it")
    );
    assert!(
        folder
            .run("true --game /dev/zero")
            .2
            .contains("--max-game raises it")
    );
}

#[test]
fn asks_are_printed_with_their_values() {
    let folder = Folder::new("asks");
    let game = format!(
        "{TAKE_1_OR_2}ask lost: sum n in 0..6: if losing(n) then 1 else 0\nask six: winning(6)"
    );
    folder.write("asks", certificate(&game, &[from_six()]));
    let (_, text, _) = folder.run("asks");
    assert!(
        text.contains(" # answer: 3\n  ask six: winning(6) # answer: false\n"),
        "{text}"
    );
    let json: Value = serde_json::from_str(&folder.run("asks --json").1).unwrap();
    assert_eq!(json["answers"], json!({"lost": 3, "six": false}));
}

#[test]
fn help_gives_the_unit_and_default_of_each_limit() {
    let (_, help, _) = Folder::new("help").run("--help");
    for words in [
        "--steps <STEPS>",
        "--memory <MB>",
        "--max-game <KB>",
        "[default: 1000]",
        "[default: 256]",
    ] {
        assert!(help.contains(words), "{words}: {help}");
    }
    assert!(
        help.starts_with("Checks winproof certificates") && !help.contains("<N>"),
        "{help}"
    );
}
