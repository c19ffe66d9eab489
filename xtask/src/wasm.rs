//! Compiles the bindings to WebAssembly, and writes them with their JavaScript and types to `web/pkg`.

use std::thread;

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;

use crate::toolchain::{self, TARGET};

/// Where a second Rust goes, if one is needed.
const TOOLCHAIN: &str = "target/wasm/toolchain";

/// One WebAssembly module.
#[derive(Clone, Copy)]
pub struct Module {
    /// The name of its files.
    pub name: &'static str,
    pub package: &'static str,
    features: &'static str,
    profile: &'static str,
}

pub const ENGINE: Module =
    Module { name: "engine", package: "unlit-wasm", features: "engine", profile: "web" };
pub const EDITOR: Module =
    Module { name: "editor", package: "unlit-wasm", features: "editor", profile: "web-small" };
pub const READER: Module =
    Module { name: "reader", package: "unlit-picture-wasm", features: "", profile: "web" };
pub const PACKAGE: Module = Module { name: "package", package: "unlit-js", features: "", profile: "web" };

/// Most of a module's build is on one core, so they are built side by side.
pub fn build(shell: &Shell, modules: &[Module]) -> Result<()> {
    // Any toolchain that has to be installed is installed once, first.
    let _ = toolchain::cargo(shell, &shell.current_dir().join(TOOLCHAIN))?;
    thread::scope(|scope| {
        let builds: Vec<_> = (modules.iter())
            .map(|module| {
                let shell = shell.clone();
                scope.spawn(move || module.build(&shell))
            })
            .collect();
        builds.into_iter().try_for_each(|build| build.join().expect("a build does not panic"))
    })
}

impl Module {
    fn build(&self, shell: &Shell) -> Result<()> {
        let Self { name, package, features, profile } = *self;
        let root = shell.current_dir();
        let folder = root.join("target/wasm");
        toolchain::cargo(shell, &root.join(TOOLCHAIN))?
            .args([
                "build",
                "--quiet",
                "--locked",
                "--package",
                package,
                "--profile",
                profile,
                "--target",
                TARGET,
            ])
            .args(["--no-default-features", "--features", features, "--target-dir"])
            .arg(&folder)
            .run()?;
        Bindgen::new()
            .input_path(folder.join(TARGET).join(profile).join(package.replace('-', "_") + ".wasm"))
            .out_name(name)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(root.join("web/pkg"))
    }
}
