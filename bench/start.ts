// npm run bench -- start [CLI]: whole short commands, beside Node's own start and perhaps another build's cli.js.
import { execFileSync } from "node:child_process";
import { table } from "../src/report/layout.ts";

const TRIALS = 15;
const COMMANDS = ["--version", "run journey/classic-balanced", "run nation/republic --runs 1"];
// Node reads extra certificates as it starts, which no command uses.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

function timeOf(args: string[], more: object = {}): number {
  const started = performance.now();
  execFileSync(process.execPath, args, { env: { ...env, ...more } });
  return performance.now() - started;
}

/** They take turns, so a machine that drifts moves no ratio. */
function mediansOf(trials: (() => number)[]): number[] {
  const rounds = Array.from({ length: TRIALS }, () => trials.map((trial) => trial()));
  return trials.map((_, index) => rounds.map((round) => round[index]).sort((a, b) => a - b)[TRIALS >> 1]);
}

const other = process.argv[3];
const rows = COMMANDS.map((command) => {
  const args = (cli: string): string[] => [cli, ...command.split(" ")];
  const times = mediansOf([
    () => timeOf(args("dist/node/cli.js")),
    () => timeOf(args("dist/node/cli.js"), { NODE_DISABLE_COMPILE_CACHE: "1" }),
    ...(other ? [() => timeOf(args(other))] : []),
  ]);
  return [command, ...times.map((time) => time.toFixed(0)), ...(other ? [(times[0] / times[2]).toFixed(2)] : [])];
});
const [bare] = mediansOf([() => timeOf(["--eval", ""])]);
console.log(`\nShort commands, in ms, median of ${TRIALS}. Node alone takes ${bare.toFixed(0)}.\n`);
console.log(table([["", "Time", "With no cache", ...(other ? ["Other build", "Ratio"] : [])], ...rows], "lrrrr"));
