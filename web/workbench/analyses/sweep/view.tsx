// One batch at each value of one number, or at each pair of values of two.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Vary } from "../../../../src/analysis/sweep/axes.ts";
import { pointName } from "../../../../src/analysis/sweep/line-chart.ts";
import { sweepCsv } from "../../../../src/analysis/sweep/report.ts";
import { type Sweep, sweepScenario } from "../../../../src/analysis/sweep/sweep.ts";
import { noticesOf } from "../../../../src/report/charts/summary.ts";
import { counted } from "../../../../src/report/layout.ts";
import { numberHint } from "../../../../src/scenario/hints.ts";
import { InputError, quoted } from "../../../../src/scenario/problem.ts";
import { numberIn } from "../../../../src/scenario/typed.ts";
import { host } from "../../../../src/workers.ts";
import { useWork } from "../../results/work.ts";
import { Combobox } from "../combobox.tsx";
import { Rows, ShortField } from "../fields.tsx";
import { atIntervals } from "../intervals.ts";
import { type Report, Study, type StudyProps, studyOrigin, useSuggestion, withoutReplays } from "../study.tsx";
import { drawnKnobsIn, type Knob, knobAt, outputSuggestions, useKnobs } from "../suggestions.ts";
import { SweepCharts } from "./charts.tsx";

const STEPS = { line: "11", grid: "6" };
const PARTS = ["From", "To", "Steps"];

/** The path, then the three parts of `low:high:steps`. */
function partsOf(vary: string): string[] {
  const [path, range = ""] = vary.split("=");
  const [low = "", high = "", steps = STEPS.line] = range.split(":");
  return [path, low, high, steps];
}

function readVary(vary: string): Vary {
  const [path, ...parts] = partsOf(vary);
  const [low, high, steps] = parts.map((text, index) => {
    const [value, isSteps] = [numberIn(text), index === 2];
    if (isSteps ? Number.isInteger(value) : Number.isFinite(value)) return value;
    const message = `expected a ${isSteps ? "whole " : ""}number for ${PARTS[index]}, found ${quoted(text)}${numberHint(text)}`;
    throw new InputError({ key: `vary ${path}`, message });
  });
  return { path, low, high, steps };
}

function varyOf(path: string, knob: Knob | undefined, steps: string): string {
  return path && `${path}=${knob?.low ?? 0}:${knob?.high ?? 1}:${steps}`;
}

export function SweepStudy(props: StudyProps): JSX.Element {
  const { loaded, runs, seed, question, onAsk } = props;
  const { vary = [], metric } = question;
  const knobs = useKnobs(loaded);
  const outputs = useMemo(() => outputSuggestions(loaded), [loaded]);
  useSuggestion(props, vary.length === 0 && knobs.length > 0, async () => {
    const [first] = await drawnKnobsIn(loaded);
    return { vary: [varyOf(first.text, first, STEPS.line)] };
  });
  // A sweep has every ending and metric, so only a formula makes it play again.
  const formula = [...loaded.compiled.endings, ...loaded.compiled.columns.metrics].some((name) => name === metric)
    ? undefined
    : metric;
  const work = useWork<Sweep>(
    vary.length === 0
      ? undefined
      : async ({ onPartial, ...watch }) => {
          const choice = { vary: vary.map(readVary), metrics: formula ? [formula] : undefined };
          return sweepScenario(host, loaded, { runs, seed, ...watch }, choice, atIntervals(onPartial));
        },
    [loaded, runs, seed, `${vary}`, formula],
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
          onCommit={(text) => onAsk({ metric: text || undefined })}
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
