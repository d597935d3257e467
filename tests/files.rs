//! No command loses a file that is not winproof's.

use crate::common::program::Folder;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const GAME: &str = "heaps 2\nmove: n -> n - k for k in 1..2\nstart 4 5\n";
const OTHER_GAME: &str = "heaps 2\nmove: n -> n - k for k in 1..3\nstart 6 9\n";
const AUTOMATON: &str = "W/Automata Library/own_losing.txt";
const COMMANDS: &str = "W/Command Files/own.txt";

/// Each command that replaces its own output, with a file that it writes.
const WRITERS: [(&str, &str); 12] = [
    ("prove own -o out.json", "out.json"),
    ("discover own -o out.json", "out.json"),
    ("publish own.json", "own.html"),
    ("publish own.json --to md", "own.md"),
    ("publish own.json --to typ", "own.typ"),
    ("export own.json --to lean -o own.lean", "own.lean"),
    ("export own.json --to dot -o own.dot", "own.dot"),
    ("export own.json --to dot --depth 1 -o play.dot", "play.dot"),
    ("export own.json --to walnut -o W", COMMANDS),
    ("random own -o own.svg", "own.svg"),
    ("export own.json --to walnut -o W", AUTOMATON),
    ("publish own.json --to md", "own-files/own.json"),
];

fn proved(game: &str) -> Folder {
    let folder = Folder::with_game(game);
    folder.run("prove own --by rule").text();
    folder
}

fn put(folder: &Folder, name: &str, text: &str) {
    let path = folder.path(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// Every file and folder, with what it holds.
fn contents(root: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(root)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            found.extend(contents(&path));
        }
        found.insert(path.clone(), fs::read(path).ok());
    }
    found
}

#[track_caller]
fn assert_untouched(folder: &Folder, command: &str, reasons: &[&str]) {
    let before = contents(&folder.path(""));
    let run = folder.run(command);
    for reason in reasons {
        run.assert_fails(2, reason);
    }
    assert!(before == contents(&folder.path("")), "{command} wrote");
}

/// A picture that winproof drew for `own.md`.
fn a_picture(folder: &Folder) -> String {
    let files = contents(&folder.path("own-files"));
    let picture = files.keys().find(|path| path.extension().unwrap() == "svg");
    format!(
        "own-files/{}",
        picture.unwrap().file_name().unwrap().display()
    )
}

#[test]
fn a_users_file_is_replaced_only_with_force() {
    for (command, file) in WRITERS.into_iter().chain([("new fresh", "fresh.game")]) {
        let folder = proved(GAME);
        put(&folder, file, "My notes on winproof.\n");
        assert_untouched(&folder, command, &[file, "--force"]);
        folder.run(&format!("{command} --force")).text();
        assert!(!folder.read(file).contains("My notes"), "{command}");
    }
}

#[test]
fn the_default_name_is_guarded_too() {
    let folder = Folder::new();
    put(&folder, "package.game", GAME);
    put(&folder, "package.json", "{\n  \"name\": \"winproof\"\n}\n");
    for command in ["prove package.game", "discover package"] {
        assert_untouched(&folder, command, &["package.json", "--force"]);
    }
}

#[test]
fn the_refusal_comes_before_the_work() {
    let folder = proved(GAME);
    for (command, file) in &WRITERS[..10] {
        let starved = format!("{command} --steps 200");
        folder.run(&starved).assert_fails(3, "--steps");
        put(&folder, file, "mine");
        assert_untouched(&folder, &starved, &["--force"]);
        fs::remove_file(folder.path(file)).unwrap();
    }
    assert_untouched(
        &folder,
        "prove own --steps 200 -o no/out.json",
        &["cannot write"],
    );
}

#[test]
fn our_own_output_is_replaced_with_no_flag_whatever_its_line_endings() {
    let folder = proved(GAME);
    for (command, _) in WRITERS {
        folder.run(command).text();
    }
    let first = WRITERS.map(|(_, file)| folder.read(file));
    for ((_, file), text) in WRITERS.iter().zip(&first) {
        put(&folder, file, &text.replace('\n', "\r\n"));
    }
    put(&folder, "own.game", OTHER_GAME);
    folder.run("prove own --by rule").text();
    for ((command, file), first) in WRITERS.iter().zip(first) {
        folder.run(command).text();
        let second = folder.read(file);
        assert!(second != first && !second.contains('\r'), "{command}");
    }
}

#[test]
fn a_file_that_quotes_or_extends_ours_is_the_users() {
    let folder = proved(GAME);
    for (command, file) in WRITERS {
        folder.run(command).text();
        let ours = folder.read(file);
        let (head, tail) = ours.split_at(ours.rfind("\n").unwrap());
        let variants = [
            format!("My post.\n\n{ours}"),
            format!("{ours}\nMy remarks.\n"),
            format!("{}\nMine.{tail}", head.rsplit_once('\n').unwrap().0),
        ];
        for text in variants {
            put(&folder, file, &text);
            assert_untouched(&folder, command, &[file, "--force"]);
        }
        put(&folder, file, &ours);
    }
    let annotated = folder
        .read("out.json")
        .replace("\n}\n", ",\n  \"notes\": \"mine\"\n}\n");
    put(&folder, "out.json", &annotated);
    assert_untouched(&folder, "prove own -o out.json", &["not a certificate"]);
}

#[test]
fn a_write_up_with_one_word_changed_is_the_users() {
    let folder = proved(GAME);
    for (command, file) in &WRITERS[2..5] {
        folder.run(command).text();
        put(
            &folder,
            file,
            &folder.read(file).replacen("player", "gamer", 1),
        );
        assert_untouched(&folder, command, &["changes that winproof did not write"]);
    }
}

#[test]
fn one_kind_of_output_does_not_replace_another() {
    let folder = proved(GAME);
    let commands = [
        "prove own",
        "publish own.json --to html",
        "publish own.json --to md",
        "publish own.json --to typ",
        "export own.json --to lean",
        "export own.json --to dot",
        "random own",
    ];
    for first in commands {
        folder.run(&format!("{first} -o out --force")).text();
        for second in commands.iter().filter(|second| **second != first) {
            assert_untouched(
                &folder,
                &format!("{second} -o out"),
                &["out already exists"],
            );
        }
    }
}

/// The fixtures are as it wrote them, with the middle cut from the page and from the Lean proof.
#[test]
fn what_the_first_release_wrote_is_ours() {
    let released = Path::new("tests/fixtures/released-outputs");
    let files = contents(released);
    let files = files.iter().filter_map(|(path, bytes)| {
        let name = path.strip_prefix(released).unwrap().to_str().unwrap();
        Some((name, str::from_utf8(bytes.as_ref()?).unwrap()))
    });
    let folder = proved(OTHER_GAME);
    files.for_each(|(name, text)| put(&folder, name, text));
    let old = WRITERS.map(|(_, file)| folder.read(file));
    for ((command, file), old) in WRITERS[..10].iter().zip(&old).skip(1) {
        for text in [
            format!("My post.\n\n{old}"),
            format!("{old}\nMy remarks.\n"),
        ] {
            put(&folder, file, &text);
            assert_untouched(&folder, command, &["--force"]);
        }
        put(&folder, file, old);
    }
    for ((command, file), old) in WRITERS.iter().zip(old) {
        folder.run(command).text();
        assert_ne!(folder.read(file), old, "{command}");
    }
}

#[test]
fn an_input_is_never_replaced() {
    let folder = proved(GAME);
    put(&folder, "plain", GAME);
    put(&folder, "story.md", "Look: ![a](dot.svg)");
    put(&folder, "dot.svg", "<svg/>");
    put(&folder, "post-files/own.json", &folder.read("own.json"));
    fs::hard_link(folder.path("own.game"), folder.path("twin")).unwrap();
    let commands = [
        "prove own -o own.game",
        "prove own -o twin",
        "discover own.game -o ./own.game",
        "random plain -o plain",
        "new own --like own",
        "export own.json --to lean -o own.json",
        "export own.json --to dot -o own.json",
        "publish own.json --to typ -o own.json",
        "publish own.json --story story.md -o story.md",
        "publish own.json --story story.md --to html -o dot.svg",
        "publish post-files/own.json -o post.md",
    ];
    for command in commands {
        assert_untouched(&folder, &format!("{command} --force"), &["would replace"]);
    }
    assert_untouched(
        &folder,
        "export own.json --to walnut -o plain --force",
        &["names a folder"],
    );
}

#[test]
fn the_folder_of_pictures_is_shared_with_the_user() {
    let folder = proved(GAME);
    let publish = "publish own.json --story story.md --to md";
    put(&folder, "own-files/notes.txt", "mine");
    put(&folder, "story.md", "Look: ![a](dot.png)");
    for version in ["first", "second"] {
        put(&folder, "dot.png", version);
        folder.run(publish).text();
    }
    let files = contents(&folder.path("own-files"));
    let holds = |text: &str| {
        files
            .values()
            .any(|bytes| bytes.as_deref() == Some(text.as_bytes()))
    };
    assert!(holds("mine") && holds("second") && !holds("first"));

    // With the write-up gone, its pictures are still known.
    fs::remove_file(folder.path("own.md")).unwrap();
    put(&folder, "own.game", OTHER_GAME);
    folder.run("prove own --by rule").text();
    folder.run(publish).text();

    let picture = a_picture(&folder);
    put(
        &folder,
        &picture,
        &folder.read(&picture).replacen("#fff", "#eee", 1),
    );
    assert_untouched(&folder, publish, &[&picture, "--force"]);
    fs::remove_file(folder.path("own.md")).unwrap();
    put(
        &folder,
        &picture,
        "<svg xmlns=\"http://www.w3.org/2000/svg\"></svg>\n",
    );
    assert_untouched(&folder, publish, &[&picture, "--force"]);
}

#[test]
fn an_empty_file_has_nothing_to_lose() {
    let folder = Folder::with_game(GAME);
    put(&folder, "own.json", "");
    folder.run("prove own").text();
    assert!(folder.read("own.json").contains("winproof/1"));
}

#[cfg(unix)]
#[test]
fn a_link_is_judged_by_its_target_and_stays_a_link() {
    let folder = Folder::with_game(GAME);
    put(&folder, "notes", "mine");
    for (link, target) in [("a", "notes"), ("b", "nothing"), ("c", "own.game")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    assert_untouched(&folder, "prove own -o c --force", &["would replace"]);
    for (link, target) in [("a", "notes"), ("b", "nothing")] {
        let command = format!("prove own -o {link}");
        assert_untouched(&folder, &command, &["--force"]);
        folder.run(&format!("{command} --force")).text();
        folder.run(&command).text();
        assert!(folder.path(link).is_symlink());
        assert!(folder.read(target).contains("winproof/1"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_the_shell_opened_is_added_to() {
    let folder = Folder::with_game(GAME);
    let certificate = folder.run("prove own -o -").text().to_string();
    let shell = |arguments: &str| {
        let script = format!("\"$0\" prove own {arguments}");
        let mut command = std::process::Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_winproof")]);
        command
            .current_dir(folder.path(""))
            .output()
            .unwrap()
            .status
            .code()
    };
    for arguments in [
        "-o /dev/stdout >> log",
        "-o /dev/stdout --force >> log",
        "-o log >> log",
        "-o /dev/stderr 2>> log",
        "-o /dev/fd/3 3>> log",
    ] {
        put(&folder, "log", "so far\n");
        assert_eq!(shell(arguments), Some(0), "{arguments}");
        assert_eq!(folder.read("log"), format!("so far\n{certificate}"));
    }
    assert_eq!(shell("-o /dev/stdout > log"), Some(0));
    assert_eq!(folder.read("log"), certificate);
    assert_eq!(shell("-o /dev/stdout >> own.game"), Some(2));
    assert_eq!(folder.read("own.game"), GAME);
    folder.run("prove own -o /dev/null").assert_says("Proved");
}

#[test]
fn proving_again_renews_the_date_and_a_changed_game_the_content() {
    let folder = proved(GAME);
    let path = folder.path("own.json");
    let (first, long_ago) = (folder.read("own.json"), std::time::UNIX_EPOCH);
    let file = fs::File::options().write(true).open(&path).unwrap();
    file.set_modified(long_ago).unwrap();
    folder.run("prove own --by rule").text();
    assert_eq!(folder.read("own.json"), first);
    assert!(fs::metadata(&path).unwrap().modified().unwrap() > long_ago);

    // The certificate keeps its length.
    put(&folder, "own.game", &GAME.replace("4 5", "4 6"));
    folder.run("prove own --by rule").text();
    assert_eq!(folder.read("own.json"), first.replace("4 5", "4 6"));
}
