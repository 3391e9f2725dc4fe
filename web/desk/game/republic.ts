// The scenario that the Desk plays, and its texts.
import { type Loaded, load } from "../../../src/engine/load.ts";
import type { Game } from "../../../src/engine/play/game.ts";
import { GRADES } from "../../../src/models/nation/ids.ts";
import type { Nation } from "../../../src/models/nation/schema.ts";
import { PRESETS } from "../../../src/presets.ts";
import { enabledEntries } from "../../../src/rules/compilation.ts";
import type { DisplayText } from "../../../src/scenario/fields.ts";
import type { PAPERS } from "../text/desk.ts";

export const PRESET = "nation/republic";

export function loadRepublic(): Promise<Loaded> {
  return load(PRESET, { presets: PRESETS, readFile: () => Promise.reject(new Error("a preset reads no files")) });
}

export interface Dossier {
  paper: keyof typeof PAPERS;
  category?: DisplayText;
  title?: DisplayText;
  text?: DisplayText;
  sender?: { name?: DisplayText; role?: DisplayText };
  options: Record<string, { label?: DisplayText }>;
}

export function dossierOf({ document }: Loaded, id: string): Dossier {
  const { cards, senders, categories } = document as Nation;
  const card = cards[id];
  const sender = senders[card.sender ?? ""];
  return {
    ...card,
    paper: card.paper ?? (card.deck === "crises" ? "telegram" : (sender?.paper ?? "memo")),
    category: categories[card.category ?? ""]?.name,
    sender,
    options: card.options ?? {},
  };
}

export interface Verdict {
  score: number;
  grade: string;
  name?: DisplayText;
  verdict?: DisplayText;
}

/** For a game that has ended. */
export function verdictOf({ document }: Loaded, game: Game): Verdict {
  const { score, grade } = game.metrics as Record<string, number>;
  const [, title] = enabledEntries((document as Nation).titles).find(([id]) => game.read(`title.${id}`)) ?? [];
  return { score, grade: GRADES[grade], ...title };
}

export const dangersOf = ({ document }: Loaded): Nation["dangers"] => (document as Nation).dangers;
