// What a world's compiled tick loop must call, as the core's own records have it.
import type { TickPlan } from "../compiler/emit/tick-loop.ts";
import type { Kind } from "../compiler/ir/symbols.ts";
import { Incident } from "../generated/layout.ts";
import type { Compilation } from "./compilation.ts";

/** With more kinds and incidents than this, the core's loop over their records serves as well. */
const MAX_PARTS = 64;

export function tickPlanOf(
  { document, memory, symbols }: Compilation,
  kindTicks: ReadonlyMap<Kind, number> | undefined,
  chains: Pick<TickPlan, "requests" | "delayedStarts">,
): TickPlan | undefined {
  if (symbols.kinds.size + symbols.incidents.size > MAX_PARTS) return undefined;
  const incidents = [...symbols.incidents.values()]
    .filter((symbol) => symbol !== null)
    .sort((a, b) => a.record.offset - b.record.offset)
    .map((symbol) => ({
      symbol,
      onTick: symbol.record.plus(Incident.fields.onTick.offset).integer,
      until: symbol.record.plus(Incident.fields.until.offset).integer,
    }));
  return {
    scopes: [symbols.world, ...symbols.kinds.values()].map((kind) => ({
      kind,
      tick: kind.parent ? (kindTicks?.get(kind) ?? 0) : memory.programField("tick").integer,
      incidents: incidents.filter(({ symbol }) => symbol.kind === kind),
    })),
    rollIncidents: memory.programField("rollIncidents").integer,
    late: memory.programField("late").integer,
    offerEndings: memory.programField("offerEndings").integer,
    hasAnswers: Object.keys(document.decks).length + Object.keys(document.decisions).length > 0,
    ...chains,
  };
}
