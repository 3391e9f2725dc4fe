// How the run ended.
import type { JSX } from "preact";
import { exactFigure, naturally } from "../../../../src/page/helpers.ts";
import type { NameList, RunError } from "../../../../src/page/replay.ts";
import { describeRunError, listsOfColumns, nameIn } from "../../../../src/page/replay.ts";
import { Breakable } from "../../breakable.tsx";
import type { Recording } from "../data/recording.ts";
import { shortName } from "../data/values.ts";
import { Panel } from "../parts/panel.tsx";
import { useSearch } from "../parts/use-search.tsx";
import "./outcome.css";

const MAX_FIGURES = 60;

export function Outcome({ recording: { loaded, trace, story } }: { recording: Recording }): JSX.Element {
  const lists = listsOfColumns(loaded);
  return (
    <Panel title="Outcome" class="replay-outcome">
      <p>{story[story.length - 1].text}</p>
      <Figures title="Uncertain inputs" values={trace.inputs} lists={lists} />
      {/* A run that ends in error has no metrics. */}
      {!trace.error && <Figures title="Metrics" values={trace.metrics} lists={lists} />}
    </Panel>
  );
}

interface FiguresProps {
  title: string;
  values: Record<string, number | null>;
  lists: ReadonlyMap<string, NameList>;
}

function Figures({ title, values, lists }: FiguresProps): JSX.Element | null {
  const names = Object.keys(values).sort(naturally);
  const { shown, field } = useSearch(names, shortName, MAX_FIGURES, `Find ${title.toLowerCase()}`);
  if (names.length === 0) return null;
  return (
    <section aria-label={title}>
      <div class="replay-panel-head">
        <h4>{title}</h4>
        {field}
      </div>
      <dl>
        {shown.map((name) => {
          const [value, list] = [values[name], lists.get(name)];
          return (
            <div key={name}>
              <dt>
                <Breakable text={shortName(name)} separator="." />
              </dt>
              <dd>
                {value === null ? (
                  "missing"
                ) : (
                  <data value={value}>{list ? nameIn(list, value) : exactFigure(value)}</data>
                )}
              </dd>
            </div>
          );
        })}
      </dl>
    </section>
  );
}

export function Fault({ error }: { error: RunError }): JSX.Element {
  const [summary, cause, formula] = describeRunError(error).split("\n");
  return (
    <div class="notice error replay-fault" role="alert">
      <strong>{summary}</strong> {cause.trim()}
      {formula && <code>{formula.trim()}</code>}
    </div>
  );
}
