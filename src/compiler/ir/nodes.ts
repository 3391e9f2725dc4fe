// The IR: a typed tree of plain data, in which every name is resolved and every check of a run is a node.
import type { Path } from "../../scenario/data.ts";
import type { Comparison } from "../syntax/expression.ts";
import type { AssignOperator } from "../syntax/statement.ts";
import type { ChoiceSymbol } from "./choices.ts";
import type { Address } from "./image.ts";
import type {
  CardSymbol,
  Cell,
  IncidentSymbol,
  Kind,
  Link,
  NameList,
  Pile,
  Saying,
  Site,
  Span,
  Stage,
} from "./symbols.ts";

/** A `Kind` is the type of its entities. Wherever a number is expected, any type but `void` serves as one. */
export type Type = "number" | "truth" | "integer" | "void" | Kind;

/** Bits for what a node, or any node below it, does besides giving a value. A function's locals do not count. */
export const Effect = { Reads: 1, Writes: 2, Draws: 4, MayFail: 8 } as const;

/** What a number can be. With infinite ends it can be anything, NaN included. */
export interface Interval {
  low: number;
  high: number;
  isWhole: boolean;
}

/** One whose type is a kind is a named entity. */
export interface Local {
  type: Type;
  /** The list that its value came from. */
  of?: NameList;
  /** Set for a function's argument that is a pile or a link. Its value is then the entity that has it. */
  over?: Pile | Link;
  /** For a named entity: it may be `none`, and then reading its values fails, and writing them does nothing. */
  mayBeNone?: boolean;
  /** The optimiser's bound on its absolute value. */
  magnitude?: number;
  /** In a specialised build: it may be set again after its `let`. */
  isChanged?: boolean;
}

/** The end of a loop or of an inlined function, to which a statement inside may jump. */
export interface Exit {
  isUsed: boolean;
}

/** Only a specialised build has the last four: bitwise and, a division that rounds down, and `min` and `max` where nothing is NaN. */
export type MathName =
  | ("+" | "-" | "*" | "/" | "%" | "^" | "negate" | "min" | "max" | "abs" | "floor" | "ceil" | "round")
  | ("sqrt" | "exp" | "log" | "sin" | "cos")
  | ("&" | "quotient" | "lesser" | "greater");

/** `die` is one die whose sides are a literal. */
export type Distribution =
  | ("chance" | "pick" | "die" | "dice" | "keptDice" | "explodingDice" | "poisson" | "binomial")
  | ("uniform" | "normal" | "lognormal" | "triangular" | "exponential");

export interface Draw {
  /** Names its random stream. */
  label: string;
  /** In a trial, where its outcome is forced: the values that the rest of the trial depends on. */
  live?: (Cell | Span | Local)[];
}

/** Its first argument is the entity whose members it covers, and the others run inside each member in turn. */
export interface Loop {
  kind: Kind;
  entity: Local;
  /** With this, it covers each copy in the first argument's pile, or each of its neighbours. */
  over?: Pile | Link;
  /**
   * A specialised build notes these two before it rewrites the loop: whether the code around it draws as the entity
   * whose members it covers, and whether its terms draw, so that it takes a pile's copies one by one.
   */
  isOwn?: boolean;
  isByCopy?: boolean;
}

/** These appear only in a specialised build. */
interface SpecialisedOperations {
  /** (value): a whole number, as an integer. One that `isChecked` fails outside the node's interval. */
  narrow: { isChecked: boolean };
  /** (condition): fails unless it holds. */
  expect: undefined;
  /** (index): that item. */
  item: { integers: Int32Array };
  /** (entity, body): the body draws from that entity's streams and, if it `isCall`, as if no loop were around it. */
  inside: { isCall: boolean };
  /** (condition, body): a `while` with no limit, whose passes are no concern of its draws. */
  loop: undefined;
  /** (clock, body): the body runs at that value of the clock. */
  atClock: undefined;
  /** (mask): the place of its lowest bit that is set. */
  lowestBit: undefined;
  /** (): follows a `sift`, for a pile that is kept as running totals. */
  addUpSieve: { pile: Pile };
}

export type SpecialisedOp = keyof SpecialisedOperations;

/** Each operation's fields. The comments name its arguments. */
interface Operations extends SpecialisedOperations {
  const: { value: number };
  /** The two parameters of every function. */
  self: undefined;
  argument: undefined;
  get: { local: Local };
  /** (value). A `let` declares its local for the rest of the enclosing block. */
  let: { local: Local };
  set: { local: Local };

  /** (a, ...), folded from the left. */
  math: { name: MathName };
  compare: { operator: Comparison };
  not: undefined;
  /** (value), after failing unless it is so. */
  finite: { fault: number };
  nonzero: undefined;
  /** (value, fallback if that is NaN) */
  orElse: undefined;
  /** (key). NaN if `lookup` finds no row. */
  table: { name: "lookup" | "interpolate"; keys: Address; values: Address };

  /** (...). It has the value of the last. */
  block: undefined;
  /** (condition, then, otherwise) */
  if: undefined;
  /** The same, but both values are worked out. Only a fault in the one that is chosen counts. */
  select: undefined;
  /** (which, ...cases): the value of one case, counted from 0. */
  switch: undefined;
  /** (condition, body) */
  repeat: { count: number };
  /** (condition, body, count?): it fails where it would make more than `maxPasses`. */
  while: { maxPasses: number };
  /** (body), which an `exit` inside it leaves. */
  exitable: { exit: Exit };
  exit: { exit: Exit };
  /** (which, body): one of `count` passes in a tick, each with draws of its own. */
  pass: { count: number };
  /** (body): one formula or statement of the scenario, which is the cause of whatever the body does. */
  site: { site: Site /** In a trial: it lies within a value, so it starts no statement. */; isInValue?: boolean };
  /** (condition, ...values). It has no effects, since only a replay evaluates it. */
  say: { saying: Saying };
  /** Leaves the function, which then has no value. */
  missing: undefined;
  /** (entity) */
  call: { formula: number; effects: number };
  /** (...) */
  callCore: {
    name:
      | ("offerEnding" | "note" | "catchUp" | "requestResolve" | "noteEnd" | "prefetchEnds")
      | `${"applyTimed" | "drain" | "startDelayed" | "finishTick"}Silently`;
  };

  /** (index), after failing unless it is that of an entity of the node's type. */
  entityAt: undefined;
  /** (entity): that entity's number among these. */
  column: { values: Float64Array };
  /** (entity): the entity of the node's type that holds it. */
  ancestor: undefined;
  /** (holder): how many entities a loop would cover. */
  size: Omit<Loop, "entity">;
  /** (index, body): nothing happens if the index is `none`. */
  with: { kind: Kind; entity: Local };
  /** (holder, body, order?): lowest first, by an order that is worked out for all before the first body runs. */
  each: Loop;
  /** (holder, term) */
  total: Loop;
  /** (holder, value, condition?) */
  extreme: Loop & { beats: "<" | ">" };
  /** (entity), of a kind with a roster: whether any entity is at that index, whether a newcomer is, or the declared one. */
  exists: undefined;
  isNewcomer: undefined;
  isDeclared: { kind: Kind };
  /** (parent): a newcomer, still without its start values. It fails if there is no room. */
  spawn: undefined;
  /** (entity): tells a replay of a newcomer. */
  announce: undefined;
  /** (entity). One that `isTried` is not traced, and ends no effect. */
  remove: { isAfterList?: boolean; isTried?: boolean };
  /** (entity, entity): the fewest steps from one to the other, or `none`. */
  distance: { link: Link };

  /** (owner, design) */
  copies: { pile: Pile };
  /** (owner, design, copies): new cards of this many consecutive designs, for a start. */
  stock: { pile: Pile; designs: number };
  /** (owner, condition): counts the cards that meet it into the pile's `sieve`. */
  sift: Loop & { over: Pile };
  /**
   * (owner, owner, design?): one copy of a design that is there, or else every card. If it `isSifted`, only the cards
   * in the sieve count, and they leave that too. One that `isTried` is not traced, and one that `isPicked` directly
   * follows the pick of its card.
   */
  move: { from: Pile; to: Pile; isSifted?: boolean; isRefill?: boolean; isTried?: boolean; isPicked?: boolean };

  /** (entity). `base` is what a write replaces: a parameter without its modifiers, or a stock's exact level. */
  read: { cell: Cell };
  base: { cell: Cell };
  /** (entity, value): the value, held to the cell's bounds, or after failing unless it is in the cell's list. */
  bounded: { cell: Cell };
  /** (entity, value, ticks?). `held` is a modifier that lasts as long as its incident. */
  assign: { cell: Cell; operator: AssignOperator; timing: "now" | "over" | "for" | "held" };
  /** Memory that no formula names. `store` takes (value). What `isAmount` is finite, and not negative. */
  load: { address: Address; isAmount?: boolean };
  store: { address: Address };
  /** (entity) */
  active: { incident: IncidentSymbol };
  startedNow: { incident: IncidentSymbol };
  times: { counted: IncidentSymbol | CardSymbol };
  ended: { ending: number };
  /** The run's number. */
  run: undefined;
  /** (entity, delay?) */
  request: { action: "start" | "resolve"; incident: IncidentSymbol };
  /** (delay) */
  deal: { card: CardSymbol };

  /** (...) */
  draw: Draw & { name: Distribution };
  /** (holder, weight) */
  pickEntity: Draw & Loop;
  /**
   * (when, chance, weight): offers the incident if it comes up, and gives the clock at which to roll again.
   * A specialised build settles `skipsAhead` before it rewrites the condition.
   */
  roll: Draw & { incident: IncidentSymbol; isRare: boolean; isOnce: boolean; skipsAhead?: boolean };
  /** (clock, ...) */
  earliest: undefined;

  /** (body), which holds the four steps below and the options' effects. */
  ask: { choice: ChoiceSymbol };
  /** (entity, score): adds the option `first` plus that entity to the `count` on offer. */
  offer: { choice: ChoiceSymbol; first: number; count: Local };
  /** (chooser, count): as the core's `choose`. The run may take another branch here. */
  choose: { choice: ChoiceSymbol };
  /** (count): one of the options on offer, at random. */
  drawOffer: Draw & { choice: ChoiceSymbol };
  /** (chooser, option) */
  take: { choice: ChoiceSymbol };

  /** (...live locals): where the exact solver may merge ways through a tick, or a choice is about to be made. */
  point: { id: number; isQueued: boolean; isChoice: boolean; hasLocals: boolean };

  /** For trying effects out. `overwrite` takes (entity, value), and is a bare store. */
  backup: { cell: Cell };
  overwrite: { cell: Cell };
  restore: { cell: Cell };
  /** The same for state that has no cell, such as a pile. */
  backupSpan: { span: Span };
  restoreSpan: { span: Span };
  /** The mean of a trial over the outcomes of its draws. */
  expectation: { formula: number };
}

export type Op = keyof Operations;

export interface Common<O extends Op> {
  op: O;
  type: Type;
  args: readonly Node[];
  effects: number;
  /** Its offset in the text of the enclosing `site`. */
  at: number;
  /** In a specialised build, every value has one. */
  interval?: Interval;
}

export type NodeOf<O extends Op> = {
  [P in O]: Common<P> & (Operations[P] extends object ? Operations[P] : unknown);
}[O];
export type Node = NodeOf<Op>;

export interface FunctionOptions {
  /** The key that it compiles. */
  path: Path;
  /** The kind whose entities it runs for; the world by default. */
  owner?: Kind;
  stage?: Stage;
  /** What it returns after a fault, which otherwise ends the run. */
  onFault?: Node;
  /** Its draws are forced, to weigh an option. */
  isTrial?: boolean;
  /** It only tries effects out, so it says nothing. */
  isSilent?: boolean;
  /** It runs in few ticks, so its draws generate few words. */
  isSeldom?: boolean;
  /** It pays a share of an `over`, whose cause stays the statement that began it. */
  paysShare?: boolean;
  /** It is called only for these entities of its owner, so its draws need streams for no others. */
  only?: { first: number; count: number };
}

export interface IrFunction extends FunctionOptions {
  self: Node;
  body: Node;
  /** An upper bound on the operations that it runs in a tick. */
  steps: number;
}

const { Reads, Writes, Draws, MayFail } = Effect;

/** Whatever joins a queue may find it full. */
const OWN_EFFECTS: Partial<Record<Op, number>> = {
  finite: MayFail,
  while: MayFail,
  nonzero: MayFail,
  expect: MayFail,
  addUpSieve: Writes,
  entityAt: MayFail,
  with: MayFail,
  table: Reads,
  read: Reads,
  base: Reads,
  load: Reads,
  active: Reads,
  startedNow: Reads,
  times: Reads,
  ended: Reads,
  run: Reads,
  backup: Reads,
  backupSpan: Reads,
  restoreSpan: Writes,
  size: Reads,
  each: Reads,
  total: Reads,
  extreme: Reads,
  distance: Reads,
  exists: Reads,
  isNewcomer: Reads,
  isDeclared: Reads,
  spawn: Reads | Writes | MayFail,
  announce: Writes,
  remove: Reads | Writes | MayFail,
  copies: Reads,
  sift: Reads | Writes,
  stock: Writes | MayFail,
  move: Reads | Writes | MayFail,
  expectation: Reads | Writes,
  bounded: Reads | MayFail,
  assign: Reads | Writes | MayFail,
  request: Writes | MayFail,
  deal: Writes | MayFail,
  store: Writes,
  overwrite: Writes,
  restore: Writes,
  callCore: Writes,
  offer: Writes,
  choose: Reads | Writes | MayFail,
  drawOffer: Reads | Draws,
  take: Writes,
  draw: Draws,
  pickEntity: Reads | Draws,
  roll: Reads | Writes | Draws | MayFail,
};

/** Without those of its arguments. */
export const ownEffects = (op: Op): number => OWN_EFFECTS[op] ?? 0;

function effectsOf(op: Op, args: readonly Node[]): number {
  if (op === "say") return 0;
  let effects = ownEffects(op);
  for (let index = 0; index < args.length; index++) effects |= args[index].effects;
  return effects;
}

type Bare = { [O in Op]: Operations[O] extends undefined ? O : never }[Op];

export function make(op: Bare, type: Type, args: readonly Node[]): Node;
export function make<O extends Op>(op: O, type: Type, args: readonly Node[], fields: Operations[O]): Node;
export function make(op: Op, type: Type, args: readonly Node[], fields?: object): Node {
  return { op, type, args, effects: effectsOf(op, args), at: args.length > 0 ? args[0].at : 0, ...fields } as Node;
}

export function withArgs(node: Node, args: readonly Node[]): Node {
  return { ...node, args, effects: effectsOf(node.op, args) | (node.op === "call" ? node.effects : 0) };
}

/** Visits each node but the constants, after its arguments, with the site that it lies in. */
export function walk(node: Node, visit: (node: Node, site?: Site) => void, site?: Site): void {
  const { op, args } = node;
  if (op === "const") return;
  const inner = op === "site" ? node.site : site;
  for (let index = 0; index < args.length; index++) walk(args[index], visit, inner);
  visit(node, site);
}

/** An assignment with nothing but numbers in it. */
export function isLiteral({ op, args }: Node): boolean {
  return op === "assign" && args[0].op === "const" && args[1].op === "const" && (args[2]?.op ?? "const") === "const";
}

/** Looking ahead for a roll's next success skips its condition on most ticks, which must not hide an error in it. */
export function skipsAhead(node: Node): boolean {
  return node.op === "roll" && (node.skipsAhead ?? (node.isRare && !(node.args[0].effects & Effect.MayFail)));
}

export function termsDraw({ args }: Pick<Node, "args">): boolean {
  return args.some(({ effects }, place) => place > 0 && effects & Effect.Draws);
}

/** True if they are one expression, wherever each stands. No two draws are, since their labels differ. */
export function isSame(a: Node, b: Node): boolean {
  const keys = Object.keys(a) as (keyof Node)[];
  return (
    keys.every((key) => key === "at" || key === "args" || a[key] === b[key]) &&
    a.args.length === b.args.length &&
    a.args.every((arg, index) => isSame(arg, b.args[index]))
  );
}
