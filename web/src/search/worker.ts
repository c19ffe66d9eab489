/** Runs the engine off the page's thread. The first message is the compiled module, and the rest are tasks. */

import { Engine, initSync } from "../../pkg/engine";
import { messageOf } from "../words";
import type { Reply, Task } from "./messages";

let engine: Engine | undefined;

function run(task: Task): unknown {
  engine ??= new Engine();
  switch (task.kind) {
    case "solve":
      return engine.report(task.problem, task.moves, task.milliseconds);
    case "ties":
      return engine.ties(task.problem, task.milliseconds);
    case "deal":
      return engine.deal(task.problem, task.par, task.seed, task.milliseconds);
    case "worstCase":
      return engine.worstCase(task.problem, task.milliseconds);
  }
}

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Task>) => {
  try {
    if ("kind" in data) postMessage({ output: run(data) } satisfies Reply);
    else initSync({ module: data });
  } catch (error) {
    const isFatal = error instanceof WebAssembly.RuntimeError;
    const failure = isFatal ? "the search broke down, perhaps for lack of memory" : messageOf(error);
    postMessage({ failure, isFatal } satisfies Reply);
  }
});
