// What the menu's forms share: work that may be refused, and buttons that ask twice.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Refusal } from "../saves/codec.ts";
import { settings } from "../state/settings.ts";
import { MENU, REFUSALS } from "../text/menu.ts";
import { say } from "../text/say.ts";
import type { Text } from "../text/wording.ts";

interface Attempt {
  /** Ignored while an earlier one is under way. */
  attempt(work: () => Promise<void>): void;
  /** Says that it is under way, or why it failed. */
  outcome: JSX.Element;
}

export function useAttempt(): Attempt {
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<Error>();
  return {
    attempt(work) {
      if (isBusy) return;
      setBusy(true);
      setFailure(undefined);
      work()
        .catch(setFailure)
        .finally(() => setBusy(false));
    },
    outcome: (
      <p class={`outcome ${failure ? "bad" : ""}`} role="status">
        {isBusy && say(MENU.loading)}
        {failure && say(failure instanceof Refusal ? REFUSALS[failure.reason] : MENU.unloadable)}
        {/* The engine explains in English alone. */}
        {failure?.message && settings.value.language === "en" && (
          <small>{failure.message.split("\n")[0].slice(0, 160)}</small>
        )}
      </p>
    ),
  };
}

interface CarefulProps {
  label: Text;
  /** Whether something would be lost. */
  asksTwice: boolean;
  onConfirmed(): void;
}

/** "Sure?" appears beside the button, which becomes Cancel, so that pressing twice in one place never confirms. */
export function CarefulButton({ label, asksTwice, onConfirmed }: CarefulProps): JSX.Element {
  const [isArmed, setArmed] = useState(false);
  const onFirstClick = (action: () => void) => (event: MouseEvent) => event.detail < 2 && action();
  const confirm = (): void => {
    setArmed(false);
    onConfirmed();
  };
  return (
    <span class="careful">
      <button type="button" class="typed" onClick={onFirstClick(asksTwice ? () => setArmed(!isArmed) : confirm)}>
        {/* The label keeps its room, or "Sure?" could slide under the pointer. */}
        <span class={isArmed ? "concealed" : ""}>{say(label)}</span>
        {isArmed && <span>{say(MENU.cancel)}</span>}
      </button>
      {isArmed && (
        <button type="button" class="typed armed" onClick={onFirstClick(confirm)}>
          <small aria-hidden="true">{say(label)}</small>
          {say(MENU.sure)}
        </button>
      )}
    </span>
  );
}
