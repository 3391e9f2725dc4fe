import { expect, test } from "vitest";
import { PRONOUNS } from "../../src/models/nation/display.ts";
import * as desk from "../../web/desk/text/desk.ts";
import * as endings from "../../web/desk/text/endings.ts";
import * as events from "../../web/desk/text/events.ts";
import { both, formatText } from "../../web/desk/text/format.ts";
import * as headlines from "../../web/desk/text/headlines.ts";
import * as menu from "../../web/desk/text/menu.ts";

const textsIn = (node) =>
  typeof node !== "object" ? [] : "en" in node ? [node] : Object.values(node).flatMap(textsIn);

test("each text has the same placeholders in both languages, and a form for each pronoun", () => {
  const texts = textsIn([desk, endings, events, headlines, menu]);
  const leftIn = (text, language, pronoun) =>
    `${formatText(text, language, pronoun)
      .match(/\{\w+\}|[{|}]/g)
      ?.sort()}`;
  expect(texts.length).toBeGreaterThan(200);
  expect(texts.filter((text) => PRONOUNS.some((one) => leftIn(text, "en", one) !== leftIn(text, "fr", one)))).toEqual(
    [],
  );
  expect(texts.filter((text) => leftIn(text, "en", "he").includes("|"))).toEqual([]);
});

test("pronouns agree, French punctuation stays with its word, and a player's text is left alone", () => {
  const text = both("{He rules|She rules|They rule} {country}!", "{Il|Elle|Iel} dirige {country} !");
  expect(formatText(text, "en", "they", { country: "{a|b|c} $& ?" })).toBe("They rule {a|b|c} $& ?!");
  expect(formatText(text, "fr", "she", { country: "Skell" })).toBe("Elle dirige Skell\u00a0!");
});
