//! `winproof explain`

use crate::cli::Common;
use crate::cli::input::{GameArgs, load_verified};
use crate::cli::output;
use crate::engine::prove::{Options, prove};
use crate::report::explain::text::literal;
use crate::report::explain::{Solved, explain, plain_text};
use crate::source::failure::Failure;
use serde_json::json;
use std::io::{IsTerminal, Read};
use std::path::Path;
use winproof_verify::meaning::Rules;
use winproof_verify::{Budget, Certificate, Verified, escape};

/// On a terminal. Anywhere else a paragraph is one line.
const LINE_WIDTH: usize = 79;

/// Prove or verify, and print the solution in words: the answer, what to do, and why it works
#[derive(clap::Args)]
#[command(
    mut_arg("game", |game| game
        .value_name("GAME|CERTIFICATE")
        .help("A .game file, the name of a game in the catalogue, or a certificate")),
    after_help = "\
Examples:
  winproof explain bachet
  winproof explain nim-3 --start \"7 11 13\"
  winproof explain le-monde-950.json"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args, common: &Common) -> Result<(), Failure> {
    let (certificate, verified) = proved(&args.game, common)?;
    let budget = Budget::new(common.limits);
    let rules = Rules::new(&verified.game, &budget);
    let explanation = explain(&Solved::new(&certificate, &verified, rules)?);
    if common.json {
        let text = |markdown: &String| plain_text(markdown, None);
        return output::print_json(&json!({
            "answer": text(&explanation.answer),
            "rule": explanation.rule.as_ref().map(text),
            "strategy": text(&explanation.strategy),
            "kind": explanation.kind,
        }));
    }
    let title = verified.game.title.as_deref().unwrap_or_default();
    let markdown = format!("{}\n\n{}", literal(&escape(title)), explanation.markdown());
    let width = std::io::stdout().is_terminal().then_some(LINE_WIDTH);
    output::print(&(plain_text(&markdown, width) + "\n"))
}

fn proved(args: &GameArgs, common: &Common) -> Result<(Certificate, Verified), Failure> {
    if is_certificate(&args.game) {
        if !args.start.is_empty() || !args.set.is_empty() {
            return Err(Failure::bad_input(
                "--start and --set change a game, and this is a certificate",
            )
            .with_help("give the game file instead"));
        }
        return load_verified(&args.game, &common.limits);
    }
    let (source, game) = args.load(&common.limits)?;
    let options = Options {
        limits: common.limits,
        ..Options::default()
    };
    let proof = prove(&source, &game, &options).map_err(|failure| args.advise(failure))?;
    Ok((proof.certificate, proof.verified))
}

/// By its name, or else by the brace that no game starts with. A pipe is not peeked at, as that would use it up.
fn is_certificate(path: &Path) -> bool {
    if path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    {
        return true;
    }
    let mut head = Vec::new();
    let read = |file: std::fs::File| file.take(256).read_to_end(&mut head);
    path.is_file()
        && std::fs::File::open(path).and_then(read).is_ok()
        && head.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{')
}
