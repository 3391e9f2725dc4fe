// The country on one day: its indicators, its accounts, and the paper on the president's desk.
import type { JSX } from "preact";
import { isRate } from "../../../../src/page/nation.ts";
import { asPercent } from "../data/time.ts";
import { Panel } from "../parts/panel.tsx";
import { Unhurried } from "../parts/unhurried.tsx";
import type { Moment, Tone } from "../view.ts";
import { Paper } from "./paper.tsx";
import { labelOf, readerAt, SHOWN } from "./term.ts";
import "../parts/gauges.css";

const HOLDS: [name: string, tone: Tone][] = [
  ["Secure", "good"],
  ["Shaky", "warn"],
  ["Critical", "bad"],
];
const YEAR_DAYS = 365.25;
const ACCOUNTS = ["growth", "unemployment", "inflation", "deficit", "debt"];

export function Country(moment: Moment): JSX.Element {
  const { recording, tick } = moment;
  const read = readerAt(recording, tick);
  const [hold, tone] = HOLDS[read("hold")];
  const tools = (
    <p class="nation-hold" data-tone={tone}>
      Year {Math.floor(Math.max(0, tick) / YEAR_DAYS) + 1} · hold on power <strong>{hold}</strong>
    </p>
  );
  return (
    <Panel title="Country" tools={tools}>
      <div class="nation-country">
        <dl class="nation-indicators">
          {[...SHOWN, "unrest", "army_loyalty"].map((name) => (
            <div key={name} data-tone={SHOWN.includes(name) ? "accent" : "neutral"}>
              <dt>{labelOf(name)}</dt>
              <dd>
                <Bar share={read(name) / 100} mark={(recording.trace.start[name] as number) / 100} />
                <data value={read(name)}>{read(name).toFixed(0)}</data>
              </dd>
            </div>
          ))}
        </dl>
        <Unhurried {...moment}>{(shown) => <Paper {...shown} />}</Unhurried>
      </div>
      <dl class="replay-gauges">
        {ACCOUNTS.map((name) => (
          <div key={name}>
            <dt>{labelOf(name)}</dt>
            <dd>
              <data value={read(name)}>{tenths(read(name))}%</data>
              {!isRate(name) && <small>of GDP</small>}
            </dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}

/** Never "-0.0". */
const tenths = (value: number): string => (+value.toFixed(1) || 0).toFixed(1);

/** Filled to a share of its length, with a mark to read that against. */
export function Bar({ share, mark }: { share: number; mark: number }): JSX.Element {
  return <span class="nation-bar" style={{ "--share": asPercent(Math.min(1, share)), "--mark": asPercent(mark) }} />;
}
