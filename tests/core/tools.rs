//! How the scripts find their tools.
#![cfg(unix)]

use std::process::Command;

#[test]
fn a_script_uses_the_binaryen_that_setup_installs_after_it_began() {
    let tools = format!("{}/bare-tools", env!("CARGO_TARGET_TMPDIR"));
    let script = r#"
        rm -rf "$BEAMLAB_TOOLS"
        source scripts/lib/tools
        with_wasm printenv WASM_OPT
        mkdir -p "$WASM_RUST/bin" && touch "$WASM_RUST/bin/trunk" && chmod +x "$WASM_RUST/bin/trunk"
        with_wasm printenv WASM_OPT
    "#;
    let output = Command::new("bash").args(["-ec", script]).env("BEAMLAB_TOOLS", &tools).output().unwrap();
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        format!("{tools}/binaryen/node_modules/.bin/wasm-opt\n{tools}/toolchain/bin/wasm-opt\n")
    );
}
