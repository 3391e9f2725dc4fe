// Tells a choice: who took what, and what each open option was thought to be worth.
import { idAt } from "../compiler/ir/rosters.ts";
import { Candidate, Choosing, LIST_HEADER, Offer, PROGRAM_ADDRESS, Program } from "../generated/layout.ts";
import type { Compiled } from "../rules/compile.ts";
import type { TraceEvent, TraceNote } from "../rules/model.ts";
import type { TalliedOption } from "../rules/tallies.ts";
import { inLanguage } from "../scenario/fields.ts";
import { titleAt } from "./births.ts";
import type { Loaded } from "./load.ts";

/** An open option. A search or a solved strategy gives the rest, and `goal` is null if all its rollouts failed. */
export interface WeighedOption {
  id: string;
  label: string;
  /** Null for the option that a deck's `answer` names. */
  score: number | null;
  goal?: number | null;
  rollouts?: number;
  failures?: number;
  /** From a solved strategy: the goal that it gives up against the best option. */
  cost?: number;
}

const MAX_TOLD = 5;

/** With `each`, the label is followed by the entity's name. */
export function optionNamed(
  { document, compiled, language }: Loaded,
  tally: number,
  memory: DataView,
): { id: string; label: string } {
  const option = compiled.tallied[tally] as TalliedOption;
  const [own] = option.id.split(".");
  if (option.type === "option")
    return { id: own, label: inLanguage(document.cards[option.card].options?.[own].label, language) ?? own };
  const label = inLanguage(document.choices[option.choice].options[own].label, language) ?? own;
  const symbol = compiled.symbols.choices.get(option.choice)?.options.find(({ id }) => id === own);
  if (!symbol?.each) return { id: own, label };
  const [{ kind }, index] = [symbol.each, tally - symbol.first];
  return { id: `${own}.${idAt(kind, index, memory)}`, label: `${label} ${titleAt(kind, index, memory, language)}` };
}

function weighedOptions(loaded: Loaded, memory: DataView): WeighedOption[] {
  const integer = (record: number, { offset }: { offset: number }): number => memory.getInt32(record + offset, true);
  const finite = (record: number, { offset }: { offset: number }): number | null => {
    const value = memory.getFloat64(record + offset, true);
    return Number.isFinite(value) ? value : null;
  };
  const choosing = integer(PROGRAM_ADDRESS, Program.fields.choosing);
  const [wasSearched, wasSolved] = [Choosing.fields.wasSearched, Choosing.fields.wasSolved].map(
    ({ offset }) => memory.getUint8(choosing + offset) !== 0,
  );
  const [offers, candidates] = [Choosing.fields.offers, Choosing.fields.candidates].map(
    (field) => integer(choosing, field) + LIST_HEADER,
  );
  const options = Array.from({ length: integer(choosing, Choosing.fields.offerCount) }, (_, index): WeighedOption => {
    const [offer, candidate] = [offers + index * Offer.size, candidates + index * Candidate.size];
    const { goal, exactGoal, rollouts, failures } = Candidate.fields;
    const exact = wasSolved ? finite(candidate, exactGoal) : null;
    return {
      ...optionNamed(loaded, integer(offer, Offer.fields.option), memory),
      score: finite(offer, Offer.fields.score),
      ...(exact !== null && { goal: exact }),
      ...(wasSearched && {
        goal: finite(candidate, goal),
        rollouts: integer(candidate, rollouts),
        failures: integer(candidate, failures),
      }),
    };
  });
  if (wasSearched || options[0].goal === undefined) return options;
  const best = options.reduce((most, { goal }) => Math.max(most, goal as number), -Infinity);
  // Values are settled to about twelve digits.
  return options.map((option) => ({ ...option, cost: +(best - (option.goal as number)).toFixed(11) }));
}

function worthsText(options: readonly WeighedOption[]): string {
  if (options.length < 2) return "";
  const heading = options[0].rollouts ? "Estimated goals" : options[0].goal === undefined ? "Scores" : "Exact goals";
  const worthOf = ({ goal, score }: WeighedOption): number => (heading === "Scores" ? score : goal) ?? -Infinity;
  const told = options.toSorted((a, b) => worthOf(b) - worthOf(a) || 0).slice(0, MAX_TOLD);
  const parts = told.map((option) => {
    const [worth, failed] = [worthOf(option), option.failures ? ` (${option.failures} failed)` : ""];
    return `${option.label} ${worth === -Infinity ? "none" : +worth.toPrecision(Number.isInteger(worth) ? 15 : 4)}${failed}`;
  });
  if (options.length > told.length) parts.push(`and ${options.length - told.length} more`);
  return ` ${heading}: ${parts.join(", ")}.`;
}

export function choiceEvent(
  loaded: Loaded,
  build: Compiled,
  { subject, detail }: TraceNote,
  memory: DataView,
): TraceEvent {
  const tallied = build.tallied[detail] as TalliedOption;
  const { kind, index } = playerAt(build, subject);
  const player = idAt(kind, index, memory);
  const options = weighedOptions(loaded, memory);
  const { id: option, label } = optionNamed(loaded, detail, memory);
  const name = kind.parent ? titleAt(kind, index, memory, loaded.language) : "The player";
  const { cost } = options.find(({ id }) => id === option) ?? {};
  const text = `${name} chooses ${label}${/[.!?]$/.test(label) ? "" : "."}${worthsText(options)}${cost ? ` That costs ${+cost.toPrecision(3)}.` : ""}`;
  return {
    type: "choice",
    id: tallied.type === "option" ? tallied.card : tallied.choice,
    player,
    option,
    options,
    ...(cost !== undefined && { cost }),
    text,
  };
}

export function playerAt({ players }: Compiled, address: number): Compiled["players"][number] {
  return players.find(({ record }) => record.value === address) as Compiled["players"][number];
}
