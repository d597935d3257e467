use super::{Args, Common};
use crate::cli::destination::Kind;
use crate::cli::input::load_verified;
use crate::cli::output::{print, print_json};
use crate::report::export;
use crate::source::failure::Failure;
use winproof_verify::escape;

pub fn run(args: &Args, common: &Common) -> Result<(), Failure> {
    let destination = args.claim(&args.output, Kind::Dot, common)?;
    let (certificate, verified) = load_verified(&args.certificate, &common.limits)?;
    let depth = args.depth.map(|moves| moves as usize);
    destination.write(export::dot::export(
        &certificate,
        &verified,
        depth,
        &common.limits,
    )?)?;
    let path = args.output.display().to_string();
    if common.json {
        print_json(&serde_json::json!({"format": args.to, "files": [path]}))
    } else if destination.is_stdout() {
        Ok(())
    } else {
        print(&format!(
            "Wrote {0}. To draw it, run: dot -Tsvg -O {0}\n",
            escape(&path)
        ))
    }
}
