import type { JSX } from "preact";
import { Canvas } from "../board/Canvas";
import { GAMES, Puzzle } from "../editor/puzzle";
import { Action } from "../parts/controls";
import { ChoosePicture } from "../picture/ChoosePicture";
import { EXAMPLE, openLink } from "../state/address";
import { hasLastPuzzle, openLastPuzzle } from "../state/keeping";
import { startLesson } from "../state/lesson";
import { attempt } from "../state/notice";
import { pasting } from "../state/paste";

interface Choice {
  title: string;
  link: string;
  /** The board in its thumbnail. Without one, it shows what a press does. */
  sample?: string;
  /** Whether the user teaches it what the levers do. */
  isTaught?: boolean;
}

const KINDS: Choice[] = [
  { title: "A grid of lights", link: "size=4x4", sample: "0110/1001/0100/0011" },
  { title: "A row of torches", link: "size=1x5&goal=on", sample: "10110" },
  { title: "A ring of torches", link: "size=1x6&wrap=horizontal&goal=on", sample: "101100" },
  { title: "Turning dials or cubes", link: "size=1x4&states=4&goal=same&labels=↑,→,↓,←", sample: "0132" },
  { title: "Dials that count down", link: "size=1x4&states=4&down=true&goal=same", sample: "3210" },
  { title: "Dials of different sizes", link: "size=1x3&states=4,7,9", sample: "368" },
  { title: "Levers and lamps", link: "size=1x4&goal=on", sample: "1001", isTaught: true },
  {
    title: "Sliding plates that stop",
    link: "size=1x5&states=7&ends=stop&both-ways=true&goal=3&labels=1,2,3,4,5,6,7",
    sample: "05263",
    isTaught: true,
  },
  { title: "A floor to walk", link: "size=4x4&pattern=1&walk=plus&goal=on", sample: "1110/0010/0011/0000" },
];

const KNOWN: Choice[] = GAMES.map(([name, title]) => ({ title, link: `game=${name}` }));

function go(link: string, isTaught = false): void {
  attempt(() => (isTaught ? startLesson : openLink)(link));
  scrollTo(0, 0);
}

/** The first screen. */
export function Start(): JSX.Element {
  return (
    <main class="welcome">
      <h2>What do you have?</h2>
      <section class="card" aria-label="A picture or text">
        <div class="actions">
          <ChoosePicture class="primary">A picture of it</ChoosePicture>
          <ChoosePicture usesCamera>Take a photo</ChoosePicture>
        </div>
        <div class="actions">
          <Action run={() => (pasting.value = { text: "" })}>Text to paste</Action>
          {hasLastPuzzle() ? (
            <Action run={openLastPuzzle}>Your last puzzle</Action>
          ) : (
            <Action run={() => go(EXAMPLE)}>An example</Action>
          )}
        </div>
        <Action run={() => go("mode=play&game=classic")}>Nothing: deal me a game to play</Action>
      </section>
      <Shelf title="A kind of puzzle" choices={KINDS} />
      <Shelf title="A known game" choices={KNOWN} />
    </main>
  );
}

function Shelf({ title, choices }: { title: string; choices: Choice[] }): JSX.Element {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <div class="shelf">
        {choices.map((choice) => (
          <Action run={() => go(choice.link, choice.isTaught)}>
            <Thumbnail {...choice} />
            {choice.title}
          </Action>
        ))}
      </div>
    </section>
  );
}

/** In CSS pixels. */
const THUMBNAIL = { width: 84, height: 60 };

function Thumbnail({ link, sample }: Choice): JSX.Element {
  const puzzle = Puzzle.open(sample ? `${link}&board=${sample}` : link);
  const { form } = puzzle.rules;
  const layout = puzzle.rules.layout();
  const presses = [1, Math.ceil(form.buttons / 2), 1].slice(0, form.states > 2 ? 3 : 2);
  const { lights } = sample ? puzzle : puzzle.after(presses.map((target) => ({ kind: "press", target })));
  const pitch = Math.min(THUMBNAIL.width / layout.width, THUMBNAIL.height / layout.height);
  return (
    <span class="thumbnail">
      <Canvas layout={layout} scene={{ lights, palette: form, marks: new Map() }} pitch={pitch} />
    </span>
  );
}
