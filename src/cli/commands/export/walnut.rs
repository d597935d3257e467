use super::{Args, Common};
use crate::cli::destination::{Companion, Kind, is_stdout};
use crate::cli::input::load_verified;
use crate::cli::output::{print, print_json};
use crate::report::export::walnut::{COMMANDS, Export, export, prefix_for};
use crate::source::failure::Failure;
use winproof_verify::escape;

pub fn run(args: &Args, common: &Common) -> Result<(), Failure> {
    let name = args
        .certificate
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let path = args.output.join(COMMANDS).join(prefix_for(&name) + ".txt");
    let destination = if is_stdout(&args.output) {
        None
    } else if args.output.exists() && !args.output.is_dir() {
        let message = format!("cannot make {}: it is a file", args.output.display());
        return Err(Failure::bad_input(message)
            .with_help("with --to walnut, -o names a folder, and not even --force puts one in the place of a file"));
    } else {
        Some(args.claim(&path, Kind::Walnut, common)?)
    };
    let (certificate, verified) = load_verified(&args.certificate, &common.limits)?;
    let Export {
        files,
        load,
        theorems,
    } = export(&certificate, &verified, &name, &common.limits)?;
    let Some(destination) = destination else {
        let listed = files.map(|(folder, name, text)| format!("# {folder}/{name}\n{text}"));
        return print(&listed.join("\n"));
    };
    let [(folder, name, automaton), (_, _, commands)] = files;
    let automaton = Companion {
        path: args.output.join(folder).join(name),
        bytes: automaton.into_bytes(),
    };
    let written = [&automaton.path, &path].map(|path| path.display().to_string());
    destination.write_with(commands, &[automaton])?;
    if common.json {
        return print_json(
            &serde_json::json!({"format": args.to, "files": written, "theorems": theorems}),
        );
    }
    let (written, checks) = (escape(&written.join(" and ")), theorems.len());
    print(&format!(
        "Wrote {written}.\nWith both in Walnut's folders of the same names, `{load}` prints TRUE {checks} times.\n"
    ))
}
