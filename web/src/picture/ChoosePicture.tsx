import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { Action } from "../parts/controls";
import { openPicture } from "../state/scan";

interface ChoosePictureProps {
  children: ComponentChildren;
  class?: string;
  usesCamera?: boolean;
}

export function ChoosePicture({ children, usesCamera, ...rest }: ChoosePictureProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const file = currentTarget.files?.[0];
    if (file) void openPicture(file);
    // Or the same file could not be chosen twice.
    currentTarget.value = "";
  };
  return (
    <>
      <Action class={rest.class} run={() => input.current?.click()}>
        {children}
      </Action>
      <input
        ref={input}
        type="file"
        accept="image/*"
        capture={usesCamera ? "environment" : undefined}
        hidden
        onChange={onChange}
      />
    </>
  );
}
