import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Measure } from "../../../src/page/batch.ts";
import { atLeastTable, type Subject } from "../../../src/page/charts.ts";
import { FigureTable } from "./figure-table.tsx";

/** Nothing, unless the measure is a whole number that varies. */
export function AtLeast({ subject, measure }: { subject: Subject; measure: Measure }): JSX.Element | null {
  const table = useMemo(() => atLeastTable(subject, measure), [subject, measure]);
  if (!table) return null;
  return (
    <details>
      <summary>At least</summary>
      <FigureTable label={`Chance of at least each value of ${measure.name}`} {...table} />
    </details>
  );
}
