// Generated from crates/unlit-text/src/record.

/**
 * The kind of an answer.
 */
export type Status = "optimal" | "feasible" | "unsolvable" | "unknown";

/**
 * The answer for one board. Cells and buttons count from 1, and a key that does not apply is left out.
 */
export type AnswerRecord = {
/**
 * `optimal` means proven cheapest. A `feasible` solution may be beaten, down to `lower_bound`.
 */
status?: Status,
/**
 * What the moves cost.
 */
cost?: number,
/**
 * No solution costs less.
 */
lower_bound?: number,
/**
 * Buttons, once for each press. Where counts may be large, `counts` or `moves` stands in for the lists.
 */
presses?: Array<number>,
/**
 * Cells, once for each hold.
 */
holds?: Array<number>,
/**
 * Where buttons go both ways, those to press backwards.
 */
reverses?: Array<number>,
/**
 * Where order matters, every move in the order of play, such as `[2, "r3", "h7"]`. If a button may be pressed
 * more than 255 times, a move may have a count: `"3*1000"`.
 */
moves?: (number | string)[],
/**
 * Where order is free and a button may be pressed more than 255 times, how often each is. Reverses are negative.
 */
counts?: Array<number>,
/**
 * Beside `counts`, how often each cell is held, if the rules have holds.
 */
hold_counts?: Array<number>,
/**
 * Under the goal `fewest`, the lights that stay on.
 */
left?: Array<number>,
/**
 * If any button has a name, those of `presses`.
 */
press_names?: Array<string | null>,
/**
 * The same for `reverses`.
 */
reverse_names?: Array<string | null>,
/**
 * A weight for each cell: no move changes the weighted sum of the states, and board and goal differ in it.
 */
witness?: Array<number>,
/**
 * Cells to change by themselves, after which there is a solution, if some are known.
 */
repair?: Array<number>,
/**
 * Whether it is proven that no repair is smaller.
 */
repair_optimal?: boolean,
/**
 * The cells that could be the only wrong one, or else those of the smallest repairs. The command shows them in drawings alone.
 */
suspects?: Array<number>,
/**
 * The number of cheapest solutions, in digits, if it was asked for.
 */
cheapest_count?: string,
/**
 * In its place, if a limit ended the count.
 */
cheapest_at_least?: string,
/**
 * The first of those solutions.
 */
cheapest?: Array<Tie>,
/**
 * The number of smallest repairs, likewise.
 */
repair_count?: string,
/**
 * In its place, if a limit ended the count.
 */
repairs_at_least?: string,
/**
 * The first of those repairs.
 */
repairs?: Array<Array<number>>,
/**
 * What ended the work before a proof.
 */
limit?: "time" | "memory" | "cancelled",
/**
 * The name that the input gave the board.
 */
name?: string, };

/**
 * One of the cheapest solutions.
 */
export type Tie = { presses: Array<number>, holds: Array<number>, };

/**
 * What a judge makes of an answer.
 */
export type VerdictRecord = {
/**
 * `undecided` if a limit kept the solver from confirming all that the answer claims.
 */
status: "right" | "wrong" | "undecided",
/**
 * The first thing wrong, in words.
 */
mistake?: string, };

/**
 * How to go on with a game.
 */
export type HintRecord = { status: Status,
/**
 * The next move of a cheapest win. There is none if the game is won, or cannot be.
 */
move?: number | `h${number}` | `r${number}`,
/**
 * What the rest of that win costs.
 */
cost?: number, };

/**
 * A board that was generated.
 */
export type LevelRecord = {
/**
 * Rows of states, or of their names, with `null` for a hole.
 */
board: (number | string | null)[][],
/**
 * Absent if it was not asked for, and could not be proven within the limits.
 */
par?: number, };

/**
 * A level of a pack, which needs nothing else of the pack.
 */
export type PackLevelRecord = { name?: string,
/**
 * Rows of states, or of their names, with `null` for a hole.
 */
board: (number | string | null)[][],
/**
 * The par that the pack states. Nothing has checked it.
 */
par?: number,
/**
 * Its whole rules, as a rules file.
 */
rules: Record<string, unknown>, };

/**
 * Where some moves have led.
 */
export type PositionRecord = {
/**
 * Rows of states, or of their names, with `null` for a hole.
 */
board: (number | string | null)[][],
/**
 * Whether the goal is reached. Under `fewest`, that is when no light is on.
 */
won: boolean,
/**
 * What the moves cost, or under `fewest`, how many lights are on.
 */
cost: number, };
