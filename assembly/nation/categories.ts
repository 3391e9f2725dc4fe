// What the nation adds to a card's weight: more for a failing sector, and less for a category just drawn.
import { greater } from "../maths";
import { Sector } from "./sectors";
import { nation } from "./state";

@unmanaged
export class Draws {
  boostBelow: f64;
  boost: f64;
  repeat: f64;
}

@unmanaged
export class Category {
  /** Multiplies the weight of each of its cards. */
  factor: f64;
  /** One bit for each of the last three cards, set if it was of this category. */
  recent: f64;
  sector: Sector | null;
}

const LAST_THREE: i32 = 0b111;

export function weighCategories(): void {
  const draws = nation.draws;
  const categories = nation.categories;
  for (let i = 0; i < categories.length; i++) {
    const category = categories.at(i);
    const sector = category.sector;
    const shortfall = sector ? greater(draws.boostBelow - sector.quality, 0) : 0;
    let factor = shortfall > 0 ? 1 + ((draws.boost - 1) * shortfall) / draws.boostBelow : 1;
    for (let seen = popcnt(i32(category.recent)); seen > 0; seen--) factor *= draws.repeat;
    category.factor = factor;
  }
}

/** `drawn` is -1 for a card with no category. */
export function recordCategory(drawn: i32): void {
  const categories = nation.categories;
  for (let i = 0; i < categories.length; i++) {
    const category = categories.at(i);
    category.recent = f64(((i32(category.recent) << 1) | i32(i === drawn)) & LAST_THREE);
  }
}
