// A perfect player's strategy as a map, with the controls that choose which part of it to see.
import type { JSX } from "preact";
import {
  ANY,
  type Picked,
  type StrategyTable,
  sliceOf,
  strategyCsv,
  strategyMap,
} from "../../../../src/analysis/solve/page.ts";
import { createYielder } from "../../../../src/page/batch.ts";
import { useAnswer } from "../../hooks.ts";
import { Figure } from "../../results/chart-card.tsx";
import { type Origin, save } from "../../results/exports.ts";
import { ResultButton } from "../../results/result-button.tsx";
import { reportAs } from "../../state/notices.ts";
import { Choice } from "../../study/fields.tsx";
import type { StudyProps } from "../../study/study.tsx";

/** Each of `given` is `name=value`. */
export type MapAsked = { player?: string; choice?: string; across?: string; up?: string; given?: readonly string[] };

interface Props extends Pick<StudyProps<MapAsked>, "request" | "onAsk"> {
  table: StrategyTable;
  origin: Origin;
}

/** The text goes into blobs, which a browser can page out. */
async function saveStrategy(table: StrategyTable, origin: Origin): Promise<void> {
  const parts: Blob[] = [];
  const yieldIfDue = createYielder();
  for (const rows of strategyCsv(table)) {
    parts.push(new Blob([rows]));
    await yieldIfDue();
  }
  save(origin, "-strategy.csv", parts, "text/csv");
}

function Picker({ label, chosen, among, onPick }: Picked & { label: string; onPick(text: string): void }): JSX.Element {
  return (
    <Choice label={label} value={chosen} onCommit={onPick}>
      {among.map((text) => (
        <option key={text}>{text}</option>
      ))}
    </Choice>
  );
}

export function StrategyCard({ table, origin, request, onAsk }: Props): JSX.Element | null {
  const { player, choice, across, up, given = [] } = request;
  const held = new Map(given.map((text) => text.split("=", 2) as [string, string]));
  const { value, failure, isPending } = useAnswer(
    async (signal) => {
      const slice = await sliceOf(table, { player, choice, across, up, given: held }, signal);
      return slice && { slice, chart: strategyMap(slice) };
    },
    [table, player, choice, across, up, `${given}`],
  );
  if (failure) return <p class="notice error">There is no map: {failure}</p>;
  if (!value) return isPending ? null : <p class="muted">No perfect player ever has more than one option.</p>;

  const { slice, chart } = value;
  const names = slice.columns.map(({ name }) => name);
  const axes = { across: slice.across?.name, up: slice.up?.name };
  const askFor = (changes: MapAsked): void => onAsk(changes, "replace");
  const pickAxis = (axis: keyof typeof axes, name: string): void =>
    askFor(Object.values(axes).includes(name) ? { across: axes.up, up: axes.across } : { ...axes, [axis]: name });
  const hold = (name: string, text: string): void =>
    askFor({ given: [...new Map(held).set(name, text)].map((pair) => pair.join("=")) });
  const controls = (
    <div class="exact-controls">
      {slice.player.among.length > 1 && (
        <Picker label="Player" {...slice.player} onPick={(id) => askFor({ player: id })} />
      )}
      {slice.choice.among.length > 1 && (
        <Picker label="Choice" {...slice.choice} onPick={(id) => askFor({ choice: id })} />
      )}
      {axes.across && axes.up && (
        <>
          <Picker label="Across" chosen={axes.across} among={names} onPick={(name) => pickAxis("across", name)} />
          <Picker label="Up" chosen={axes.up} among={names} onPick={(name) => pickAxis("up", name)} />
        </>
      )}
      {slice.given.map(({ name, chosen, among }) => (
        <Picker key={name} label={name} chosen={chosen} among={[ANY, ...among]} onPick={(text) => hold(name, text)} />
      ))}
    </div>
  );
  const download = (
    <ResultButton
      label="Strategy CSV"
      class="button quiet"
      title="Save what each perfect player does in every state"
      onReady={() => saveStrategy(table, origin).catch(reportAs("Nothing was saved"))}
    />
  );
  return (
    <div class="exact-strategy" aria-busy={isPending}>
      <Figure chart={chart} origin={origin} lead={controls} controls={download} />
    </div>
  );
}
