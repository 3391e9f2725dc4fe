// What a world's tick loop must call, as the core's own records have it.
import type { TickPlan } from "../../compiler/passes/specialise/tick-loop.ts";
import type { World } from "./world.ts";

export function tickPlanOf({ compilation, kindTicks, chains, maxEffects }: World): TickPlan {
  const { document, memory, symbols } = compilation;
  const incidents = [...symbols.incidents.values()]
    .filter((symbol) => symbol !== null)
    .sort((a, b) => a.record.offset - b.record.offset);
  return {
    scopes: [symbols.world, ...symbols.kinds.values()].map((kind) => ({
      kind,
      tick: kind.parent ? (kindTicks?.get(kind) ?? 0) : memory.programField("tick").integer,
      incidents: incidents.filter((incident) => incident.kind === kind),
    })),
    rollIncidents: memory.programField("rollIncidents").integer,
    late: memory.programField("late").integer,
    offerEndings: memory.programField("offerEndings").integer,
    hasAnswers: Object.keys(document.decks).length + Object.keys(document.decisions).length > 0,
    ...chains,
    run: (field) => memory.run(field),
    maxTicks: document.run.max_ticks,
    maxEffects,
  };
}
