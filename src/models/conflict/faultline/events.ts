import { conditionsOf } from "./conditions.ts";
import { type Conversion, UNDEFINED } from "./conversion.ts";
import { effectsOf } from "./effects.ts";
import type { Event } from "./schema.ts";

interface Trigger {
  conditions: string[];
  chance: number;
}

export function convertEvents(from: Conversion): void {
  const events = from.entries(from.input.events, from.ids.incidents);
  const triggers = new Map(events.map(([id, event]) => [id, triggerOf(from, id, event)]));
  for (const [id, event] of events) {
    const { conditions, chance } = triggers.get(id) as Trigger;
    const { statements, story } = effectsOf(from, id, event);
    const values = {
      text: [event.name, story.map((line) => line.trim()).join(" ")].filter(Boolean).join(": ") || undefined,
      when: conditions.join(" and ") || undefined,
      chance,
      once: event.repeatable ? undefined : true,
      on_start: [...statements, ...chainOf(from, event, triggers)],
    };
    from.draft.put(["incidents", id], values, event.description);
  }
}

function triggerOf(from: Conversion, id: string, event: Event): Trigger {
  const chance = from.draft.clamp(["incidents", id, "chance"], event.probability, 0, 1);
  return { conditions: conditionsOf(from, event), chance };
}

/** A chain gives the next event one more roll, at once and on its own terms. */
function chainOf(from: Conversion, event: Event, triggers: ReadonlyMap<string, Trigger>): string[] {
  if (event.chain === undefined) return [];
  const next = from.ids.incidents.find(event.chain);
  if (next === undefined) {
    from.source.drop(event, "chain", UNDEFINED);
    return [];
  }
  const { conditions, chance } = triggers.get(next) as Trigger;
  const terms = [...conditions, ...(chance < 1 ? [`chance(${chance})`] : [])];
  return [terms.length > 0 ? `start ${next} if ${terms.join(" and ")}` : `start ${next}`];
}
