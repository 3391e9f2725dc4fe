// Lets the days pass, for as long as nothing waits.
import { batch, computed, effect, signal } from "@preact/signals";
import { settings } from "../settings.ts";
import { current, isLedgerOpen, isMenuOpen, updateTerm } from "./current.ts";

export const SPEEDS = [1, 2, 4];
const DAY_MILLISECONDS = { usual: 10_000, slow: 60_000, skipping: 110 };

export const speed = signal(1);
export const isPaused = signal(false);
/** Until the next paper. */
export const isSkipping = signal(false);
const isHidden = signal(false);

export const dayLength = computed(() =>
  isSkipping.value
    ? DAY_MILLISECONDS.skipping
    : DAY_MILLISECONDS[settings.value.isSlow ? "slow" : "usual"] / speed.value,
);

export const isRunning = computed(() => {
  const isAway = isMenuOpen.value || isLedgerOpen.value || isHidden.value;
  return current.value?.term.isHalted === false && !isAway && (isSkipping.value || !isPaused.value);
});

/** 0 pauses. */
export function setSpeed(times: number): void {
  batch(() => {
    isSkipping.value = false;
    isPaused.value = times === 0;
    if (times > 0) speed.value = times;
  });
}

export function togglePause(): void {
  setSpeed(isPaused.value && !isSkipping.value ? speed.value : 0);
}

export function skipToNextPaper(): void {
  isSkipping.value = current.value?.term.isHalted === false;
}

export function startClock(): void {
  document.addEventListener("visibilitychange", () => {
    isHidden.value = document.hidden;
  });
  effect(() => {
    if (current.value?.term.isHalted !== false) isSkipping.value = false;
  });

  // The share of today that has passed is kept across pauses and changes of speed.
  let passed = 0;
  effect(() => {
    if (!isRunning.value) return;
    const length = dayLength.value;
    let since = performance.now();
    let timer = setTimeout(endDay, (1 - passed) * length);
    function endDay(): void {
      [passed, since] = [0, performance.now()];
      timer = setTimeout(endDay, length);
      updateTerm((term) => term.passDay());
    }
    return () => {
      clearTimeout(timer);
      passed = Math.min(1, passed + (performance.now() - since) / length);
    };
  });
}
