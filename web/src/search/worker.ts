/** Runs the engine off the page's thread. The first message is the compiled module, and the rest are tasks. */

import { Engine, initSync } from "../../pkg/unlit_wasm";
import { keysOf, openKeys } from "../link";
import { messageOf } from "../words";
import type { Reply, Task } from "./messages";

let engine: Engine | undefined;

function reply(message: Reply): void {
  postMessage(message);
}

function run(task: Task): Reply {
  engine ??= new Engine();
  const puzzle = openKeys(task.keys);
  if (task.kind === "deal") {
    return { kind: "dealt", keys: keysOf(engine.deal(puzzle, task.par, task.seed, task.milliseconds)) };
  }
  const report = (cost: number | undefined, bound: number) => reply({ kind: "progress", cost, bound });
  return {
    kind: "answer",
    answer: engine.solve(puzzle, Int32Array.from(task.moves), task.milliseconds, report),
  };
}

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Task>) => {
  try {
    if ("kind" in data) reply(run(data));
    else initSync({ module: data });
  } catch (error) {
    const isFatal = error instanceof WebAssembly.RuntimeError;
    reply({
      kind: "failure",
      isFatal,
      message: isFatal ? "the search broke down, perhaps for lack of memory" : messageOf(error),
    });
  }
});
