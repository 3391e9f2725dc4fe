import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { messageOf } from "../state/notices.ts";

/** A component whose code is fetched when it is first shown. */
export function lazily<Props extends object>(
  noun: string,
  fetch: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const state = signal<{ Component?: FunctionComponent<Props>; failure?: string }>({});
  return (props) => {
    const { Component, failure } = state.value;
    useEffect(() => {
      if (state.peek().Component) return;
      fetch().then(
        (Component) => (state.value = { Component }),
        (error) => (state.value = { failure: messageOf(error) }),
      );
    }, []);
    if (Component) return <Component {...props} />;
    if (!failure) return <p class="placeholder">Loading {noun}…</p>;
    return (
      <p class="notice error" role="alert">
        Could not load {noun}: {failure}
      </p>
    );
  };
}
