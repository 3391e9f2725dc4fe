import type { Progress, Survey } from "../../../src/page/batch.ts";
import { createYielder, host, playBatch } from "../../../src/page/batch.ts";
import type { Chart } from "../../../src/page/charts.ts";
import { batchText } from "../../../src/page/charts.ts";
import { fileStem } from "../draft/file-stem.ts";
import { standaloneSvg } from "./standalone.ts";

/** Joining thousands of blobs in one go would stall the page. */
const PIECES_AT_ONCE = 250;

/** What a file was made from. */
export interface Origin {
  /** The scenario's. */
  name: string;
  /** Tells the file's name from those of its kin. */
  tag: string;
  /** How to make the figures again. */
  caption: string;
}

export function originOf({ result }: Survey): Origin {
  return { name: result.scenario.name, tag: result.digest.slice(0, 6), caption: batchText(result) };
}

export function save(origin: Origin, ending: string, parts: BlobPart[], type: string): void {
  const link = document.createElement("a");
  link.download = `${fileStem(origin.name) || "batch"}-${origin.tag}${ending}`;
  link.href = URL.createObjectURL(new Blob(parts, { type }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function saveJson(origin: Origin, result: object): void {
  save(origin, ".json", [`${JSON.stringify(result, null, 2)}\n`], "application/json");
}

export function saveSvg(svg: SVGSVGElement, chart: Chart, origin: Origin): void {
  save(origin, `-${chart.id}.svg`, [standaloneSvg(svg, chart, `${origin.name}: ${origin.caption}`)], "image/svg+xml");
}

/** A batch keeps only its first rows, so it is played again. The text goes into blobs, which a browser can page out. */
export async function saveCsv(
  survey: Survey,
  origin: Origin,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<void> {
  const { runsCsvHeader, runsCsvRows } = await import("../../../src/report/csv.ts");
  const { compiled } = survey.loaded;
  const { runs } = survey.result;
  const parts: Blob[] = [];
  const pieces = [new Blob([runsCsvHeader(compiled)])];
  const yieldIfDue = createYielder();

  for await (const chunk of playBatch(host, survey.job, compiled, { runs, signal })) {
    for (const rows of runsCsvRows(compiled, chunk)) {
      pieces.push(new Blob([rows]));
      if (pieces.length === PIECES_AT_ONCE) parts.push(new Blob(pieces.splice(0)));
      await yieldIfDue();
      signal.throwIfAborted();
    }
    onProgress({ done: chunk.firstRun + chunk.runs, runs });
  }
  save(origin, ".csv", [...parts, ...pieces], "text/csv");
}
