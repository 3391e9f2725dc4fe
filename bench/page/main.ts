// The workbench's budgets, measured in Chromium against the built site.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { table } from "../../src/report/layout.ts";
import { findChromium, launchChromium, NO_CHROMIUM } from "../../test/browser/programs.ts";
import { batchBlock, firstViewBytes, REPUBLIC, republicBlocks, sliderMoves } from "./measures.ts";

const MOVES = 21;

const valuesFrom = (first: number, step: number): number[] =>
  Array.from({ length: MOVES }, (_, move) => first + move * step);
const medianOf = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1];

function row(name: string, value: number, unit: string, limit?: number): string[] {
  const target = limit === undefined ? "" : `under ${limit} ${value < limit ? "met" : "MISSED"}`;
  return [name, `${value.toFixed(0)} ${unit}`, target];
}

async function measure(executablePath: string): Promise<void> {
  const server = spawn(process.execPath, ["dist/node/cli.js", "ui", "--port", "0"]);
  process.once("exit", () => server.kill());
  const url = `${await once(server.stdout, "data")}`.trim();
  const browser = await launchChromium(executablePath);

  const bytes = await firstViewBytes(browser, url);
  const journey = `${url}#scenario=journey/classic-balanced&runs=1000`;
  const moves = await sliderMoves(browser, journey, "travel.mpd_base", valuesFrom(13.55, 0.1));
  const nationMoves = await sliderMoves(browser, `${url}#${REPUBLIC}`, "term.drift", valuesFrom(1.02, 0.02));
  const rows = [
    row("First view, gzipped", bytes / 1000, "kB", 300),
    row(`Slider to 1,000 journeys drawn, median of ${MOVES}`, medianOf(moves), "ms", 60),
    row("  the first move", moves[0], "ms", 120),
    row("  the slowest", Math.max(...moves), "ms"),
    row(`Slider to 50 terms of the republic drawn, median of ${MOVES}`, medianOf(nationMoves), "ms"),
    ...(await republicBlocks(browser, url)).map(([act, block]) =>
      row(`Longest block in the republic: ${act}`, block, "ms", 100),
    ),
    row("Longest block in a batch of 1,000,000", await batchBlock(browser, url), "ms", 100),
  ];
  console.log(`\nThe page, in Chromium ${browser.version()}\n\n${table([["", "", "Target"], ...rows], "lrl")}`);
  await browser.close();
  server.kill();
}

const executablePath = findChromium();
if (executablePath) await measure(executablePath);
else console.log(`\nSkipping the page: ${NO_CHROMIUM}.`);
