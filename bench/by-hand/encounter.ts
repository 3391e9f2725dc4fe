// world/encounter. True if the escort holds.
import { below, roll } from "./dice.ts";

function exploding(): number {
  const face = roll(6);
  return face === 6 ? face + exploding() : face;
}

function bestTwoOfThree(): number {
  const a = roll(6);
  const b = roll(6);
  const c = roll(6);
  return a + b + c - Math.min(a, b, c);
}

/** `sides` of 0 stands for an exploding die, and of -1 for the best two of three. */
function fighter(id: number, isEscort: boolean, weight: number, hp: number, stats: number[]) {
  const armour = stats[0];
  const speed = stats[1];
  return {
    id,
    isEscort,
    weight,
    hp,
    full: hp,
    armour,
    speed,
    aim: stats[2],
    sides: stats[3],
    bonus: stats[4],
    nerve: stats[5],
    initiative: 0,
  };
}
type Fighter = ReturnType<typeof fighter>;

const CHIEF = [1, 4, 0.65, -1, 2, 1];
const CUTTHROAT = [1, 5, 0.6, 6, 2, 0.6];
const SLINGER = [0, 5, 0.55, 6, 1, 0.4];
const HERBALIST = [0, 4, 0.5, 4, 0, 1];
const HUNTER = [0, 6, 0.8, 0, 2, 1];
const PIKEMAN = [1, 3, 0.65, 10, 1, 1];
const SHIELDMAIDEN = [3, 2, 0.7, 8, 2, 1];

function pickFrom(side: Fighter[]): Fighter {
  let total = 0;
  for (const one of side) total += one.weight;
  let place = 0;
  for (let rest = below(total); rest >= side[place].weight; place++) rest -= side[place].weight;
  return side[place];
}

function patientIn(side: Fighter[]): Fighter | undefined {
  let patient: Fighter | undefined;
  for (const one of side)
    if (one.hp < one.full / 2 && (!patient || one.hp / one.full < patient.hp / patient.full)) patient = one;
  return patient;
}

function leave(side: Fighter[], one: Fighter): void {
  one.hp = 0;
  side[side.indexOf(one)] = side[side.length - 1];
  side.pop();
}

/** Rolls for each, and sorts by insertion. */
function rollInitiative(order: Fighter[]): void {
  for (let next = 0; next < order.length; next++) {
    const one = order[next];
    one.initiative = 16 * (one.speed + roll(6)) - one.id;
    let place = next;
    for (; place > 0 && order[place - 1].initiative < one.initiative; place--) order[place] = order[place - 1];
    order[place] = one;
  }
}

export function play(): boolean {
  const chief = fighter(5, false, 4, 28, CHIEF);
  const herbalist = fighter(4, true, 1, 14, HERBALIST);
  const raiders = [chief];
  for (let id = 6; id <= 8; id++) raiders.push(fighter(id, false, 4, roll(6) + roll(6) + 6, CUTTHROAT));
  for (let id = 9; id <= 10; id++) raiders.push(fighter(id, false, 1, roll(6) + 6, SLINGER));
  const escort = [herbalist, fighter(3, true, 1, 16, HUNTER), fighter(0, true, 4, 34, SHIELDMAIDEN)];
  for (let id = 1; id <= 2; id++) escort.push(fighter(id, true, 4, 22, PIKEMAN));

  for (let round = 0; round < 50; round++) {
    const order = raiders.slice();
    if (round > 0) for (const one of escort) order.push(one);
    rollInitiative(order);
    for (const actor of order) {
      if (actor.hp === 0) continue;
      const patient = actor === herbalist ? patientIn(escort) : undefined;
      if (chief.hp === 0 && !actor.isEscort && Math.random() >= actor.nerve) leave(raiders, actor);
      else if (patient) patient.hp = Math.min(patient.full, patient.hp + roll(4) + roll(4) + 1);
      else if (Math.random() < actor.aim) {
        const foes = actor.isEscort ? raiders : escort;
        const foe = pickFrom(foes);
        const dice = actor.sides > 0 ? roll(actor.sides) : actor.sides === 0 ? exploding() : bestTwoOfThree();
        foe.hp -= Math.max(1, dice + actor.bonus - foe.armour);
        if (foe.hp <= 0) leave(foes, foe);
      }
      if (raiders.length === 0 || escort.length === 0) return raiders.length === 0;
    }
  }
  return false;
}
