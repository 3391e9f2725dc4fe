import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Projection } from "../../../src/index.ts";
import { DANGER_LINES } from "../../../src/models/nation/display.ts";
import { Clip, Emblem } from "../art/objects.tsx";
import { extent, line, scale } from "../art/plot.ts";
import { currentTerm } from "../state/session.ts";
import { DASHBOARD, FALLS, HOLDS } from "../text/desk.ts";
import { ACCOUNTS, INDICATORS, keysOf, MEASURES, type Measure, THREATS } from "../text/names.ts";
import { figure, percent, say } from "../text/say.ts";
import { Arrow, balanceOf, toneOf } from "./parts.tsx";
import "./dashboard.css";

const WEEKS_SHOWN = 26;

/** The coming year, while the ledger is open. */
export const foreseen = signal<Projection | undefined>(undefined);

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

export function ruleOf(fall: keyof typeof FALLS): string {
  return say(FALLS[fall], currentTerm().nation.dangers[fall]);
}

const linesOf = (measure: Measure): string[] => Object.keys(DANGER_LINES[measure] ?? {});

/** The falls in which a measure has a part. */
function rulesOf(measure: Measure): string | undefined {
  const falls = keysOf(FALLS).filter((fall) => linesOf(measure).some((key) => key.startsWith(`${fall}.`)));
  return falls.map(ruleOf).join("\n") || undefined;
}

function Gauge({ measure }: { measure: Measure }): JSX.Element {
  const term = currentTerm();
  const [value, trend] = [term.game.read(measure), term.trend(measure)];
  const ahead = foreseen.value?.values[measure].at(-1);
  const isDire = measure === "unrest" ? value > 55 : value < 33;
  return (
    <li class={`gauge ${isDire ? "dire" : ""}`} title={rulesOf(measure)}>
      <span>{say(MEASURES[measure])}</span>
      <Arrow change={trend} least={1} tone={toneOf(measure, trend)} />
      <b>{figure(value, 0)}</b>
      <span class="gauge-bar" style={{ "--value": `${value.toFixed(1)}%` }}>
        {linesOf(measure).map((key) => (
          <span key={key} class="danger-line" style={{ left: `${term.game.read(`dangers.${key}`)}%` }} />
        ))}
        {ahead !== undefined && (
          <span
            class="pointer"
            style={{ left: `${ahead}%` }}
            role="img"
            aria-label={say(DASHBOARD.ahead, { value: figure(ahead, 0) })}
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
  const isDire = measure === "debt" && value > term.game.read("treasury.heavy_debt");
  return (
    <div class={isDire ? "bad" : ""} title={rulesOf(measure)}>
      <dt>{say(isDeficit ? balanceOf(value, 1).name : ACCOUNTS[measure])}</dt>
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
        <h2 id="dashboard-title">{say(DASHBOARD.title)}</h2>
        {foreseen.value && (
          <p>
            <span class="pointer" /> {say(foreseen.value.ending ? DASHBOARD.lastLegend : DASHBOARD.legend)}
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
          <dt>{say(DASHBOARD.gdp)}</dt>
          <dd>{figure(game.read("gdp"), 0)}</dd>
        </div>
      </dl>
      <p class="hold" role="status">
        {say(DASHBOARD.hold)} <strong class={`imprint ${["good", "wary", "bad"][hold]}`}>{say(HOLDS[hold])}</strong>
      </p>
    </section>
  );
}
