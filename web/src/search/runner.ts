import type { Progress, Reply, Task } from "./messages";

/** A busy worker hears nothing, so a dropped task has this many milliseconds to end before its worker does. */
const GRACE = 300;

interface Job {
  task: Task;
  onProgress: (progress: Progress) => void;
  resolve: (reply: Reply) => void;
}

/** Runs one task at a time in a worker. A new task drops the one before, whose promise then never settles. */
export class Runner {
  private worker: Worker;
  private wanted?: Job;
  private running?: Job;
  private deadline?: number;

  constructor(private readonly module: WebAssembly.Module) {
    this.worker = this.spawn();
  }

  run(task: Task, onProgress: Job["onProgress"]): Promise<Reply> {
    this.drop();
    return new Promise((resolve) => {
      this.wanted = { task, onProgress, resolve };
      if (!this.running) this.startWanted();
    });
  }

  drop(): void {
    this.wanted = undefined;
    if (!this.running) return;
    this.deadline ??= window.setTimeout(() => {
      this.replaceWorker();
      this.startWanted();
    }, GRACE);
  }

  private startWanted(): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
    this.running = this.wanted;
    if (this.running) this.worker.postMessage(this.running.task);
  }

  private hear(reply: Reply): void {
    const job = this.running === this.wanted ? this.running : undefined;
    if (reply.kind === "progress") {
      job?.onProgress(reply);
      return;
    }
    if (job) this.wanted = undefined;
    if (reply.kind === "failure" && reply.isFatal) this.replaceWorker();
    this.startWanted();
    job?.resolve(reply);
  }

  private replaceWorker(): void {
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = this.spawn();
  }

  private spawn(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.hear(data);
    worker.onerror = () => {
      this.hear({
        kind: "failure",
        message: "the solver could not be loaded; reload the page",
        isFatal: false,
      });
    };
    worker.postMessage(this.module);
    return worker;
  }
}
