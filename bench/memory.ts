// npm run bench -- memory: the command's peak memory at 1,000,000 runs and at 10,000,000.
import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { promisify } from "node:util";
import { table } from "../src/report/layout.ts";

const MAX_GROWTH = 1.3;
const MAX_MEGABYTES = 400;

/** Loaded into the command. Its threads are part of the same process, so they count. */
const REPORT_PEAK = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

function widened(metrics: number, gates: number): string[] {
  return [
    ...Array.from({ length: metrics }, (_, at) => `metrics.m${at}="${at % 3 === 0 ? "wander" : "pips"} + ${at}"`),
    ...Array.from({ length: gates }, (_, at) => `gates.g${at}={ value = "quantile(m${at}, 0.9)", min = 0 }`),
  ].flatMap((setting) => ["--set", setting]);
}

const WIDTHS = { "3 metrics": [], "33 metrics, 10 gates on quantiles": widened(30, 10) };

async function peakMegabytes(runs: number, flags: string[]): Promise<number> {
  const command = ["dist/node/cli.js", "run", "bench/scenarios/two-ticks.toml", "--runs", `${runs}`, ...flags];
  const { stderr } = await promisify(execFile)(process.execPath, ["--import", REPORT_PEAK, ...command]);
  return (Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6;
}

async function measure(name: string, settings: string[], jobs: number, hasCsv: boolean): Promise<string[]> {
  const flags = [...settings, "--jobs", `${jobs}`, ...(hasCsv ? ["--csv", devNull] : [])];
  const [small, large] = [await peakMegabytes(1e6, flags), await peakMegabytes(1e7, flags)];
  const verdict = large / small <= MAX_GROWTH && large < MAX_MEGABYTES ? "met" : "MISSED";
  return [
    name,
    `${jobs}`,
    hasCsv ? "yes" : "",
    small.toFixed(0),
    large.toFixed(0),
    (large / small).toFixed(2),
    verdict,
  ];
}

const rows = [["", "Jobs", "CSV", "MB at 1,000,000", "At 10,000,000", "Growth", "Target"]];
// Nothing here is timed, so the cases may share the cores.
for (const [name, settings] of Object.entries(WIDTHS)) {
  const cases = [false, true].flatMap((hasCsv) => [1, 2].map((jobs) => measure(name, settings, jobs, hasCsv)));
  rows.push(...(await Promise.all(cases)));
}
console.log(`Peak resident memory in Node ${process.version}`);
console.log(`The target is growth of at most ${MAX_GROWTH} times, to under ${MAX_MEGABYTES} MB.\n`);
console.log(table(rows, "lrlrrrl"));
