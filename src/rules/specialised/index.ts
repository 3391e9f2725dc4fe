// A second build of a world, for a long batch: it takes the scenario's numbers as known, and keeps whole ones as integers.

import { sumOf } from "../../common/numbers.ts";
import type { Steps } from "../../common/slices.ts";
import { emitSpecialised } from "../../compiler/emit/specialised/index.ts";
import type { Address } from "../../compiler/ir/image.ts";
import type { Interval } from "../../compiler/ir/nodes.ts";
import { addressOf, type Cell, strideOf } from "../../compiler/ir/symbols.ts";
import type { Facts } from "../../compiler/passes/specialise/facts.ts";
import { specialise } from "../../compiler/passes/specialise/index.ts";
import { between, exactly, isExact, join } from "../../compiler/passes/specialise/intervals.ts";
import { Survey } from "../../compiler/passes/specialise/survey.ts";
import { FIRST_FORMULA, Fill } from "../../generated/layout.ts";
import type { Placement } from "../memory.ts";
import type { FillValues } from "../starts.ts";
import { type Assumptions, givenOf } from "./given.ts";
import { SpecialisedTarget } from "./target.ts";
import { tickPlanOf } from "./tick-plan.ts";
import type { World } from "./world.ts";

/** `segments` are loaded after the scenario's own, and `end` takes the place of its end. */
export interface Specialised extends Pick<Placement, "segments" | "end"> {
  formulas: Uint8Array<ArrayBuffer>;
  formulaCount: number;
}

/** Past these, one step of compiling takes longer than a page may stall. */
const [MAX_NODES, MAX_INCIDENTS] = [20_000, 64];

/** The same fills, for cells that have become integers. */
function convertedFills({ fills }: World, facts: Facts): Record<"starts" | "metrics", FillValues[]> {
  const cells = [...facts.given.changing.keys()].filter((cell) => facts.stored(cell).isInteger);
  const cellAt = ({ value }: Address): Cell | undefined =>
    cells.find(({ address, kind }) => value >= address.value && value < address.value + 8 * kind.entities.length);
  return {
    starts: fills.starts.map((fill) => {
      const cell = cellAt(fill.target as Address);
      return cell ? { ...fill, integerStride: strideOf(facts.stored(cell)) } : fill;
    }),
    metrics: fills.metrics.map((fill) => {
      const source = fill.source as Address | undefined;
      const cell = source && cellAt(source);
      if (!cell) return fill;
      return {
        ...fill,
        source: addressOf(facts.stored(cell), (source.value - cell.address.value) / 8),
        isFromInteger: true,
      };
    }),
  };
}

function integerAt({ value: address }: Address, value: number): Placement["segments"][0] {
  const view = new DataView(new ArrayBuffer(4));
  view.setInt32(0, value, true);
  return { address, bytes: new Uint8Array(view.buffer) };
}

/** Undefined for a world that it does not suit. `from` is where the scenario's memory ends. */
export function* specialising(world: World, assumptions: Assumptions, from: number): Steps<Specialised | undefined> {
  const { compilation } = world;
  const { memory, symbols, searches } = compilation;
  // A trial tells outcomes apart by the bits of their state.
  if (compilation.functions.some(({ isTrial }) => isTrial) || symbols.incidents.size > MAX_INCIDENTS) return undefined;
  const survey = new Survey(compilation.functions);
  if (sumOf(survey.functions, ({ size }) => size) > MAX_NODES) return undefined;

  const [given, filled] = givenOf(world, survey, assumptions);
  const plan = tickPlanOf(world);
  const [functions, facts] = (yield* specialise({ survey, given, filled, plan, searches })) ?? [];
  if (!functions || !facts) return undefined;

  const target = new SpecialisedTarget(compilation);
  const encode = yield* emitSpecialised(functions, target, { ...plan, ...assumptions });
  const { starts, metrics } = convertedFills(world, facts);
  const lists = [starts, metrics].map((fills) => target.memory.tables.list(Fill, fills));
  const { segments, end } = target.place(from);
  const program = [
    integerAt(memory.programField("starts"), lists[0].value),
    integerAt(memory.programField("metrics"), lists[1].value),
    integerAt(memory.programField("tickLoop"), FIRST_FORMULA + functions.length - 1),
  ];
  return { formulas: encode(end), formulaCount: functions.length, segments: [...segments, ...program], end };
}

/** How large a study's numbers are taken to get: small enough that the product of two whole ones is an integer. */
const VARIED = { whole: 2 ** 15, other: 2 ** 60 };

/** For a number that has had these values. One that has moved is likely to move further. */
export function intervalFor(values: readonly number[]): Interval {
  const seen = values.map(exactly).reduce(join);
  if (isExact(seen)) return seen;
  const most = seen.isWhole ? VARIED.whole : VARIED.other;
  return join(seen, between(seen.low < 0 ? -most : 0, most, seen.isWhole));
}
