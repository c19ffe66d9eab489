import { engine } from "./engine";
import type { News, Reply, Task, Tasks } from "./messages";

/** A busy worker hears nothing, so a dropped task has this many milliseconds to end before its worker does. */
const GRACE = 300;

const NOT_LOADED: Reply = { failure: "the solver could not be loaded; reload the page", isFatal: true };

interface Job {
  task: Task;
  settle: (reply: Reply) => void;
  listen?: (news: News) => void;
}

/** Runs one task at a time in a worker. A new task drops the one before, whose promise then never settles. */
export class Runner {
  private module?: WebAssembly.Module;
  private worker?: Worker;
  private wanted?: Job;
  private running?: Job;
  private deadline?: number;

  run<Kind extends keyof Tasks>(
    task: Task<Kind> & { kind: Kind },
    listen?: Job["listen"],
  ): Promise<Tasks[Kind]["output"]> {
    this.drop();
    return new Promise((resolve, reject) => {
      const settle = (reply: Reply) =>
        "failure" in reply
          ? reject(new Error(reply.failure))
          : resolve(reply.output as Tasks[Kind]["output"]);
      this.wanted = { task: task as Task, settle, listen };
      engine().then(
        (module) => {
          this.module = module;
          if (!this.running) this.startWanted();
        },
        () => {
          if (this.wanted?.settle === settle) settle(NOT_LOADED);
        },
      );
    });
  }

  drop(): void {
    this.wanted = undefined;
    if (!this.running) return;
    this.deadline ??= window.setTimeout(() => {
      this.endWorker();
      this.startWanted();
    }, GRACE);
  }

  private startWanted(): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
    this.running = this.wanted;
    if (this.running) (this.worker ??= this.spawn()).postMessage(this.running.task);
  }

  private hear(reply: Reply | News): void {
    const job = this.running === this.wanted ? this.running : undefined;
    if ("soFar" in reply) return job?.listen?.(reply);
    if (job) this.wanted = undefined;
    if ("failure" in reply && reply.isFatal) this.endWorker();
    this.startWanted();
    job?.settle(reply);
  }

  private endWorker(): void {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = undefined;
  }

  private spawn(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url));
    worker.onmessage = ({ data }: MessageEvent<Reply | News>) => this.hear(data);
    worker.onerror = () => this.hear(NOT_LOADED);
    worker.postMessage(this.module);
    return worker;
  }
}
