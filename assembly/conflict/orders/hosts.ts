// The two sides of a battle that a commander has in mind, and the fire of each.

import { List } from "../../run/list";
import { Contingents, Host, TYPE_BLOCK } from "../command-state";
import { ForceType } from "../force-types";
import { Force } from "../forces";
import { Sighting } from "../intelligence";
import { Region } from "../map";
import { conflict } from "../state";

/** Added to a sum that may be 0, so that a ratio of it needs no branch. */
export const TINY: f64 = 1e-200;

export const ours = changetype<Host>(memory.data(offsetof<Host>(), 16));
export const theirs = changetype<Host>(memory.data(offsetof<Host>(), 16));

export function clearOurs(): void {
  clear(ours);
}

export function clearTheirs(): void {
  theirs.defends = null;
  clear(theirs);
}

function clear(host: Host): void {
  host.fire = f64x2.splat(0);
  host.strength = 0;
  if (conflict.typesMatter) clearContingents(contingentsOf(host));
}

function contingentsOf(host: Host): List<Contingents> {
  return host === ours ? conflict.ourContingents : conflict.theirContingents;
}

function add(host: Host, force: Force, strength: f64, fire: v128): void {
  host.strength += strength;
  host.fire = f64x2.add(host.fire, fire);
  if (conflict.typesMatter) addContingent(contingentsOf(host), force.type, strength, fire);
}

export function addFriend(force: Force): void {
  add(ours, force, force.strength, force.fire);
}

export function addShareOf(force: Force, share: f64): void {
  add(ours, force, share * force.strength, f64x2.mul(f64x2.splat(share), force.fire));
}

/** Fire from next door counts double, because no losses thin it. */
export function addFriendlyGuns(force: Force): void {
  const firing = 2 * force.ranged * force.strength * force.fitness;
  add(ours, force, 0, f64x2.mul(f64x2.splat(firing), force.powers));
}

/** `firing` is the strength that its fire counts for. */
export function addEnemy(sighting: Sighting, strength: f64, firing: f64): void {
  add(theirs, sighting.force, strength, f64x2.mul(f64x2.splat(firing), sighting.fire));
}

/** Our share of the two hosts' might, if our losses are divided by `edge`. */
export function oddsAt(edge: f64, region: Region): f64 {
  if (conflict.typesMatter) return oddsByType(edge, region);
  return shareOfMight(plainFireOf(ours, theirs), plainFireOf(theirs, ours), edge);
}

function oddsByType(edge: f64, region: Region): f64 {
  const fire = inline.always(fireByType(region));
  return shareOfMight(f64x2.extract_lane(fire, 0), f64x2.extract_lane(fire, 1), edge);
}

function shareOfMight(ourFire: f64, theirFire: f64, edge: f64): f64 {
  const might = ours.strength * ourFire * edge + TINY;
  return might / (might + theirs.strength * theirFire);
}

/** What they would remove in a tick. */
export function theirFireIn(region: Region): f64 {
  if (!conflict.typesMatter) return plainFireOf(theirs, ours);
  return f64x2.extract_lane(fireByType(region), 1);
}

/** The strength that a host removes in a tick, on average while its target falls to nothing. */
export function plainFireOf(host: Host, target: Host): f64 {
  const fire = host.fire;
  return f64x2.extract_lane(fire, 0) + f64x2.extract_lane(fire, 1) * (target.strength * 0.5);
}

/** Few wars have more than one block of types, so the first is handled without a loop. */
function clearContingents(contingents: List<Contingents>): void {
  clearBlock(contingents.start);
  if (conflict.hasManyTypes) for (let i = 1; i < contingents.length; i++) clearBlock(contingents.at(i));
}

function clearBlock(block: Contingents): void {
  const zero = f64x2.splat(0);
  block.first = zero;
  block.second = zero;
  block.third = zero;
  block.fourth = zero;
  block.earlyExposure = zero;
  block.lateExposure = zero;
}

function addContingent(contingents: List<Contingents>, type: ForceType, strength: f64, fire: v128): void {
  const own = changetype<usize>(contingents.start) + type.place;
  v128.store(own, f64x2.add(v128.load(own), fire));
  const excess = type.excess;
  expose(contingents.start, excess.addressOf(0), strength);
  if (!conflict.hasManyTypes) return;
  for (let i = 1; i < contingents.length; i++) expose(contingents.at(i), excess.addressOf(TYPE_BLOCK * i), strength);
}

function expose(block: Contingents, excess: usize, strength: f64): void {
  block.earlyExposure = f64x2.add(block.earlyExposure, f64x2.mul(v128.load(excess), f64x2.splat(strength)));
  block.lateExposure = f64x2.add(block.lateExposure, f64x2.mul(v128.load(excess, 16), f64x2.splat(strength)));
}

/** Our fire and theirs. */
function fireByType(region: Region): v128 {
  const strengths = f64x2(theirs.strength, ours.strength);
  const perTarget = f64x2.div(f64x2.splat(1), f64x2.add(strengths, f64x2.splat(TINY)));
  const halfTarget = f64x2.mul(strengths, f64x2.splat(0.5));
  let ourFire = f64x2.splat(0);
  let theirFire = f64x2.splat(0);
  let i = 0;
  do {
    const our = conflict.ourContingents.at(i);
    const their = conflict.theirContingents.at(i);
    const terrain = region.typeFire.addressOf(TYPE_BLOCK * i);
    ourFire = addFireOf(our, their, terrain, lane0(perTarget), lane0(halfTarget), ourFire);
    theirFire = addFireOf(their, our, terrain, lane1(perTarget), lane1(halfTarget), theirFire);
  } while (conflict.hasManyTypes && ++i < conflict.ourContingents.length);
  return f64x2.add(f64x2.shuffle(ourFire, theirFire, 0, 2), f64x2.shuffle(ourFire, theirFire, 1, 3));
}

function lane0(pair: v128): v128 {
  return f64x2.shuffle(pair, pair, 0, 0);
}

function lane1(pair: v128): v128 {
  return f64x2.shuffle(pair, pair, 1, 1);
}

function addFireOf(
  own: Contingents,
  target: Contingents,
  terrain: usize,
  perTarget: v128,
  halfTarget: v128,
  sum: v128,
): v128 {
  const early = multipliersOf(target.earlyExposure, perTarget, v128.load(terrain));
  const late = multipliersOf(target.lateExposure, perTarget, v128.load(terrain, 16));
  const withEarly = f64x2.add(sum, f64x2.mul(early, fireOfPair(own.first, own.second, halfTarget)));
  return f64x2.add(withEarly, f64x2.mul(late, fireOfPair(own.third, own.fourth, halfTarget)));
}

function multipliersOf(exposure: v128, perTarget: v128, terrain: v128): v128 {
  return f64x2.mul(f64x2.pmax(f64x2.add(f64x2.splat(1), f64x2.mul(exposure, perTarget)), f64x2.splat(0)), terrain);
}

function fireOfPair(one: v128, other: v128, halfTarget: v128): v128 {
  return f64x2.add(f64x2.shuffle(one, other, 0, 2), f64x2.mul(f64x2.shuffle(one, other, 1, 3), halfTarget));
}
