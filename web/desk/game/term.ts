// A term of office: the engine's game, and the journal that the Desk keeps of it. It knows nothing of the page.

import { type Answer, type Game, play, type ReplayEvent, type Scenario, type Waiting } from "../../../src/index.ts";
import type { Pronoun } from "../../../src/models/nation/display.ts";
import type { Nation } from "../../../src/models/nation/schema.ts";
import { keysOf, MEASURES, type Measure } from "../text/names.ts";
import { WEEK } from "./calendar.ts";
import { type CardChoice, type Journal, journalSchema, type Telegram } from "./journal.ts";
import { measureImpact } from "./projection.ts";

const sample = (game: Game, measure: Measure): number => +game.read(measure).toFixed(2);

export class Term {
  readonly nation: Nation;
  readonly game: Game;
  readonly journal: Journal;

  static async begin(scenario: Scenario, seed: string, country: string, pronouns: Pronoun): Promise<Term> {
    const game = await play(scenario, { seed });
    const history = Object.fromEntries(keysOf(MEASURES).map((measure) => [measure, [sample(game, measure)]]));
    const journal = journalSchema.parse({ country, pronouns, history, decisions: [], telegrams: [] });
    const term = new Term(scenario, game, journal);
    term.passDay();
    return term;
  }

  constructor(scenario: Scenario, game: Game, journal: Journal) {
    this.nation = scenario.document as Nation;
    this.game = game;
    this.journal = journal;
  }

  /** From 0. A day stays on the calendar once its papers are signed, until the next begins. */
  get day(): number {
    return this.game.waiting ? this.game.ticks : Math.max(0, this.game.ticks - 1);
  }

  get days(): number {
    return this.game.read("term.days");
  }

  /** A telegram is read before anything else that came on its day. */
  get waiting(): Waiting | ({ type: "telegram" } & Telegram) | null {
    const [telegram] = this.journal.telegrams;
    return telegram && !this.game.ending ? { type: "telegram", ...telegram } : this.game.waiting;
  }

  get isHalted(): boolean {
    return this.waiting !== null || this.game.ending !== null;
  }

  passDay(): void {
    if (!this.isHalted) this.#record(this.game.step(1));
  }

  acknowledge(): void {
    const telegram = this.journal.telegrams.shift();
    if (telegram) this.journal.filed.push({ day: this.day, telegram });
  }

  answer(answer: Answer): void {
    const { waiting } = this.game;
    if (waiting?.type === "card" && typeof answer === "string") {
      const other = waiting.options.find(({ id }) => id !== answer)?.id ?? answer;
      this.journal.decisions.push({
        day: this.day,
        card: waiting.id,
        option: answer,
        ...measureImpact(this.game, answer, other),
      });
    }
    this.#record(this.game.answer(answer));
    this.journal.draft = {};
  }

  /** The weekly readings, and then today's. */
  series(measure: Measure): number[] {
    return [...this.journal.history[measure], this.game.read(measure)];
  }

  /** The change over the last four weeks. */
  trend(measure: Measure): number {
    const weeks = this.journal.history[measure];
    return this.game.read(measure) - weeks[Math.max(0, weeks.length - 5)];
  }

  /** In the order in which they were taken. */
  weightiest(count: number): CardChoice[] {
    return this.journal.decisions
      .toSorted((a, b) => b.weight - a.weight)
      .slice(0, count)
      .sort((a, b) => a.day - b.day);
  }

  #record(events: readonly ReplayEvent[]): void {
    const { history, telegrams } = this.journal;
    for (const { type, id, danger } of events) {
      if (type === "warning") telegrams.push({ danger } as Telegram);
      if (type !== "incident.raised" || !this.nation.incidents[`${id}`].text) continue;
      telegrams.push({ incident: `${id}` });
      this.journal.event = { incident: `${id}`, day: this.day };
    }
    // On Monday morning, so that the week's newspaper is there beside its card.
    if (this.day + 1 < WEEK * history.opinion.length) return;
    for (const measure of keysOf(MEASURES)) history[measure].push(sample(this.game, measure));
  }
}
