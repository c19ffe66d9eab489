import init from "#engine";

// Bundlers know this form of address, and copy the file.
await init({ module_or_path: new URL("./engine_bg.wasm", import.meta.url) });
