/** A whole number from 0, below `count`. */
export const below = (count: number): number => (Math.random() * count) | 0;
export const roll = (sides: number): number => below(sides) + 1;
