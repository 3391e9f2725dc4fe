// world/tower-defence. True if the keep holds. The map is worked out once, for all runs.
import { below, roll } from "./dice.ts";

const [WIDTH, KEEP, REACH, PRICE] = [9, 53, 2, 40];
const SIZE = [6, 8, 10, 10, 12, 14];
const HP = [10, 14, 20, 28, 36, 54];
const BOUNTY = [5, 5, 5, 6, 6, 6];

const SQUARES = Array.from({ length: KEEP + 1 }, (_, square) => square);
const X = SQUARES.map((square) => square % WIDTH);
const Y = SQUARES.map((square) => Math.floor(square / WIDTH));
const isRock = (at: number): boolean => (X[at] === 2 && Y[at] <= 3) || ((X[at] === 5 || X[at] === 6) && Y[at] >= 2);
const OPEN = SQUARES.filter((square) => !isRock(square));
const distance = (a: number, b: number): number => Math.abs(X[a] - X[b]) + Math.abs(Y[a] - Y[b]);
const openWithin = (at: number, steps: number): number[] => OPEN.filter((other) => distance(at, other) <= steps);

const TO_KEEP = SQUARES.map((square): number => (square === KEEP ? 0 : 99));
for (let ring = 0; TO_KEEP.includes(ring); ring++) {
  for (const square of OPEN.filter((one) => TO_KEEP[one] === ring))
    for (const next of openWithin(square, 1)) TO_KEEP[next] = Math.min(TO_KEEP[next], ring + 1);
}
const STEPS = SQUARES.map((at) => openWithin(at, 1).filter((next) => TO_KEEP[next] < TO_KEEP[at]));
const SITES = SQUARES.filter(isRock).sort((a, b) => openWithin(b, REACH).length - openWithin(a, REACH).length);

interface Creep {
  at: number;
  hp: number;
  pace: number;
  bounty: number;
}

function remove(creeps: Creep[], place: number): void {
  creeps[place] = creeps[creeps.length - 1];
  creeps.pop();
}

/** The place of the creep in reach that has least far to go, or -1. */
function targetOf(site: number, creeps: Creep[]): number {
  let target = -1;
  let least = 99;
  for (let place = 0; place < creeps.length; place++) {
    const { at } = creeps[place];
    if (distance(at, site) > REACH || TO_KEEP[at] >= least) continue;
    target = place;
    least = TO_KEEP[at];
  }
  return target;
}

export function play(): boolean {
  const creeps: Creep[] = [];
  let lives = 10;
  let gold = 80;
  let wave = -1;
  let waiting = 0;
  let towers = 0;
  for (let tick = 0; tick < 300; tick++) {
    if (tick % 20 === 0 && wave < 5) waiting += SIZE[++wave];
    const firing = towers;
    if (gold >= PRICE && towers < 12) {
      gold -= PRICE;
      towers++;
    }
    for (let place = creeps.length - 1; place >= 0; place--) {
      const creep = creeps[place];
      for (let step = 0; step < creep.pace && creep.at !== KEEP; step++) {
        const ways = STEPS[creep.at];
        creep.at = ways[below(ways.length)];
      }
      if (creep.at !== KEEP) continue;
      if (--lives === 0) return false;
      remove(creeps, place);
    }
    if (waiting > 0) {
      waiting--;
      const pace = Math.random() < 0.2 ? 2 : 1;
      creeps.push({ at: 0, hp: HP[wave] / pace, pace, bounty: BOUNTY[wave] });
    }
    for (let tower = 0; tower < firing; tower++) {
      const place = targetOf(SITES[tower], creeps);
      if (place < 0 || Math.random() >= 0.8) continue;
      creeps[place].hp -= roll(4) + roll(4);
      if (creeps[place].hp > 0) continue;
      gold += creeps[place].bounty;
      remove(creeps, place);
    }
    if (wave === 5 && waiting === 0 && creeps.length === 0) return true;
  }
  return false;
}
