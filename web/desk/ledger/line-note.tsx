// The note under a table of the ledger: what the hovered or focused line affects, or else a general hint.
import type { JSX } from "preact";
import { influencesOf } from "../game/influences.ts";
import { t } from "../locale.ts";
import { Arrow, toneOf } from "../papers/parts.tsx";
import { currentTerm } from "../state/current.ts";
import { LEDGER } from "../text/desk.ts";
import type { Text } from "../text/format.ts";
import { MEASURES, SECTORS, TAXES } from "../text/names.ts";

const NAMES: Record<string, Text> = { ...SECTORS, ...TAXES };

function delayOf(days: number): string {
  if (days < 60) return t(LEDGER.takesDays, { days: Math.round(days) });
  return t(LEDGER.takesMonths, { months: Math.round(days / 30.4) });
}

export function LineNote({ line, otherwise }: { line?: string; otherwise: Text }): JSX.Element {
  const { nation, game } = currentTerm();
  if (line === undefined) return <p class="hint line-note">{t(otherwise)}</p>;
  return (
    <p class="hint line-note">
      <b>{t(NAMES[line])}.</b> {line in SECTORS ? delayOf(game.read(`sectors.${line}.days`)) : t(LEDGER.raising)}
      <span class="influences">
        {influencesOf(nation, line).map(({ measure, weight }) => (
          <span key={measure}>
            {t(MEASURES[measure])} <Arrow change={weight} threshold={0} tone={toneOf(measure, weight)} />
          </span>
        ))}
        {line in SECTORS && game.read(`sectors.${line}.waste`) > 0 && <i>{t(LEDGER.wasteful)}</i>}
      </span>
    </p>
  );
}
