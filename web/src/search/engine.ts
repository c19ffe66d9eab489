import address from "../../pkg/engine_bg.wasm?url";

let compiled: Promise<WebAssembly.Module> | undefined;

/** The engine, which is fetched for the first search and compiled once for all workers. */
export function engine(): Promise<WebAssembly.Module> {
  return (compiled ??= compile().catch((error: unknown) => {
    compiled = undefined;
    throw error;
  }));
}

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  // Browsers compile as they download only if the host names the type.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
