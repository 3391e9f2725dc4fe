// Arithmetic, locals and control flow.
import { Fault, FORGIVEN_GAP, FORGIVEN_SHARE } from "../../generated/layout.ts";
import { isLiteral, type Node, type NodeOf } from "../ir/nodes.ts";
import { ARGUMENT, type Emitters, ENTITY, type FunctionEmitter, SCRATCH, SITE, valueType } from "./function.ts";
import { maskedProduct } from "./masks.ts";
import { selection } from "./selection.ts";
import { table } from "./tables.ts";
import { Assembler } from "./wasm/assembler.ts";
import { branchOn, type Code, choose, F64, f64, I32, i32, returns, select, when } from "./wasm/code.ts";
import { type CoreFunction, callCore, callFormula, parametersOf } from "./wasm/module.ts";

export const COMPARISONS = { "==": f64.eq, "!=": f64.ne, "<": f64.lt, "<=": f64.le, ">": f64.gt, ">=": f64.ge };

const WHOLE_COMPARISONS = { "==": i32.eq, "!=": i32.ne, "<": i32.lt, "<=": i32.le, ">": i32.gt, ">=": i32.ge };

const isI32 = (node: Node): boolean => (node.op === "const" ? (node.value | 0) === node.value : node.type !== "number");
const asI32 = (out: FunctionEmitter, node: Node): Code =>
  node.op === "const" ? i32.const(node.value) : out.emit(node);

const isNonzeroLiteral = (node: Node): boolean => node.op === "const" && Math.abs(node.value) > 0;

/** Such as the number of cards to move, which is rounded only in case. */
function isUsuallyWhole(node: Node): boolean {
  if (node.op === "finite") return isUsuallyWhole(node.args[0]);
  return node.op === "math" ? node.name === "+" || node.name === "-" : node.op !== "draw";
}

/** Of a whole number by a literal one, as in `tick % 7`, it needs no call. */
function remainder(dividend: Code, divisor: number): Code {
  const whole = i32.fromWhole(SCRATCH.get);
  const isPlain = i32.and(f64.eq(SCRATCH.tee(dividend), f64.fromI32(whole)), i32.ge(whole, i32.const(0)));
  const general = callCore("modulo", SCRATCH.get, f64.const(divisor));
  return choose(F64, isPlain, f64.fromI32(i32.remainder(whole, i32.const(divisor))), general);
}

/** True if a number of this size falls short by no more than binary error. */
function isForgiven(gap: Code, size: Code): Code {
  return i32.and(f64.le(gap, f64.mul(size, f64.const(FORGIVEN_SHARE))), f64.le(gap, f64.const(FORGIVEN_GAP)));
}

/** Rounds one way, unless the whole number on the other side is only binary error away. */
function roundTowards(value: Code, usual: typeof f64.floor, other: typeof f64.floor): Code {
  const x = SCRATCH.get;
  return select(other(SCRATCH.tee(value)), usual(x), isForgiven(f64.abs(f64.sub(other(x), x)), f64.abs(x)));
}

/** As the core's function of this name. */
export function roundHalfAway(value: Code): Code {
  const size = f64.abs(SCRATCH.get);
  const gap = f64.sub(f64.const(0.5), f64.sub(size, f64.trunc(size)));
  return [SCRATCH.set(value), f64.copysign(f64.add(f64.trunc(size), f64.fromI32(isForgiven(gap, size))), SCRATCH.get)];
}

const inCore =
  (name: CoreFunction) =>
  (...args: Code[]): Code =>
    callCore(name, args);

const MATHS: Record<string, (...args: Code[]) => Code> = {
  "+": f64.add,
  "-": f64.sub,
  "*": f64.mul,
  "/": f64.div,
  "%": inCore("modulo"),
  "^": inCore("power"),
  negate: f64.neg,
  min: f64.lesser,
  max: f64.greater,
  lesser: f64.pseudoMin,
  greater: f64.pseudoMax,
  abs: f64.abs,
  floor: (x) => roundTowards(x, f64.floor, f64.ceil),
  ceil: (x) => roundTowards(x, f64.ceil, f64.floor),
  round: roundHalfAway,
  sqrt: f64.sqrt,
  exp: inCore("exp"),
  log: inCore("log"),
  sin: inCore("sin"),
  cos: inCore("cos"),
};

function setLocal(out: FunctionEmitter, { local, args: [value] }: NodeOf<"let" | "set">): Code {
  return out.variable(local).set(out.as(local.type, value));
}

export const VALUES = {
  const: (_, { type, value }) => (type === "number" ? f64.const(value) : i32.const(value)),
  self: () => ENTITY.get,
  argument: () => ARGUMENT.get,
  get: (out, { local }) => out.variable(local).get,
  let: setLocal,
  set: setLocal,

  // Folds on the wasm stack, so that a thousand arguments do not nest a thousand deep.
  math(out, { name, args }) {
    const [first, second] = args;
    if (name === "round" && isUsuallyWhole(first))
      return choose(
        F64,
        f64.eq(f64.trunc(SCRATCH.tee(out.number(first))), SCRATCH.get),
        SCRATCH.get,
        roundHalfAway(SCRATCH.get),
      );
    // Only the two zeros need more care than this.
    if ((name === "min" || name === "max") && args.length === 2 && args.some(isNonzeroLiteral)) {
      const [value, limit] = isNonzeroLiteral(second) ? args : [second, first];
      return (name === "min" ? f64.pseudoMin : f64.pseudoMax)(out.number(value), out.number(limit));
    }
    if (args.length === 1) return MATHS[name](out.number(first));
    const masked = name === "*" && maskedProduct(out, args);
    if (masked) return masked;
    if (name === "%" && args.length === 2 && second.op === "const" && isI32(second) && second.value > 0)
      return remainder(out.number(first), second.value);
    return args.map((arg, index) => (index === 0 ? out.number(arg) : MATHS[name]([], out.number(arg))));
  },
  compare(out, { operator, args }) {
    if (!out.source.isTrial && args.every((arg) => arg.type !== "void" && isI32(arg)))
      return WHOLE_COMPARISONS[operator](asI32(out, args[0]), asI32(out, args[1]));
    const [a, b] = [out.number(args[0]), out.number(args[1])];
    return out.source.isTrial
      ? COMPARISONS[operator](callCore("trialCompare", a, b), f64.const(0))
      : COMPARISONS[operator](a, b);
  },
  not: (out, { args }) => i32.eqz(out.emit(args[0])),
  finite: (out, { fault, args }) => out.finite(out.number(args[0]), fault),
  nonzero: (out, { args }) => [
    out.failIf(f64.eq(SCRATCH.tee(out.number(args[0])), f64.const(0)), Fault.DivisionByZero),
    SCRATCH.get,
  ],
  orElse: (out, { args: [value, fallback] }) =>
    choose(F64, f64.eq(SCRATCH.tee(out.number(value)), SCRATCH.get), SCRATCH.get, out.number(fallback)),
  table,

  block: (out, { args }) => args.map((arg) => out.emit(arg)),
  if(out, { type, args }) {
    const holds = out.emit(args[0]);
    const [then, otherwise] = out.sometimes(() => [out.as(type, args[1]), out.as(type, args[2])]);
    return type === "void" ? when(holds, then, otherwise) : choose(valueType(type), holds, then, otherwise);
  },
  select: selection,
  switch(out, { type, args: [which, ...cases] }) {
    const values = out.sometimes(() => cases.map((one) => out.as(type, one)));
    return branchOn(valueType(type), which.type === "number" ? i32.fromF64(out.emit(which)) : out.emit(which), values);
  },
  site(out, { site, args, isInValue }) {
    const body = args[0];
    const { target, source } = out;
    const siteId = i32.const(target.sites.push(site) - 1);
    if (isLiteral(body) && source.self.op === "const" && !target.traced) {
      // Many sites may share this node, so they share its code too.
      const emit = (): Assembler => new Assembler().write(out.within({ siteId: SITE.get }, () => out.emit(body)));
      return [SITE.set(siteId), target.shared(SITE, body, emit)];
    }
    const code = out.within({ site, siteId }, () => out.emit(body));
    return source.isTrial && !isInValue ? [callCore("trialStatement"), code] : code;
  },
  missing: () => returns(f64.const(NaN)),
  call(out, { type, formula, args }) {
    const result = callFormula(formula, out.emit(args[0]));
    return type === "number" ? result : i32.fromF64(result);
  },
  callCore: (out, { name, args }) =>
    callCore(
      name,
      parametersOf(name).map((type, index) => (type === F64 ? out.number(args[index]) : out.emit(args[index]))),
    ),
  earliest(out, { args: [first, ...rest] }) {
    const [soonest, next] = [out.temporary(I32), out.temporary(I32)];
    const take = (clock: Code): Code =>
      soonest.set(select(next.tee(clock), soonest.get, i32.lt(next.get, soonest.get)));
    return [soonest.set(out.emit(first)), rest.map((clock) => take(out.emit(clock))), soonest.get];
  },
} satisfies Partial<Emitters>;
