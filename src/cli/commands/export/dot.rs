use super::{Args, Common};
use crate::cli::output::{is_stdout, print, print_json, write_file};
use crate::report::export;
use crate::source::failure::Failure;
use winproof_verify::{Certificate, Verified, escape};

pub fn run(
    args: &Args,
    certificate: &Certificate,
    verified: &Verified,
    common: &Common,
) -> Result<(), Failure> {
    let depth = args.depth.map(|moves| moves as usize);
    write_file(
        &args.output,
        &export::dot::export(certificate, verified, depth, &common.limits)?,
    )?;
    let path = args.output.display().to_string();
    if common.json {
        print_json(&serde_json::json!({"format": args.to, "files": [path]}))
    } else if is_stdout(&args.output) {
        Ok(())
    } else {
        print(&format!(
            "Wrote {0}. To draw it, run: dot -Tsvg -O {0}\n",
            escape(&path)
        ))
    }
}
