import { watchDangers } from "./dangers";
import { moveIndicators, readIndicators, startIndicators } from "./indicators";
import { fetchDraws } from "./luck";
import { markLastYear } from "./score";
import { fundSectors, startSectors } from "./sectors";
import { keepAccounts, startTreasury } from "./treasury";
import { turnCycle } from "./world";

export function startNation(): void {
  startIndicators();
  startSectors();
  startTreasury();
}

/** One day. Incidents, the week's card and the budget follow it, as the shared rules. */
export function tickNation<T>(): void {
  fetchDraws();
  readIndicators();
  turnCycle<T>();
  keepAccounts<T>();
  fundSectors<T>();
  moveIndicators<T>();
  markLastYear();
  watchDangers<T>();
}
