// What a game has stopped at, and the checking of answers to it.

import { idAt } from "../compiler/ir/rosters.ts";
import { optionNamed, playerAt } from "../engine/choice-events.ts";
import type { Instance } from "../engine/instance.ts";
import type { Loaded } from "../engine/load.ts";
import { openOptions } from "../engine/open-options.ts";
import * as core from "../generated/layout.ts";
import { isTable, sortedEntries } from "../scenario/data.ts";
import { inLanguage } from "../scenario/fields.ts";
import { InputError, type Problem, quoted } from "../scenario/problem.ts";
import { unknown } from "../scenario/suggest.ts";
import { pendingChoice } from "./choice.ts";

export interface WaitingCard {
  type: "card";
  id: string;
  title: string;
  text: string;
  /** Those that are open, in id order. */
  options: { id: string; label: string }[];
}

export interface WaitingDecision {
  type: "decision";
  id: string;
  /** By path: what each number is now, and what it may be. */
  sets: Record<string, { value: number; low: number; high: number }>;
}

export interface WaitingChoice {
  type: "choice";
  id: string;
  /** The entity that it is put to, or `world`. */
  player: string;
  /** Those that are open, by id and then by index. */
  options: { id: string; label: string }[];
}

export type Waiting = WaitingCard | WaitingDecision | WaitingChoice;

/** The option of a card or a choice, or some of a decision's numbers by path. */
export type Answer = string | Readonly<Record<string, number>>;

export function waitingIn(instance: Instance, loaded: Loaded): Waiting | null {
  if (instance.runField("asking")) return waitingChoice(instance, loaded);
  if (instance.runField("waiting")) return waitingCard(instance, loaded);
  return instance.runField("nextDecision") ? waitingDecision(instance, loaded) : null;
}

function waitingChoice(instance: Instance, loaded: Loaded): WaitingChoice {
  const { options } = pendingChoice(instance);
  const { choice } = loaded.compiled.tallied[options[0]] as { choice: string };
  const { kind, index } = playerAt(loaded.compiled, instance.runField("asking"));
  const player = idAt(kind, index, instance.view);
  return {
    type: "choice",
    id: choice,
    player,
    options: options.map((tally) => optionNamed(loaded, tally, instance.view)),
  };
}

function waitingCard(instance: Instance, { document, compiled, language }: Loaded): WaitingCard {
  const { id } = compiled.tallied[instance.field(core.Card, instance.runField("waiting"), "tally")];
  const { title, text, options } = document.cards[id];
  const all = sortedEntries(options).map(([name, { label }]) => ({
    id: name,
    label: inLanguage(label, language) ?? name,
  }));
  return {
    type: "card",
    id,
    title: inLanguage(title, language) ?? id,
    text: inLanguage(text, language) ?? "",
    options: openOptions(instance).map((index) => all[index]),
  };
}

function decisionRecord(instance: Instance): number {
  return instance.item(core.Decision, instance.programField("decisions"), instance.runField("nextDecision") - 1);
}

function settingField(instance: Instance, index: number, name: keyof typeof core.Setting.fields): number {
  const settings = instance.field(core.Decision, decisionRecord(instance), "settings");
  return instance.item(core.Setting, settings, index) + core.Setting.fields[name].offset;
}

function waitingDecision(instance: Instance, { document }: Loaded): WaitingDecision {
  const [id, { sets }] = sortedEntries(document.decisions)[instance.runField("nextDecision") - 1];
  instance.peek(instance.field(core.Decision, decisionRecord(instance), "offer"));
  const settings = sortedEntries(sets).map(([path], index) => {
    const [value, low, high] = (["value", "low", "high"] as const).map((name) =>
      instance.view.getFloat64(settingField(instance, index, name), true),
    );
    return [path, { value, low, high }];
  });
  return { type: "decision", id, sets: Object.fromEntries(settings) };
}

/** Checks an answer to what waits, and returns it as the core takes it. A decision's numbers go into its settings. */
export function encodeAnswer(instance: Instance, loaded: Loaded, answer: Answer | undefined): number {
  const waiting = waitingIn(instance, loaded);
  if (!waiting) throw new InputError({ message: "nothing is waiting for an answer" });
  if (answer === undefined) return core.Answer.Scripted;
  if (waiting.type === "card") {
    const all = optionsOfCard(loaded, waiting.id);
    return all.indexOf(checkOption(`cards.${waiting.id}`, waiting, all, answer));
  }
  if (waiting.type === "choice") {
    const { tallied } = loaded.compiled;
    const all = tallied.map((entry) =>
      entry.type === "alternative" && entry.choice === waiting.id ? entry.id : undefined,
    );
    // A newcomer goes by its own id, and not by its index.
    for (const [place, tally] of pendingChoice(instance).options.entries()) all[tally] = waiting.options[place].id;
    return all.indexOf(checkOption(`choices.${waiting.id}`, waiting, all, answer));
  }

  checkNumbers(waiting, answer);
  for (const [index, [path]] of sortedEntries(waiting.sets).entries()) {
    const value = Object.hasOwn(answer, path) ? answer[path] : NaN;
    instance.view.setFloat64(settingField(instance, index, "value"), value, true);
  }
  return core.Answer.Drafted;
}

/** The reverse, for a card or a decision. Undefined is the scenario's own answer. */
export function decodeAnswer(instance: Instance, loaded: Loaded, encoded: number): Answer | undefined {
  if (encoded === core.Answer.Scripted) return undefined;
  if (encoded !== core.Answer.Drafted) return optionsOfCard(loaded, waitingCard(instance, loaded).id)[encoded];
  const [, { sets }] = sortedEntries(loaded.document.decisions)[instance.runField("nextDecision") - 1];
  const numbers = sortedEntries(sets).map(([path], index): [string, number] => [
    path,
    instance.view.getFloat64(settingField(instance, index, "value"), true),
  ]);
  return Object.fromEntries(numbers.filter(([, value]) => !Number.isNaN(value)));
}

function optionsOfCard({ document }: Loaded, id: string): string[] {
  return sortedEntries(document.cards[id].options).map(([name]) => name);
}

function checkOption(
  key: string,
  { options }: WaitingCard | WaitingChoice,
  all: readonly (string | undefined)[],
  answer: unknown,
): string {
  const open = options.map((option) => option.id);
  if (typeof answer === "string" && open.includes(answer)) return answer;

  let message = `expected the id of an option: ${open.join(", ")}`;
  if (typeof answer === "string")
    message = all.includes(answer) ? `${quoted(answer)} is not open; ${message}` : unknown("option", answer, open);
  throw new InputError({ key, message });
}

function checkNumbers({ id, sets }: WaitingDecision, answer: unknown): asserts answer is Record<string, number> {
  const [key, paths] = [`decisions.${id}`, Object.keys(sets)];
  if (!isTable(answer) || Symbol.iterator in answer) {
    throw new InputError({
      key,
      message: `expected numbers by path, such as { "${paths[0]}": ${sets[paths[0]].value} }`,
    });
  }
  const problems = Object.entries(answer).flatMap(([path, value]): Problem[] => {
    if (!Object.hasOwn(sets, path)) return [{ key, message: unknown("path", path, paths) }];
    const { low, high } = sets[path];
    if (typeof value === "number" && value >= low && value <= high) return [];
    const given = typeof value === "string" ? quoted(value) : String(value);
    return [{ key, message: `${path} must be a number from ${low} to ${high}, not ${given}` }];
  });
  if (problems.length > 0) throw new InputError(problems);
}
