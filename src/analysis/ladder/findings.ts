// A ladder in words.
import type { Difference } from "../../batch/changes.ts";
import { groupBy } from "../../common/collections.ts";
import { listed } from "../../report/charts/text.ts";
import { figure } from "../../report/digits.ts";
import { grouped } from "../../scenario/limits.ts";
import { estimateOf } from "../../stats/intervals.ts";
import type { Ladder, OptionResult, OptionVerdict, PlayerResult, Rung } from "./result.ts";

/** Beyond this many players, those with the same finding share a sentence that has no figures. */
const MOST_TOLD_APART = 4;

export const VERDICTS: Record<OptionVerdict, string> = {
  always: "always worth taking",
  needed: "sometimes worth taking",
  dispensable: "no clear loss without it",
  never: "never worth taking",
  harmful: "better off without it",
  rare: "too seldom open to judge",
  "no choice": "never open beside another",
  unmeasured: "not measured",
};

export function rungName({ policy, rollouts }: Rung): string {
  return rollouts === null ? policy : `search ${grouped(rollouts)}`;
}

/** Three digits are as many as a few hundred runs can give. */
export const rough = (value: number): string => figure(Math.abs(value) < 1000 ? +value.toPrecision(3) : value);

function amount({ difference, low, high }: Difference): string {
  const found = estimateOf(difference, low, high);
  if (!found) return "an unknown amount";
  const isRange = found.low < found.high && Number.isFinite(found.high - found.low);
  return rough(found.value) + (isRange ? ` (${rough(found.low)} to ${rough(found.high)})` : "");
}

const SKILL: Record<PlayerResult["skill"], (who: string) => string> = {
  matters: (who) => `Skill matters for ${who}`,
  "hardly matters": (who) => `Skill hardly matters for ${who}`,
  unclear: (who) => `Skill may hardly matter for ${who}, but it takes more runs to be sure`,
  misleads: (who) => `Random play does best for ${who}, so look at the scores, the goal and the horizon`,
};

function skillFinding({ player, strongest, overRandom, overScript, skill }: PlayerResult): string {
  const name = rungName(strongest);
  const found = `${SKILL[skill](player)}: ${name} gains ${amount(overRandom)} on random play.`;
  if (strongest.policy === "best") return `${found} Search does clearly worse than this script.`;
  if ((overScript.low ?? 0) > 0) return `${found} The script falls short of it by ${amount(overScript)}.`;
  return skill === "matters" ? `${found} It does not clearly beat the script.` : found;
}

const OPTIONS: [OptionVerdict, string][] = [
  ["always", "Always worth taking when open, so hardly a choice"],
  ["never", "Never worth taking"],
  ["harmful", "Taken too often, since the strongest policy does better without"],
  ["dispensable", "Taken, but not clearly missed"],
];

function optionFindings(options: readonly OptionResult[], players: number): string[] {
  return OPTIONS.flatMap(([verdict, lead]) => {
    const byId = groupBy(
      options.filter((option) => option.verdict === verdict),
      ({ id }) => id,
    );
    const whom = (own: OptionResult[]): string =>
      own.length === players ? "" : ` for ${listed(own.map(({ player }) => player))}`;
    const byWhom = groupBy([...byId], ([, own]) => whom(own));
    return [...byWhom].map(([who, ids]) => `${lead}${who && `,${who}`}: ${listed(ids.map(([id]) => id))}.`);
  });
}

export function findingsOf({ players, options }: Pick<Ladder, "players" | "options">): string[] {
  const skills =
    players.length <= MOST_TOLD_APART
      ? players.map(skillFinding)
      : [...groupBy(players, ({ skill }) => skill)].map(
          ([skill, own]) => `${SKILL[skill](listed(own.map(({ player }) => player)))}.`,
        );
  return [...skills, ...optionFindings(options, players.length)];
}
