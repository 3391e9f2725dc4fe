import type { Command, Outcome } from "../../request/command.ts";
import { count, flag, list, text } from "../../request/fields.ts";
import { LIMITS } from "../../scenario/limits.ts";
import type { Ladder, LadderRequest } from "./result.ts";

export const ladder: Command<LadderRequest, Outcome<Ladder>> = {
  name: "ladder",
  summary: "measure what skill earns, and what each option is worth",
  operands: "<scenario>",
  fields: {
    rollouts: { ...list(count(1, LIMITS.rollouts)), help: "a search of this size (default: 20 and 200)" },
    perfect: { ...flag, help: "add perfect play" },
    players: { ...list(text("id")), flag: "player", help: "only this player or kind" },
    options: { ...list(text("id")), flag: "option", help: "only this option or choice" },
  },
  async run([loaded], request, { host, planFor }) {
    const { climbLadder } = await import("./ladder.ts");
    return { result: await climbLadder(host, loaded, planFor(loaded), request) };
  },
};
