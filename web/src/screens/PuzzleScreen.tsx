import type { JSX } from "preact";
import { Answer } from "../cards/Answer";
import { Device } from "../cards/Device";
import { Editor } from "../cards/Editor";
import { Guide } from "../cards/Guide";
import { Joins } from "../cards/Joins";
import { Lesson } from "../cards/Lesson";
import { Pasted } from "../cards/Pasted";
import { PictureTools, Question } from "../cards/Picture";
import { Deal, Play } from "../cards/Play";
import { Toolbar } from "../cards/Toolbar";
import { Action } from "../parts/controls";
import { ChoosePicture } from "../picture/ChoosePicture";
import { searching } from "../search/findings";
import { share } from "../state/address";
import { isPosed } from "../state/answer";
import { isDealing } from "../state/dealer";
import { goToStart, lesson, picture, screen } from "../state/document";
import { isShowingAnswer } from "../state/game";

export function PuzzleScreen(): JSX.Element {
  const isBusy = searching.value !== undefined || isDealing.value || picture.value?.known !== undefined;
  return (
    <main class="workbench" data-searching={isBusy}>
      <Toolbar />
      <Device />
      <Cards />
      <div class="actions">
        <Action run={goToStart}>New puzzle</Action>
        <ChoosePicture>Picture</ChoosePicture>
        <Action run={share}>Copy link</Action>
      </div>
    </main>
  );
}

function Cards(): JSX.Element {
  if (lesson.value) return <Lesson {...lesson.value} />;
  const isPlay = screen.value === "play";
  const verdict = isPlay ? (
    <Play />
  ) : picture.value && !isPosed.value ? (
    <Question {...picture.value} />
  ) : (
    <Answer />
  );
  return (
    <>
      {isShowingAnswer.value ? <Guide /> : verdict}
      <Joins />
      {!isShowingAnswer.value && (
        <>
          <Pasted />
          {picture.value && !isPlay && <PictureTools {...picture.value} />}
          {isPlay ? <Deal /> : <Editor />}
        </>
      )}
    </>
  );
}
