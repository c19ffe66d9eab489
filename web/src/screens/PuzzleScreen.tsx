import type { JSX } from "preact";
import { Answer } from "../cards/Answer";
import { Device } from "../cards/Device";
import { Editor } from "../cards/Editor";
import { Guide } from "../cards/Guide";
import { Lesson } from "../cards/Lesson";
import { Pasted } from "../cards/Pasted";
import { Deal, Play } from "../cards/Play";
import { Toolbar } from "../cards/Toolbar";
import { Action } from "../parts/controls";
import { ChoosePicture } from "../picture/ChoosePicture";
import { isDealing } from "../search/dealer";
import { searching } from "../search/findings";
import { copyLink } from "../state/address";
import { isShowingAnswer } from "../state/game";
import { lesson, mode, screen } from "../state/view";

export function PuzzleScreen(): JSX.Element {
  return (
    <main class="workbench" data-searching={searching.value !== undefined || isDealing.value}>
      <Toolbar />
      <Device />
      <Cards />
      <div class="actions">
        <Action run={() => (screen.value = "start")}>New puzzle</Action>
        <ChoosePicture>Picture</ChoosePicture>
        <Action run={() => void copyLink()}>Copy link</Action>
      </div>
    </main>
  );
}

function Cards(): JSX.Element {
  if (isShowingAnswer.value) return <Guide />;
  if (lesson.value !== undefined) return <Lesson step={lesson.value} />;
  return (
    <>
      {mode.value === "play" ? <Play /> : <Answer />}
      <Pasted />
      {mode.value === "play" ? <Deal /> : <Editor />}
    </>
  );
}
