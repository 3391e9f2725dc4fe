// One value over the run: what each cause has contributed so far, and every change.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { host } from "../../../../src/page/batch.ts";
import { figure, signed } from "../../../../src/page/helpers.ts";
import { traceRun } from "../../../../src/page/replay.ts";
import { useAnswer } from "../../hooks.ts";
import { ledgerOf } from "../data/ledger.ts";
import { type Change, countUntil, isChange, tickLabel } from "../data/recording.ts";
import { asPercent } from "../data/time.ts";
import { listOfValue, seriesOfChanges, shortName } from "../data/values.ts";
import type { Moment } from "../view.ts";
import { ChangeRow } from "./change-row.tsx";
import { LongList, stateByTick } from "./long-list.tsx";
import { Tracks } from "./tracks.tsx";
import { ValueTrack } from "./value-track.tsx";

const MAX_ACCOUNTS = 6;

type Props = Moment & { name: string };

export function ValueHistory(props: Props): JSX.Element {
  const { recording, name } = props;
  if (recording.trace.omittedChanges > 0) return <RetracedHistory {...props} />;
  return <History {...props} changes={recording.changesByName.get(name) ?? []} until={recording.lastTick} />;
}

/** Where the changes of all values did not fit, the run is traced again for this one alone. */
function RetracedHistory(props: Props): JSX.Element {
  const { recording, name } = props;
  const { value, failure, isPending } = useAnswer(
    async (signal) => {
      const { loaded, run, seed, lastTick } = recording;
      const { events, omittedChanges } = await traceRun(loaded, { run, seed, why: name, host, signal });
      const changes = events.filter(isChange);
      const until = omittedChanges > 0 ? changes[changes.length - 1].tick - 1 : lastTick;
      return { changes: changes.filter((change) => change.name === name), until };
    },
    [recording, name],
  );
  if (failure && !isPending) return <p class="notice error">{failure}</p>;
  if (isPending || !value) return <p class="replay-empty">Following {shortName(name)}…</p>;
  return <History {...props} {...value} />;
}

function History(props: Props & { changes: readonly Change[]; until: number }): JSX.Element {
  const { recording, tick, onSeek, name, changes, until } = props;
  const ledgerAt = useMemo(() => ledgerOf(changes, MAX_ACCOUNTS), [changes]);
  const known = Math.min(tick, until);
  const ledger = ledgerAt(known);
  // Room is kept for the causes still to come, so that the list below stays put as the run plays.
  const rows = useMemo(() => ledgerAt(until).length, [ledgerAt, until]);
  const scale = Math.max(...ledger.map(({ total }) => Math.abs(total))) || 1;
  const of = listOfValue(recording, name);
  const series = useMemo(() => [{ ...seriesOfChanges(name, changes, until), of }], [name, changes, until]);
  const gain = series[0].at(known) - changes[0].from;
  return (
    <>
      <Tracks recording={recording} tick={tick} onSeek={onSeek}>
        <ValueTrack label={shortName(name)} series={series} tick={tick} lastTick={recording.lastTick} />
      </Tracks>
      {/* Names do not add up. */}
      <table hidden={of !== undefined} class="replay-ledger" style={{ "--spare-rows": `${rows - ledger.length}` }}>
        <caption>
          <data value={gain}>{signed(gain, figure)}</data> since the start
          {known < tick && `, by ${tickLabel(recording, known).toLowerCase()}; later changes did not fit`}
        </caption>
        <tbody>
          {ledger.map(({ cause, total }, index) => (
            <tr key={index}>
              <th scope="row" title={cause}>
                <span>{cause}</span>
              </th>
              <td>
                <i data-loss={total < 0} style={{ width: asPercent(Math.abs(total) / scale / 2) }} />
                <span class="visually-hidden">{total < 0 ? "took" : "added"}</span>
              </td>
              <td>{signed(total, figure)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <LongList
        label={`Changes of ${shortName(name)}`}
        items={changes}
        follow={countUntil(changes, tick) - 1}
        stateOf={(change) => stateByTick(change.tick, tick)}
        onPick={(change) => onSeek(change.tick)}
      >
        {(change) => <ChangeRow change={change} lead={tickLabel(recording, change.tick)} />}
      </LongList>
    </>
  );
}
