import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Survey } from "../../../src/page/batch.ts";
import { host, type ListedRun, listRuns, type Selection } from "../../../src/page/batch.ts";
import { counted, figure } from "../../../src/page/helpers.ts";
import { grouped } from "../../../src/page/scenario.ts";
import { useAnswer } from "../hooks.ts";
import { Icon } from "../widgets/icon.tsx";
import { Failure } from "./failure.tsx";
import { rove } from "./roving.ts";

/** Undefined while the figures on show are not those of the scenario that a replay would play. */
export const OpenReplay = createContext<((run: number) => void) | undefined>(undefined);

interface List {
  /** The first of them. */
  runs: { run: number; detail?: string }[];
  total: number;
}

interface RunListProps {
  name: string;
  /** Absent while it is looked for. */
  list?: List;
  /** Shown instead, if it was not found. */
  failure?: ComponentChildren;
  onClose(): void;
}

export function SelectedRuns({
  survey,
  selection,
  ...rest
}: RunListProps & { survey: Survey; selection: Selection }): JSX.Element {
  const { value, failure, retry } = useAnswer(
    (signal) => listRuns(host, survey, selection, signal),
    [survey, selection],
  );
  const { tickName } = survey.loaded.model;
  const list = useMemo(
    () =>
      value && { ...value, runs: value.runs.map((one) => ({ ...one, detail: detailOf(one, selection, tickName) })) },
    [value],
  );
  const notice = failure && (
    <Failure what="The runs could not be found" cause={failure} action="Try again" onRetry={retry} />
  );
  return <RunList {...rest} list={list} failure={notice} />;
}

export function RunList({ name, list, failure, onClose }: RunListProps): JSX.Element {
  const openReplay = useContext(OpenReplay);
  const root = useRef<HTMLElement>(null);
  const buttons = (): HTMLElement[] => [...(root.current as HTMLElement).querySelectorAll<HTMLElement>("li button")];

  // The list takes the focus at once, and hands it to its first run.
  useLayoutEffect(() => root.current?.focus({ preventScroll: true }), []);
  useLayoutEffect(() => {
    if (document.activeElement !== root.current) return;
    root.current?.scrollIntoView({ block: "nearest" });
    buttons()[0]?.focus({ preventScroll: true });
  }, [list]);

  const onKeyDown = (event: KeyboardEvent): void => {
    rove(event, buttons());
    if (event.key !== "Escape") return;
    event.stopPropagation();
    onClose();
  };

  return (
    <section class="results-runs" ref={root} tabIndex={-1} aria-label={`Runs: ${name}`} onKeyDown={onKeyDown}>
      <div class="results-heading">
        <p>
          <strong>{name}</strong> <span class="muted">{list ? summaryOf(list) : !failure && "Looking…"}</span>
        </p>
        <button type="button" class="button quiet" onClick={onClose} aria-label="Close the list of runs">
          <Icon name="close" />
        </button>
      </div>
      {failure}
      <ul>
        {list?.runs.map((listed, index) => (
          <li key={listed.run}>
            <button
              type="button"
              tabIndex={index === 0 ? 0 : -1}
              aria-disabled={!openReplay}
              onClick={() => openReplay?.(listed.run)}
            >
              <strong>Run {listed.run}</strong> <span>{listed.detail}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function summaryOf({ runs, total }: List): string {
  if (total === 0) return "No run of this batch.";
  const count = runs.length < total ? `The first ${runs.length} of ${grouped(total)} runs` : counted(total, "run");
  return `${count}. Choose one to replay.`;
}

/** Leaves out what all the listed runs have in common. */
function detailOf({ ending, ticks, value = 0 }: ListedRun, { type }: Selection, tickName: string): string {
  if (type === "ending" || type === "length") return counted(ticks, tickName);
  return `${type === "measure" ? figure(value) : `${grouped(value)}×`} · ${ending}`;
}
