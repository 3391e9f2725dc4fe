import type { JSX } from "preact";
import { extent, line, scale } from "../art/plot.ts";
import { QUARTER, WEEK, YEAR } from "../game/calendar.ts";
import { decimalsOf } from "../game/foresight.ts";
import { currentTerm } from "../state/session.ts";
import { LEDGER } from "../text/desk.ts";
import { MEASURES, type Measure } from "../text/names.ts";
import { figure, percent, say } from "../text/say.ts";
import type { Draft } from "./draft.ts";
import "./forecast.css";

const FORECAST: Measure[] = ["debt", "deficit", "growth", "opinion", "unrest"];
const QUARTERS = [1, 2, 3, 4];
const CRITICAL = 2;

function DebtChart({ draft }: { draft: Draft }): JSX.Element {
  const [drafted, unchanged] = [draft.year.values.debt, draft.unchangedYear.values.debt];
  const x = scale([0, YEAR / WEEK], [8, 340]);
  const y = scale(extent([...drafted, ...unchanged], 6), [66, 12]);
  const [last, end] = [drafted.length - 1, drafted[drafted.length - 1]];
  return (
    <svg class="chart graph-paper" viewBox="0 0 400 76" aria-hidden="true">
      <path class="dotted" d={line(unchanged, x, y)} />
      <path d={line(drafted, x, y)} />
      <circle cx={x(last)} cy={y(end)} r="2.5" />
      <text x={x(last) + 7} y={y(end) + 4}>
        {percent(end, 0)}
      </text>
      <text x="8" y={y(drafted[0]) > 38 ? 16 : 68}>
        {say(LEDGER.debt)}
      </text>
    </svg>
  );
}

export function Forecast({ draft }: { draft: Draft }): JSX.Element {
  const { game } = currentTerm();
  const { values, ending } = draft.year;
  const falls = ending !== null && ending !== "term_complete";
  const warning = falls ? LEDGER.falls : values.hold.at(-1) === CRITICAL && LEDGER.critical;
  return (
    <>
      <table class="forecast">
        <thead>
          <tr>
            <th scope="col">{say(LEDGER.projection)}</th>
            <th scope="col">{say(LEDGER.now)}</th>
            {QUARTERS.map((quarter) => (
              <th key={quarter} scope="col">
                {quarter === 4 ? say(LEDGER.year) : say(LEDGER.ahead, { months: 3 * quarter })}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {FORECAST.map((measure) => (
            <tr key={measure}>
              <th scope="row">{say(MEASURES[measure])}</th>
              {[game.read(measure), ...QUARTERS.map((quarter) => values[measure][(quarter * QUARTER) / WEEK])].map(
                (value, index) => (
                  <td key={index}>{value === undefined ? "–" : figure(value, decimalsOf(measure))}</td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <DebtChart draft={draft} />
      <p class={`hint ${warning ? "bad" : ""}`} role="status">
        {say(warning || LEDGER.projectionHint)}
      </p>
    </>
  );
}
