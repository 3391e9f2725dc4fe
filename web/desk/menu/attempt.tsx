// What the menu's forms share: work that may be refused, and buttons that ask twice.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Refusal } from "../saves/codec.ts";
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
        {failure?.message && <small lang="en">{failure.message.split("\n")[0].slice(0, 160)}</small>}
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

export function CarefulButton({ label, asksTwice, onConfirmed }: CarefulProps): JSX.Element {
  const [isArmed, setArmed] = useState(false);
  const press = (): void => {
    setArmed(asksTwice && !isArmed);
    if (isArmed || !asksTwice) onConfirmed();
  };
  return (
    <button type="button" class={`typed ${isArmed ? "armed" : ""}`} onClick={press} onBlur={() => setArmed(false)}>
      {say(isArmed ? MENU.sure : label)}
    </button>
  );
}
