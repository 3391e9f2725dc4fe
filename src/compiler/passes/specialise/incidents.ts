// An incident with no list to run as it starts or resolves needs no place in the queue, unless something would notice.
// These follow the core's `startIncident` and `endIncident`.
import { FOREVER, Incident, Occurrence, type Run } from "../../../generated/layout.ts";
import { block, NOTHING } from "../../ir/build.ts";
import { formulaOf } from "../../ir/incidents.ts";
import { type Node, walk } from "../../ir/nodes.ts";
import type { Cell, IncidentSymbol } from "../../ir/symbols.ts";
import { conditional } from "./branches.ts";
import { CLOCKS, type Field, field } from "./engine.ts";
import { ANYTHING, TRUTHS } from "./intervals.ts";
import type { Rewriter } from "./rewriter.ts";
import { arithmetic, comparison, literal, ONE, ZERO } from "./values.ts";

export type RunFields = (name: keyof typeof Run.fields) => Field;

/** Only padding follows `active`, so it can be read as an integer too. */
export function occurrence(
  { occurrences }: IncidentSymbol,
  entity: Node,
  name: Exclude<keyof typeof Occurrence.fields, "modifiers">,
): Field {
  const address = occurrences.item(0).plus(Occurrence.fields[name].offset);
  return field(address, name === "active" ? TRUTHS : CLOCKS, entity, Occurrence.size);
}

export function resolvesPlainly(incident: IncidentSymbol): boolean {
  return !incident.kind.roster && !formulaOf(incident, "whileActive") && !formulaOf(incident, "onResolve");
}

export const isPrefetched = ({ record }: IncidentSymbol): boolean =>
  record.plus(Incident.fields.readAtEnd.offset).integer !== 0;

/** In ticks. Undefined unless it is the same whole number for all. */
function ticksOf(rewriter: Rewriter, formula: number, fallback: number): number | undefined {
  if (!formula) return fallback;
  const result = rewriter.resultOf(formula);
  const isSteady = result?.op === "const" && Number.isInteger(result.value);
  return isSteady ? Math.min(Math.max(result.value, 0), FOREVER) : undefined;
}

function timesOf(rewriter: Rewriter, incident: IncidentSymbol): { duration: number; cooldown: number } | undefined {
  if (!resolvesPlainly(incident) || formulaOf(incident, "onStart")) return undefined;
  const duration = ticksOf(rewriter, formulaOf(incident, "duration"), FOREVER);
  const cooldown = ticksOf(rewriter, formulaOf(incident, "cooldown"), 0);
  const isOnce = (incident.record.plus(Incident.fields.once.offset).integer & 0xff) !== 0;
  return duration && cooldown !== undefined
    ? { duration, cooldown: isOnce ? FOREVER : Math.max(cooldown, 1) }
    : undefined;
}

/** The formulas that a write to it works out. */
const boundsOf = ({ role }: Cell): number[] =>
  role.type === "var" ? [role.min, role.max].filter((bound) => typeof bound === "number") : [];

/** True if the list queues only such starts and resolutions, and asks nothing about those incidents. */
export function needsNoQueue(rewriter: Rewriter, list: Node): boolean {
  const [requested, asked] = [new Set<object>(), new Set<object>()];
  const { survey } = rewriter.setting;
  let isPlain = true;
  const visit = (node: Node): void => {
    if (node.op === "active" || node.op === "startedNow") asked.add(node.incident);
    else if (node.op === "times") asked.add(node.counted);
    else if (node.op === "assign") for (const bound of boundsOf(node.cell)) walk(survey.of(bound).source.body, visit);
    else if (node.op === "call" || node.op === "remove" || node.op === "choose") isPlain = false;
    else if (node.op === "request") {
      const { action, incident, args } = node;
      requested.add(incident);
      isPlain &&= action === "resolve" ? resolvesPlainly(incident) : args.length === 1 && !!timesOf(rewriter, incident);
    }
  };
  walk(list, visit);
  return isPlain && [...requested].every((incident) => !asked.has(incident));
}

export function start(rewriter: Rewriter, run: RunFields, incident: IncidentSymbol, entity: Node): Node {
  const { duration = 0, cooldown = 0 } = timesOf(rewriter, incident) ?? {};
  const own = (name: Parameters<typeof occurrence>[2]): Field => occurrence(incident, entity, name);
  const [clock, due, tally] = [run("clock").get, run("incidentsDue"), field(incident.tally, ANYTHING)];
  const endsAt = arithmetic("+", clock, literal(duration));
  const isWatched = formulaOf(incident, "until") || formulaOf(incident, "onTick");
  return conditional(
    comparison(clock, ">=", own("readyAt").get),
    block([
      own("active").set(ONE),
      own("startedAt").set(clock),
      own("readyAt").set(literal(FOREVER)),
      own("endsAt").set(endsAt),
      own("cooledAt").set(arithmetic("+", clock, literal(cooldown))),
      tally.set(arithmetic("+", tally.get, ONE)),
      due.set(isWatched ? ZERO : arithmetic("min", due.get, endsAt)),
    ]),
    NOTHING,
  );
}

/** For one that is active. */
export function end(incident: IncidentSymbol, entity: Node): Node {
  const readyAt = occurrence(incident, entity, "readyAt").set(occurrence(incident, entity, "cooledAt").get);
  return block([occurrence(incident, entity, "active").set(ZERO), readyAt]);
}
