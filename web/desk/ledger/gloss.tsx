// The note under a table of the ledger: on the line in hand, or else on them all.
import type { JSX } from "preact";
import { leversOf } from "../game/levers.ts";
import { Arrow, toneOf } from "../papers/parts.tsx";
import { currentTerm } from "../state/session.ts";
import { LEDGER } from "../text/desk.ts";
import { MEASURES, SECTORS, TAXES } from "../text/names.ts";
import { say } from "../text/say.ts";
import type { Text } from "../text/wording.ts";

const NAMES: Record<string, Text> = { ...SECTORS, ...TAXES };

function delayOf(days: number): string {
  if (days < 60) return say(LEDGER.takesDays, { days: Math.round(days) });
  return say(LEDGER.takesMonths, { months: Math.round(days / 30.4) });
}

export function Gloss({ line, otherwise }: { line?: string; otherwise: Text }): JSX.Element {
  const { nation, game } = currentTerm();
  if (line === undefined) return <p class="hint gloss">{say(otherwise)}</p>;
  return (
    <p class="hint gloss">
      <b>{say(NAMES[line])}.</b> {line in SECTORS ? delayOf(game.read(`sectors.${line}.days`)) : say(LEDGER.raising)}
      <span class="levers">
        {leversOf(nation, line).map(({ measure, weight }) => (
          <span key={measure}>
            {say(MEASURES[measure])} <Arrow change={weight} least={0} tone={toneOf(measure, weight)} />
          </span>
        ))}
      </span>
    </p>
  );
}
