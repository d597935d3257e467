//! Times whole processes, and prints Markdown tables.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use wait4::Wait4;

/// Commands take turns until this much time has passed, so that all meet the same noise.
const RACE_TIME: Duration = Duration::from_secs(2);

/// The least that a command needed in any run, and what it printed.
#[derive(Clone, Default)]
pub struct Cost {
    pub seconds: f64,
    pub bytes: f64,
    pub output: String,
}

/// The folder in which commands run and write.
pub fn scratch() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("race");
    fs::create_dir_all(&folder).expect("the target folder is writable");
    folder
}

pub fn command(program: impl AsRef<OsStr>, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .current_dir(scratch())
        .stdin(Stdio::null());
    command
}

pub fn is_installed(program: &str) -> bool {
    let found = command(program, &[]).output().is_ok();
    if !found {
        eprintln!("note: `{program}` is not on PATH, so its rows are left out");
    }
    found
}

/// Makes sure that a command's `-o` file is really written: it is absent or, with `--force`, holds something else.
fn reset_output(command: &Command) {
    let arguments = Vec::from_iter(command.get_args());
    let Some(named) = arguments.windows(2).find(|pair| pair[0] == "-o") else {
        return;
    };
    let path = scratch().join(named[1]);
    if arguments.contains(&OsStr::new("--force")) {
        fs::write(path, "something else").expect("the target folder is writable");
    } else {
        let _ = fs::remove_file(path);
    }
}

/// Runs a command once, and insists on its exit status.
pub fn run(command: &mut Command, status: i32) -> Cost {
    reset_output(command);
    let log = scratch().join("output.txt");
    let file = File::create(&log).expect("the target folder is writable");
    command
        .stdout(file.try_clone().expect("a file can be shared"))
        .stderr(file);
    let started = Instant::now();
    let usage = command.spawn().and_then(|mut child| child.wait4());
    let elapsed = started.elapsed();
    let usage = usage.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let output = fs::read_to_string(log).expect("the output is text");
    assert_eq!(
        usage.status.code(),
        Some(status),
        "{command:?} printed: {output}"
    );
    let by_cpu = std::env::args().any(|argument| argument == "--cpu");
    let seconds = if by_cpu {
        usage.rusage.utime + usage.rusage.stime
    } else {
        elapsed
    }
    .as_secs_f64();
    Cost {
        seconds,
        bytes: usage.rusage.maxrss as f64,
        output,
    }
}

pub fn race<const N: usize>(mut commands: [Command; N]) -> [Cost; N] {
    let started = Instant::now();
    let mut best = commands.each_mut().map(|command| run(command, 0));
    while started.elapsed() < RACE_TIME {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let cost = run(command, 0);
            best.seconds = best.seconds.min(cost.seconds);
            best.bytes = best.bytes.min(cost.bytes);
        }
    }
    best
}

impl Cost {
    pub fn time(&self) -> String {
        match self.seconds {
            ..0.01 => format!("{:.1} ms", 1e3 * self.seconds),
            ..1.0 => format!("{:.0} ms", 1e3 * self.seconds),
            _ => format!("{:.1} s", self.seconds),
        }
    }

    pub fn memory(&self) -> String {
        format!("{:.0} MB", self.bytes / f64::from(1 << 20))
    }

    /// The number at a JSON pointer in the output.
    pub fn number(&self, pointer: &str) -> f64 {
        let json: serde_json::Value =
            serde_json::from_str(&self.output).expect("the output is JSON");
        json.pointer(pointer)
            .and_then(|value| value.as_f64())
            .unwrap_or_else(|| panic!("no {pointer} in {json}"))
    }
}

pub fn table(columns: &[&str]) {
    println!(
        "\n| {} |\n|{}",
        columns.join(" | "),
        " --- |".repeat(columns.len())
    );
}

pub fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}
