// The commonest tick of a battle: two sides, nobody arriving and nobody destroyed. The shares u and v that they keep
// obey u' = -v (a + b u) and v' = -u (c + d v), whose power series is far quicker than the general solver.
import { Region } from "../map";
import { conflict } from "../state";
import { isDestroyedAt } from "./continuous";
import { sideCount } from "./sides";

/** Rates that sum to less than this converge within the terms allowed. */
const FASTEST: f64 = 0.4;
const MOST_TERMS = 40;
const NEGLIGIBLE: f64 = 1e-13;

const U_TERMS = memory.data(8 * MOST_TERMS, 8);
const V_TERMS = memory.data(8 * MOST_TERMS, 8);

/** False, with nothing changed, if the tick is not of that kind. */
export function fightDuel(region: Region): bool {
  if (sideCount !== 2) return false;
  const first = conflict.sides.at(0);
  const second = conflict.sides.at(1);
  if (first.inflow + second.inflow > 0) return false;
  const a = (first.exposure * second.aimedFire) / first.strength;
  const b = first.exposure * second.areaFire;
  const c = (second.exposure * first.aimedFire) / second.strength;
  const d = second.exposure * first.areaFire;
  if (a + b + c + d > FASTEST) return false;

  let u: f64 = 1;
  let v: f64 = 1;
  let uTerm: f64 = 1;
  let vTerm: f64 = 1;
  for (let order = 0; abs(uTerm) + abs(vTerm) > NEGLIGIBLE && order < MOST_TERMS; order++) {
    const product = b + d > 0 ? productTerm(order, uTerm, vTerm) : 0;
    const factor = -1 / f64(order + 1);
    const next = (a * vTerm + b * product) * factor;
    vTerm = (c * uTerm + d * product) * factor;
    uTerm = next;
    u += uTerm;
    v += vTerm;
  }

  if (isDestroyedAt(first.weakest, u) || isDestroyedAt(second.weakest, v)) return false;
  for (let force = region.firstForce; force; force = force!.nextInRegion)
    force.left *= force.faction.side === first ? u : v;
  return true;
}

/** This order's term of the series of u v. It keeps the terms of u and v for later orders. */
function productTerm(order: i32, uTerm: f64, vTerm: f64): f64 {
  store<f64>(U_TERMS + 8 * order, uTerm);
  store<f64>(V_TERMS + 8 * order, vTerm);
  let product: f64 = 0;
  for (let i = 0; i <= order; i++) product += load<f64>(U_TERMS + 8 * i) * load<f64>(V_TERMS + 8 * (order - i));
  return product;
}
