// One batch at each value of one number, or at each pair of values of two.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { sweep as sweepCommand } from "../../../../src/analysis/sweep/command.ts";
import type { Sweep } from "../../../../src/analysis/sweep/page.ts";
import { pointName, sweepCsv } from "../../../../src/analysis/sweep/page.ts";
import { noticesOf } from "../../../../src/page/charts.ts";
import { counted } from "../../../../src/page/helpers.ts";
import { DEFAULT_STEPS } from "../../../../src/page/requests.ts";
import { ask } from "../../results/ask.ts";
import { useWork } from "../../results/work.ts";
import { Combobox } from "../../study/combobox.tsx";
import { Rows, ShortField } from "../../study/fields.tsx";
import { type Report, Study, type StudyProps, studyOrigin, useSuggestion, withoutReplays } from "../../study/study.tsx";
import { drawnKnobsIn, type Knob, knobAt, outputSuggestions, useKnobs } from "../../study/suggestions.ts";
import { atIntervals } from "../intervals.ts";
import { SweepCharts } from "./charts.tsx";

type Asked = { vary?: readonly string[]; metric?: readonly string[] };

const STEPS = { line: `${DEFAULT_STEPS}`, grid: "6" };
const PARTS = ["From", "To", "Steps"];

/** The path, then the three parts of `low:high:steps`. */
function partsOf(vary: string): string[] {
  const [path, range = ""] = vary.split("=");
  const [low = "", high = "", steps = STEPS.line] = range.split(":");
  return [path, low, high, steps];
}

function varyOf(path: string, knob: Knob | undefined, steps: string): string {
  return path && `${path}=${knob?.low ?? 0}:${knob?.high ?? 1}:${steps}`;
}

export function View(props: StudyProps<Asked>): JSX.Element {
  const { loaded, runs, seed, request, onAsk } = props;
  const { vary = [], metric: asked = [] } = request;
  const [metric] = asked;
  const knobs = useKnobs(loaded);
  const outputs = useMemo(() => outputSuggestions(loaded), [loaded]);
  useSuggestion(props, vary.length === 0 && knobs.length > 0, async () => {
    const [first] = await drawnKnobsIn(loaded);
    return { vary: [varyOf(first.text, first, STEPS.line)] };
  });
  // A sweep has every ending and metric, so only a formula makes it play again.
  const named = new Set([...loaded.compiled.endings, ...loaded.compiled.columns.metrics]);
  const metrics = asked.every((one) => named.has(one)) ? undefined : asked;
  const work = useWork<Sweep>(
    vary.length === 0
      ? undefined
      : async (watch) => {
          const show = atIntervals(watch.onPartial);
          const hooks = { ...watch, onPartial: ({ result }: { result: Sweep }) => show(result) };
          return (await ask(sweepCommand, [loaded], { runs, seed, vary, metrics }, hooks)).result;
        },
    [loaded, runs, seed, `${vary}`, `${metrics}`],
  );
  const sweep = work.value;
  const report = useMemo(() => sweep && reportOf(sweep), [sweep]);

  const form = (
    <>
      <Rows noun="Axis" items={vary} hasRoom={vary.length < 2} fewest={1} onChange={(vary) => onAsk({ vary })}>
        {(item, set, index) => {
          const [path, ...parts] = partsOf(item);
          const steps = item ? parts[2] : index ? STEPS.grid : STEPS.line;
          const choose = async (text: string): Promise<void> =>
            set(text.includes("=") ? text : varyOf(text, knobAt(await drawnKnobsIn(loaded), text), steps));
          return (
            <>
              <Combobox
                label={index === 0 ? "Vary" : "And vary"}
                value={path}
                placeholder={index === 0 ? "A number" : "A second number, for a heat map"}
                suggestions={knobs}
                onCommit={choose}
              />
              {item &&
                PARTS.map((label, part) => (
                  <ShortField
                    key={label}
                    label={label}
                    value={parts[part]}
                    onCommit={(text) => set(`${path}=${parts.with(part, text).join(":")}`)}
                  />
                ))}
            </>
          );
        }}
      </Rows>
      <div class="study-row">
        <Combobox
          label="Ending, metric or formula"
          value={metric ?? ""}
          placeholder="Whichever move most"
          suggestions={outputs}
          onCommit={(text) => onAsk({ metric: text ? [text] : undefined })}
        />
      </div>
    </>
  );
  const lead = "Plays a batch at each value, all on the same luck.";
  return (
    <Study name="Sweep" title="How it responds" {...{ lead, work, report, form }}>
      {sweep && report && <SweepCharts {...{ sweep, loaded, knobs, metric }} origin={report.origin} />}
    </Study>
  );
}

function reportOf(sweep: Sweep): Report {
  const { scenario, seed, runs, axes } = sweep;
  const size = `${axes.map(({ values }) => values.length).join(" × ")} points of ${counted(runs, "run")}`;
  const errors = sweep.errors.flatMap((error) =>
    withoutReplays(noticesOf({ errors: [error], warnings: [] }), `First at ${pointName(sweep, error)}: `),
  );
  return {
    origin: studyOrigin("sweep", scenario, seed, size),
    json: sweep,
    csv: () => sweepCsv(sweep),
    notices: [...errors, ...noticesOf({ errors: [], warnings: sweep.warnings })],
  };
}
