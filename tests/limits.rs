//! A few bytes can ask for endless work. Both programs refuse, name the limit and its flag, and write nothing.
//!
//! The limits here are low, to keep the test quick; `WINPROOF_FULL_LIMITS=1` leaves them at their defaults.

mod shapes;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::json;
use winproof::Limits;

const RULES: &str = "heaps\nmove: n -> n - 1\n";

/// Each game, with the flags of which a refusal must name one.
fn endless_games() -> Vec<(String, &'static [&'static str])> {
    let (depth, work): (&[&str], &[&str]) = (&["--max-depth"], &["--steps", "--memory"]);
    let doubling: String = (0..60)
        .map(|i| format!("def f{}(x) = f{i}(x) + f{i}(x)\n", i + 1))
        .collect();
    let names = (1..=20)
        .map(|i| format!("a{i}"))
        .collect::<Vec<_>>()
        .join(", ");
    vec![
        (format!("{RULES}start 99999999999x1"), &["--max-heaps"]),
        (format!("{RULES}start total 1000"), work),
        (
            "heaps\nmove: n -> n - k for k in 1..1000000000000 if k * k < 0\nstart 5".into(),
            work,
        ),
        (
            format!("def f0(x) = x\n{doubling}heaps\nmove: n -> n - 1 if f60(n - n) == 0\nstart 5"),
            work,
        ),
        (
            format!(
                "heaps\nmove: {names} -> 0\nstart {}",
                names.replace('a', "")
            ),
            work,
        ),
        (
            format!("{RULES}claim c: forall n: n % 1000000007 < 1000000007"),
            work,
        ),
        (
            format!("{RULES}claim c: 0 == sum k in 1..1000000000000: k - k"),
            work,
        ),
        (
            format!(
                "{RULES}claim c: forall {names}: {} != 1 or true",
                names.replace(',', " +")
            ),
            &["--max-tracks"],
        ),
        (
            format!(
                "{RULES}claim c: {}true{}",
                "(".repeat(30_000),
                ")".repeat(30_000)
            ),
            depth,
        ),
        (
            format!("{RULES}claim c: 0 < 1{}", " + 1".repeat(30_000)),
            depth,
        ),
        (
            format!("{RULES}start 1\n{}", "#\n".repeat(200_000)),
            &["--max-game"],
        ),
    ]
}

fn limits() -> Limits {
    let mut limits = Limits::DEFAULT;
    if std::env::var_os("WINPROOF_FULL_LIMITS").is_none() {
        (limits.steps, limits.memory) = (2_000_000, 100);
    }
    limits
}

#[track_caller]
fn assert_refused(status: Option<i32>, message: &str, flags: &[&str]) {
    let named = flags.iter().any(|flag| message.contains(flag));
    assert!(
        status == Some(3) && message.contains("limit") && named,
        "{status:?}, not {flags:?}: {message}"
    );
}

#[test]
fn the_verifier_refuses_endless_work() {
    for (game, flags) in endless_games() {
        let certificate = json!({"format": "winproof/1", "game": game, "evidence": [{"kind": "strategy", "nodes": []}]});
        let failure = winproof::verify(&certificate.to_string(), &limits())
            .err()
            .expect(&game);
        assert_refused(Some(failure.status().into()), &failure.to_string(), flags);
    }
}

#[test]
fn the_solver_refuses_endless_work() {
    let (folder, limits) = (tempfile::tempdir().unwrap(), limits());
    for (game, flags) in endless_games() {
        std::fs::write(folder.path().join("endless.game"), &game).unwrap();
        let mut command = cargo_bin_cmd!("winproof");
        command.current_dir(&folder).args(["prove", "endless.game"]);
        command.args([
            format!("--steps={}", limits.steps),
            format!("--memory={}", limits.memory),
        ]);
        let output = command.output().unwrap();
        assert_refused(
            output.status.code(),
            &String::from_utf8_lossy(&output.stderr),
            flags,
        );
        assert!(!folder.path().join("endless.json").exists());
    }
}

#[test]
fn both_programs_refuse_deeply_nested_json() {
    let folder = tempfile::tempdir().unwrap();
    let nested = format!(
        r#"{{"format": "winproof/1", "game": "", "evidence": {}"#,
        "[".repeat(1_000_000)
    );
    std::fs::write(folder.path().join("deep.json"), &nested).unwrap();
    let failure = winproof::verify(&nested, &Limits::DEFAULT).err().unwrap();
    assert_refused(
        Some(failure.status().into()),
        &failure.to_string(),
        &["--max-depth"],
    );
    for arguments in [
        &["export", "deep.json", "--to", "dot"][..],
        &["publish", "deep.json"],
    ] {
        let output = cargo_bin_cmd!("winproof")
            .current_dir(&folder)
            .args(arguments)
            .output()
            .unwrap();
        assert_refused(
            output.status.code(),
            &String::from_utf8_lossy(&output.stderr),
            &["--max-depth"],
        );
    }
}
