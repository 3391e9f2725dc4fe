import type { JSX } from "preact";
import { figure } from "../../../../src/page/helpers.ts";
import { asPercent } from "../data/time.ts";
import "./gauges.css";

export interface Gauge {
  label: string;
  value: number;
  /** With a maximum, it has a bar. */
  max?: number;
}

const LOW_SHARE = 0.2;

export function Gauges({ gauges }: { gauges: readonly Gauge[] }): JSX.Element {
  return (
    <dl class="replay-gauges">
      {gauges.map(({ label, value, max }) => (
        <div key={label} data-bounded={max !== undefined}>
          <dt>{label}</dt>
          <dd>
            <data value={value}>{figure(value)}</data>
            {max !== undefined && (
              <>
                <small>/ {figure(max)}</small>
                <span class="replay-gauge-bar" data-tone={value < LOW_SHARE * max ? "bad" : "accent"}>
                  <i style={{ width: asPercent(Math.min(1, value / max)) }} />
                </span>
              </>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}
