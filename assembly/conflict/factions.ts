import { Stream } from "../random/stream";
import { List, Numbers } from "../run/list";
import { Side } from "./battle-state";
import { Post } from "./command-state";
import { deriveBeliefs } from "./control";
import { Doctrine, Objective } from "./doctrine";
import { Force } from "./forces";
import { Sighting } from "./intelligence";
import { Region } from "./map";
import { conflict } from "./state";
import { Traits } from "./technology";
import { Territory } from "./zones";

/** A set of factions is one bit each. */
export const MAX_FACTIONS: i32 = 64;

/** What one region is to one faction. */
@unmanaged
export class Outlook {
  /** Its worth without enemies in it, and with them. */
  worth: f64;
  hostileWorth: f64;
  /** What it believes would divide its own losses there. */
  cover: f64;

  /** Its true supply, and the root of the network that gives it. */
  reach: f64;
  network: Region | null;

  /** Who it believes holds the region. */
  holder: Faction | null;
  objective: Objective;
}

@unmanaged
export class FactionKeys extends Traits {
  resources: f64;
  income: f64;
  commandDelay: f64;
  fireSupport: f64;
  fireSupportCost: f64;
  recruitRate: f64;
  recruitCost: f64;
  recruitLimit: f64;
}

@unmanaged
export class Faction extends FactionKeys {
  // State that formulas read.
  strength: f64;
  morale: f64;
  losses: f64;
  gains: f64;
  collateral: f64;
  regions: f64;
  share: f64;
  primaryHeld: f64;
  infrastructure: f64;
  stability: f64;
  support: f64;

  // The sums behind those.
  spirit: f64;
  sitesHeld: f64;
  sitesIntact: f64;

  // Derived.
  /** The share of its income and recruits that its institutions grant it. */
  backing: f64;
  regionIncome: f64;
  technologyUpkeep: f64;
  /** What its enemies' jamming and cyber attacks add up to. */
  jammed: f64;
  hacked: f64;
  /** Its recon and signals, as jamming leaves them. */
  clearRecon: f64;
  clearSignals: f64;
  /** The most that noise adds to a score. */
  spread: f64;
  /** It orders no attack at worse odds. */
  leastOdds: f64;
  wariness: f64;
  /** The share that this tick adds to the fire of the forces that asked for support. */
  supportingFire: f64;

  bit: u64;
  enemies: u64;
  /** A hash of the numbers behind its routes. */
  routesKey: u64;
  /** The key of the supply lines that its outlooks hold. */
  linesKey: u64;

  index: i32;
  next: Faction | null;
  /** Its forces that are present or remembered, as of the last muster. A tick visits no others. */
  firstInPlay: Force | null;
  /** Its enemies' forces in play. */
  firstSighting: Sighting | null;
  /** One for each primary objective. */
  posts: List<Post>;
  /** Its command delay with its enemies' jamming. */
  delay: i32;
  /** The number of its latest survey of the map. */
  survey: i32;
  /** This tick's, from its stream. */
  word: u32;
  stream: Stream;
  firstForce: i32;
  endForce: i32;
  firstInstitution: i32;
  endInstitution: i32;
  /** Its own traits with its technology. */
  traits: Traits;
  doctrine: Doctrine | null;
  /** One for each zone, one for each region, and one for each force. */
  territories: List<Territory>;
  outlooks: List<Outlook>;
  sightings: List<Sighting>;
  /** 1 or 0 for each faction, and for each technology. */
  allied: Numbers;
  has: Numbers;
  /** Scratch: its side in the battle being fought. */
  side: Side;

  holdsPrimary: bool;
  /** Some region has changed hands without its knowing. */
  isBehind: bool;
  /** It has learnt of a move, a loss or a capture since it last decided. */
  hasNews: bool;
  /** Tension kept it to its borders in the last tick. */
  wasRestrained: bool;
  /** Scratch: it fires into no region with civilians in this tick. */
  sparesAtRange: bool;

  @inline
  isEnemyOf(other: Faction | null): bool {
    return (this.enemies & bitOf(other)) !== 0;
  }

  /** Itself or an ally. */
  @inline
  isFriendOf(other: Faction | null): bool {
    return (~this.enemies & bitOf(other)) !== 0;
  }

  @inline
  hasEnemyIn(region: Region): bool {
    return (region.present & this.enemies) !== 0;
  }

  @inline
  hasFriendIn(region: Region): bool {
    return (region.present & ~this.enemies) !== 0;
  }

  /** A friend is there, if only in hiding. */
  @inline
  seesInto(region: Region): bool {
    return (region.watching & ~this.enemies) !== 0;
  }

  @inline
  outlookOn(region: Region): Outlook {
    return this.outlooks.at(region.index);
  }
}

const NOBODY = memory.data(offsetof<Faction>("bit") + 8, 8);

/** 0 for nobody. Whether a region has a holder is as good as random, so a branch on it would often be mispredicted. */
function bitOf(faction: Faction | null): u64 {
  return changetype<Faction>(select<usize>(changetype<usize>(faction), NOBODY, faction !== null)).bit;
}

/** Something has happened to a force of this faction. Its friends know at once, and without fog so does everyone. */
export function spreadNews(about: Faction): void {
  about.hasNews = true;
  if (conflict.intelligence && !conflict.hasAlliances) return;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next)
    faction.hasNews |= !conflict.intelligence | faction.isFriendOf(about);
}

export function deriveEnemies(): void {
  const factions = conflict.factions;
  conflict.hasAlliances = false;
  conflict.needsMuster = true;
  conflict.needsRollCall = true;
  for (let i = 0; i < factions.length; i++) {
    const faction = factions.at(i);
    faction.enemies = 0;
    for (let other = 0; other < factions.length; other++) {
      if (faction.allied.get(other) === 0) faction.enemies |= factions.at(other).bit;
      else if (other !== i) conflict.hasAlliances = true;
    }
    deriveBeliefs(faction);
  }
}
