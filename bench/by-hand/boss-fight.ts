// world/boss-fight. True for a victory.
import { below, roll } from "./dice.ts";

const BITE = { damage: 24, sweeps: false, burns: false, stuns: false };
const EMBER = { ...BITE, damage: 8, burns: true };
const SWIPE = { ...BITE, damage: 14, stuns: true };
const INFERNO = { ...BITE, damage: 12, sweeps: true, burns: true };
const deck = [BITE, BITE, BITE, BITE, EMBER, EMBER, SWIPE, SWIPE, INFERNO];

function recruit(full: number, attack: number, healing = 0, armour = 0, threat = 1) {
  return { full, hp: full, attack, healing, armour, threat, burnsUntil: -1, stunnedUntil: -10 };
}
type Hero = ReturnType<typeof recruit>;

function targetIn(party: Hero[]): Hero {
  let total = 0;
  for (const hero of party) if (hero.hp > 0) total += hero.threat;
  let rest = below(total);
  for (const hero of party) {
    if (hero.hp > 0) rest -= hero.threat;
    if (rest < 0) return hero;
  }
  return party[0];
}

function hit(hero: Hero, card: typeof BITE, fury: number, round: number): void {
  hero.hp -= Math.round(card.damage * fury * (1 - hero.armour) * (0.8 + 0.4 * Math.random()));
  if (card.burns && hero.burnsUntil < round) hero.burnsUntil = round + 3;
  if (card.stuns && round >= hero.stunnedUntil + 3) hero.stunnedUntil = round + 1;
}

function weakestIn(party: Hero[]): Hero | undefined {
  let weakest: Hero | undefined;
  let least = 0.6;
  for (const hero of party) {
    if (hero.hp <= 0 || hero.hp / hero.full >= least) continue;
    weakest = hero;
    least = hero.hp / hero.full;
  }
  return weakest;
}

export function play(): boolean {
  const party = [recruit(90, 4, 0, 0.3, 5), recruit(40, 10), recruit(50, 7), recruit(50, 1, 12)];
  let wyrm = 400;
  for (let round = 0; round < 100; round++) {
    const top = round % deck.length;
    const place = top + below(deck.length - top);
    const card = deck[place];
    deck[place] = deck[top];
    deck[top] = card;
    const fury = wyrm < 160 ? 1.5 : 1;
    if (!card.sweeps) hit(targetIn(party), card, fury, round);
    else for (const hero of party) if (hero.hp > 0) hit(hero, card, fury, round);

    for (const hero of party) {
      if (hero.hp <= 0 || round <= hero.stunnedUntil) continue;
      const patient = hero.healing > 0 ? weakestIn(party) : undefined;
      if (patient) {
        patient.hp = Math.min(patient.full, patient.hp + hero.healing);
        patient.burnsUntil = -1;
      } else wyrm -= (hero.attack + roll(6)) * (Math.random() < 0.15 ? 2 : 1);
    }
    if (wyrm <= 0) return true;

    let isAnyoneLeft = false;
    for (const hero of party) {
      if (round <= hero.burnsUntil && round > hero.burnsUntil - 3) hero.hp -= 4;
      if (hero.hp > 0) isAnyoneLeft = true;
    }
    if (!isAnyoneLeft) break;
  }
  return false;
}
