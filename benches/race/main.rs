//! Runs winproof beside programs that do one thing and prove nothing, and shows how its cost grows.
//!
//! `cargo bench` prints the tables of docs/performance.md. `cargo bench -- growth` prints one of them.
//! With `--cpu`, times are user plus system time, which a busy machine disturbs less than the clock.

mod kinds;
mod measure;
mod playground;

use measure::{Cost, command, is_installed, race, row, run, scratch, table};
use std::path::Path;
use std::process::Command;

const WINPROOF: &str = env!("CARGO_BIN_EXE_winproof");
const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/race");
const PILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/games/le-monde-950.game");
const LARGE_START: &str = "30x1 27x2 24x3 21x4 12x5";

fn main() {
    if let [_, flag, game, start] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--count"
    {
        let text = std::fs::read_to_string(game).expect("the game is readable");
        return println!(
            "{}",
            winproof::positions_solved(&text, start).expect("the search succeeds")
        );
    }
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let mut build = command(
        env!("CARGO"),
        &[
            "build",
            "--quiet",
            "--release",
            "--package",
            "winproof-verify",
        ],
    );
    run(build.current_dir(env!("CARGO_MANIFEST_DIR")), 0);
    let parts: [(&str, fn()); 7] = [
        ("baselines", baselines),
        ("plans", plans),
        ("strategies", strategies),
        ("boards", boards),
        ("growth", growth),
        ("memory", memory),
        ("playground", playground::race_with_native),
    ];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            part();
        }
    }
}

fn winproof(arguments: &[&str]) -> Command {
    command(WINPROOF, arguments)
}

fn prove(game: &str, flags: &[&str]) -> Command {
    winproof(&[&["prove", game, "-o", "proof.json"], flags].concat())
}

fn verify(certificate: &str) -> Command {
    command(
        Path::new(WINPROOF).with_file_name("winproof-verify"),
        &[certificate, "--json"],
    )
}

fn search(game: &str, start: &str) -> Command {
    winproof(&[
        "solve", game, "--by", "strategy", "--start", start, "--json",
    ])
}

/// Counts in a process of its own, because a child's peak memory starts from its parent's.
fn positions_solved(game: &str, start: &str) -> f64 {
    let this = std::env::current_exe().expect("the benchmark has a path");
    run(&mut command(this, &["--count", game, start]), 0).number("")
}

fn versus(work: &str, ours: Command, baseline: &str, theirs: Command, target: &str) {
    let [ours, theirs] = race([ours, theirs]);
    let ratio = format!("{:.2}", ours.seconds / theirs.seconds);
    row(&[work, &ours.time(), baseline, &theirs.time(), &ratio, target]);
}

fn baselines() {
    run(
        &mut command("rustc", &["-O", &format!("{FILES}/baselines/piles.rs")]),
        0,
    );
    let piles = |counts: &[&str]| command(scratch().join("piles"), counts);
    let (has_mona, has_ogsolve) = (is_installed("mona"), is_installed("ogsolve"));
    table(&[
        "Work", "winproof", "Baseline", "Its time", "Ratio", "Target",
    ]);

    let (work, theirs) = (
        format!("Search puzzle 950 from `{LARGE_START}`"),
        piles(&["30", "27", "24", "21", "12"]),
    );
    versus(
        &work,
        search("le-monde-950", LARGE_START),
        "`piles 30 27 24 21 12`",
        theirs,
        "3",
    );
    run(&mut prove("le-monde-950", &[]), 0);
    let theirs = piles(&["10", "9", "8", "7", "4"]);
    versus(
        "Verify puzzle 950",
        verify("proof.json"),
        "`piles 10 9 8 7 4`",
        theirs,
        "10",
    );
    hundred_amounts();
    domineering();

    for name in ["three-boxes", "nim-3", "nim-4", "nim-6"]
        .into_iter()
        .filter(|_| has_mona)
    {
        let mona = || command("mona", &["-q", &format!("{FILES}/baselines/{name}.mona")]);
        if name == "nim-6" {
            versus(
                "Prove `nim-6`",
                prove(&own_game(name), &[]),
                "MONA",
                mona(),
                "none",
            );
        } else {
            versus(
                &format!("Prove `{name} --by rule`"),
                prove(name, &["--by", "rule"]),
                "MONA",
                mona(),
                "1",
            );
            versus(
                &format!("Prove `{name} --by rule`, over another file"),
                prove(name, &["--by", "rule", "--force"]),
                "MONA",
                mona(),
                "none",
            );
            versus(
                &format!("Prove `{name}`, strategy included"),
                prove(name, &[]),
                "MONA",
                mona(),
                "none",
            );
        }
    }

    let octals = [
        ("16", "520000", "rc"),
        ("56", "700000", "rc"),
        ("127", "100000", "rc2"),
    ];
    for (code, heaps, method) in octals.into_iter().filter(|_| has_ogsolve) {
        let (game, arguments) = (
            format!("octal-{code}"),
            [&format!("0.{code}"), "-n", heaps, "-m", method],
        );
        let baseline = format!("`ogsolve {}`", arguments.join(" "));
        versus(
            &format!("Prove `{game}`"),
            prove(&game, &[]),
            &baseline,
            command("ogsolve", &arguments),
            "2",
        );
    }
    if has_ogsolve {
        // Twice the start of the period and its length, as the theorem of Guy and Smith needs.
        versus(
            "Prove `octal-376`",
            prove(&own_game("octal-376"), &["--steps", "100000000000"]),
            "`ogsolve 0.376 -n 4536510 -m rc`",
            command("ogsolve", &["0.376", "-n", "4536510", "-m", "rc"]),
            "2",
        );
    }
}

/// MONA decides that a given plan is closed and can be reached. It does not show that play ends.
fn plans() {
    if !is_installed("mona") {
        return;
    }
    table(&[
        "Plan",
        "States",
        "Bytes",
        "Prove",
        "Verify",
        "MONA",
        "Verify ÷ MONA",
        "Target",
    ]);
    for name in ["le-monde-910", "usamo-1999-5", "imo-shortlist-2015-c4"] {
        let mut mona = command("mona", &["-q", &format!("{name}.mona")]);
        mona.current_dir(format!("{FILES}/baselines"));
        let [proving, checking, theirs] = race([prove(name, &[]), verify("proof.json"), mona]);
        let json = std::fs::read_to_string(scratch().join("proof.json")).expect("it was written");
        let certificate =
            winproof_verify::Certificate::from_json(&json, &winproof::Limits::DEFAULT);
        let evidence = certificate.expect("it was verified").evidence;
        let states: usize = evidence
            .iter()
            .filter_map(|piece| piece.summary().states)
            .sum();
        row(&[
            &format!("`{name}`"),
            &states.to_string(),
            &json.len().to_string(),
            &proving.time(),
            &checking.time(),
            &theirs.time(),
            &format!("{:.2}", checking.seconds / theirs.seconds),
            "1",
        ]);
    }
}

/// A contest problem at its stated limits, where nearly all the work is the reading of rules.
fn hundred_amounts() {
    run(
        &mut command("rustc", &["-O", &format!("{FILES}/baselines/sieve.rs")]),
        0,
    );
    let game = own_game("hundred-amounts");
    let text = std::fs::read_to_string(&game).expect("the game is readable");
    let amounts = text
        .split(['{', '}'])
        .nth(1)
        .expect("the game lists its amounts");
    let arguments: Vec<&str> = ["1000000"].into_iter().chain(amounts.split(", ")).collect();
    let sieve = || command(scratch().join("sieve"), &arguments);
    versus(
        "Prove `hundred-amounts`",
        prove(&game, &[]),
        "`sieve`",
        sieve(),
        "30",
    );
    versus(
        "Verify `hundred-amounts`",
        verify("proof.json"),
        "`sieve`",
        sieve(),
        "15",
    );
}

fn domineering() {
    let source = format!("{FILES}/baselines/domineering.rs");
    run(&mut command("rustc", &["-O", &source]), 0);
    versus(
        "Prove `domineering-6x6`",
        prove(&own_game("domineering-6x6"), &[]),
        "`domineering 6 6`",
        command(scratch().join("domineering"), &["6", "6"]),
        "1",
    );
}

fn boards() {
    table(&[
        "`winproof prove`",
        "Positions",
        "Replies",
        "Time",
        "Of which to verify",
        "Memory",
    ]);
    for name in [
        "domineering-6x6",
        "connect-four-6x4",
        "mnk-4-4-4",
        "juniper-green-40",
    ] {
        let cost = run(&mut prove(&own_game(name), &[]), 0);
        let verified = run(&mut verify("proof.json"), 0);
        let [positions, replies] =
            ["positions", "replies"].map(|key| verified.number(&format!("/evidence/0/{key}")));
        row(&[
            &format!("`{name}`"),
            &positions.to_string(),
            &replies.to_string(),
            &cost.time(),
            &verified.time(),
            &cost.memory(),
        ]);
    }
}

fn own_game(name: &str) -> String {
    format!("{FILES}/games/{name}.game")
}

fn strategies() {
    table(&[
        "`winproof prove`",
        "Positions",
        "Replies",
        "Time",
        "Memory",
        "Target",
    ]);
    let cases: [(&str, &[&str], &str); 3] = [
        ("le-monde-950", &[], "4,500 positions"),
        (
            "le-monde-950",
            &["--smallest"],
            "fewer than 3,485 positions",
        ),
        (
            "project-euler-260",
            &["--set", "size=100", "--set", "answer=173895"],
            "a minute",
        ),
    ];
    for (game, flags, target) in cases {
        let cost = run(&mut prove(game, flags), 0);
        let verified = run(&mut verify("proof.json"), 0);
        let [positions, replies] =
            ["positions", "replies"].map(|key| verified.number(&format!("/evidence/0/{key}")));
        let line = format!("`{}`", [&[game], flags].concat().join(" "));
        row(&[
            &line,
            &positions.to_string(),
            &replies.to_string(),
            &cost.time(),
            &cost.memory(),
            target,
        ]);
    }
}

fn growth_row(work: &str, unit: &str, sizes: [f64; 2], [small, large]: &[Cost; 2]) {
    let pair = |show: fn(&Cost) -> String| format!("{} → {}", show(small), show(large));
    let factor = |ratio: f64| format!("×{ratio:.1}");
    row(&[
        work,
        &format!("{} → {} {unit}", sizes[0], sizes[1]),
        &factor(sizes[1] / sizes[0]),
        &pair(Cost::time),
        &factor(large.seconds / small.seconds),
        &pair(Cost::memory),
        &factor(large.bytes / small.bytes),
        &format!("{:.1}", large.bytes / sizes[1]),
    ]);
}

fn growth() {
    table(&[
        "Work",
        "Size",
        "Growth",
        "Time",
        "Growth",
        "Memory",
        "Growth",
        "Bytes for each",
    ]);
    let searches = [
        (
            "Search puzzle 950",
            PILES.into(),
            [LARGE_START, "53x1 48x2 42x3 37x4 22x5"],
        ),
        ("Search `wide`", own_game("wide"), ["500 500", "1600 1600"]),
        ("Search `deep`", own_game("deep"), ["150000", "1500000"]),
    ];
    for (work, game, starts) in searches {
        let costs = race(starts.map(|start| search(&game, start)));
        growth_row(
            work,
            "positions",
            starts.map(|start| positions_solved(&game, start)),
            &costs,
        );
    }
    for (name, sizes) in [("wide", [274, 866]), ("deep", [150_000, 1_500_000])] {
        let certificates = sizes.map(|size| format!("{name}-{size}.json"));
        let proved = race([0, 1].map(|i| {
            let size = format!("size={}", sizes[i]);
            winproof(&[
                "prove",
                &own_game(name),
                "--by",
                "strategy",
                "--set",
                &size,
                "-o",
                &certificates[i],
            ])
        }));
        let verified = race(
            certificates
                .each_ref()
                .map(|certificate| verify(certificate)),
        );
        let published = race(
            certificates.map(|certificate| winproof(&["publish", &certificate, "-o", "page.html"])),
        );
        let replies = verified
            .each_ref()
            .map(|cost| cost.number("/evidence/0/replies"));
        for (stage, costs) in [
            ("Prove", proved),
            ("Verify", verified),
            ("Publish", published),
        ] {
            growth_row(&format!("{stage} `{name}`"), "replies", replies, &costs);
        }
    }
    kinds::growth_rows();
}

fn memory() {
    table(&["Too large for `--memory 100`", "Exit 3 after", "Memory"]);
    let cases = [
        (
            "solve",
            "le-monde-950".into(),
            "300x1 270x2 240x3 210x4 120x5",
        ),
        ("solve", own_game("wide"), "100000 100000"),
        ("solve", own_game("deep"), "900000000"),
        ("prove", "le-monde-950".into(), "48x1 43x2 38x3 33x4 20x5"),
    ];
    for (verb, game, start) in cases {
        let cost = run(
            &mut winproof(&[
                verb, &game, "--by", "strategy", "--start", start, "--memory", "100",
            ]),
            3,
        );
        let name = Path::new(&game)
            .file_stem()
            .expect("a game has a name")
            .display();
        row(&[
            &format!("`{verb} {name}` from `{start}`"),
            &cost.time(),
            &cost.memory(),
        ]);
    }
}
