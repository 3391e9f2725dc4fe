import type { Instance, RunFault } from "../../engine/instance.ts";
import type { Loaded } from "../../engine/load.ts";
import * as core from "../../generated/layout.ts";
import { nameOf } from "../../rules/records.ts";
import { sortedEntries } from "../../scenario/data.ts";
import { ENGINE_VERSION } from "../../version.ts";
import type { Session } from "../session.ts";
import { saveChoice } from "./choice.ts";
import { type Entry, entriesOf, placeOfValue } from "./entries.ts";
import { encode, loadField, type Raw, type Stored } from "./fields.ts";
import { FAULTS, SAVE_FORMAT, type Save } from "./format.ts";
import { savePiles } from "./piles.ts";
import { withRosters } from "./rosters.ts";
import { causeOf, listEffects } from "./save-effects.ts";

export function saveState(session: Session, instance: Instance, fault: RunFault | undefined): Save {
  if (!fault && instance.runField("asking")) {
    const choice = saveChoice(session, instance);
    return { ...saveState(session, session.silent, undefined), choice };
  }
  const { loaded, runId, humans } = session;
  const { compiled, name, document, hash } = loaded;
  const ending = compiled.endings[instance.runField("ending")];
  const waiting = ending === undefined ? waitingOf(instance, loaded) : undefined;
  const save: Save = {
    format: SAVE_FORMAT,
    engine: ENGINE_VERSION,
    scenario: { name, model: document.model, hash },
    ...runId,
    branch: instance.runField("branch"),
    ...(humans && { human: [...humans] }),
    ticks: runNumber(instance, "ticks"),
    ...(waiting && { waiting }),
    ...(ending !== undefined && { ending }),
    ...(fault && { error: { fault: nameOf(FAULTS, fault.fault), tick: fault.tick, ...causeOf(compiled, fault) } }),
    ...differences(session, instance),
    ...savePiles(compiled.symbols, instance.view),
    // A fault may have caught the effects half way through a pass.
    ...(fault ? { effects: [], spreads: {}, totals: {} } : listEffects(instance, compiled)),
  };
  return withRosters(save, compiled, instance);
}

function runNumber({ view }: Instance, name: "ticks" | "answerUniform"): number {
  return view.getFloat64(core.STATE_ADDRESS + core.Run.fields[name].offset, true);
}

function waitingOf(instance: Instance, { compiled, document }: Loaded): Save["waiting"] {
  const [card, next] = [instance.runField("waiting"), instance.runField("nextDecision")];
  if (!card) return next ? { type: "decision", id: sortedEntries(document.decisions)[next - 1][0] } : undefined;
  const { id } = compiled.tallied[instance.field(core.Card, card, "tally")];
  return { type: "card", id, deck: document.cards[id].deck, luck: runNumber(instance, "answerUniform") };
}

function differences(session: Session, { view }: Instance): Pick<Save, "values" | "records"> {
  const entries = entriesOf(session.loaded.compiled);
  const [memory, fresh] = [new Uint8Array(view.buffer), new DataView(session.fresh.buffer)];
  const take = (into: [string, Stored][], entry: Entry, raw: Raw, first: Raw): void => {
    if (raw === first && !entry.isAlwaysSaved) return;
    const stored = encode(entry, raw);
    // Only a run that is failing has a number that is not finite.
    if (stored === null ? raw !== first : typeof stored !== "number" || Number.isFinite(stored))
      into.push([entry.name, stored]);
  };

  const values: [string, Stored][] = [];
  for (const entry of entries.values.values()) {
    if (entry.domain.isDerived || entry.cell.address.region.isConstant) continue;
    const first = fresh.getFloat64(entry.address - core.STATE_ADDRESS, true);
    take(values, entry, view.getFloat64(placeOfValue(entry, memory), true), first);
  }
  const records: [string, Record<string, Stored>][] = [];
  const fields: [string, Stored][] = [];
  for (const [name, record] of entries.records) {
    for (const entry of record.values()) {
      const { address, type, domain } = entry;
      const raw = domain.read ? domain.read(view) : loadField(view, address, type);
      take(fields, entry, raw, loadField(fresh, address - core.STATE_ADDRESS, type));
    }
    if (fields.length > 0) records.push([name, Object.fromEntries(fields.splice(0))]);
  }
  return { values: Object.fromEntries(values), records: Object.fromEntries(records) };
}
