import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { openFiles } from "../state/edits.ts";

export function FileButton(props: { class: string; children: ComponentChildren }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  function take({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    void openFiles([...(currentTarget.files ?? [])]);
    // Or choosing the same file again would do nothing.
    currentTarget.value = "";
  }
  return (
    <>
      <button type="button" class={props.class} onClick={() => input.current?.click()}>
        {props.children}
      </button>
      <input ref={input} type="file" accept=".toml,.json,.yaml,.yml" multiple hidden onChange={take} />
    </>
  );
}
