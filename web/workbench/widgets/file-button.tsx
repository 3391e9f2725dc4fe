import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { takeFiles } from "../state/edits.ts";

interface FileButtonProps {
  class: string;
  how?: Parameters<typeof takeFiles>[1];
  children: ComponentChildren;
}

export function FileButton(props: FileButtonProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  function take({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    takeFiles([...(currentTarget.files ?? [])], props.how);
    // Or choosing the same file again would do nothing.
    currentTarget.value = "";
  }
  return (
    <>
      <button type="button" class={props.class} onClick={() => input.current?.click()}>
        {props.children}
      </button>
      <input ref={input} type="file" accept=".toml,.json,.yaml,.yml,.csv,.tsv,.txt" multiple hidden onChange={take} />
    </>
  );
}
