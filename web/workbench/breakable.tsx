import type { JSX } from "preact";

/** A long name that may wrap after each `separator`, rather than in the middle of a word. */
export function Breakable({ text, separator }: { text: string; separator: string }): JSX.Element {
  return (
    <>{text.split(separator).map((part, index) => (index === 0 ? part : [separator, <wbr key={index} />, part]))}</>
  );
}
