import type { JSX } from "preact";
import { dismiss, notices } from "../state/notices.ts";
import { Icon } from "../widgets/icon.tsx";

export function Notices(): JSX.Element {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map(({ topic, tone, text, action }) => (
        <div key={topic} class={`notice ${tone}`}>
          <p role={tone === "error" ? "alert" : undefined}>{text}</p>
          {action && (
            <button
              type="button"
              class="button"
              onClick={() => {
                dismiss(topic);
                action.run();
              }}
            >
              {action.label}
            </button>
          )}
          <button type="button" class="button quiet" aria-label="Dismiss" onClick={() => dismiss(topic)}>
            <Icon name="close" />
          </button>
        </div>
      ))}
    </div>
  );
}
