// Terms played without a page.
import { readFileSync } from "node:fs";
import { loadScenario } from "../../src/index.ts";
import { loadRepublic } from "../../web/desk/game/republic.ts";
import { Term } from "../../web/desk/game/term.ts";
import { restoreTerm } from "../../web/desk/saves/save.ts";

/** The whole of localStorage, after two games in The Desk 0.1.0. */
export const RELEASED_STORAGE = JSON.parse(readFileSync(new URL("./0.1.0/storage.json", import.meta.url), "utf8"));

/** Exported from the first release, at the budget of day 910. Never write it again: players hold saves like it. */
export const MIDTERM = readFileSync(new URL("./midterm.sav", import.meta.url), "utf8");

let bundled = null;
export function republic() {
  bundled ??= loadRepublic();
  return bundled;
}

export const restored = async (text) => (await restoreTerm(await republic(), text)).term;

/** The country with these cards alone, each given as the effects of its `yes`. They come in no fixed order. */
export function withCards(effectsById, set = {}) {
  const cards = Object.entries(effectsById).map(([id, effects]) => [
    id,
    { deck: "weekly", once: true, title: id, options: { yes: { effects }, no: { effects: [] } } },
  ]);
  const text = JSON.stringify({
    extends: ["nation/country", "nation/cabinet", "nation/titles"],
    cards: Object.fromEntries(cards),
  });
  return loadScenario({ name: "cards.json", text }, { set });
}

export const begin = async (scenario, seed = "1") => Term.begin(await scenario, seed, "Ulnavia", "she");

/** Pays this share of every need. */
export const paying = (share) => (term) =>
  Object.fromEntries(
    Object.keys(term.waiting.sets)
      .filter((path) => path.startsWith("budget."))
      .map((path) => [path, share * term.game.read(path.replace("budget", "need"))]),
  );

/** Approves whatever it can, until `isDone` or the end. */
export function playUntil(term, isDone = (_term) => false, budget = paying(1)) {
  while (!term.game.ending && !isDone(term)) {
    const { waiting } = term;
    if (!waiting) term.passDay();
    else if (waiting.type === "telegram") term.acknowledge();
    else term.answer(waiting.type === "card" ? waiting.options.at(-1).id : budget(term));
  }
  return term;
}
