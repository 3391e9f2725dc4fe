import { updateDangers } from "./dangers";
import { moveIndicators, readIndicators, startIndicators } from "./indicators";
import { fetchDraws } from "./random";
import { recordEarlySums, updateLegacy } from "./score";
import { fundSectors, growNeeds, startSectors } from "./sectors";
import { startTreasury, updateAccounts } from "./treasury";
import { moveCycle } from "./world";

export function startNation(): void {
  startIndicators();
  startSectors();
  startTreasury();
}

/** One day. Incidents, the week's card and the budget follow it, as the shared rules. */
export function tickNation<T>(): void {
  fetchDraws();
  readIndicators();
  moveCycle<T>();
  updateAccounts<T>();
  growNeeds();
  fundSectors<T>();
  updateLegacy();
  moveIndicators<T>();
  recordEarlySums();
  updateDangers<T>();
}
