// From a save to a state block: a fresh start, the saved values over it, the effects, and then what the model derives.

import type { Host } from "../../engine/batch.ts";
import { type Block, copyBlock, hasEnded, loadBlock } from "../../engine/block.ts";
import type { Instance, RunFault } from "../../engine/instance.ts";
import type { Loaded } from "../../engine/load.ts";
import * as core from "../../generated/layout.ts";
import { sortedEntries } from "../../scenario/data.ts";
import { grouped } from "../../scenario/limits.ts";
import { type Problem, quoted } from "../../scenario/problem.ts";
import { ENGINE_VERSION } from "../../version.ts";
import { type Humans, isPlayer, playsWorld } from "../choice.ts";
import { Session } from "../session.ts";
import { type Target, withTargets } from "../targets.ts";
import { entriesOf } from "./entries.ts";
import { FAULTS, readSave, type Save, type SavedChoice, saveError } from "./format.ts";
import { restorePiles } from "./piles.ts";
import { addEffect, restoreSums, siteOf } from "./restore-effects.ts";
import { applyWrites, clampVars, readWrites } from "./restore-values.ts";
import { restoreRosters } from "./rosters.ts";

export interface Restored {
  session: Session;
  block: Block;
  repairs: Problem[];
  fault?: RunFault;
  /** Where the tick goes on, if what it waited for is gone. */
  resume?: [firstDeck: number, firstDecision: number];
  choice?: SavedChoice;
}

export async function restoreState(
  scenario: Loaded,
  data: unknown,
  givenHumans: Humans,
  host?: Host,
): Promise<Restored> {
  const save = readSave(data);
  checkCompatible(save, scenario);
  const loaded = withTargets(scenario, targetsOf(save, scenario));
  // Effect i has the site that follows the scenario's own by i, and an error has the last.
  const sites = [...save.effects, save.error].map((caused) => siteOf(caused?.cause, loaded.compiled));
  const humans = givenHumans ?? save.human?.filter((id) => isPlayer(loaded.compiled, id));
  const session = await Session.open(loaded, save.seed, save.run, humans, host, sites);
  const { silent } = session;
  loadBlock(silent, session.fresh, save.branch);
  if (hasEnded(silent) && !save.error) throw saveError([{ message: "in this scenario, the run fails as it starts" }]);

  const repairs: Problem[] = [];
  const isEdited = save.scenario.hash !== scenario.hash || save.engine !== ENGINE_VERSION;
  setClock(silent, save);
  const byIndex = restoreRosters(save, loaded.compiled, silent, repairs);
  const fault = silent.attempt(() => restoreValues(silent, loaded, byIndex, isEdited, repairs));
  if (fault) throw saveError([{ key: "effects", message: "they carry a parameter past what a number can hold" }]);
  silent.setRunField("played", playsWorld(humans));
  const status = save.error
    ? { fault: restoreFault(silent, save, session) }
    : restoreStatus(silent, loaded, save, repairs);
  return { session, block: copyBlock(silent), repairs, choice: save.choice, ...status };
}

function checkCompatible(
  { scenario, effects, ending, error, waiting, choice }: Save,
  { document, compiled }: Loaded,
): void {
  if (scenario.model !== document.model) {
    const message = `this is a save of the model ${quoted(scenario.model)}, and the scenario's is "${document.model}"`;
    throw saveError([{ key: "scenario.model", message }]);
  }
  if (effects.length > compiled.maxEffects) {
    const message = `there are more than the scenario's run.max_effects of ${grouped(compiled.maxEffects)}`;
    throw saveError([{ key: "effects", message }]);
  }
  if ((ending === compiled.endings[core.Builtin.Error]) !== (error !== undefined))
    throw saveError([{ key: "error", message: 'it must be given exactly when the ending is "error"' }]);
  if (choice && (choice.from.type === "answer") !== (waiting !== undefined))
    throw saveError([{ key: "choice.from", message: "it must be an answer exactly when something else waits" }]);
  if (ending !== undefined && (waiting || choice))
    throw saveError([{ key: "waiting", message: "nothing can wait after an ending" }]);
}

function targetsOf({ effects, values }: Save, { compiled }: Loaded): Target[] {
  // The scenario may no longer change a number that the game had changed, which must then be state all the same.
  const constants = Object.keys(values).flatMap((name): Target[] => {
    const cell = entriesOf(compiled).values.get(name)?.cell;
    return cell?.address.region.isConstant ? [{ name, cell, timing: "for" }] : [];
  });
  const timed = effects.flatMap((effect): Target[] => {
    const entry = "target" in effect && entriesOf(compiled).values.get(effect.target);
    return entry ? [{ name: entry.name, cell: entry.cell, timing: effect.type === "share" ? "over" : "for" }] : [];
  });
  return [...constants, ...timed];
}

function setClock(instance: Instance, { ticks, waiting, error, choice }: Save): void {
  const clock = error ? error.tick + 1 : ticks + Number(waiting !== undefined || choice?.from.type === "rest");
  instance.setRunField("ticks", ticks);
  instance.setRunField("clock", clock);
  instance.setRunField("tick", Math.max(clock - 1, 0));
}

function restoreValues(
  instance: Instance,
  { compiled }: Loaded,
  save: Save,
  isEdited: boolean,
  repairs: Problem[],
): void {
  const writes = readWrites(save, compiled, isEdited, repairs);
  applyWrites(instance, writes);
  restorePiles(compiled.symbols, instance.view, save, repairs);
  const clamped = save.error ? [] : clampVars(instance, compiled, writes);
  if (clamped.length > 0 && !isEdited) throw saveError(clamped);
  for (const { key, message } of clamped) repairs.push({ key, message: `${message}, so it is clamped` });

  instance.setRunField("actor", 0);
  for (const [index, effect] of save.effects.entries()) {
    instance.setRunField("site", compiled.sites.length + index);
    const reason = addEffect(instance, compiled, effect);
    if (reason) repairs.push({ key: `effects.${index}`, message: `${reason}, so this effect is dropped` });
  }
  restoreSums(instance, compiled, save);

  // Writing parameters has made the run stale. A model to which that matters pins the flag.
  instance.setRunField("isStale", false);
  const pinned = writes.filter(([{ domain }]) => domain.isPinned);
  applyWrites(instance, pinned);
  if (!instance.core.restoreModel() && !save.error)
    throw saveError([{ key: "ticks", message: "the model has counted another number of them" }]);
  if (!isEdited) applyWrites(instance, pinned);
}

function restoreFault(instance: Instance, { error, run }: Save, { loaded }: Session): RunFault {
  instance.core.abandonRun();
  const { fault, tick } = error as NonNullable<Save["error"]>;
  return { fault: FAULTS.get(fault) as number, site: loaded.compiled.sites.length - 1, actor: 0, run, tick };
}

/** Its ending, or what it waits for. */
function restoreStatus(
  instance: Instance,
  { document, compiled }: Loaded,
  { ending, waiting }: Save,
  repairs: Problem[],
): Pick<Restored, "resume"> {
  const reportMissing = (key: string, noun: string, id: string): unknown =>
    repairs.push({ key, message: `the scenario no longer has the ${noun} ${quoted(id)}, so the game goes on` });
  if (ending !== undefined) {
    instance.setRunField(
      "ending",
      compiled.endings.includes(ending) ? compiled.endings.indexOf(ending) : core.NO_ENDING,
    );
    if (!hasEnded(instance)) reportMissing("ending", "ending", ending);
  }
  if (!waiting) return {};

  const countUpTo = (table: object, id: string): number => Object.keys(table).filter((other) => other <= id).length;
  if (waiting.type === "card") {
    const [card, nextDeck] = [compiled.symbols.cards.get(waiting.id), countUpTo(document.decks, waiting.deck)];
    instance.setRunField("waiting", card?.record.value ?? 0);
    instance.setRunField("nextDeck", nextDeck);
    instance.setRunField("answerUniform", waiting.luck);
    if (card) return {};
    reportMissing("waiting", "card", waiting.id);
    return { resume: [nextDeck, 0] };
  }
  const next = countUpTo(document.decisions, waiting.id);
  const [id, { sets = {} }] = sortedEntries(document.decisions)[next - 1] ?? [undefined, {}];
  if (id === waiting.id && Object.keys(sets).length > 0) {
    instance.setRunField("nextDecision", next);
    return {};
  }
  reportMissing("waiting", "decision", waiting.id);
  return { resume: [Object.keys(document.decks).length, next] };
}
