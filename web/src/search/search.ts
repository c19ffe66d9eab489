import type { Answer, Puzzle } from "../../pkg/unlit_wasm";
import { button, element, write } from "../dom";
import { keysOf, openKeys } from "../link";
import { notice } from "../panels/notice";
import { sentence } from "../words";
import type { Progress, Reply, Task } from "./messages";
import { Runner } from "./runner";

/** Time limits in milliseconds. Each round yields moves, so there is soon something to show, and to keep on Stop. */
export const ROUNDS = [250, 2_500, 25_000];
export const LONG_ROUND = [300_000];
const DEAL_TIME = 20_000;

/** Work that ends sooner than this many milliseconds is not announced. */
const BLINK = 120;

export interface Listener {
  /** The work is taking long enough to be noticed. */
  onSlow?: () => void;
  /** Called for each round that improves on the last. */
  onAnswer?: (answer: Answer) => void;
  /** The work has ended, by itself or by Stop. */
  onEnd: () => void;
}

/** The page's one search, with its progress line and its Stop button. */
export class Search {
  private readonly runner: Runner;
  private readonly panel = element("progress");
  private readonly words = element("progress-words");
  private listener?: Listener;
  private timer?: number;

  constructor(module: WebAssembly.Module) {
    this.runner = new Runner(module);
    button("stop", () => this.end());
  }

  /** Finds the cheapest way to finish after `moves`. */
  async solve(
    puzzle: Puzzle,
    moves: number[],
    listener: Listener,
    rounds = ROUNDS,
    best?: Answer,
  ): Promise<void> {
    this.begin("Searching…", listener);
    const keys = keysOf(puzzle);
    for (const milliseconds of rounds) {
      const reply = await this.run({ kind: "solve", keys, moves, milliseconds }, best);
      if (reply.kind !== "answer") break;
      if (!best || !isWorse(reply.answer, best)) {
        best = reply.answer;
        listener.onAnswer?.(best);
      }
      if (best.settled) break;
    }
    this.end();
  }

  /** Makes a new board of this par. */
  async deal(
    puzzle: Puzzle,
    par: number,
    onDealt: (puzzle: Puzzle) => void,
    listener: Listener,
  ): Promise<void> {
    this.begin(`Looking for a board of par ${par}…`, listener);
    const seed = Math.floor(Math.random() * 2 ** 32);
    const reply = await this.run({ kind: "deal", keys: keysOf(puzzle), par, seed, milliseconds: DEAL_TIME });
    if (reply.kind === "dealt") onDealt(openKeys(reply.keys));
    else this.end();
  }

  /** Forgets the work in hand. Its listener hears no more. */
  drop(): void {
    this.runner.drop();
    clearTimeout(this.timer);
    this.listener = undefined;
    this.panel.hidden = true;
    document.body.dataset.searching = "false";
  }

  private begin(words: string, listener: Listener): void {
    this.drop();
    this.listener = listener;
    document.body.dataset.searching = "true";
    write(this.words, words);
    this.timer = window.setTimeout(() => {
      this.panel.hidden = false;
      listener.onSlow?.();
    }, BLINK);
  }

  private end(): void {
    const { listener } = this;
    this.drop();
    listener?.onEnd();
  }

  private async run(task: Task, best?: Answer): Promise<Reply> {
    const known = best?.status === "feasible" ? best : undefined;
    const show = ({ cost = Infinity, bound }: Progress) => {
      const least = Math.min(cost, known?.cost ?? Infinity);
      if (least < Infinity)
        write(this.words, `Searching: best ${least}, at least ${Math.max(bound, known?.bound ?? 0)}`);
    };
    const reply = await this.runner.run(task, show);
    if (reply.kind === "failure") notice.show(sentence(reply.message));
    return reply;
  }
}

function isWorse(answer: Answer, best: Answer): boolean {
  return answer.status === "unknown"
    ? best.status !== "unknown"
    : best.status === "feasible" && answer.cost > best.cost;
}
