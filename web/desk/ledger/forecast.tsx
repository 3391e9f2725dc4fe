import type { JSX } from "preact";
import { extent, line, scale } from "../art/plot.ts";
import { QUARTER, WEEK } from "../game/calendar.ts";
import { decimalsOf, outlookOf } from "../game/projection.ts";
import { decimal, percent, t } from "../locale.ts";
import { currentTerm } from "../state/current.ts";
import { LEDGER, OUTLOOKS } from "../text/desk.ts";
import { MEASURES, type Measure } from "../text/names.ts";
import type { Draft } from "./draft.ts";
import "./forecast.css";

const FORECAST: Measure[] = ["debt", "deficit", "growth", "opinion", "unrest"];
const QUARTERS = [1, 2, 3, 4];

/** A column has room for four characters. */
function cell(value: number, measure: Measure): string {
  const exact = decimal(value, decimalsOf(measure));
  return exact.length > 4 ? decimal(value, 0) : exact;
}

function DebtChart({ draft }: { draft: Draft }): JSX.Element {
  const [drafted, unchanged] = [draft.year.values.debt, draft.unchangedYear.values.debt];
  const x = scale([0, Math.max(drafted.length, unchanged.length) - 1], [8, 340]);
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
        {t(LEDGER.debt)}
      </text>
    </svg>
  );
}

export function Forecast({ draft }: { draft: Draft }): JSX.Element {
  const { game } = currentTerm();
  const { values } = draft.year;
  const outlook = outlookOf(draft.year);
  // If the term stops within the year, its last reading takes the next column.
  const last = draft.year.ticks.length - 1;
  const stop = draft.year.ending === null ? Infinity : Math.max(1, Math.ceil((last * WEEK) / QUARTER));
  const quarters = QUARTERS.filter((quarter) => quarter <= stop);
  const headOf = (quarter: number): string => {
    if (quarter === stop) return t(LEDGER.end);
    return quarter === 4 ? t(LEDGER.year) : t(LEDGER.ahead, { months: 3 * quarter });
  };
  const readingOf = (measure: Measure, quarter: number): number =>
    values[measure][quarter === stop ? last : (quarter * QUARTER) / WEEK];
  return (
    <>
      <table class="forecast">
        <thead>
          <tr>
            <th scope="col">{t(LEDGER.projection)}</th>
            <th scope="col">{t(LEDGER.now)}</th>
            {quarters.map((quarter) => (
              <th key={quarter} scope="col">
                {headOf(quarter)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {FORECAST.map((measure) => (
            <tr key={measure}>
              <th scope="row">{t(MEASURES[measure])}</th>
              {[game.read(measure), ...quarters.map((quarter) => readingOf(measure, quarter))].map((value, index) => (
                <td key={index}>{cell(value, measure)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <DebtChart draft={draft} />
      <p class={`hint ${["plain", "ends"].includes(outlook.kind) ? "" : "bad"}`} role="status">
        {t(OUTLOOKS[outlook.kind], outlook)}
      </p>
    </>
  );
}
