//! `winproof publish`. The page itself is played in a browser by tests/page.

mod pictures;
mod stories;

use crate::common::program::winproof;
use pulldown_cmark::{Event, Options, Parser, Tag};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Every certificate is written up in Markdown, and these in the larger formats too.
const WRITTEN_UP: &[&str] = &[
    "le-monde-950",
    "three-boxes",
    "chocolate-bar-3",
    "le-monde-910",
    "usamo-1999-5",
    "imo-shortlist-2015-c4",
];
const FORMATS: [&str; 3] = ["html", "md", "typ"];

fn in_repository(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// A scratch folder to run commands in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    /// A desk with the certificate `c.json`.
    fn proving(arguments: &[&str]) -> Desk {
        let desk = Desk::new();
        desk.run(&[&["prove", "-o", "c.json"], arguments].concat());
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, arguments: &[&str]) -> String {
        let run = winproof(self.0.path(), arguments);
        assert_eq!(run.status, 0, "{arguments:?}: {}", run.stderr);
        run.stdout
    }

    fn publish(&self, format: &str, flags: &[&str]) -> String {
        let name = format!("out.{format}");
        self.run(&[&["publish", "c.json", "-o", &name], flags].concat());
        fs::read_to_string(self.path(&name)).unwrap()
    }

    fn refuses(&self, arguments: &[&str], status: i32, cause: &str) {
        let before = files(self.0.path());
        let run = winproof(self.0.path(), &[&["publish"], arguments].concat());
        assert_eq!(run.status, status, "{arguments:?}: {}", run.stderr);
        assert!(run.stderr.contains(cause), "{arguments:?}: {}", run.stderr);
        assert!(
            files(self.0.path()) == before,
            "{arguments:?} changed a file"
        );
    }
}

/// Every file under a folder, with its content.
fn files(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let (mut found, mut pending) = (Vec::new(), vec![folder.to_path_buf()]);
    while let Some(path) = pending.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => found.push((
                path.strip_prefix(folder).unwrap().to_path_buf(),
                fs::read(&path).unwrap(),
            )),
        }
    }
    found.sort();
    found
}

fn assert_says(text: &str, phrases: &[&str]) {
    phrases
        .iter()
        .for_each(|phrase| assert!(text.contains(phrase), "no `{phrase}` in:\n{text}"));
}

fn is_blessing() -> bool {
    std::env::var_os("WINPROOF_BLESS").is_some()
}

#[test]
fn the_write_ups_in_the_docs_are_current() {
    let (desk, kept) = (Desk::new(), PathBuf::from(in_repository("docs/write-ups")));
    for entry in fs::read_dir(in_repository("certificates")).unwrap() {
        let certificate = entry.unwrap().path();
        let name = certificate.file_stem().unwrap().to_str().unwrap();
        for format in FORMATS {
            if format == "md" || WRITTEN_UP.contains(&name) {
                desk.run(&["publish", certificate.to_str().unwrap(), "--to", format]);
            }
        }
    }
    let fresh = files(desk.0.path());
    if is_blessing() {
        fs::remove_dir_all(&kept).ok();
        for (path, bytes) in &fresh {
            fs::create_dir_all(kept.join(path).parent().unwrap()).unwrap();
            fs::write(kept.join(path), bytes).unwrap();
        }
    }
    assert!(
        files(&kept) == fresh,
        "docs/write-ups is stale: run WINPROOF_BLESS=1 cargo test --test all publish::"
    );
}

#[test]
fn the_histogram_in_the_story_is_current() {
    let (desk, kept) = (Desk::new(), in_repository("games/three-boxes-random.svg"));
    desk.run(&[
        "random",
        "three-boxes",
        "--amounts",
        "binomial",
        "--deal",
        "multinomial",
        "-o",
        "fresh.svg",
    ]);
    if is_blessing() {
        fs::copy(desk.path("fresh.svg"), &kept).unwrap();
    }
    let is_current = fs::read(kept).unwrap() == fs::read(desk.path("fresh.svg")).unwrap();
    assert!(
        is_current,
        "the histogram is stale: run WINPROOF_BLESS=1 cargo test --test publish, twice"
    );
}

#[test]
fn the_story_of_puzzle_950_is_right_about_the_shortcut() {
    let solved = Desk::new().run(&["solve", "le-monde-950", "--start", "1 3", "--json"]);
    let start = &serde_json::from_str::<serde_json::Value>(&solved).unwrap()["starts"][0];
    assert_eq!(start["winning_moves"], serde_json::json!(["3"]));
}

#[test]
fn nothing_that_fails_is_published() {
    let desk = Desk::proving(&["bachet"]);
    let json = fs::read_to_string(desk.path("c.json")).unwrap();
    fs::write(
        desk.path("false.json"),
        json.replace("won by first", "won by second"),
    )
    .unwrap();
    fs::write(desk.path("cut.json"), &json[..40]).unwrap();
    for name in FORMATS.map(|format| format!("out.{format}")) {
        fs::write(desk.path(&name), "before").unwrap();
        desk.refuses(
            &["false.json", "-o", &name, "--force"],
            1,
            "not won by second",
        );
        desk.refuses(
            &["cut.json", "-o", &name, "--force"],
            2,
            "not a certificate",
        );
    }
}

#[test]
fn bad_requests_name_their_cause_and_lose_nothing() {
    let desk = Desk::proving(&["bachet"]);
    let stories: [(&str, &[u8]); 5] = [
        ("story.md", b"Words."),
        ("lost.md", b"![a](lost.png)"),
        ("other.md", b"![a](c.json)"),
        ("latin.md", b"caf\xe9"),
        ("deep.md", &[b'>'; 100_000]),
    ];
    stories
        .iter()
        .for_each(|(name, text)| fs::write(desk.path(name), text).unwrap());
    desk.refuses(&["c.json", "-o", "out.pdf"], 2, "typst compile");
    desk.refuses(&["c.json", "-o", "-", "--to", "md"], 2, "file");
    desk.refuses(&["c.json", "-o", "none/out.md"], 2, "cannot");
    desk.refuses(
        &["c.json", "-o", "c.json", "--to", "html"],
        2,
        "would replace c.json",
    );
    desk.refuses(
        &["c.json", "--story", "story.md", "-o", "./story.md"],
        2,
        "would replace story.md",
    );
    desk.refuses(&["c.json", "--story", "none.md"], 2, "cannot read none.md");
    desk.refuses(
        &["c.json", "--story", "lost.md"],
        2,
        "cannot read the picture lost.png",
    );
    desk.refuses(&["c.json", "--story", "other.md"], 2, "must end in one of");
    desk.refuses(&["c.json", "--story", "latin.md"], 2, "not UTF-8");
    desk.refuses(&["c.json", "--story", "deep.md"], 2, "nested more than");
}

#[test]
fn the_answer_is_only_behind_the_spoiler() {
    let text = Desk::proving(&["le-monde-950", "--by", "nim-values"]).publish("md", &[]);
    let (open, hidden) = text.split_once("<details>").unwrap();
    assert_says(
        open,
        &[
            "Alice moves first",
            "move discard:",
            "10 heaps of 1, 9 heaps of 2",
            "*Le Monde*",
        ],
    );
    assert!(
        ["Bob wins", "won by", "claim", "balanced"]
            .iter()
            .all(|word| !open.contains(word)),
        "{open}"
    );
    assert_says(
        hidden,
        &[
            "**Bob wins, moving second.**",
            "claim values",
            "the nim-sum is 0",
            "winproof-verify c.json",
        ],
    );
}

#[test]
fn a_changed_game_does_not_get_the_catalogues_story() {
    let text = Desk::proving(&["le-monde-950", "--start", "1 3"]).publish("md", &[]);
    assert_says(
        &text,
        &["**Alice wins, moving first.**", "That leaves a heap of 3."],
    );
    assert!(!text.contains("cluster"));
}

#[test]
fn each_kind_of_evidence_is_explained_and_drawn() {
    let cases: [(&[&str], &[&str]); 5] = [
        (
            &["fibonacci-nim"],
            &[
                "A reply to every move",
                "opening.svg",
                "map.svg",
                "take *k* from *n*",
            ],
        ),
        (
            &["chopsticks"],
            &[
                "> Your hands show",
                "It is a draw",
                "Positions that nobody need lose",
                " = 0, the game is over",
            ],
        ),
        (
            &["kayles"],
            &[
                "From heap 71 on they repeat with period 12",
                "nim-values.svg",
                "Take 2 tokens",
            ],
        ),
        (
            &["nim-3"],
            &["Every size at once", "automaton.svg", "Next state"],
        ),
        (
            &["le-monde-950", "--by", "nim-values"],
            &["that heap's nim-value", "automaton.svg", "nim-values.svg"],
        ),
    ];
    for (game, phrases) in cases {
        let desk = Desk::proving(game);
        assert_says(&desk.publish("md", &[]), phrases);
        assert_eq!(
            fs::read(desk.path("out-files/c.json")).unwrap(),
            fs::read(desk.path("c.json")).unwrap()
        );
    }
}

#[test]
fn a_story_reads_the_same_however_it_was_saved() {
    let desk = Desk::proving(&["bachet"]);
    let story =
        "# My title\n\nBefore.\n\n![Dot](dot.png)\n\n## Mine\n\nAfter.\n\n## Sources\n\nLast.\n";
    fs::write(desk.path("dot.png"), b"\x89PNG").unwrap();
    fs::write(desk.path("story.md"), story).unwrap();
    let clean = desk.publish("md", &["--story", "story.md"]);
    let order = [
        "# My title",
        "Before.",
        "![Dot]",
        "## The rules",
        "<details>",
        "After.",
        "</details>",
        "Last.",
    ];
    assert!(
        order.map(|part| clean.find(part).unwrap()).is_sorted(),
        "{clean}"
    );
    assert_eq!(
        fs::read(desk.path("out-files/picture-1.png")).unwrap(),
        b"\x89PNG"
    );
    assert_says(
        &desk.publish("html", &["--story", "story.md"]),
        &["src=\"data:image/png;base64,iVBORw==\""],
    );
    for variant in [
        format!("\u{feff}{}", story.replace('\n', "\r\n")),
        format!("---\nlayout: post\n---\n{story}"),
    ] {
        fs::write(desk.path("story.md"), variant).unwrap();
        assert_eq!(desk.publish("md", &["--story", "story.md"]), clean);
    }
}

fn publish_markup(format: &str) -> (Desk, String) {
    let desk = Desk::proving(&[&in_repository("tests/page/markup.game")]);
    let text = desk.publish(format, &["--story", &in_repository("tests/page/markup.md")]);
    (desk, text)
}

#[test]
fn markup_stays_text_in_a_page() {
    let (_, page) = publish_markup("html");
    assert_eq!(
        [
            page.matches("<script").count(),
            page.matches("</script").count()
        ],
        [2, 2]
    );
    assert!(
        ["<b>", "<img", "href=\"javascript:"]
            .iter()
            .all(|markup| !page.to_lowercase().contains(markup))
    );
    assert_says(
        &page,
        &[
            "<h1>&lt;/script&gt;&lt;b&gt;T",
            "one (javascript:alert(1))",
            "<mfrac",
        ],
    );
}

#[test]
fn markup_stays_text_in_markdown_with_or_without_maths() {
    let with_maths = Options::ENABLE_MATH | Options::ENABLE_TABLES;
    let (desk, for_github) = publish_markup("md");
    let story = in_repository("tests/page/markup.md");
    let with_dollars = desk.publish("md", &["--story", &story, "--plain-dollars"]);
    for (text, options) in [
        (&for_github, Options::empty()),
        (&for_github, with_maths),
        (&with_dollars, Options::empty()),
        (&with_dollars, with_maths),
    ] {
        let mut words = String::new();
        for event in Parser::new_ext(text, options) {
            match event {
                Event::Html(html) | Event::InlineHtml(html) => {
                    assert!(
                        [
                            "<details>",
                            "<summary>Show",
                            "</details>",
                            "<del>",
                            "<sup",
                            "</sup>",
                            "</del>"
                        ]
                        .iter()
                        .any(|own| html.starts_with(own)),
                        "{html}"
                    );
                }
                Event::Start(Tag::Link { dest_url, .. }) => {
                    assert!(
                        dest_url.starts_with("https:") || !dest_url.contains(':'),
                        "{dest_url}"
                    )
                }
                Event::Start(Tag::Image { dest_url, .. }) => {
                    assert!(dest_url.starts_with("out-files/"), "{dest_url}")
                }
                Event::Text(text) => words += &text,
                _ => {}
            }
        }
        assert_says(
            &words,
            &[
                "</script><b>T</b> #panic() $x$ [a](javascript:b) \\ `c` & *d*",
                "1. Not a list",
            ],
        );
    }
}

/// Compiles a Typst file, and returns the words of the PDF.
fn typeset(file: &Path, desk: &Desk) -> String {
    let pdf = desk.path("out.pdf");
    assert_cmd::Command::new("typst")
        .arg("compile")
        .arg(file)
        .arg(&pdf)
        .assert()
        .success()
        .stderr("");
    let read = assert_cmd::Command::new("pdftotext")
        .arg(&pdf)
        .arg("-")
        .assert()
        .success();
    String::from_utf8_lossy(&read.get_output().stdout)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
#[ignore = "needs typst and poppler"]
fn markup_stays_text_in_a_pdf() {
    let (desk, _) = publish_markup("typ");
    let words = typeset(&desk.path("out.typ"), &desk);
    assert_says(
        &words,
        &[
            "</script><b>T</b> #panic() $x$",
            "@label <label> // comment /* open ] [ $ ~ -- a(b) c.d",
            "= Not a heading",
        ],
    );
}

#[test]
#[ignore = "needs typst and poppler"]
fn the_write_ups_typeset_and_carry_their_certificates() {
    for name in WRITTEN_UP {
        let desk = Desk::new();
        let words = typeset(
            Path::new(&in_repository(&format!("docs/write-ups/{name}.typ"))),
            &desk,
        );
        assert_says(
            &words,
            &[
                "Why this is a proof",
                &format!("winproof-verify {name}.json"),
            ],
        );
        assert_cmd::Command::new("pdfdetach")
            .current_dir(desk.0.path())
            .args(["-saveall", "out.pdf"])
            .assert()
            .success();
        let [attached, original] = [
            desk.path(&format!("{name}.json")),
            in_repository(&format!("certificates/{name}.json")).into(),
        ];
        assert!(
            fs::read(attached).unwrap() == fs::read(original).unwrap(),
            "{name}"
        );
    }
}
