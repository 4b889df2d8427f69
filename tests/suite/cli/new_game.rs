//! `felt320 new`, and the folder and the zip of `felt320 web`. `.ci/run` also builds the new game.

use crate::Sandbox;
use std::fs;

#[test]
fn a_new_game_has_its_name_and_its_engine() {
    let sandbox = Sandbox::new();
    let read = |file| fs::read_to_string(sandbox.path(file)).unwrap();
    sandbox.ok("new games/Moon_golf");
    let manifest = read("games/Moon_golf/Cargo.toml");
    assert!(manifest.contains("name = \"moon_golf\"") && manifest.contains("path = "));
    assert!(read("games/Moon_golf/src/main.rs").contains("\"Moon Golf\""));
    sandbox.ok("new far --engine git@example.invalid:a/felt320");
    assert!(read("far/Cargo.toml").contains("git = \"ssh://git@example.invalid/a/felt320\""));
}

#[test]
fn new_writes_nothing_over_a_folder_or_for_a_bad_request() {
    let sandbox = Sandbox::new();
    sandbox.ok("new golf");
    fs::write(sandbox.path("golf/src/main.rs"), "mine").unwrap();
    sandbox.fails("new golf", 1, "there already");
    assert_eq!(fs::read(sandbox.path("golf/src/main.rs")).unwrap(), b"mine");
    sandbox.fails("new 9lives", 1, "starts with a letter");
    sandbox.fails("new a\"b", 1, "only letters");
    sandbox.fails("new felt320", 1, "cannot build");
    sandbox.fails("new other --engine golf", 1, "golf: not a git URL");
    sandbox.fails("new", 2, "NAME");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

/// Runs `felt320 web` with a stand-in for cargo, and returns what it said.
#[cfg(unix)]
fn web(sandbox: &Sandbox) -> String {
    let script = r#"echo '{"executable":"built.wasm","manifest_path":"Cargo.toml"}'"#;
    if !sandbox.path("Cargo.toml").exists() {
        fs::write(sandbox.path("Cargo.toml"), "").unwrap();
    }
    // Run as `cargo build`, the shell takes the file `build` for its script.
    fs::write(sandbox.path("build"), script).unwrap();
    fs::write(sandbox.path("built.wasm"), "felt320_frame").unwrap();
    let _ = std::os::unix::fs::symlink("/bin/sh", sandbox.path("cargo"));
    let run = sandbox
        .command("web")
        .env("PATH", sandbox.path(""))
        .output()
        .unwrap();
    let said = String::from_utf8(run.stderr).unwrap();
    assert!(run.status.success(), "{said}");
    said
}

#[test]
#[cfg(unix)]
fn web_keeps_an_edited_page_and_zips_it_with_what_it_uses() {
    let sandbox = Sandbox::new();
    let page = sandbox.path("web/index.html");
    web(&sandbox);
    let fresh = fs::read_to_string(&page).unwrap();
    let first_release = fs::read_to_string(crate::fixture("v1-index.html")).unwrap();
    for unedited in [fresh.replace('\n', "\r\n"), first_release] {
        fs::write(&page, unedited).unwrap();
        web(&sandbox);
        assert_eq!(fs::read_to_string(&page).unwrap(), fresh);
    }
    for edited in [fresh.replace("#000", "#123"), format!("{fresh}<p>Hello")] {
        fs::write(&page, &edited).unwrap();
        assert!(web(&sandbox).contains("which you have edited"));
        assert_eq!(fs::read_to_string(&page).unwrap(), edited);
    }

    fs::create_dir(sandbox.path("web/art")).unwrap();
    fs::write(sandbox.path("web/art/logo.png"), "").unwrap();
    fs::write(sandbox.path("web/.secret"), "").unwrap();
    web(&sandbox);
    let mut zip = zip::ZipArchive::new(fs::File::open(sandbox.path("web.zip")).unwrap()).unwrap();
    let names: Vec<_> = (0..zip.len())
        .map(|i| zip.by_index(i).unwrap().enclosed_name().unwrap())
        .collect();
    let wanted = [
        "art/logo.png",
        "felt320-licences.txt",
        "game.wasm",
        "index.html",
        "page.js",
    ];
    assert_eq!(names, wanted.map(std::path::PathBuf::from));
    assert!(
        std::io::read_to_string(zip.by_name("index.html").unwrap())
            .unwrap()
            .ends_with("Hello")
    );
}

#[test]
#[cfg(unix)]
fn web_leaves_another_zip_alone() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("web.zip"), "mine").unwrap();
    assert!(web(&sandbox).contains("no zip was written"));
    assert_eq!(fs::read(sandbox.path("web.zip")).unwrap(), b"mine");
}

#[test]
#[cfg(unix)]
fn each_new_game_has_its_own_storage_and_a_page_names_the_script_that_goes_with_it() {
    let sandbox = Sandbox::new();
    let read = |file: &str| fs::read_to_string(sandbox.path(file)).unwrap();
    web(&sandbox);
    assert!(read("web/page.js").contains("GAME_ID = \"\";"));
    fs::write(
        sandbox.path("web/index.html"),
        read("web/index.html") + "Hello",
    )
    .unwrap();
    let mut seen = std::collections::BTreeSet::from([read("web/page.js"), read("web/index.html")]);
    for folder in ["one/golf", "two/golf"] {
        sandbox.ok(&format!("new {folder}"));
        fs::copy(
            sandbox.path(folder).join("Cargo.toml"),
            sandbox.path("Cargo.toml"),
        )
        .unwrap();
        web(&sandbox);
        assert!(seen.insert(read("web/page.js")) && seen.insert(read("web/index.html")));
        assert!(read("web/index.html").ends_with("Hello"));
    }
}

#[test]
#[cfg(unix)]
fn new_on_a_full_disk_leaves_nothing_in_the_way_of_another_try() {
    let sandbox = Sandbox::new();
    let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" new golf";
    let mut full = sandbox.tool("sh");
    let run = full
        .args(["-c", script, env!("CARGO_BIN_EXE_felt320")])
        .output()
        .unwrap();
    assert!(
        run.status.code() == Some(1) && !sandbox.path("golf").exists(),
        "{run:?}"
    );
    sandbox.ok("new golf");
}
