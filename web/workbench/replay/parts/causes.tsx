// Why values changed: all of them at the current tick, and one of them over the whole run.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { counted } from "../../../../src/page/helpers.ts";
import { useChoice } from "../choices.ts";
import { during, START, tickLabel } from "../data/recording.ts";
import { leadingMeasures, measuresOf, shortName } from "../data/values.ts";
import type { Moment } from "../view.ts";
import { ChangeRow } from "./change-row.tsx";
import { LongList } from "./long-list.tsx";
import { Panel } from "./panel.tsx";
import { Unhurried } from "./unhurried.tsx";
import { useSearch } from "./use-search.tsx";
import { ValueHistory } from "./value-history.tsx";
import "./causes.css";

const MAX_OPTIONS = 200;

type CausesProps = Moment & { initial?: string };

/** `initial` is the value to explain until the reader chooses another. A run without changes has no causes. */
export function Causes({ initial, ...moment }: CausesProps): JSX.Element {
  return <Unhurried {...moment}>{(shown) => <CausePanels {...shown} initial={initial} />}</Unhurried>;
}

function CausePanels({ initial, ...moment }: CausesProps): JSX.Element | null {
  const { recording } = moment;
  const { names, leading } = useMemo(() => {
    const changed = (name: string): boolean => recording.changesByName.has(name);
    const measures = measuresOf(recording);
    return {
      names: measures.flatMap((measure) => measure.names).filter(changed),
      leading: leadingMeasures(recording, measures, 1)[0]?.names.find(changed),
    };
  }, [recording]);
  const [choice, setChoice] = useChoice("why");
  const { shown, field } = useSearch(names, shortName, MAX_OPTIONS, "Find a value to explain");
  const name = [choice, initial].find((one) => one !== undefined && recording.changesByName.has(one)) ?? leading;
  if (name === undefined) return null;

  const tools = (
    <>
      {field}
      <select aria-label="Value to explain" value={name} onChange={(event) => setChoice(event.currentTarget.value)}>
        {(shown.includes(name) ? shown : [name, ...shown]).map((option) => (
          <option key={option} value={option}>
            {shortName(option)}
          </option>
        ))}
      </select>
    </>
  );
  return (
    <div class="replay-causes">
      <ChangesNow {...moment} chosen={name} onChoose={setChoice} />
      <Panel title="Why" tools={tools}>
        <ValueHistory {...moment} name={name} />
      </Panel>
    </div>
  );
}

function ChangesNow(props: Moment & { chosen: string; onChoose(name: string): void }): JSX.Element {
  const { recording, tick, chosen, onChoose } = props;
  const changes = useMemo(() => during(recording.changes, tick), [recording, tick]);
  const isComplete = tick <= recording.auditedUntil;
  const when = tick === START ? "before the first" : "in this";
  const tools = (
    <small>
      {tickLabel(recording, tick)}
      {isComplete && ` · ${counted(changes.length, "change")}`}
    </small>
  );
  return (
    <Panel title="What changed" tools={tools} class="replay-changes">
      {!isComplete && (
        <p class="notice warning">
          {counted(recording.trace.omittedChanges, "later change")} did not fit in the replay. A value chosen under Why
          is followed to the end.
        </p>
      )}
      {changes.length > 0 && (
        <LongList
          label="Changes at this position"
          items={changes}
          follow={changes.findIndex(({ name }) => name === chosen)}
          stateOf={({ name }) => (name === chosen ? "current" : undefined)}
          onPick={({ name }) => onChoose(name)}
        >
          {(change) => <ChangeRow change={change} lead={shortName(change.name)} />}
        </LongList>
      )}
      {changes.length === 0 && isComplete && (
        <p class="replay-empty">
          Nothing changed {when} {recording.loaded.model.tickName}.
        </p>
      )}
    </Panel>
  );
}
