//! Knows winproof's files by their layout, where they have no seal: some kinds have none, and version 0.1 wrote none.
//! Each pattern covers a file from its first byte to its last, so that a file which quotes one does not match.

use crate::report::file_kind::Kind;
use crate::report::publish::Format;
use regex_lite::Regex;
use serde::de::IgnoredAny;

const SVG: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\" ";
const CHECK_IT: &str = "You need not trust the program that found the proof.";

pub fn is_ours(kind: Kind, text: &str) -> bool {
    match kind {
        Kind::Certificate => is_certificate(text),
        Kind::WriteUp(Format::Html) => is_page(text),
        Kind::WriteUp(Format::Markdown) => is_markdown(text),
        Kind::WriteUp(Format::Typst) => is_typst(text),
        Kind::Lean => is_lean(text),
        Kind::Dot => is_dot(text),
        Kind::Walnut => is_walnut_commands(text),
        Kind::Histogram => is_histogram(text),
        Kind::Game => false,
    }
}

/// For a file that a write-up in Markdown keeps in its folder.
pub fn is_picture_or_certificate(text: &str) -> bool {
    is_picture(text) || is_histogram(text) || is_certificate(text)
}

fn matches(pattern: &str, text: &str) -> bool {
    let whole = Regex::new(&format!("^(?:{pattern})$"));
    whole.expect("the patterns are fixed").is_match(text)
}

fn is_certificate(text: &str) -> bool {
    #[derive(serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    #[expect(dead_code, reason = "only the keys matter")]
    struct Keys {
        format: IgnoredAny,
        game: IgnoredAny,
        evidence: IgnoredAny,
    }
    let is_evidence = |line: &str| line.starts_with("    {\"kind\": \"") || line == "  ]";
    text.starts_with("{\n  \"format\": \"winproof/1\",\n  \"game\": \"")
        && text.lines().nth(4).is_some_and(is_evidence)
        && serde_json::from_str::<Keys>(text).is_ok()
}

fn is_page(text: &str) -> bool {
    let line = |index| text.lines().nth(index).unwrap_or_default();
    text.starts_with("<!doctype html>\n<html lang=\"en\">\n<head>\n")
        && line(6) == "<meta name=\"generator\" content=\"winproof\">"
        && line(8) == "<style>"
        && text.contains(CHECK_IT)
        && text.ends_with("</script>\n</body>\n</html>\n")
}

fn is_markdown(text: &str) -> bool {
    let Some((body, last)) = text.rsplit_once("\n</details>\n\n## Check it yourself\n\n") else {
        return false;
    };
    let Some((_, credits)) = last.split_once(" --to lean -o Proof.lean\nlean Proof.lean\n```\n")
    else {
        return false;
    };
    let is_credits = |line: &str| {
        matches(
            "(?i)## (credits|sources|references|acknowledge?ments)",
            line,
        )
    };
    text.starts_with("# ")
        && body.contains("\n## The rules as written\n")
        && body.contains("\n<summary>Show the answer and the proof</summary>\n")
        && last.starts_with(CHECK_IT)
        && (credits.is_empty() || credits.lines().nth(1).is_some_and(is_credits))
}

fn is_typst(text: &str) -> bool {
    let last = text.lines().next_back().unwrap_or_default();
    text.starts_with("#set page(paper: \"a4\", margin: (x: 2.6cm, y: 2.5cm), numbering: \"1\")\n")
        && text.contains(CHECK_IT)
        && last.starts_with("#pdf.attach(")
        && last.ends_with("mime-type: \"application/json\", description: \"The certificate\")")
}

fn is_lean(text: &str) -> bool {
    let is_ours =
        |line: &str| line.starts_with("-- Written by winproof. Run `lean` on this file: ");
    text.starts_with("-- ")
        && text.lines().nth(2).is_some_and(is_ours)
        && text.ends_with("\n#guard_msgs in #print axioms audit\n")
}

fn is_dot(text: &str) -> bool {
    let opening = "digraph proof {\n  graph [rankdir=LR, labelloc=t, fontname=Helvetica, label=\"";
    let fonts = "\"];\n  node [fontname=Helvetica];\n  edge [fontname=Helvetica, fontsize=11];\n";
    let Some((head, body)) = text.split_once(fonts) else {
        return false;
    };
    let Some(statements) = body.strip_suffix("}\n") else {
        return false;
    };
    let is_statement = |line: &str| {
        let first_word = line.trim_start().split(' ').next().unwrap_or_default();
        let is_node = first_word.parse::<u64>().is_ok();
        line.ends_with(';') && (is_node || ["start", "node"].contains(&first_word))
    };
    let legends = ["Each arrow reads one ", "The player to move "];
    head.starts_with(opening)
        && legends.iter().any(|legend| head.contains(legend))
        && statements.lines().all(is_statement)
}

fn is_walnut_commands(text: &str) -> bool {
    let head: String = text.split_inclusive('\n').take(3).collect();
    let pattern = "# A proof for these rules, from the automaton \\w+\\.\n\
                   # It holds if all \\d+ `eval` commands print TRUE\\.\n\
                   # Walnut assumes .*; winproof has checked that\\.\n";
    let theorems = text.lines().filter(|line| line.starts_with("eval "));
    matches(pattern, &head)
        && head.contains(&format!(" all {} `eval`", theorems.count()))
        && text.ends_with("\";\n")
}

/// Any automaton in Walnut's format looks like this, so it is ours only if our commands name it.
pub fn is_walnut_automaton(text: &str) -> bool {
    let (systems, states) = text.split_once("\n\n").unwrap_or_default();
    let is_table = |c: char| c.is_ascii_digit() || " ->\n".contains(c);
    matches("[lm]sd_2( [lm]sd_2)*", systems) && states.chars().all(is_table)
}

fn is_histogram(text: &str) -> bool {
    let opening = "viewBox=\"0 0 480 320\" role=\"img\" font-family=\"sans-serif\" font-size=\"14\" \
                   fill=\"#222\">\n<title>Random play ";
    text.starts_with(&format!("{SVG}{opening}")) && has_only_our_shapes(text)
}

fn is_picture(text: &str) -> bool {
    let paper =
        "font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" class=\"paper\" fill=\"#fff\"/>\n";
    text.starts_with(&format!("{SVG}width=\"440\" "))
        && text.contains(paper)
        && has_only_our_shapes(text)
}

fn has_only_our_shapes(svg: &str) -> bool {
    let shapes = ["<title>", "<rect ", "<circle ", "<path d=", "<text x="];
    let is_shape = |line: &str| shapes.iter().any(|shape| line.starts_with(shape));
    svg.strip_suffix("</svg>\n")
        .is_some_and(|body| body.lines().skip(1).all(is_shape))
}
