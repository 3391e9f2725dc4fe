// A world's whole tick as one loop, with only the phases that it has and its lists written out. It follows the core's
// `tick`, which other builds take, and test/compiler/specialised.test.ts holds the two to the same results.
import { Builtin, Census, Chain, FOREVER, NO_ENDING, type Run } from "../../../generated/layout.ts";
import { block, NOTHING } from "../../ir/build.ts";
import type { Address } from "../../ir/image.ts";
import { formulaOf } from "../../ir/incidents.ts";
import { type Exit, make, type Node, type NodeOf, walk } from "../../ir/nodes.ts";
import { SERIAL_BYTES } from "../../ir/rosters.ts";
import type { Cell, IncidentSymbol, Kind } from "../../ir/symbols.ts";
import { both, conditional, either, isCheap, MAX_COST, nested, selection } from "./branches.ts";
import { CLOCKS, field, forIndexes, variable } from "./engine.ts";
import { statement } from "./formulas.ts";
import { end, isPrefetched, needsNoQueue, occurrence, type RunFields, resolvesPlainly, start } from "./incidents.ts";
import { ANYTHING, INTEGERS, wholes } from "./intervals.ts";
import { asType, type Rewriter } from "./rewriter.ts";
import { after, arithmetic, comparison, expect, held, literal, ONE, using, ZERO } from "./values.ts";

/** Each number is a place in the function table, or 0. */
export interface TickPlan {
  /** The world first, then kinds from the outside in. */
  scopes: { kind: Kind; tick: number; incidents: IncidentSymbol[] }[];
  rollIncidents: number;
  late: number;
  offerEndings: number;
  /** With decks or decisions, the core plays the phases from those on. */
  hasAnswers: boolean;
  requests: Address;
  delayedStarts: Address;
  run(field: keyof typeof Run.fields): Address;
  maxTicks: number;
  maxEffects: number;
}

/** Up to this many entities, a kind's passes are written out, and its incidents are updated without a branch. */
const FEW_ENTITIES = 12;
const MAX_WRITTEN_NODES = 2500;

const callCore = (name: NodeOf<"callCore">["name"], ...args: Node[]): Node => make("callCore", "void", args, { name });
const isWaiting = (chain: Address): Node =>
  comparison(field(chain.plus(Chain.fields.first.offset), INTEGERS).get, "!=", ZERO);
const isFew = ({ roster, entities }: Kind): boolean => !roster && entities.length <= FEW_ENTITIES;

function mayQueue(list: Node): boolean {
  let isFound = false;
  walk(list, ({ op }) => (isFound ||= op === "request" || op === "remove" || op === "roll" || op === "call"));
  return isFound;
}

export class TickLoop {
  readonly #rewriter: Rewriter;
  readonly #plan: TickPlan;
  readonly #clock: Node;
  readonly #readClock: Node[];

  constructor(rewriter: Rewriter, plan: TickPlan) {
    this.#rewriter = rewriter;
    this.#plan = plan;
    const before = field(plan.run("clock"), wholes(0, plan.maxTicks - 1)).get;
    [this.#clock, this.#readClock] = held(arithmetic("+", before, ONE));
  }

  /** Its function takes the clock value to stop at in place of an entity. */
  build(): Node {
    const { scopes, hasAnswers, run } = this.#plan;
    const tick = arithmetic("-", this.#clock, ONE);
    this.#rewriter.shortcuts.set(scopes[0].kind.cells.get("tick") as Cell, tick);
    const exit: Exit = { isUsed: true };
    const last = { ...make("self", "integer", []), interval: CLOCKS };
    const phases = block([
      field(run("tick"), ANYTHING).set(tick),
      field(run("clock"), CLOCKS).set(this.#clock),
      nested(this.#isDue("timedDue"), callCore("applyTimedSilently")),
      ...scopes.map(({ kind, tick: list }) => (list ? this.#forSettled(kind, list) : NOTHING)),
      scopes.some(({ incidents }) => incidents.length > 0) ? this.#incidents() : NOTHING,
      hasAnswers ? callCore("finishTickSilently") : this.#finish(),
      nested(either(this.#hasEnded, comparison(this.#clock, ">=", last)), make("exit", "void", [], { exit })),
    ]);
    const body = after(this.#readClock, make("atClock", "void", [this.#clock, phases]));
    return make("exitable", "void", [make("loop", "void", [ONE, body])], { exit });
  }

  #incidents(): Node {
    const { scopes, rollIncidents, delayedStarts } = this.#plan;
    const forAll = (step: (incident: IncidentSymbol, entity: Node) => Node, only?: "onTick"): Node[] =>
      scopes.map(({ kind, incidents }) => {
        const chosen = incidents.filter((incident) => !only || formulaOf(incident, only));
        const size = chosen.reduce((sum, incident) => sum + this.#sizeOf(formulaOf(incident, only ?? "until")) + 20, 0);
        const pass = (entity: Node): Node => block(chosen.map((incident) => step(incident, entity)));
        return chosen.length > 0 ? this.#forEntities(kind, size, pass) : NOTHING;
      });
    const update = block([
      this.#run("incidentsDue").set(literal(FOREVER)),
      ...forAll((incident, entity) => this.#tickActive(incident, entity), "onTick"),
      scopes.some(({ incidents }) => incidents.some(isPrefetched)) ? callCore("prefetchEnds") : NOTHING,
      ...forAll((incident, entity) => this.#resolveFinished(incident, entity)),
      scopes.some(({ incidents }) => incidents.some(resolvesPlainly)) ? this.#expectRoom(ONE) : NOTHING,
      nested(isWaiting(delayedStarts), callCore("startDelayedSilently")),
    ]);
    const nextRoll = rollIncidents ? this.#rewriter.call(rollIncidents, ZERO, "integer") : literal(FOREVER);
    const roll = this.#drained(this.#run("rollsDue").set(nextRoll));
    return block([nested(this.#isDue("incidentsDue"), update), nested(this.#isDue("rollsDue"), roll)]);
  }

  #tickActive(incident: IncidentSymbol, entity: Node): Node {
    const isOlder = comparison(occurrence(incident, entity, "startedAt").get, "<", this.#clock);
    const holds = both(occurrence(incident, entity, "active").get, isOlder);
    return (isFew(incident.kind) ? conditional : nested)(holds, this.#list(formulaOf(incident, "onTick"), entity));
  }

  #resolveFinished(incident: IncidentSymbol, entity: Node): Node {
    const until = formulaOf(incident, "until");
    const [isActive, endsAt] = [occurrence(incident, entity, "active").get, occurrence(incident, entity, "endsAt").get];
    const isMet = until ? comparison(this.#rewriter.call(until, entity), "!=", ZERO) : ZERO;
    const isFinished = either(comparison(this.#clock, ">=", endsAt), isMet);
    const due = this.#run("incidentsDue");
    const schedule = due.set(until || formulaOf(incident, "onTick") ? ZERO : arithmetic("min", due.get, endsAt));
    if (!resolvesPlainly(incident)) {
      const record = literal(incident.record.value);
      const resolve = [
        this.#run("site").set(ZERO),
        callCore("requestResolve", record, entity),
        callCore("drainSilently"),
      ];
      const endsNext = comparison(endsAt, "==", arithmetic("+", this.#clock, ONE));
      const note = isPrefetched(incident) ? nested(endsNext, callCore("noteEnd", record, entity)) : NOTHING;
      return nested(isActive, conditional(isFinished, block(resolve), block([schedule, note])));
    }
    if (!isFew(incident.kind) || !isCheap(isMet))
      return nested(isActive, conditional(isFinished, end(incident, entity), schedule));
    return using(both(isActive, isFinished, 2 * MAX_COST.term), (isOver) =>
      block([conditional(isOver, end(incident, entity)), conditional(isActive, schedule)]),
    );
  }

  #finish(): Node {
    const { late, offerEndings, maxTicks, run } = this.#plan;
    const isLast = comparison(this.#clock, ">=", literal(maxTicks));
    const ending = this.#run("ending");
    return block([
      late ? this.#list(late, ZERO) : NOTHING,
      field(run("ticks"), ANYTHING).set(this.#clock),
      offerEndings ? this.#offer(offerEndings) : NOTHING,
      nested(isLast, ending.set(selection(this.#hasEnded, ending.get, literal(Builtin.Timeout)))),
    ]);
  }

  #offer(endings: number): Node {
    this.#rewriter.shortcuts.set(this.#plan.scopes[0].kind.cells.get("ticks") as Cell, this.#clock);
    return statement(this.#rewriter.call(endings, ZERO));
  }

  /** `size` is that of one pass. */
  #forEntities(kind: Kind, size: number, pass: (entity: Node) => Node): Node {
    const growth = size * (kind.entities.length - 1);
    if (!isFew(kind) || growth > MAX_WRITTEN_NODES || growth > this.#rewriter.setting.room)
      return forIndexes(kind, pass);
    return block(kind.entities.map((_, index) => pass(asType(kind, literal(index)))));
  }

  /** Those that were there before this tick, and still are. */
  #forSettled(kind: Kind, list: number): Node {
    const { roster } = kind;
    if (!roster) return this.#forEntities(kind, this.#sizeOf(list), (entity) => this.#list(list, entity));
    const [settled, setup] = held(field(roster.address.plus(Census.fields.lastSettled.offset), INTEGERS).get);
    const pass = (entity: Node): Node =>
      using(field(roster.serials, INTEGERS, entity, SERIAL_BYTES).get, (serial) =>
        nested(both(comparison(serial, ">", ZERO), comparison(serial, "<=", settled)), this.#list(list, entity)),
      );
    const catchUp = { ...callCore("catchUp", literal(roster.record.value)), type: "integer" } as const;
    return after([statement(catchUp), ...setup], forIndexes(kind, pass));
  }

  #list(formula: number, entity: Node): Node {
    const rewriter = this.#rewriter;
    const queued = variable(INTEGERS);
    const run: RunFields = (name) => (name === "clock" ? { ...this.#run(name), get: this.#clock } : this.#run(name));
    let isServed = false;
    if (needsNoQueue(rewriter, rewriter.setting.survey.of(formula).source.body))
      rewriter.serve = ({ action, incident }, own) => {
        isServed = true;
        const resolve = (): Node => conditional(occurrence(incident, own, "active").get, end(incident, own));
        const count = queued.set(make("math", "integer", [queued.get, ONE], { name: "+" }));
        return block([count, action === "start" ? start(rewriter, run, incident, own) : resolve()]);
      };
    const list = statement(rewriter.call(formula, entity));
    rewriter.serve = undefined;
    return isServed ? block([queued.declare(ZERO), list, this.#expectRoom(queued.get)]) : this.#drained(list);
  }

  /** The queue would have failed the run, had its pool been this nearly full. */
  #expectRoom(effects: Node): Node {
    const { maxEffects, run } = this.#plan;
    const free = arithmetic("-", literal(maxEffects), field(run("usedEffects"), wholes(0, maxEffects)).get);
    return expect(comparison(effects, "<=", free));
  }

  #drained(list: Node): Node {
    return mayQueue(list) ? block([list, nested(isWaiting(this.#plan.requests), callCore("drainSilently"))]) : list;
  }

  #sizeOf(formula: number): number {
    return formula ? this.#rewriter.setting.survey.of(formula).size : 0;
  }

  #run(name: keyof typeof Run.fields): ReturnType<RunFields> {
    return field(this.#plan.run(name), INTEGERS);
  }

  #isDue(name: "timedDue" | "incidentsDue" | "rollsDue"): Node {
    return comparison(this.#clock, ">=", this.#run(name).get);
  }

  get #hasEnded(): Node {
    return comparison(this.#run("ending").get, "!=", literal(NO_ENDING));
  }
}
