import type { Command, Outcome } from "../../request/command.ts";
import { count, list, metric, text } from "../../request/fields.ts";
import { LIMITS } from "../../scenario/limits.ts";
import type { DeckReport, DeckRequest } from "./deck.ts";

export const deck: Command<DeckRequest, Outcome<DeckReport>> = {
  name: "deck",
  summary: "measure how often each card comes, and what its answers do",
  operands: "<scenario>",
  fields: {
    metric: { ...metric, help: "a metric, an ending or a formula (default: score, or the commonest ending)" },
    cards: { ...list(text("id")), flag: "card", help: "report only this card" },
    forks: {
      ...count(1, LIMITS.forks),
      help: "draws of each card to try (default: up to 1000, and most for cards in doubt)",
    },
  },
  async run([loaded], request, { host, planFor }) {
    const { studyDeck } = await import("./deck.ts");
    return { result: await studyDeck(host, loaded, planFor(loaded), request) };
  },
};
