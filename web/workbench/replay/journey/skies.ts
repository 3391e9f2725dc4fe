// A scenario names its own weathers, so the picture chooses a sky by what the name suggests.
import type { Journey } from "../../../../src/page/replay.ts";

export type Sky = "clear" | "cloud" | "rain" | "snow" | "heat" | "haze";

const HINTS: [Sky, RegExp][] = [
  ["snow", /snow|cold|blizzard|frost|freez|sleet|hail|winter/i],
  ["haze", /smoke|fog|mist|dust|sand|haze|smog/i],
  ["rain", /storm|rain|thunder|monsoon|shower|drizzle|flood/i],
  ["heat", /heat|hot|drought|scorch/i],
];

/** With no hint in its id, a weather is cloudy if it does any harm. */
export function skyOf(id: string, weather: Journey["weather"][string] | undefined): Sky {
  const isHarmful = weather && (weather.speed < 1 || weather.exposure > 0);
  return HINTS.find(([, hint]) => hint.test(id))?.[0] ?? (isHarmful ? "cloud" : "clear");
}
