// A saved term: the engine's save, with the Desk's journal around it.
import * as z from "zod";
import { type Game, InputError, play, type SavedGame, type Scenario } from "../../../src/index.ts";
import type { Nation } from "../../../src/models/nation/schema.ts";
import { type Journal, journalSchema, type Telegram } from "../game/journal.ts";
import { Term } from "../game/term.ts";
import { decode, encode, SaveError } from "./codec.ts";

export type Migration = (save: object) => object;

/** The first turns format 1 into format 2, and so on: adding one raises the format. */
const MIGRATIONS: readonly Migration[] = [];
const FORMAT = MIGRATIONS.length + 1;

const schema = z.object({
  savedAt: z.iso.datetime(),
  day: z.int().min(0).max(100_000),
  journal: journalSchema,
  game: z.looseObject({}),
});
export type Save = z.output<typeof schema>;

export function writeSave({ day, journal, game }: Term): string {
  return encode({ format: FORMAT, savedAt: new Date().toISOString(), day, journal, game: game.save() });
}

/** Throws a SaveError. The engine's part is checked only when the term is restored. */
export function readSave(text: string, migrations = MIGRATIONS): Save {
  const { data } = z.looseObject({ format: z.int().min(1) }).safeParse(decode(text));
  if (!data) throw new SaveError("invalid", "format");
  if (data.format > migrations.length + 1) throw new SaveError("newer");
  const migrated = migrations.slice(data.format - 1).reduce<object>((save, migrate) => migrate(save), data);
  const { data: save, error } = schema.safeParse(migrated);
  if (error) throw new SaveError("invalid", error.issues[0].path.join("."));
  return save;
}

/** Undefined for a save that would be refused. */
export function tryReadSave(text: string | undefined): Save | undefined {
  try {
    return readSave(text ?? "");
  } catch {
    return undefined;
  }
}

export interface Restored {
  term: Term;
  isRepaired: boolean;
}

/** Throws a SaveError. */
export async function restoreTerm(scenario: Scenario, text: string): Promise<Restored> {
  const save = readSave(text);
  const game = await play(scenario, { save: save.game as SavedGame }).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    throw error.problems[0].key === "format" ? new SaveError("newer") : new SaveError("invalid", error.message);
  });
  const journal = withoutRemoved(save.journal, scenario.document as Nation, game);
  const entries = ({ decisions, telegrams, draft }: Journal): number =>
    decisions.length + telegrams.length + Object.keys(draft).length;
  return {
    term: new Term(scenario, game, journal),
    isRepaired: game.repairs.length > 0 || entries(journal) < entries(save.journal),
  };
}

function withoutRemoved(journal: Journal, { cards, incidents }: Nation, { waiting }: Game): Journal {
  const isKnown = (one: Telegram): boolean => "danger" in one || Object.hasOwn(incidents, one.incident);
  const sets = waiting?.type === "decision" ? waiting.sets : {};
  return {
    ...journal,
    decisions: journal.decisions.filter(
      ({ card, option }) => Object.hasOwn(cards, card) && Object.hasOwn(cards[card].options ?? {}, option),
    ),
    telegrams: journal.telegrams.filter(isKnown),
    filed: journal.filed.filter(({ telegram }) => isKnown(telegram)),
    draft: Object.fromEntries(
      Object.entries(journal.draft).filter(([path, value]) => value >= sets[path]?.low && value <= sets[path].high),
    ),
  };
}
