// Each ending's chance along the run, its turning points, and what a change would do to it.

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { replay as replayCommand } from "../../../../src/analysis/replay/command.ts";
import type { Odds, Replay } from "../../../../src/analysis/replay/page.ts";
import { chanceText, oddsChart, oddsCsv, oddsErrors, turningPassages } from "../../../../src/analysis/replay/page.ts";
import { noticesOf } from "../../../../src/page/charts.ts";
import { counted } from "../../../../src/page/helpers.ts";
import type { ReplayEvent } from "../../../../src/page/replay.ts";
import { readSetting } from "../../draft/address.ts";
import { ask } from "../../results/ask.ts";
import { Figure } from "../../results/chart-card.tsx";
import { Notices } from "../../results/notices.tsx";
import { Progress } from "../../results/status.tsx";
import { useWork } from "../../results/work.ts";
import { reportAs } from "../../state/notices.ts";
import { ShortField } from "../../study/fields.tsx";
import { Exports, Setbacks, studyOrigin, withoutReplays } from "../../study/study.tsx";
import { countUntil, tickLabel } from "../data/recording.ts";
import { shareOf } from "../data/time.ts";
import type { Moment } from "../view.ts";
import type { OddsProps } from "./asking.ts";
import { TurningPoints } from "./turning-points.tsx";
import { useWhatIf, WhatIf } from "./what-if.tsx";
import "./odds.css";

const MAX_READ = 3;

export function OddsPanel({ asked, onAsk, onTurns, textOf, ...moment }: OddsProps): JSX.Element {
  const { recording, tick, onSeek } = moment;
  const { loaded, seed, run, lastTick } = recording;
  const { tickName } = loaded.model;
  const forks = asked.odds as number;
  const work = useWork<Replay>(
    async (watch) => (await ask(replayCommand, [loaded], { seed, run, odds: true, forks }, watch)).result,
    [recording, forks],
  );
  const whatIf = useWhatIf(recording, asked);
  // Stale odds would be those of another run.
  const replay = work.isStale ? undefined : work.value;
  const odds = replay?.odds;
  const chart = useMemo(() => replay && odds && oddsChart(odds, replay.ending, tickName), [replay]);
  useEffect(() => {
    onTurns(turningPassages(odds, tickName) as ReplayEvent[]);
    return () => onTurns([]);
  }, [odds]);

  const origin = studyOrigin(`run-${run}`, loaded, seed, `run ${run} · ${counted(forks, "fork")}`);
  const all = replay && { ...replay, whatIf: whatIf.isStale ? undefined : whatIf.value?.whatIf };
  function setForks(text: string): void {
    try {
      onAsk({ odds: readSetting("odds", text, "Forks") ?? forks });
    } catch (error) {
      reportAs("The forks were not changed")(error);
    }
  }
  const controls = (
    <>
      {work.state === "running" && <Progress {...work} />}

      <Exports report={all && { origin, json: all, csv: () => oddsCsv(all) }} />
    </>
  );
  return (
    <div
      class="odds"
      aria-busy={[work.state, whatIf.state].includes("running")}
      style={{ "--now": `${shareOf(tick, lastTick)}` }}
    >
      <Figure
        chart={
          chart ?? { id: "odds", title: "Odds", note: "The run is forked at up to 50 points, and played on from each." }
        }
        origin={origin}
        controls={controls}
        lead={
          <div class="odds-lead">
            {odds && <Reading odds={odds} {...moment} />}
            <ShortField label="Forks" value={`${forks}`} onCommit={setForks} />
          </div>
        }
        onChoose={({ item }) => onSeek(item as number)}
      >
        <Setbacks work={{ ...work, value: undefined }} />
        {all && (
          <Notices
            notices={withoutReplays(noticesOf({ errors: oddsErrors(all), warnings: [] }), "Among the forks, ")}
          />
        )}
        {replay && odds && (
          <TurningPoints
            odds={odds}
            tell={(index) => textOf?.(replay.events[index], recording) ?? replay.events[index].text}
            tickName={tickName}
            onSeek={onSeek}
          />
        )}
      </Figure>
      <WhatIf {...{ recording, tick, asked, onAsk, origin }} work={whatIf} />
    </div>
  );
}

/** The likeliest endings, at the last checkpoint that the player has passed. */
function Reading({ odds: { checkpoints }, recording, tick }: Moment & { odds: Odds }): JSX.Element {
  const latest = checkpoints[countUntil(checkpoints, tick + 1) - 1];
  const likeliest = Object.entries(latest.endings)
    .filter(([, { rate }]) => rate > 0)
    .sort(([, a], [, b]) => b.rate - a.rate);
  return (
    <p class="odds-reading">
      {tickLabel(recording, latest.tick - 1)}:{" "}
      {likeliest.slice(0, MAX_READ).map(([id, chance]) => (
        <span key={id}>
          {id} <strong>{chanceText(chance)}</strong>{" "}
        </span>
      ))}
    </p>
  );
}
