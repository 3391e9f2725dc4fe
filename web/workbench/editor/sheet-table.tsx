// A sheet as a table whose cells can be typed in. Only the rows in sight are drawn.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { columnLetters, type Grid, isNumeral, type Row, withCell } from "../../../src/page/editor.ts";
import { typeText } from "../state/edits.ts";
import { checked } from "../state/loading.ts";
import { place } from "../state/panel.ts";
import "./sheet-table.css";

const ROW_PIXELS = 28;
const SPARE_ROWS = 10;
/** The rows that decide the columns' widths, and those widths in characters. */
const SAMPLE_ROWS = 200;
const [NARROWEST, WIDEST] = [3, 24];

interface SheetTableProps {
  file: string;
  text: string;
  grid: Grid;
}

function widthsOf(rows: readonly Row[]): number[] {
  const count = rows.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1), 1);
  // A title, alone in its row, should not widen its column.
  const sample = rows.slice(0, SAMPLE_ROWS).filter(({ cells }) => count === 1 || cells.filter(Boolean).length > 1);
  return Array.from({ length: count }, (_, column) =>
    Math.min(WIDEST, Math.max(NARROWEST, ...sample.map(({ cells }) => cells[column]?.length ?? 0))),
  );
}

interface CellProps {
  value: string;
  label: string;
  problem?: string;
  onChange(value: string): void;
}

/** What is being typed stays here until Enter or a move, so that half a number is never played. */
function Cell({ value, label, problem, onChange }: CellProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  function commit(): void {
    if (typed !== undefined && typed !== value) onChange(typed);
    setTyped(undefined);
  }
  return (
    <input
      value={typed ?? value.replaceAll("\n", " ")}
      aria-label={label}
      aria-invalid={problem !== undefined}
      title={problem ?? (value.length > WIDEST ? value : undefined)}
      class={isNumeral(value) ? "numeral" : undefined}
      spellcheck={false}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onBlur={commit}
      onKeyDown={({ key }) => (key === "Enter" ? commit() : key === "Escape" && setTyped(undefined))}
    />
  );
}

export function SheetTable({ file, text, grid }: SheetTableProps): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const [firstInSight, setFirstInSight] = useState(0);
  const [wanted, setWanted] = useState<{ number: number; column: number }>();
  const widths = useMemo(() => widthsOf(grid.rows), [grid]);
  // One more, for a new row.
  const { number: last = 0, end = -1 } = grid.rows.at(-1) ?? {};
  const blank: Row = { number: last + 1, cells: widths.map(() => ""), start: end + 1, end: end + 1 };
  const rows = [...grid.rows, blank];

  const { errors = [], loaded } = checked.value ?? {};
  const headerRow = loaded?.layers.find(({ name }) => name === file)?.cells?.placeOf([]).line;
  const problems = new Map(
    errors.filter((error) => error.file === file).map(({ line, column, message }) => [`${line} ${column}`, message]),
  );

  function change(row: Row, column: number, value: string): void {
    const withRow = row === blank ? `${text.slice(0, Math.max(end, 0))}\n${text.slice(Math.max(end, 0))}` : text;
    typeText(file, withCell(withRow, grid.delimiter, row, column, value));
  }

  function goTo(index: number, column: number): void {
    const element = scroller.current;
    if (!element || !rows[index]) return;
    if (Math.abs(index - firstInSight) * ROW_PIXELS > element.clientHeight) {
      element.scrollTop = index * ROW_PIXELS - element.clientHeight / 2;
      setFirstInSight(Math.floor(element.scrollTop / ROW_PIXELS));
    }
    setWanted({ number: rows[index].number, column });
  }

  useLayoutEffect(() => {
    const row = wanted && scroller.current?.querySelector(`[data-row="${wanted.number}"]`);
    row?.querySelectorAll("input")[wanted?.column ?? 0]?.focus();
  }, [wanted]);

  useEffect(() => {
    const { file: asked, line, column = 1 } = place.value ?? {};
    if (asked !== file || line === undefined) return;
    goTo(
      rows.findIndex(({ number }) => number >= line),
      column - 1,
    );
    place.value = { file };
  }, [place.value]);

  function move(event: KeyboardEvent, index: number, column: number): void {
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    goTo(index + step, column);
  }

  const from = Math.max(0, Math.min(firstInSight, rows.length - 1) - SPARE_ROWS);
  const to = Math.min(rows.length, firstInSight + Math.ceil(innerHeight / ROW_PIXELS) + SPARE_ROWS);
  const headings = grid.rows.find(({ number }) => number === headerRow)?.cells ?? [];
  const hasScrolledPastHeadings = rows[Math.min(firstInSight, rows.length - 1)].number > (headerRow ?? Infinity);
  return (
    <div
      ref={scroller}
      class="sheet"
      style={{ "--row-height": `${ROW_PIXELS}px` }}
      onScroll={({ currentTarget }) => setFirstInSight(Math.floor(currentTarget.scrollTop / ROW_PIXELS))}
    >
      <table aria-label={`Cells of ${file}`} aria-rowcount={rows.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            <td style={{ width: `calc(${`${last + 1}`.length}ch + 1rem)` }} />
            {widths.map((width, column) => (
              <th key={column} scope="col" style={{ width: `calc(${width}ch + 1.25rem)` }}>
                {(hasScrolledPastHeadings && headings[column]) || columnLetters(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody style={{ "--above": from, "--below": rows.length - to }}>
          {rows.slice(from, to).map((row, at) => (
            <tr
              key={row.number}
              aria-rowindex={from + at + 2}
              data-row={row.number}
              data-header={row.number === headerRow}
            >
              <th scope="row">{row.number}</th>
              {widths.map((_, column) => (
                <td key={column} onKeyDown={(event) => move(event, from + at, column)}>
                  <Cell
                    value={row.cells[column] ?? ""}
                    label={`Cell ${columnLetters(column)}${row.number}`}
                    problem={problems.get(`${row.number} ${column + 1}`)}
                    onChange={(value) => change(row, column, value)}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
