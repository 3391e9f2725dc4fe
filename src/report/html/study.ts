// An analysis as one file.
import type { Problem } from "../../scenario/problem.ts";
import type { Chart } from "../charts/chart.ts";
import { type Frame, framed, gallery, tableSection } from "./frame.ts";
import { Markup } from "./markup.ts";

/** What an analysis gives for `--html`. */
export interface StudyPage extends Frame {
  /** Small charts under one heading. `total` is how many there could have been. */
  small?: { title: string; charts: Chart[]; total: number };
  tables?: { title: string; headings: string[]; rows: string[][]; note?: string | false }[];
}

export function studyHtml(page: StudyPage, warnings: readonly Problem[]): string {
  const markup = new Markup();
  const { small, tables = [] } = page;
  return framed(markup, page, warnings, [
    ...(small ? gallery(markup, small.title, small.charts, small.total) : []),
    ...tables.flatMap((table) => (table.rows.length > 0 ? tableSection(markup, table.title, table, table.note) : [])),
  ]);
}
