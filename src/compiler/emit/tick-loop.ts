// A world's silent tick as one loop, with only the phases that it has and its short lists inline. It follows the core's
// `tick`, which replays take, and test/compiler/optimised.test.ts holds the two to the same results.
import { Builtin, Census, Chain, FOREVER, NO_ENDING, type Run } from "../../generated/layout.ts";
import type { Address } from "../ir/image.ts";
import type { IncidentSymbol, Kind } from "../ir/symbols.ts";
import { ENTITY, type FunctionEmitter } from "./function.ts";
import { censusField, serialOf } from "./rosters.ts";
import { occurrenceField } from "./state.ts";
import { countTo, sizeOf } from "./unrolling.ts";
import { type Code, choose, DROP, f64, I32, i32, loopWhile, rarely, returns, when, ZERO } from "./wasm/code.ts";
import { callCore, callFormula } from "./wasm/module.ts";

/** Each number is a place in the function table, or 0. */
export interface TickPlan {
  /** The world first, then kinds from the outside in. */
  scopes: { kind: Kind; tick: number; incidents: { symbol: IncidentSymbol; onTick: number; until: number }[] }[];
  rollIncidents: number;
  late: number;
  offerEndings: number;
  /** With decks or decisions, the core plays the phases from those on. */
  hasAnswers: boolean;
  requests: Address;
  delayedStarts: Address;
}

export function formulasOf({ scopes, rollIncidents, late, offerEndings }: TickPlan): Set<number> {
  const ofIncidents = scopes.flatMap(({ incidents }) => incidents.flatMap(({ onTick, until }) => [onTick, until]));
  return new Set([...scopes.map(({ tick }) => tick), ...ofIncidents, rollIncidents, late, offerEndings]);
}

/** In the units of `sizeOf`. Beside a longer list, a call costs nothing. */
const [MAX_INLINED, MAX_INLINED_IN_ALL] = [2500, 8000];
const ONE = i32.const(1);

export class TickLoop {
  readonly #out: FunctionEmitter;
  readonly #plan: TickPlan;
  readonly #bodies: ReadonlyMap<number, Code>;
  #room = MAX_INLINED_IN_ALL;

  /** `bodies` may be inlined: they use only locals that `out` has and leaves alone. */
  constructor(out: FunctionEmitter, plan: TickPlan, bodies: ReadonlyMap<number, Code>) {
    this.#out = out;
    this.#plan = plan;
    this.#bodies = bodies;
  }

  emit(): Code {
    const last = this.#out.temporary(I32);
    const { scopes, hasAnswers } = this.#plan;
    const tick = [
      f64.store(this.#run("tick"), f64.fromI32(this.#clock)),
      i32.store(this.#run("clock"), i32.add(this.#clock, ONE)),
      rarely(this.#isDue("timedDue"), callCore("applyTimedSilently")),
      scopes.map(({ kind, tick: list }) => (list ? this.#forSettled(kind, this.#list(list)) : [])),
      scopes.some(({ incidents }) => incidents.length > 0) ? this.#incidents() : [],
      hasAnswers ? callCore("finishTickSilently") : this.#finish(),
      rarely(this.#hasEnded, returns(f64.const(0))),
    ];
    return [last.set(ENTITY.get), loopWhile([tick, i32.lt(this.#clock, last.get)], []), f64.const(0)];
  }

  #incidents(): Code {
    const { scopes, rollIncidents, delayedStarts } = this.#plan;
    const forAll = (step: (incident: TickPlan["scopes"][0]["incidents"][0]) => Code): Code =>
      scopes.map(({ kind, incidents }) => this.#forIndexes(kind, incidents.flatMap(step)));
    const update = [
      i32.store(this.#run("incidentsDue"), i32.const(FOREVER)),
      forAll(({ symbol, onTick }) => (onTick ? this.#tickActive(symbol, onTick) : [])),
      forAll(({ symbol, onTick, until }) => this.#resolveFinished(symbol, until, onTick)),
      rarely(firstOf(delayedStarts), callCore("startDelayedSilently")),
    ];
    const nextRoll = rollIncidents ? i32.fromWhole([ENTITY.set(ZERO), this.#value(rollIncidents)]) : i32.const(FOREVER);
    const roll = [i32.store(this.#run("rollsDue"), nextRoll), this.#drain];
    return [when(this.#isDue("incidentsDue"), update), when(this.#isDue("rollsDue"), roll)];
  }

  #tickActive(incident: IncidentSymbol, onTick: number): Code {
    const isOlder = i32.lt(i32.load(...this.#field(incident, "startedAt")), this.#clock);
    return when(i32.and(i32.loadByte(...this.#field(incident, "active")), isOlder), this.#list(onTick));
  }

  #resolveFinished(incident: IncidentSymbol, until: number, onTick: number): Code {
    const endsAt = i32.load(...this.#field(incident, "endsAt"));
    const isOver = i32.ge(this.#clock, endsAt);
    const isFinished = until ? choose(I32, isOver, ONE, f64.ne(this.#value(until), f64.const(0))) : isOver;
    const resolve = [
      i32.store(this.#run("site"), ZERO),
      callCore("requestResolve", i32.const(incident.record), ENTITY.get),
      callCore("drainSilently"),
    ];
    const due = this.#run("incidentsDue");
    const schedule =
      until || onTick ? i32.store(due, ZERO) : when(i32.lt(endsAt, i32.load(due)), i32.store(due, endsAt));
    return when(i32.loadByte(...this.#field(incident, "active")), when(isFinished, resolve, schedule));
  }

  #finish(): Code {
    const { late, offerEndings } = this.#plan;
    const isLast = i32.ge(this.#clock, i32.load(this.#out.target.memory.programField("maxTicks")));
    return [
      ENTITY.set(ZERO),
      late ? this.#list(late) : [],
      f64.store(this.#run("ticks"), f64.fromI32(this.#clock)),
      offerEndings ? [this.#value(offerEndings), DROP] : [],
      rarely(isLast, when(this.#hasEnded, [], i32.store(this.#run("ending"), i32.const(Builtin.Timeout)))),
    ];
  }

  /** Each index that may be in use. */
  #forIndexes({ roster, entities }: Kind, body: Code): Code {
    if (body.length === 0) return [];
    if (!roster) return countTo(this.#out, entities.length, ENTITY, body);
    const end = this.#out.temporary(I32);
    const pass = [body, ENTITY.set(i32.add(ENTITY.get, ONE))];
    return [ENTITY.set(ZERO), end.set(censusField(roster, "end")), loopWhile(i32.lt(ENTITY.get, end.get), pass)];
  }

  /** Those that were there before this tick, and still are. */
  #forSettled(kind: Kind, body: Code): Code {
    const { roster } = kind;
    if (!roster) return this.#forIndexes(kind, body);
    const settled = this.#out.temporary(I32);
    const isSettled = i32.below(i32.sub(serialOf(roster, ENTITY.get), ONE), settled.get);
    return [
      [callCore("catchUp", i32.const(roster.record)), DROP],
      settled.set(i32.load(roster.address.plus(Census.fields.lastSettled.offset))),
      this.#forIndexes(kind, when(isSettled, body)),
    ];
  }

  /** For the entity that `ENTITY` holds. */
  #value(formula: number): Code {
    const body = this.#bodies.get(formula);
    const size = body ? sizeOf(body, MAX_INLINED) : Infinity;
    if (!body || size > Math.min(MAX_INLINED, this.#room)) return callFormula(formula, ENTITY.get);
    this.#room -= size;
    return body;
  }

  #list(formula: number): Code {
    return [this.#value(formula), DROP, this.#drain];
  }

  /** Only incidents and removals queue anything. */
  get #drain(): Code {
    const { scopes, requests } = this.#plan;
    const mayQueue = scopes.some(({ kind, incidents }) => kind.roster || incidents.length > 0);
    return mayQueue ? rarely(firstOf(requests), callCore("drainSilently")) : [];
  }

  #field(incident: IncidentSymbol, name: "active" | "startedAt" | "endsAt"): [Address, Code] {
    return occurrenceField(this.#out, incident, this.#out.source.self, name);
  }

  #run(field: keyof typeof Run.fields): Address {
    return this.#out.target.memory.run(field);
  }

  #isDue(field: "timedDue" | "incidentsDue" | "rollsDue"): Code {
    return i32.ge(this.#clock, i32.load(this.#run(field)));
  }

  get #clock(): Code {
    return i32.load(this.#run("clock"));
  }

  get #hasEnded(): Code {
    return i32.ne(i32.load(this.#run("ending")), i32.const(NO_ENDING));
  }
}

const firstOf = (chain: Address): Code => i32.load(chain.plus(Chain.fields.first.offset));
