import type { JSX } from "preact";

interface FailureProps {
  /** What could not be done, as the start of a sentence. */
  what: string;
  cause: string;
  action: string;
  onRetry(): void;
}

export function Failure({ what, cause, action, onRetry }: FailureProps): JSX.Element {
  return (
    <div class="notice error results-notice" role="alert">
      <p>
        {what}: {cause.replace(/(?<![.?])$/, ".")}
      </p>
      <button type="button" class="button" onClick={onRetry}>
        {action}
      </button>
    </div>
  );
}
