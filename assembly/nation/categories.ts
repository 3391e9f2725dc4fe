// What the nation adds to a card's weight: more for a failing sector, and less for a category just drawn.
import { bitsOfWhole } from "../maths";
import { following } from "../run/list";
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
  /** Where its sector's quality lies, or 0. */
  quality: usize;
}

const LAST_THREE: i32 = 0b111;

function recentOf(category: Category): i32 {
  return i32(bitsOfWhole(category.recent));
}

export function weighCategories(): void {
  const draws = nation.draws;
  const end = nation.categories.end;
  for (let category = nation.categories.start; category !== end; category = following(category)) {
    const shortfall = category.quality ? draws.boostBelow - load<f64>(category.quality) : 0;
    let factor = shortfall > 0 ? 1 + ((draws.boost - 1) * shortfall) / draws.boostBelow : 1;
    for (let seen = popcnt(recentOf(category)); seen > 0; seen--) factor *= draws.repeat;
    category.factor = factor;
  }
}

/** `drawn` is -1 for a card with no category. */
export function recordCategory(drawn: i32): void {
  const categories = nation.categories;
  const end = categories.end;
  for (let category = categories.start; category !== end; category = following(category))
    category.recent = f64((recentOf(category) << 1) & LAST_THREE);
  if (drawn >= 0) categories.at(drawn).recent += 1;
}
