import { type Command, Option } from "commander";
import { sensitivityCsv, sensitivityReport } from "../../analysis/sensitivity/report.ts";
import { METHODS, type SensitivityChoice, studySensitivity } from "../../analysis/sensitivity/sensitivity.ts";
import { badNumber, collect, loadAll } from "../flags.ts";
import { oneMetric, runStudy, type StudyFlags, withStudyFlags } from "../studies.ts";
import { paint } from "../terminal.ts";

/** Reads 10% and 0.1 alike. A bare 1 could be either 1% or 100%, so it is refused. */
function share(text: string): number {
  const isPercent = text.endsWith("%");
  const value = Number(isPercent ? `${text.slice(0, -1).trim()}e-2` : text);
  if (value > 0 && (isPercent ? value <= 1 : value < 1)) return value;
  throw badNumber("a share above 0% and up to 100%, such as 10%", [text.replace("%", "")]);
}

async function sensitivity(source: string, flags: StudyFlags & SensitivityChoice): Promise<void> {
  const [loaded] = await loadAll([source], flags);
  await runStudy([loaded], flags, {
    play: async (host, plan) => (await studySensitivity(host, loaded, plan, flags)).result,
    errors: (result) => result.errors,
    csv: sensitivityCsv,
    text: (result) => sensitivityReport(result, paint),
  });
}

export function addSensitivity(program: Command): void {
  const command = program
    .command("sensitivity <scenario>")
    .description("rank the uncertain inputs by their effect on one metric")
    .requiredOption("--metric <formula>", "a metric, an ending or a formula of a finished run", oneMetric)
    .addOption(new Option("--method <method>", "how to rank them; the first by default").choices(METHODS))
    .option("--vary-all <share>", "also draw every plain number within this share of its value, such as 10%", share)
    .option("--only <path>", "narrow --vary-all to this path and all beneath it; repeatable", collect);
  withStudyFlags(command, "input").action(sensitivity);
}
