import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Projection } from "../../../src/index.ts";
import { DANGER_LINES } from "../../../src/models/nation/display.ts";
import { Clip, Emblem } from "../art/objects.tsx";
import { extent, line, scale } from "../art/plot.ts";
import { decimal, percent, t } from "../locale.ts";
import { currentTerm } from "../state/current.ts";
import { DANGER_RULES, DASHBOARD, HOLDS } from "../text/desk.ts";
import { ACCOUNTS, INDICATORS, keysOf, MEASURES, type Measure, THREATS } from "../text/names.ts";
import { Arrow, balanceOf, toneOf } from "./parts.tsx";
import "./dashboard.css";

const WEEKS_SHOWN = 26;

/** The coming year, while the ledger is open. */
export const projection = signal<Projection | undefined>(undefined);

function Sparkline({ values }: { values: number[] }): JSX.Element {
  const x = scale([0, Math.max(8, values.length - 1)], [2, 76]);
  const y = scale(extent(values, 10), [30, 4]);
  return (
    <svg class="sparkline graph-paper" viewBox="0 0 80 34" aria-hidden="true">
      <path d={line(values, x, y)} />
      <circle cx={x(values.length - 1)} cy={y(values[values.length - 1])} r="1.8" />
    </svg>
  );
}

export function describeDanger(danger: keyof typeof DANGER_RULES): string {
  return t(DANGER_RULES[danger], currentTerm().nation.dangers[danger]);
}

const thresholdsOf = (measure: Measure): string[] => Object.keys(DANGER_LINES[measure] ?? {});

/** The rules of the dangers that depend on a measure. */
function describeDangersOf(measure: Measure): string | undefined {
  const dangers = keysOf(DANGER_RULES).filter((danger) =>
    thresholdsOf(measure).some((key) => key.startsWith(`${danger}.`)),
  );
  return dangers.map(describeDanger).join("\n") || undefined;
}

function Gauge({ measure }: { measure: Measure }): JSX.Element {
  const term = currentTerm();
  const [value, trend] = [term.game.read(measure), term.trend(measure)];
  const ahead = projection.value?.values[measure].at(-1);
  const isCritical = measure === "unrest" ? value > 55 : value < 33;
  return (
    <li class={`gauge ${isCritical ? "dire" : ""}`} title={describeDangersOf(measure)}>
      <span>{t(MEASURES[measure])}</span>
      <Arrow change={trend} threshold={1} tone={toneOf(measure, trend)} />
      <b>{decimal(value, 0)}</b>
      <span class="gauge-bar" style={{ "--value": `${value.toFixed(1)}%` }}>
        {thresholdsOf(measure).map((key) => (
          <span key={key} class="danger-line" style={{ left: `${term.game.read(`dangers.${key}`)}%` }} />
        ))}
        {ahead !== undefined && (
          <span
            class="pointer"
            style={{ left: `${ahead}%` }}
            role="img"
            aria-label={t(DASHBOARD.ahead, { value: decimal(ahead, 0) })}
          />
        )}
      </span>
      <Sparkline values={term.series(measure).slice(-WEEKS_SHOWN)} />
    </li>
  );
}

function Account({ measure }: { measure: keyof typeof ACCOUNTS }): JSX.Element {
  const term = currentTerm();
  const value = term.game.read(measure);
  const isDeficit = measure === "deficit";
  const isCritical = measure === "debt" && value > term.game.read("treasury.heavy_debt");
  return (
    <div class={isCritical ? "bad" : ""} title={describeDangersOf(measure)}>
      <dt>{t(isDeficit ? balanceOf(value, 1).name : ACCOUNTS[measure])}</dt>
      <dd>{percent(isDeficit ? Math.abs(value) : value)}</dd>
    </div>
  );
}

export function Dashboard(): JSX.Element {
  const { game } = currentTerm();
  const hold = game.read("hold");
  return (
    <section class="paper dashboard" aria-labelledby="dashboard-title">
      <Clip />
      <header>
        <Emblem />
        <h2 id="dashboard-title">{t(DASHBOARD.title)}</h2>
        {projection.value && (
          <p>
            <span class="pointer" /> {t(projection.value.ending ? DASHBOARD.lastLegend : DASHBOARD.legend)}
          </p>
        )}
      </header>
      {[INDICATORS, THREATS].map((group, index) => (
        <ul key={index}>
          {(Object.keys(group) as Measure[]).map((measure) => (
            <Gauge key={measure} measure={measure} />
          ))}
        </ul>
      ))}
      <dl class="accounts">
        {keysOf(ACCOUNTS).map((measure) => (
          <Account key={measure} measure={measure} />
        ))}
        <div>
          <dt>{t(DASHBOARD.gdp)}</dt>
          <dd>{decimal(game.read("gdp"), 0)}</dd>
        </div>
      </dl>
      <p class="hold" role="status">
        {t(DASHBOARD.hold)} <strong class={`imprint ${["good", "wary", "bad"][hold]}`}>{t(HOLDS[hold])}</strong>
      </p>
    </section>
  );
}
