// A gate as one batch found it, and the zones that it should lie in.

import type { GateResult } from "../../batch/gates.ts";
import { clamp } from "../../common/numbers.ts";

/** An open side is infinite. */
export type Zone = readonly [low: number, high: number];

export interface Reading {
  gate: GateResult;
  /** NaN if it has none. */
  value: number;
  /** True if it passes in this batch and, where that was played too, in the batch that `check` plays. */
  holds: boolean;
  passesCheck: boolean;
  /** How far its 95% interval reaches in this batch, and how far it would in a full one. */
  noise: number;
  fullNoise: number;
  band: Zone;
  extent: Extent;
  /** The middle half of its band, or a safe distance from its one bound. */
  target: Zone;
  /** The band and the target, narrowed so that they are still met on another seed, and in `check`. */
  safe: Zone;
  aim: Zone;
}

/** What a gate's value can be: certain for a formula of rates, likely for means of yes or no, and else a guess. */
export interface Extent {
  zone: Zone;
  basis: "rates" | "yes or no" | "sample";
  /** What its formula gives for single runs. It shows that a sum of endings' rates, or a conditional rate, ends at 1. */
  ofRuns?: Zone;
}

export interface Context {
  /** The size of this batch, of the one that `check` plays, and of a full one. */
  runs: number;
  own: number;
  full: number;
  extent: Extent;
  /** The same gate in the batch that `check` plays. */
  inCheck?: GateResult;
}

/** A one-sided gate should clear its bound by this many times its interval's reach: about three standard errors. */
const CLEARANCE = 1.5;
/** An interval that is open toward the bound hides a long tail, which its other side understates. */
const CLEARANCE_IF_OPEN = 3;

export function readingOf(gate: GateResult, { runs, own, full, extent, inCheck = gate }: Context): Reading {
  const value = gate.value ?? NaN;
  // The shorter side, which is 0 where every run agrees. An interval may be open on either side, or on both.
  const reach = Math.min(value - (gate.low ?? -Infinity), (gate.high ?? Infinity) - value);
  const noise = Number.isFinite(reach) ? reach : 0;
  const fullNoise = noise * Math.sqrt(runs / full);
  const band: Zone = [gate.min ?? -Infinity, gate.max ?? Infinity];
  const isOpen = (gate.min === null ? gate.high : gate.low) === null;
  const target = targetOf(band, extent, (isOpen ? CLEARANCE_IF_OPEN : CLEARANCE) * noise * Math.sqrt(runs / own));

  // No margin is kept against a side that the value cannot pass.
  const inset = Math.min(fullNoise, (Math.min(target[1], extent.zone[1]) - Math.max(target[0], extent.zone[0])) / 4);
  const narrowed = ([low, high]: Zone): Zone => [low + Math.max(0, inset), high - Math.max(0, inset)];
  // The runs of `check` are the first of a full batch, so its value keeps about this offset as the numbers move.
  const offset = (inCheck.value ?? value) - value || 0;
  const [low, high] = narrowed(band);
  const both: Zone = [Math.max(low, band[0] - offset), Math.min(high, band[1] - offset)];
  const safe = both[0] <= both[1] ? both : ([low, high] as const);
  const [aimLow, aimHigh] = narrowed(target).map((edge) => clamp(edge, ...safe));
  const holds = gate.passed && inCheck.passed;
  return {
    gate,
    value,
    holds,
    passesCheck: inCheck.passed,
    noise,
    fullNoise,
    band,
    extent,
    target,
    safe,
    aim: [aimLow, aimHigh],
  };
}

/** Beside an objective, a gate only has to hold. It keeps three standard errors of a full batch clear of its bounds. */
export function asConstraint(reading: Reading): Reading {
  const { band, safe, extent, fullNoise } = reading;
  const margin = Math.min((CLEARANCE - 1) * fullNoise, (safe[1] - safe[0]) / 4);
  const aim: Zone = [safe[0] + margin * +(band[0] > extent.zone[0]), safe[1] - margin * +(band[1] < extent.zone[1])];
  return { ...reading, target: band, aim };
}

function targetOf(band: Zone, extent: Extent, clearance: number): Zone {
  const [min, max] = band;
  const [least, most] = extent.zone;
  const cannotFail = extent.basis === "rates" && min <= least && max >= most && !Number.isFinite(max - min);
  if (cannotFail || isImpossible({ band, extent })) return [within(min, extent.zone), within(max, extent.zone)];
  if (Number.isFinite(max - min)) {
    const isCut = extent.basis !== "sample" && min <= most && max >= least;
    const [low, high] = isCut ? [Math.max(min, least), Math.min(max, most)] : band;
    return [low + (high - low) / 4, high - (high - low) / 4];
  }
  // At most halfway to the end of what the value can be.
  const rooms = [extent.zone, extent.ofRuns ?? extent.zone].map(([low, high]) =>
    Number.isFinite(min) ? high - min : max - low,
  );
  const margin = Math.min(clearance, ...rooms.filter((room) => room >= 0).map((room) => room / 2));
  return [min + margin, max - margin];
}

const within = (edge: number, zone: Zone): number => (Number.isFinite(edge) ? clamp(edge, ...zone) : edge);

/** True if its band lies wholly outside what its rates can give, as when it is written in percent. */
export function isImpossible({ band: [min, max], extent }: Pick<Reading, "band" | "extent">): boolean {
  return extent.basis === "rates" && (min > extent.zone[1] || max < extent.zone[0]);
}

/** 0 inside the zone, and infinite without a value. */
export function distanceFrom([low, high]: Zone, value: number): number {
  return Number.isNaN(value) ? Infinity : Math.max(0, low - value, value - high);
}

/** Inside its band, and inside its target as far as its batch can tell. */
export function isNearTarget({ holds, target, value, noise }: Reading): boolean {
  return holds && distanceFrom(target, value) <= noise;
}

/** It fails, or holds so narrowly that another seed may fail it. */
export const isUnsafe = ({ holds, safe, value }: Reading): boolean => !holds || distanceFrom(safe, value) > 0;
