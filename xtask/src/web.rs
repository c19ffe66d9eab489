//! Builds the page into `web/dist`, and the npm package into `target/npm`.

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use xshell::{Shell, cmd};

use crate::licences;
use crate::wasm::{self, EDITOR, ENGINE, PACKAGE, READER};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub fn build_page(shell: &Shell) -> Result<()> {
    const NOTICES: &str = "web/dist/licences.txt";
    wasm::build(shell, &[ENGINE, EDITOR, READER])?;
    run_script(shell, "build")?;
    // Vite has written those of the JavaScript.
    let notices = licences::of(shell, &[ENGINE, READER])? + &shell.read_file(NOTICES)?;
    Ok(shell.write_file(NOTICES, notices)?)
}

pub fn serve(shell: &Shell) -> Result<()> {
    run_script(shell, "serve")
}

pub fn build_package(shell: &Shell) -> Result<()> {
    const FOLDER: &str = "target/npm/unlit";
    wasm::build(shell, &[PACKAGE])?;
    shell.remove_path("target/npm")?;
    run_script(shell, "build-package")?;
    // Bundlers agree on no way to ship a file beside a module, so the WebAssembly is one.
    let binary = BASE64_STANDARD.encode(shell.read_binary_file("web/pkg/package_bg.wasm")?);
    shell.write_file(format!("{FOLDER}/binary.js"), format!("export default \"{binary}\";\n"))?;
    shell.copy_file("web/pkg/package.js", format!("{FOLDER}/engine.js"))?;
    for file in ["web/package/package.json", "LICENSE-APACHE", "LICENSE-MIT"] {
        shell.copy_file(file, FOLDER)?;
    }
    shell.copy_file("docs/javascript.md", format!("{FOLDER}/README.md"))?;
    shell.write_file(format!("{FOLDER}/licences.txt"), licences::of(shell, &[PACKAGE])?)?;

    let (_inside, version) = (shell.push_dir(FOLDER), env!("CARGO_PKG_VERSION"));
    cmd!(shell, "{NPM} pkg set version={version}").run()?;
    Ok(cmd!(shell, "{NPM} pack --loglevel warn --pack-destination ..").run()?)
}

fn run_script(shell: &Shell, script: &str) -> Result<()> {
    let _inside = shell.push_dir("web");
    install_packages(shell)?;
    Ok(cmd!(shell, "{NPM} run {script}").run()?)
}

/// Runs `npm ci`, unless it has already run for this lock file.
fn install_packages(shell: &Shell) -> Result<()> {
    const STAMP: &str = "node_modules/.installed-lock.json";
    let lock = shell.read_file("package-lock.json")?;
    if shell.read_file(STAMP).ok().as_ref() != Some(&lock) {
        cmd!(shell, "{NPM} ci --no-audit --no-fund")
            .run()
            .context("the page needs Node.js 20.19, 22.13, 24 or later")?;
        shell.write_file(STAMP, lock)?;
    }
    Ok(())
}
