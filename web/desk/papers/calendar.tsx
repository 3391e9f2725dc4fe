import type { JSX } from "preact";
import { datePart, t } from "../locale.ts";
import { dayLength, isPaused, isRunning, SPEEDS, setSpeed, speed } from "../state/clock.ts";
import { currentTerm, isMenuOpen } from "../state/current.ts";
import { CALENDAR } from "../text/desk.ts";
import "./calendar.css";

export function Calendar(): JSX.Element {
  const { day, days } = currentTerm();
  const now = isPaused.value ? 0 : speed.value;
  return (
    <section class="calendar" aria-label={t(CALENDAR.title)}>
      <div class="paper calendar-leaf">
        <p class="calendar-month">{datePart(day, { month: "long", year: "numeric" })}</p>
        <p class="calendar-day">
          <b key={day} class={isRunning.value ? "passing" : ""} style={{ "--day": `${dayLength.value}ms` }}>
            {datePart(day, { day: "numeric" })}
          </b>
          <span>
            {datePart(day, { weekday: "long" })}
            <small>{t(CALENDAR.day, { day: day + 1, days })}</small>
          </span>
        </p>
        <span class="calendar-term" style={{ "--value": `${(100 * (day + 1)) / days}%` }} />
      </div>
      <div class="calendar-switches">
        <fieldset aria-label={t(CALENDAR.speed)}>
          {[0, ...SPEEDS].map((times) => (
            <button
              key={times}
              type="button"
              class="brass"
              aria-pressed={times === now}
              aria-label={times === 0 ? t(CALENDAR.pause) : undefined}
              onClick={() => setSpeed(times)}
            >
              {times === 0 ? <span class="pause" /> : `${times}×`}
            </button>
          ))}
        </fieldset>
        <button type="button" class="brass" onClick={() => (isMenuOpen.value = true)}>
          {t(CALENDAR.menu)}
        </button>
      </div>
    </section>
  );
}
