// What the menu's forms share: asynchronous work that may fail, and buttons that ask for confirmation.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../locale.ts";
import { SaveError } from "../saves/codec.ts";
import { settings } from "../settings.ts";
import type { Text } from "../text/format.ts";
import { MENU, SAVE_ERRORS } from "../text/menu.ts";

interface Task {
  /** Ignored while an earlier one is under way. */
  run(work: () => Promise<void>): void;
  /** Says that it is under way, or why it failed. */
  outcome: JSX.Element;
}

export function useTask(): Task {
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<Error>();
  return {
    run(work) {
      if (isBusy) return;
      setBusy(true);
      setFailure(undefined);
      work()
        .catch(setFailure)
        .finally(() => setBusy(false));
    },
    outcome: (
      <p class={`outcome ${failure ? "bad" : ""}`} role="status">
        {isBusy && t(MENU.loading)}
        {failure && t(failure instanceof SaveError ? SAVE_ERRORS[failure.reason] : MENU.unloadable)}
        {/* The engine explains in English alone. */}
        {failure?.message && settings.value.language === "en" && (
          <small>{failure.message.split("\n")[0].slice(0, 160)}</small>
        )}
      </p>
    ),
  };
}

interface ConfirmProps {
  label: Text;
  /** Whether something would be lost. */
  needsConfirmation: boolean;
  onConfirmed(): void;
}

/** "Sure?" appears beside the button, which becomes Cancel, so that pressing twice in one place never confirms. */
export function ConfirmButton({ label, needsConfirmation, onConfirmed }: ConfirmProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const onFirstClick = (action: () => void) => (event: MouseEvent) => event.detail < 2 && action();
  const confirm = (): void => {
    setAsking(false);
    onConfirmed();
  };
  return (
    <span class="confirm">
      <button
        type="button"
        class="typed"
        onClick={onFirstClick(needsConfirmation ? () => setAsking(!isAsking) : confirm)}
      >
        {/* The label keeps its room, or "Sure?" could slide under the pointer. */}
        <span class={isAsking ? "concealed" : ""}>{t(label)}</span>
        {isAsking && <span>{t(MENU.cancel)}</span>}
      </button>
      {isAsking && (
        <button type="button" class="typed asking" onClick={onFirstClick(confirm)}>
          <small aria-hidden="true">{t(label)}</small>
          {t(MENU.sure)}
        </button>
      )}
    </span>
  );
}
