use super::{Args, Common};
use crate::cli::output::{is_stdout, print, print_json, write_file};
use crate::report::export::walnut::{Export, export};
use crate::source::failure::Failure;
use winproof_verify::{Certificate, Verified, escape};

pub fn run(
    args: &Args,
    certificate: &Certificate,
    verified: &Verified,
    common: &Common,
) -> Result<(), Failure> {
    let name = args
        .certificate
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let Export {
        files,
        load,
        theorems,
    } = export(certificate, verified, &name, &common.limits)?;
    if is_stdout(&args.output) {
        let listed = files.map(|(folder, name, text)| format!("# {folder}/{name}\n{text}"));
        return print(&listed.join("\n"));
    }
    let mut written = Vec::new();
    for (folder, name, text) in files {
        let folder = args.output.join(folder);
        std::fs::create_dir_all(&folder).map_err(|error| {
            Failure::bad_input(format!(
                "cannot make {}: {}",
                escape(&folder.display().to_string()),
                error.kind()
            ))
            .with_help("with --to walnut, -o names a folder")
        })?;
        let path = folder.join(name);
        write_file(&path, &text)?;
        written.push(path.display().to_string());
    }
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
