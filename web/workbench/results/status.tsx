import type { JSX } from "preact";
import { precisionText } from "../../../src/page/charts.ts";
import { costText, counted } from "../../../src/page/helpers.ts";
import { grouped } from "../../../src/page/scenario.ts";
import type { Batch } from "./batch.ts";
import { Failure } from "./failure.tsx";
import { Offer } from "./notices.tsx";

/** Which batch the figures are of. */
export function Identity({ batch: { value: survey } }: { batch: Batch }): JSX.Element {
  const result = survey?.result;
  return (
    <div class="results-identity">
      <h2>{result?.scenario.name ?? "Results"}</h2>
      {result && (
        <p class="muted">
          {counted(result.runs, "run")} · seed <bdi>{result.seed}</bdi> · digest{" "}
          <code id="digest" title={result.digest}>
            {result.digest.slice(0, 12)}
          </code>
        </p>
      )}
    </div>
  );
}

/** Progress while a batch plays, and afterwards whatever stopped it. */
export function Status({ batch }: { batch: Batch }): JSX.Element {
  const { state, value: survey, isStale, failure, held, progress, restart } = batch;
  const { runs } = progress.peek();
  const precision = state === "done" ? survey?.result.precision : undefined;
  const shown =
    survey && (isStale ? "the batch before" : `its first ${grouped(survey.result.runs)} of ${grouped(runs)} runs`);
  const below = shown ? `. Below ${isStale ? "is" : "are"} ${shown}` : "";
  return (
    <>
      <p class="visually-hidden" role="status">
        {state === "done"
          ? `Played ${counted(survey?.result.runs ?? runs, "run")}.`
          : state === "cancelled" && (held ? "Waiting to start." : "Cancelled.")}
      </p>
      {survey && precision && (
        <p class={`notice ${precision.stoppedBy === "precision" ? "" : "warning"}`}>
          {precisionText(precision, survey.result.runs)}
        </p>
      )}
      {held && <Held held={held} restart={restart} more={below} />}
      {state === "cancelled" && !held && (
        <Offer action="Run again" onAccept={restart}>
          The batch was cancelled{below}.
        </Offer>
      )}
      {failure && <Failure what="The batch failed" cause={failure + below} action="Run again" onRetry={restart} />}
    </>
  );
}

export function Held({
  held,
  restart,
  more,
}: Required<Pick<Batch, "held" | "restart">> & { more: string }): JSX.Element {
  return (
    <Offer action="Start" onAccept={restart}>
      Searching will take {costText(held)}
      {more}.
    </Offer>
  );
}

export function Progress({
  isSlow,
  progress,
  cancel,
}: Pick<Batch, "isSlow" | "progress" | "cancel">): JSX.Element | null {
  if (!isSlow) return null;
  const { done, runs, estimate, solving } = progress.value;
  return (
    <div class="results-progress">
      {solving ? (
        <progress key={solving.stage} aria-label="Solving" value={solving.share} />
      ) : (
        <progress aria-label="Runs played" max={runs} value={done} />
      )}
      <span class="muted">
        {solving ? `${solving.stage} · ${grouped(solving.states)}` : `${Math.floor((100 * done) / runs)}%`}
        {estimate && ` of ${costText(estimate)}`}
      </span>
      <button type="button" class="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
