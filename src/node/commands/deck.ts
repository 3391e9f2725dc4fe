import type { Command } from "commander";
import { type DeckChoice, studyDeck } from "../../analysis/deck/deck.ts";
import { deckCsv, deckReport } from "../../analysis/deck/report.ts";
import { MOST_CONTINUATIONS } from "../../batch/continuations.ts";
import { collect, loadAll, wholeNumber } from "../flags.ts";
import { oneMetric, runStudy, type StudyFlags, withStudyFlags } from "../studies.ts";
import { paint } from "../terminal.ts";

async function deck(source: string, flags: StudyFlags & DeckChoice & { card?: string[] }): Promise<void> {
  const [loaded] = await loadAll([source], flags);
  await runStudy([loaded], flags, {
    play: (host, plan) => studyDeck(host, loaded, plan, { ...flags, cards: flags.card }),
    errors: (report) => report.errors,
    csv: deckCsv,
    text: (report) => deckReport(report, paint),
  });
}

export function addDeck(program: Command): void {
  const command = program
    .command("deck <scenario>")
    .description("measure how often each card comes, and what its answers do")
    .option(
      "--metric <formula>",
      "a metric, an ending or a formula (default: score, or the commonest ending)",
      oneMetric,
    )
    .option("--card <id>", "report only this card; repeatable", collect)
    .option(
      "--forks <n>",
      "draws of each card to try (default: 30 to 1000, by the deck's size)",
      wholeNumber(1, MOST_CONTINUATIONS),
    );
  withStudyFlags(command, "answer").action(deck);
}
