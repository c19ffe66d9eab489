//! Builds the page into `web/dist`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use lzma_rust2::{XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::toolchain::{self, TARGET};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub fn build(shell: &Shell) -> Result<()> {
    build_engine(shell, &shell.current_dir())?;
    let _inside = shell.push_dir("web");
    install_packages(shell)?;
    Ok(cmd!(shell, "{NPM} run build").run()?)
}

pub fn serve(shell: &Shell) -> Result<()> {
    let _inside = shell.push_dir("web");
    Ok(cmd!(shell, "{NPM} run serve").run()?)
}

/// Compiles the binding, and writes it with its JavaScript and types to `web/pkg`.
fn build_engine(shell: &Shell, root: &Path) -> Result<()> {
    let folder = root.join("target/wasm");
    toolchain::cargo(shell, &folder.join("toolchain"))?
        .args(["build", "--locked", "--package", "unlit-wasm", "--profile", "web", "--target", TARGET])
        .arg("--target-dir")
        .arg(&folder)
        .run()?;
    Bindgen::new()
        .input_path(folder.join(TARGET).join("web/unlit_wasm.wasm"))
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(root.join("web/pkg"))?;
    let packed = pack(&shell.read_binary_file("web/pkg/unlit_wasm_bg.wasm")?)?;
    Ok(shell.write_file("web/pkg/unlit.wasm.xz", packed)?)
}

/// xz makes the engine a fifth smaller than gzip does, and many static hosts would not compress it at all.
fn pack(engine: &[u8]) -> Result<Vec<u8>> {
    let mut options = XzOptions::with_preset(9);
    // The browser allocates the dictionary, and WebAssembly's bytes have no alignment to exploit.
    (options.lzma_options.dict_size, options.lzma_options.pb) = (1 << 20, 0);
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(engine)?;
    Ok(writer.finish()?)
}

/// Runs `npm ci`, unless it has already run for this lock file.
fn install_packages(shell: &Shell) -> Result<()> {
    const STAMP: &str = "node_modules/.installed-lock.json";
    let lock = shell.read_file("package-lock.json")?;
    if shell.read_file(STAMP).ok().as_ref() != Some(&lock) {
        cmd!(shell, "{NPM} ci --no-audit --no-fund")
            .run()
            .context("the page needs Node.js 20.19 or later")?;
        shell.write_file(STAMP, lock)?;
    }
    Ok(())
}
