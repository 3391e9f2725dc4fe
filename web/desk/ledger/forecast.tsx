import type { JSX } from "preact";
import { extent, line, scale } from "../art/plot.ts";
import { QUARTER, WEEK } from "../game/calendar.ts";
import { decimalsOf, outlookOf } from "../game/projection.ts";
import { decimal, percent, t } from "../locale.ts";
import { currentTerm } from "../state/current.ts";
import { LEDGER, OUTLOOKS } from "../text/desk.ts";
import type { Text } from "../text/format.ts";
import { MEASURES, type Measure } from "../text/names.ts";
import type { Draft } from "./draft.ts";
import "./forecast.css";

interface Row {
  name: string;
  label: Text;
  decimals: number;
}

const rowOf = (measure: Measure): Row => ({ name: measure, label: MEASURES[measure], decimals: decimalsOf(measure) });

const ROWS: Row[] = [
  ...(["debt", "deficit"] as const).map(rowOf),
  { name: "legacy.deficit", label: LEDGER.legacy, decimals: 1 },
  ...(["growth", "opinion", "unrest"] as const).map(rowOf),
];
const QUARTERS = [1, 2, 3, 4];

/** A column has room for four characters. */
function cell(value: number, decimals: number): string {
  const exact = decimal(value, decimals);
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
  const readingOf = (name: string, quarter: number): number =>
    values[name][quarter === stop ? last : (quarter * QUARTER) / WEEK];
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
          {ROWS.map(({ name, label, decimals }) => (
            <tr key={name}>
              <th scope="row">{t(label)}</th>
              {[game.read(name), ...quarters.map((quarter) => readingOf(name, quarter))].map((value, index) => (
                <td key={index}>{cell(value, decimals)}</td>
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
