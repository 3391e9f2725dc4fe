// The scenario that the Desk plays, and its texts.
import { type DisplayText, type Game, loadScenario, type Scenario } from "../../../src/index.ts";
import { GRADES } from "../../../src/models/nation/display.ts";
import type { Nation } from "../../../src/models/nation/schema.ts";
import type { PAPERS } from "../text/desk.ts";

export const PRESET = "nation/republic";

export const loadRepublic = (): Promise<Scenario> => loadScenario(PRESET);

export interface CardDetails {
  paper: keyof typeof PAPERS;
  category?: DisplayText;
  title?: DisplayText;
  text?: DisplayText;
  sender?: { name?: DisplayText; role?: DisplayText };
  options: Record<string, { label?: DisplayText }>;
}

export function cardDetailsOf({ cards, senders, categories }: Nation, id: string): CardDetails {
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
export function verdictOf({ titles }: Nation, game: Game): Verdict {
  const { score, grade } = game.metrics as Record<string, number>;
  const title = Object.keys(titles).find((id) => titles[id].enabled !== false && game.read(`title.${id}`));
  return { score, grade: GRADES[grade], ...titles[title ?? ""] };
}
