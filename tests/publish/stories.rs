//! A story's parts, notes, pictures and formulas, in each format.

use super::{Desk, FORMATS, assert_says, in_repository, typeset};
use std::fs;

const RACE: &str = "heaps\nmove: n -> n - k for k in 1..2\nstart 6\n";

fn desk_of(game: &str) -> Desk {
    let desk = Desk::new();
    fs::write(desk.path("own.game"), game).unwrap();
    desk.run(&["prove", "own.game", "-o", "c.json"]);
    desk
}

fn told(desk: &Desk, story: &str, format: &str) -> String {
    fs::write(desk.path("story.md"), story).unwrap();
    desk.publish(format, &["--story", "story.md"])
}

/// What a page or Markdown shows with the spoiler closed, and what the spoiler holds.
fn sides(text: &str) -> (String, &str) {
    let text = text.split("</main>").next().unwrap();
    let (before, rest) = text.split_once("<details>").unwrap();
    let (hidden, after) = rest.rsplit_once("</details>").unwrap();
    (format!("{before}{after}"), hidden)
}

#[test]
fn a_solution_is_hidden_however_it_is_introduced() {
    let desk = desk_of(RACE);
    let stories = [
        "## Solution\n\nSECRET\n\n## Credits\n\nOPEN",
        "# Solution\n\nSECRET\n\n## Credits:\n\nOPEN",
        "# Title\n\n## Why it works\n\nSECRET\n\n## 3. **Sources and thanks**\n\nOPEN",
        "OPEN\n\n### Solution\n\nSECRET",
        "## The puzzle\n\nOPEN\n\n###### Idea\n\nSECRET",
        "OPEN\n\n**Solution.** SECRET",
        "OPEN\n\nAnswer: SECRET",
        "OPEN\n\n> ## Idea\n> SECRET",
        "OPEN\n\n<details><summary>Look</summary>\n\nSECRET\n\n</details>",
        "## Credits\n\nOPEN\n\n### Afterthought\n\nSECRET",
        "OPEN\n\n## Solution\n\n### References\n\nSECRET",
        "OPEN\n\n## Solution\n\nSo.[^a]\n\n## Credits\n\nMe.\n\n[^a]: SECRET",
        "OPEN\n\n[^a]: SECRET\n\n## Solution\n\nSo.[^A]",
        "Who?[^a]\n\n## Solution\n\nSECRET[^a]\n\n[^a]: See.[^b]\n\n[^b]: OPEN[^a]",
        "OPEN\n\n[^unused]: SECRET",
    ];
    for story in stories {
        for format in ["html", "md"] {
            let text = told(&desk, story, format);
            let (open, hidden) = sides(&text);
            assert!(open.contains("OPEN") && !open.contains("SECRET"), "{story}");
            assert!(
                hidden.contains("SECRET") && !hidden.contains("OPEN"),
                "{story}"
            );
            // GitHub would show such a note at the foot of the page.
            assert!(!hidden.contains("[^"), "{story}");
        }
        let text = told(&desk, story, "typ");
        let (first_pages, _) = text.split_once("#pagebreak()").unwrap();
        assert!(!first_pages.contains("SECRET"), "{story}");
    }
}

#[test]
fn a_catalogue_story_tells_of_an_automaton_only_if_the_certificate_has_it() {
    let text = Desk::proving(&["chocolate-bar"]).publish("md", &[]);
    assert!(text.contains("one bitter square") && !text.contains("87 states"));
    let desk = Desk::new();
    let certificate = in_repository("certificates/chocolate-bar-3.json");
    desk.run(&["publish", &certificate, "-o", "out.md"]);
    let text = fs::read_to_string(desk.path("out.md")).unwrap();
    assert_says(&text, &["An automaton with 87 states"]);
    assert!(!text.contains("automaton states"));
}

#[test]
fn the_top_comment_is_quoted_without_its_answer() {
    let comment = "\n# Take one or two. Whoever takes the last wins. Bob, who is second, wins. He leaves 3.\n\
                   ## The nim-values have period 3. Source: A. Setter, puzzle #12.\n";
    let text = desk_of(&format!("{comment}{RACE}")).publish("md", &[]);
    let (open, hidden) = sides(&text);
    assert_says(
        &open,
        &["> Take one or two. Whoever takes the last wins. Source: A. Setter, puzzle \\#12.\n"],
    );
    assert_says(
        hidden,
        &["wins. He leaves 3. The nim-values have period 3."],
    );

    let desk = Desk::new();
    desk.run(&["new", "own.game"]);
    desk.run(&["prove", "own.game", "-o", "c.json"]);
    assert!(!desk.publish("md", &[]).contains("comment"));
}

#[test]
fn a_comment_in_a_story_is_not_published() {
    let desk = desk_of(RACE);
    let story = "One <!-- SECRET --> two.\n\n<!--\nSECRET\n\n## Credits\n-->\nThree <!-- SECRET\n\n- x --> `<!-- code -->`";
    for format in FORMATS {
        let text = told(&desk, story, format);
        assert!(!text.contains("SECRET") && !text.contains("Credits"));
        assert_says(&text, &["two.", "Three", "!-- code --"]);
    }
    fs::write(
        desk.path("story.md"),
        "---\na: b\n---\nWords.\n\n<!-- SECRET",
    )
    .unwrap();
    desk.refuses(
        &["c.json", "--story", "story.md"],
        2,
        "on line 6 has no -->",
    );
}

#[test]
fn pictures_are_found_by_their_addresses_and_stand_alone() {
    let desk = desk_of(RACE);
    fs::create_dir(desk.path("my pictures")).unwrap();
    fs::write(desk.path("my pictures/café.png"), b"\x89PNG").unwrap();
    fs::write(
        desk.path("bare.svg"),
        "<!-- a --><svg><path d=\"M0 0h9\"/></svg>",
    )
    .unwrap();
    let story = "![](my%20pictures/caf%C3%A9.png?raw=true) ![](bare.svg)";
    told(&desk, story, "md");
    let copy = |name: &str| fs::read(desk.path(&format!("out-files/{name}"))).unwrap();
    assert_eq!(copy("picture-1.png"), b"\x89PNG");
    assert_says(
        &String::from_utf8(copy("picture-2.svg")).unwrap(),
        &[
            "<svg xmlns=\"http://www.w3.org/2000/svg\">",
            "background:#fff",
        ],
    );
    for (svg, cause) in [
        ("<svg><path></svg>", "expected 'path'"),
        ("<p/>", "begin with <svg>"),
    ] {
        fs::write(desk.path("bare.svg"), svg).unwrap();
        desk.refuses(&["c.json", "--story", "story.md"], 2, cause);
    }
}

fn hard_story(format: &str, flags: &[&str]) -> (Desk, String) {
    let desk = desk_of(RACE);
    let story = in_repository("tests/fixtures/story/hard.md");
    let text = desk.publish(format, &[&["--story", &story], flags].concat());
    (desk, text)
}

#[test]
fn markdown_has_githubs_forms_of_maths_unless_asked() {
    let (desk, text) = hard_story("md", &[]);
    assert_says(
        &text,
        &[
            "# Take $`\\{1,3\\}`$ tokens",
            "$`\\{2,4\\}`$",
            "\n\n```math\nx = a - b + c\n```\n\n",
            "> ```math\n> y = d - e\n> ```",
            "\n\nA clear ground, and $`\\frac{a}{b} \\le 2^k`$ in a caption",
            "$`\\Vert v\\Vert`$",
        ],
    );
    assert_says(
        &hard_story("md", &["--plain-dollars"]).1,
        &["# Take $\\{1,3\\}$ tokens", "\n\n$$x = a - b + c$$\n\n"],
    );
    desk.refuses(&["c.json", "--plain-dollars"], 2, "only to Markdown");
}

#[test]
fn headings_notes_and_columns_keep_their_links_and_alignment() {
    let expected: [&[&str]; 3] = [
        &[
            "<h2 id=\"formulas\">",
            "<a href=\"#formulas\">",
            "<a id=\"mark:1\" href=\"#note:1\"",
            "<li id=\"note:1\" value=\"1\"><p>A note on the puzzle. <a class=\"on-screen\" href=\"#mark:1\"",
            "<th style=\"text-align: center\">middle</th><th style=\"text-align: right\">right</th>",
        ],
        &[
            "[the formulas](#formulas)",
            "<sup>[1](#fn_1)</sup>",
            "<sup id=\"fn_1\">1</sup> A note on the puzzle.",
            "| :-- | :-: | --: |",
        ],
        &[
            "#link(label(\"section:formulas\"))",
            "[Formulas]#label(\"section:formulas\")",
            "#link(label(\"note:1\"))",
            "align: (left,center,right,)",
        ],
    ];
    for (format, phrases) in FORMATS.into_iter().zip(expected) {
        assert_says(&hard_story(format, &[]).1, phrases);
    }
}

#[test]
fn no_heading_takes_an_id_that_is_in_use() {
    let story = "## Board\n\n[a](#board)\n\n## Setting\n\n## Certificate\n\n## Twice\n\n## Twice\n\n## Twice 1";
    let page = told(&desk_of(RACE), story, "html");
    let markup = page.split("<script type=\"module\">").next().unwrap();
    let ids = markup.split(" id=\"").skip(1);
    let mut ids: Vec<&str> = ids.map(|rest| rest.split('"').next().unwrap()).collect();
    ids.sort_unstable();
    assert!(ids.windows(2).all(|pair| pair[0] != pair[1]), "{ids:?}");
    assert_says(&page, &["href=\"#section:board\"", "id=\"twice-1\""]);
}

#[test]
#[ignore = "needs typst and poppler"]
fn a_pdf_cuts_off_no_table_and_no_formula() {
    let (desk, _) = hard_story("typ", &[]);
    // Words beyond the edge of the page are not read back.
    let words = typeset(&desk.path("out.typ"), &desk);
    assert_says(&words, &["7001", "7002", "7003", "1030", "2030", "50% of"]);
}
