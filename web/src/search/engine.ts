import { signal } from "@preact/signals";
import address from "../../pkg/engine_bg.wasm?url";

let compiled: Promise<WebAssembly.Module> | undefined;

/** On a slow line, the wait for the engine is far longer than most searches. */
export const hasEngine = signal(false);

/** The engine, which is fetched for the first search and compiled once for all workers. */
export async function engine(): Promise<WebAssembly.Module> {
  try {
    const module = await (compiled ??= compile());
    hasEngine.value = true;
    return module;
  } catch (error) {
    compiled = undefined;
    throw error;
  }
}

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  // Browsers compile as they download only if the host names the type.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
