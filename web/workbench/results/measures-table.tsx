import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Measure } from "../../../src/page/batch.ts";
import { createYielder } from "../../../src/page/batch.ts";
import type { Subject } from "../../../src/page/charts.ts";
import { measuresNote, measuresOf, measuresTable } from "../../../src/page/charts.ts";
import { useAnswer } from "../hooks.ts";
import type { CardProps } from "./cards.tsx";
import { FigureTable } from "./figure-table.tsx";

const MAX_ROWS = 100;

/** Every metric and uncertain input in figures. */
export function MeasuresTable({ subject }: CardProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const [filter, setFilter] = useState("");
  const measures = measuresOf(subject);
  const matching = measures.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  const { value: table } = useAnswer(
    (signal) => tableOf(subject, isOpen ? matching.slice(0, MAX_ROWS) : [], signal),
    [subject, isOpen, filter],
  );
  const note = table && measuresNote(table.rows);

  return (
    <details class="card results-table" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="card-title">All metrics and inputs ({measures.length})</summary>
      <div class="toolbar">
        <input
          type="search"
          aria-label="Find a metric"
          placeholder="Find a metric"
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
        {matching.length > MAX_ROWS && (
          <span class="muted">
            The first {MAX_ROWS} of {matching.length}.
          </span>
        )}
        {matching.length === 0 && <span class="muted">No name has that in it.</span>}
      </div>
      <FigureTable label="Table of metrics" {...table} />
      {note && <p class="results-note">{note}</p>}
    </details>
  );
}

/** Row by row, because a change against a pinned batch goes through every sampled run. */
async function tableOf(
  subject: Subject,
  measures: Measure[],
  signal: AbortSignal,
): Promise<ReturnType<typeof measuresTable>> {
  const table = measuresTable(subject, []);
  const yieldIfDue = createYielder();
  for (const measure of measures) {
    table.rows.push(...measuresTable(subject, [measure]).rows);
    await yieldIfDue();
    signal.throwIfAborted();
  }
  return table;
}
