import "./results.css";
import "./charts.css";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Survey } from "../../../src/page/batch.ts";
import { noticesOf } from "../../../src/page/charts.ts";
import type { RunRequest } from "../../../src/page/requests.ts";
import type { Loaded } from "../../../src/page/scenario.ts";
import { useBatch } from "./batch.ts";
import {
  type CardProps,
  CardsCard,
  ChoicesCard,
  EndingsCard,
  GatesCard,
  IncidentsCard,
  LengthsCard,
} from "./cards.tsx";
import { ExportButtons } from "./export-buttons.tsx";
import { FanCard } from "./fan-card.tsx";
import { Lazy } from "./lazy.tsx";
import { MeasureCard } from "./measure-card.tsx";
import { MeasuresTable } from "./measures-table.tsx";
import { Notices } from "./notices.tsx";
import { PinNotice } from "./pin.tsx";
import { ResultButton } from "./result-button.tsx";
import { OpenReplay } from "./run-list.tsx";
import { Identity, Progress, Status } from "./status.tsx";

export interface ResultsProps {
  loaded: Loaded;
  runs: number;
  precision: RunRequest;
  seed: string;
  onReplay(run: number): void;
}

/** Plays a batch and shows it, keeping the last picture until the next has figures. */
export function Results({ loaded, runs, precision, seed, onReplay }: ResultsProps): JSX.Element {
  const batch = useBatch(loaded, runs, seed, precision);
  const { state, value: survey, isStale } = batch;
  const [pinned, setPinned] = useState<Survey>();
  const [exportFailure, setExportFailure] = useState<string>();
  // Memoised, so that a change of state redraws no chart.
  const charts = useMemo(
    () => survey && <Charts subject={{ survey, pinned: pinned === survey ? undefined : pinned }} />,
    [survey, pinned],
  );

  return (
    <section class="results" data-state={state} data-stale={isStale} data-slow={batch.isSlow} aria-label="Results">
      <div class="results-header">
        <Identity batch={batch} />
        {state === "running" && <Progress {...batch} />}
        {survey && (
          <div class="toolbar">
            <ResultButton
              label="Pin"
              title="See the next result against this one"
              refusal="Nothing was pinned"
              onReady={() => setPinned(survey)}
            />
            <ExportButtons survey={survey} isCutShort={state === "cancelled"} onFailure={setExportFailure} />
          </div>
        )}
      </div>
      <Status batch={batch} />
      {exportFailure && (
        <p class="notice error" role="alert">
          The CSV was not saved: {exportFailure}. Press CSV to try again.
        </p>
      )}
      {survey && pinned && <PinNotice survey={survey} pinned={pinned} onUnpin={() => setPinned(undefined)} />}
      <OpenReplay.Provider value={isStale ? undefined : onReplay}>
        {survey && <Notices notices={noticesOf(survey.result)} />}
        {charts}
      </OpenReplay.Provider>
    </section>
  );
}

/** Each column flows by itself, so that a tall card leaves no hole beside it. In one column, the two take turns. */
function Charts({ subject }: CardProps): JSX.Element {
  const hasCards = [subject.survey, subject.pinned].some((side) =>
    side?.loaded.compiled.tallied.some(({ type }) => type === "card"),
  );
  return (
    <>
      <div class="results-columns">
        <div class="results-column">
          <EndingsCard subject={subject} />
          <Lazy subject={subject} card={GatesCard} />
          {subject.survey.loaded.compiled.symbols.choices.size > 0 && <Lazy subject={subject} card={ChoicesCard} />}
          <Lazy subject={subject} card={FanCard} />
          {hasCards && <Lazy subject={subject} card={IncidentsCard} />}
        </div>
        <div class="results-column">
          <LengthsCard subject={subject} />
          <Lazy subject={subject} card={MeasureCard} />
          <Lazy subject={subject} card={hasCards ? CardsCard : IncidentsCard} />
        </div>
      </div>
      <Lazy subject={subject} card={MeasuresTable} />
    </>
  );
}
