// npm run bench -- solve: the exact solver's states a second, and its time and memory at ten times the states.
import { spawnSync } from "node:child_process";
import { table } from "../src/report/layout.ts";
import { grouped } from "../src/scenario/limits.ts";

/** Loaded into the command. */
const REPORT = 'data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))';
/** The first measures the command's own start. The last has ten times the states of the second. */
const TARGETS = [2, 45, 100];

function measure(target: number): { states: number; seconds: number; megabytes: number; wins: number } {
  const command = [
    "dist/node/cli.js",
    "solve",
    "bench/scenarios/perfect-pig.toml",
    "--json",
    "--set",
    `params.target=${target}`,
  ];
  const { stdout, stderr } = spawnSync(process.execPath, ["--import", REPORT, ...command], { encoding: "utf8" });
  const { states, endings } = JSON.parse(stdout);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split("\n").at(-1) as string);
  const seconds = (userCPUTime + systemCPUTime) / 1e6;
  return { states, seconds, megabytes: (maxRSS * 1024) / 1e6, wins: endings.first_wins.rate };
}

const measured = TARGETS.map(measure);
const rows = measured.map(({ states, seconds, megabytes, wins }, index) => [
  `Pig to ${TARGETS[index]}`,
  grouped(states),
  seconds.toFixed(1),
  index === 0 ? "" : grouped(Math.round(states / seconds)),
  megabytes.toFixed(0),
  wins.toFixed(6),
]);
const [, small, large] = measured;
const times = (figure: keyof typeof small): string => (large[figure] / small[figure]).toFixed(1);
console.log(`Whole solve commands in Node ${process.version}, with both players perfect\n`);
console.log(table([["", "States", "CPU seconds", "States/s", "Peak MB", "First seat wins"], ...rows], "lrrrrr"));
console.log(
  `\n${times("states")} times the states take ${times("seconds")} times as long, and ${times("megabytes")} times the memory.`,
);
