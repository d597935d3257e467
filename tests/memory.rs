//! `--memory` bounds the peak resident size of every command.

use crate::common::program::Folder;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};

const LIMIT: u64 = 24;

/// The peak kilobytes of a command that must stop at the limit.
///
/// `wait4` would count the memory of this process too. So the command is held at its last words, by a standard
/// output that is already full, and is measured there.
fn peak_when_refused(folder: &Folder, arguments: &str, limit: u64) -> u64 {
    let (mut ours, mut theirs) = UnixStream::pair().unwrap();
    theirs.set_nonblocking(true).unwrap();
    while theirs.write(&[b' '; 4096]).is_ok() {}
    theirs.set_nonblocking(false).unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_winproof"))
        .current_dir(folder.path(""))
        .args(arguments.split(' '))
        .args(["--json", &format!("--memory={limit}")])
        .stdin(Stdio::null())
        .stdout(OwnedFd::from(theirs))
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let status = format!("/proc/{}/status", child.id());
    let mut stderr = BufReader::new(child.stderr.take().unwrap());
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let _ = stderr.read_line(&mut String::new());
        let _ = sender.send(());
        let _ = std::io::copy(&mut stderr, &mut std::io::sink());
    });
    // A command that wrongly succeeds says nothing there, and fails the checks below.
    let _ = receiver.recv_timeout(std::time::Duration::from_secs(300));
    let status = std::fs::read_to_string(status).unwrap();
    let mut json = String::new();
    ours.read_to_string(&mut json).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3), "{arguments}");
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["verdict"], "undecided");
    assert!(json["reason"].to_string().contains("--memory"), "{json}");
    let peak = status.split_once("VmHWM:").unwrap().1;
    peak.split_whitespace().next().unwrap().parse().unwrap()
}

/// Reading it takes many times its size, and no estimate counts that.
fn write_large_certificate(folder: &Folder, nodes: usize) {
    let nodes = vec![r#"["1",[0]]"#; nodes].join(",");
    let evidence = format!(r#"[{{"kind": "strategy", "nodes": [{nodes}]}}]"#);
    let json = format!(r#"{{"format": "winproof/1", "game": "", "evidence": {evidence}}}"#);
    std::fs::write(folder.path("large.json"), json).unwrap();
}

#[test]
fn a_limit_that_is_first_looked_at_late_holds_too() {
    let folder = Folder::new();
    write_large_certificate(&folder, 1_500_000);
    for command in ["publish large.json", "table nim --up-to 400"] {
        let peak = peak_when_refused(&folder, command, 64);
        assert!(peak <= 64 << 10, "{command}: {peak} KB");
    }
}

#[test]
fn every_command_stops_within_the_limit() {
    let folder = Folder::with_game("state n\nmove: n -> n - k for k in 1..2\nstart 900000000\n");
    write_large_certificate(&folder, 500_000);
    let commands = [
        "discover chomp-3-rows",
        "prove own --by strategy",
        "solve own --by strategy",
        "table nim --up-to 200",
        "random own",
        "publish large.json",
        "export large.json --to lean -o Proof.lean",
    ];
    for command in commands {
        let peak = peak_when_refused(&folder, command, LIMIT);
        assert!(peak <= LIMIT << 10, "{command}: {peak} KB");
    }
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn a_limit_that_is_not_reached_changes_nothing() {
    let folder = Folder::new();
    let with = |limit: u64| folder.run(&format!("prove three-boxes -o - --memory {limit}"));
    assert_eq!(with(2 * LIMIT).text(), with(u64::MAX).text());
    folder.run("list --memory 1").assert_fails(3, "--memory");
}
