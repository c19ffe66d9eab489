import { readFileSync } from "node:fs";
import { initSync } from "#engine";

initSync({ module: readFileSync(new URL("./engine_bg.wasm", import.meta.url)) });
