// What every analysis has: a heading, progress, exports, its request, and whatever went wrong.
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Notice } from "../../../src/page/charts.ts";
import type { Loaded } from "../../../src/page/scenario.ts";
import { printable } from "../../../src/page/scenario.ts";
import type { Request } from "../draft/request.ts";
import { useAnswer } from "../hooks.ts";
import { type Origin, save, saveJson } from "../results/exports.ts";
import { Failure } from "../results/failure.tsx";
import { Notices, Offer } from "../results/notices.tsx";
import { ResultButton } from "../results/result-button.tsx";
import { Held, Progress } from "../results/status.tsx";
import type { Work } from "../results/work.ts";
import "./study.css";

export interface StudyProps<Asked extends Request = Request> {
  loaded: Loaded;
  runs: number;
  seed: string;
  request: Asked;
  /** Changes these parts of the request. */
  onAsk(changes: Asked, history?: "push" | "replace"): void;
}

/** A finished analysis, as its command's `--json` and `--csv` give it. */
export interface Report {
  origin: Origin;
  json: object;
  csv(): string;
  notices: Notice[];
}

interface FrameProps {
  name: string;
  title: string;
  /** What it does, until there is a report to describe. */
  lead: string;
  work: Work<unknown>;
  report?: Report;
  form: ComponentChildren;
  children: ComponentChildren;
}

export function Study({ name, title, lead, work, report, form, children }: FrameProps): JSX.Element {
  const { state, isStale, failure } = work;
  const finished = state === "done" ? report : undefined;
  return (
    <section class="results study" data-state={state} data-stale={isStale} data-slow={work.isSlow} aria-label={name}>
      <div class="results-header">
        <div class="results-identity">
          <h2>{title}</h2>
          <p class="muted">{finished?.origin.caption ?? lead}</p>
        </div>
        {state === "running" && <Progress {...work} />}
        {(finished || state === "running") && <Exports report={finished} />}
      </div>
      <form class="card study-form" aria-label={`${name} settings`} onSubmit={(event) => event.preventDefault()}>
        {form}
      </form>
      <p class="visually-hidden" role="status">
        {state === "done"
          ? `${name} finished.`
          : state === "cancelled" && (work.held ? "Waiting to start." : "Cancelled.")}
      </p>
      <Setbacks work={work} />
      {!failure && (
        <>
          <Notices notices={report?.notices ?? []} />
          {children}
        </>
      )}
    </section>
  );
}

/** Says so if the work was cancelled or failed. */
export function Setbacks({
  work: { state, value, isStale, failure, held, restart },
}: {
  work: Work<unknown>;
}): JSX.Element | null {
  if (failure) return <Failure what="There is no answer" cause={failure} action="Try again" onRetry={restart} />;
  if (state !== "cancelled") return null;
  const shown = value === undefined ? "" : `. On show is ${isStale ? "the one before" : "what it had found"}`;
  if (held) return <Held held={held} restart={restart} more={shown} />;
  return (
    <Offer action="Run again" onAccept={restart}>
      The analysis was cancelled{shown}.
    </Offer>
  );
}

/** Until there is a report, a press waits for it. */
export function Exports({ report }: { report?: Omit<Report, "notices"> }): JSX.Element {
  return (
    <div class="toolbar">
      <ResultButton
        label="CSV"
        title="Save the table"
        onReady={report && (() => save(report.origin, ".csv", [report.csv()], "text/csv"))}
      />
      <ResultButton
        label="JSON"
        title="Save the figures"
        onReady={report && (() => saveJson(report.origin, report.json))}
      />
    </div>
  );
}

/** `size` says how many runs it took. */
export function studyOrigin(tag: string, { name }: { name: string }, seed: string, size: string): Origin {
  return { name, tag, caption: `${size} · seed ${printable(seed)}` };
}

/** Runs of an analysis have numbers of their own, so the scenario's replay of them would differ. */
export function withoutReplays(notices: Notice[], where = ""): Notice[] {
  return notices.map(({ tone, text }) => ({ tone, text: where + text }));
}

/** Fills a blank request in. It goes into the address, so that an edit does not change the subject. */
export function useSuggestion<Asked extends Request>(
  { request, onAsk }: StudyProps<Asked>,
  isBlank: boolean,
  suggest: (signal: AbortSignal) => Promise<Asked>,
): void {
  const { value, isPending } = useAnswer(async (signal) => (isBlank ? suggest(signal) : undefined), [isBlank]);
  useEffect(() => {
    if (value && !isPending) onAsk({ ...value, ...given(request) }, "replace");
  }, [value, isPending, request]);
}

function given(request: Request): Request {
  return Object.fromEntries(Object.entries(request).filter(([, value]) => value !== undefined && `${value}` !== ""));
}
