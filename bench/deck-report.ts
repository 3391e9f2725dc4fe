// npm run bench -- deck-report: what the republic's deck report costs, and how many cards it settles.
import { execFileSync } from "node:child_process";
import type { DeckReport } from "../src/analysis/deck/deck.ts";
import { sumOf } from "../src/common/numbers.ts";

const started = performance.now();
const command = ["dist/node/cli.js", "deck", "nation/republic", "--jobs", "1", "--json"];
const report: DeckReport = JSON.parse(
  execFileSync(process.execPath, command, { encoding: "utf8", maxBuffer: Infinity }),
);
const seconds = ((performance.now() - started) / 1000).toFixed(0);

const cards = Object.values(report.cards).map(({ options }) => Object.values(options));
const tried = cards.filter((options) => options.some(({ trials }) => trials > 0));
const trials = sumOf(tried, (options) => Math.max(...options.map((option) => option.trials)));
const settled = tried.filter((options) => options.some(({ usuallyWins, withinNoise }) => usuallyWins || !withinNoise));
console.log(`In ${seconds} s on one core, ${trials} trials settle ${settled.length} of ${tried.length} cards.`);
