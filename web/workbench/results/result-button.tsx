// A button that saves or pins figures. It acts on those that the page describes, however lately they were asked for.
import type { ButtonHTMLAttributes, JSX, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import { InputError } from "../../../src/page/scenario.ts";
import { settled } from "../state/loading.ts";
import { reportAs } from "../state/notices.ts";
import { visit } from "../state/view.ts";

const POLL_MILLISECONDS = 40;
const UNFINISHED = "the runs were not all played";

function refuse(message: string): never {
  throw new InputError({ message });
}

/** The work is that of the nearest `data-state` around the button. False if the user has moved on. */
async function untilCurrent(button: HTMLElement, unready: string, onWait: () => void): Promise<boolean> {
  const askedIn = visit.peek();
  for (let hasWaited = false; ; hasWaited = true) {
    const verdict = await settled();
    // The verdict is drawn before this pause ends, and with it the work that it starts.
    await new Promise((resolve) => setTimeout(resolve, hasWaited ? POLL_MILLISECONDS : 0));
    if (visit.peek() !== askedIn) return false;
    if (verdict.errors.length > 0) refuse("the scenario has errors, so the figures are of an earlier version");
    const refused = document.querySelector(".panel .refusal");
    if (refused) refuse(refused.textContent);
    if (!button.isConnected) refuse("these figures are not on show any more");

    const { state = "done", stale } = button.closest<HTMLElement>("[data-state]")?.dataset ?? {};
    if (state !== "running" && !button.closest(unready) && verdict === (await settled())) {
      if (state === "done" || (state === "cancelled" && stale === "false" && !hasWaited)) return true;
      refuse(UNFINISHED);
    }
    onWait();
  }
}

/** Leaving a field can move the button before the pointer is released, and the click would then miss it. */
function holdPointer({ currentTarget, pointerId }: TargetedPointerEvent<HTMLElement>): void {
  currentTarget.setPointerCapture(pointerId);
}

interface ResultButtonProps extends Pick<ButtonHTMLAttributes, "class" | "title" | "aria-label"> {
  label: string;
  /** What is said if the figures never come. */
  refusal?: string;
  /** True if it takes a chart as drawn, which happens only in sight. */
  needsDrawing?: boolean;
  /** Absent while there are no figures. */
  onReady?(): void;
  /** While it is given, a press calls this instead, at once. */
  onStop?(): void;
}

export function ResultButton(props: ResultButtonProps): JSX.Element {
  const { label, refusal = "Nothing was saved", needsDrawing, onReady, onStop, ...attributes } = props;
  const [isWaiting, setWaiting] = useState(false);
  const latest = useRef(onReady);
  latest.current = onReady;

  function press({ currentTarget }: { currentTarget: HTMLElement }): void {
    if (isWaiting) return;
    // A field takes effect when it is left, and Safari leaves the focus where it is.
    currentTarget.focus({ preventScroll: true });
    untilCurrent(currentTarget, `[aria-busy=true]${needsDrawing ? ", [hidden]" : ""}`, () => setWaiting(true))
      .then((isCurrent) => isCurrent && (latest.current ?? refuse(UNFINISHED))())
      .catch(reportAs(refusal))
      .finally(() => setWaiting(false));
  }
  return (
    <button type="button" class="button" {...attributes} onPointerDown={holdPointer} onClick={onStop ?? press}>
      {isWaiting ? `${label} when done…` : label}
    </button>
  );
}
