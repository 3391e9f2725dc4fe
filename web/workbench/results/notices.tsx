import type { ComponentChildren, JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Notice } from "../../../src/page/charts.ts";
import { OpenReplay } from "./run-list.tsx";

export function Notices({ notices }: { notices: Notice[] }): JSX.Element[] {
  const openReplay = useContext(OpenReplay);
  return notices.map(({ tone, text, run }) => (
    <div key={text} class={`notice results-notice ${tone}`}>
      <p>{text}</p>
      {run !== undefined && (
        <button type="button" class="button" aria-disabled={!openReplay} onClick={() => openReplay?.(run)}>
          Replay run {run}
        </button>
      )}
    </div>
  ));
}

interface OfferProps {
  action: string;
  onAccept(): void;
  children: ComponentChildren;
}

/** A notice, and what can be done about it. */
export function Offer({ action, onAccept, children }: OfferProps): JSX.Element {
  return (
    <div class="notice results-notice">
      <p>{children}</p>
      <button type="button" class="button" onClick={onAccept}>
        {action}
      </button>
    </div>
  );
}
