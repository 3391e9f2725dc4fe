// The workbench's budgets, measured in Chromium against the built site.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { table } from "../../src/report/layout.ts";
import { findChromium, launchChromium, NO_CHROMIUM } from "../../test/browser/programs.ts";
import { dragBlock, firstViewBytes, longestBlock, sliderMoves } from "./measures.ts";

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
  const moves = await sliderMoves(browser, url);
  const sorted = moves.toSorted((a, b) => a - b);
  const rows = [
    row("First view, gzipped", bytes / 1000, "kB", 300),
    row(`Slider to 1,000 journeys drawn, median of ${moves.length}`, sorted[moves.length >> 1], "ms", 60),
    row("  the first move", moves[0], "ms", 120),
    row("  the slowest", Math.max(...moves), "ms"),
    row("Longest block while a slider of the republic is dragged", await dragBlock(browser, url), "ms", 100),
    row("Longest block in a batch of 1,000,000", await longestBlock(browser, url), "ms", 100),
  ];
  console.log(`\nThe page, in Chromium ${browser.version()}\n\n${table([["", "", "Target"], ...rows], "lrl")}`);
  await browser.close();
  server.kill();
}

const executablePath = findChromium();
if (executablePath) await measure(executablePath);
else console.log(`\nSkipping the page: ${NO_CHROMIUM}.`);
