// A whole game on a pack of levels. It knows none of their rules.

import { Game, levels } from "unlit";
import pack from "./pack.json";

const all = levels(pack);
let [number, game, remark] = [0, new Game(all[0]), ""];

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

/** A button whose action may be refused, with a reason to show. */
function button(text, action, properties = {}) {
  const onclick = () => {
    try {
      remark = "";
      action();
    } catch (error) {
      remark = error.message;
    }
    draw();
  };
  return element("button", text, { onclick, ...properties });
}

function nextLevel() {
  number = (number + 1) % all.length;
  game = new Game(all[number]);
}

function draw() {
  let cells = 0;
  const cell = (state) => {
    if (state === null) return element("button", "·", { disabled: true });
    const move = ++cells;
    return button(state, () => game.play(move), { title: `Cell ${move}` });
  };
  const rows = game.board.map((states) => {
    const row = element("div");
    row.append(...states.map(cell));
    return row;
  });
  document.body.replaceChildren(
    element("h1", all[number].name),
    ...rows,
    element("p", `${game.won ? "Won at" : "Cost"} ${game.cost}, par ${all[number].par}. ${remark}`),
    button("Hint", () => game.play(game.hint().move), { disabled: game.won }),
    button("Undo", () => game.undo()),
    button("Next level", nextLevel, { disabled: !game.won }),
  );
}

draw();
