import type { Command } from "commander";
import type { Vary } from "../../analysis/sweep/axes.ts";
import { sweepCsv, sweepReport } from "../../analysis/sweep/report.ts";
import { sweepScenario } from "../../analysis/sweep/sweep.ts";
import { numberIn } from "../../scenario/typed.ts";
import { badNumber, collect, givenValue, loadAll } from "../flags.ts";
import { runStudy, type StudyFlags, withStudyFlags } from "../studies.ts";
import { paint } from "../terminal.ts";

const DEFAULT_STEPS = "11";

function collectRange(text: string, earlier: Vary[] = []): Vary[] {
  const [, path = "", ...parts] = /^([^=]+)=([^:]+):([^:]+)(?::([^:]+))?$/.exec(givenValue(text)) ?? [];
  const texts = parts.map((part = DEFAULT_STEPS) => part);
  const [low, high, steps] = texts.map(numberIn);
  if (!Number.isFinite(low) || !Number.isFinite(high) || !Number.isInteger(steps))
    throw badNumber("path=low:high:steps, such as params.price=2:10:5", texts);
  return [...earlier, { path: path.trim().replace(/["']/g, "").normalize(), low, high, steps }];
}

async function sweep(source: string, flags: StudyFlags & { vary: Vary[]; metric?: string[] }): Promise<void> {
  const [loaded] = await loadAll([source], flags);
  await runStudy([loaded], flags, {
    play: (host, plan) => sweepScenario(host, loaded, plan, { vary: flags.vary, metrics: flags.metric }),
    errors: (result) => result.errors,
    csv: sweepCsv,
    text: (result) => sweepReport(result, { paint, isChosen: flags.metric !== undefined }),
  });
}

export function addSweep(program: Command): void {
  const command = program
    .command("sweep <scenario>")
    .description("play a batch at each value of one number, or of two")
    .requiredOption("--vary <path=low:high:steps>", "evenly spaced values; twice for a grid", collectRange)
    .option("--metric <formula>", "a metric, an ending or a formula of a finished run; repeatable", collect);
  withStudyFlags(command, "point").action(sweep);
}
