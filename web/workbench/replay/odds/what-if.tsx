// From one tick of the run, the odds had something been changed there.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { endingChangesChart } from "../../../../src/analysis/compare/page.ts";
import { replay } from "../../../../src/analysis/replay/command.ts";
import type { Replay } from "../../../../src/analysis/replay/page.ts";
import { cutOffSentences, settingsOf } from "../../../../src/analysis/replay/page.ts";
import type { OddsChoices } from "../../draft/address.ts";
import { ask } from "../../results/ask.ts";
import { useShowAll } from "../../results/cards.tsx";
import { Figure } from "../../results/chart-card.tsx";
import type { Origin } from "../../results/exports.ts";
import { Notices } from "../../results/notices.tsx";
import { Progress } from "../../results/status.tsx";
import { useWork, type Work } from "../../results/work.ts";
import { Combobox } from "../../study/combobox.tsx";
import { Rows, ShortField } from "../../study/fields.tsx";
import { Setbacks } from "../../study/study.tsx";
import { useKnobs } from "../../study/suggestions.ts";
import type { Recording } from "../data/recording.ts";
import type { Asking } from "./asking.ts";
import { firstTry, leversOf } from "./levers.ts";

const FIRST_ROWS = 4;
const SIDES = ["as played", "with the change"] as const;

export function useWhatIf(
  recording: Recording,
  { odds: forks, at, "what-if": changes = [] }: OddsChoices,
): Work<Replay> {
  const { loaded, seed, run } = recording;
  return useWork<Replay>(
    changes.length === 0
      ? undefined
      : async (watch) => (await ask(replay, [loaded], { seed, run, forks, at, change: changes }, watch)).result,
    [recording, forks, at, `${changes}`],
  );
}

interface WhatIfProps extends Asking {
  recording: Recording;
  tick: number;
  origin: Origin;
  work: Work<Replay>;
}

export function WhatIf({ recording, tick, asked, onAsk, origin, work }: WhatIfProps): JSX.Element {
  const { at = 0, "what-if": changes = [] } = asked;
  const { tickName } = recording.loaded.model;
  // The player shows the end of a tick, so a change comes before the next.
  const next = Math.max(0, Math.min(tick + 1, recording.lastTick));
  const from = changes.length > 0 ? at : next;
  const knobs = useKnobs(recording.loaded);
  const levers = useMemo(() => leversOf(recording, knobs), [recording, knobs]);
  const found = work.state === "idle" || work.failure ? undefined : work.value?.whatIf;
  const [most, showAll] = useShowAll(FIRST_ROWS);
  const chart = useMemo(() => {
    if (!found) return undefined;
    const title = `With ${settingsOf({ ...found, change: { ...found.change, ...found.cutOff } })} from ${tickName} ${found.tick}`;
    return { ...endingChangesChart(found, most, SIDES), id: "what-if", title };
  }, [found, most]);

  const setChanges = (items: string[]): void => onAsk({ "what-if": items, at: items.length > 0 ? from : undefined });
  const form = (
    <div class="study-form">
      <Rows noun="Change" items={changes} onChange={setChanges}>
        {(item, set, index) => {
          const [path, value] = item.split(/=(.*)/s);
          const choose = (text: string): void =>
            set(!text || text.includes("=") ? text : `${text}=${firstTry(recording, levers, text, from)}`);
          return (
            <>
              <Combobox
                label={index === 0 ? "Change" : "And change"}
                value={path}
                placeholder="A parameter or a value"
                suggestions={levers}
                onCommit={choose}
              />
              {item && <ShortField label="To" value={value ?? ""} onCommit={(text) => set(`${path}=${text}`)} />}
            </>
          );
        }}
      </Rows>
      {from !== next && (
        <button type="button" class="button" onClick={() => onAsk({ at: next })}>
          Move to {tickName} {next}
        </button>
      )}
    </div>
  );
  const blank = {
    id: "what-if",
    title: "",
    note: "Pause anywhere, change a number there, and see the new odds on the same luck.",
  };
  return (
    <div data-stale={work.isStale} data-slow={work.isSlow}>
      <Figure chart={chart ?? blank} origin={origin} heading={`What if, from ${tickName} ${from}`} lead={form}>
        {work.state === "running" && <Progress {...work} />}
        <Setbacks work={work} />
        {found && !work.isStale && (
          <Notices notices={cutOffSentences(found).map((text) => ({ tone: "warning", text }))} />
        )}
        {chart && showAll(chart.count)}
      </Figure>
    </div>
  );
}
