// What the tests of the workbench's shell share.
import { MODELS } from "../../src/models/index.ts";
import { cliJson } from "../support/cli.ts";

export const FIRST = "journey/classic-balanced";

/** A small, quick scenario, and the address of a short batch of it. */
export const SMALL = "world/starter";
export const SMALL_BATCH = `#scenario=${SMALL}&runs=100`;

const results = new Map();

/** The command line's result. Asked for twice, it is played once. */
export function fromCli(...args) {
  if (!results.has(`${args}`)) results.set(`${args}`, cliJson(["run", ...args]));
  return results.get(`${args}`);
}

export const smallWith = (...settings) =>
  fromCli(SMALL, "--runs", "100", ...settings.flatMap((setting) => ["--set", setting]));

/** An address for every model, with what the command line makes of it. */
export function batchOfEachModel() {
  const seed = "été & co";
  return [...MODELS.keys()].map((model) => ({
    hash: `#scenario=${model}/starter&runs=130&seed=${encodeURIComponent(seed)}`,
    expected: fromCli(`${model}/starter`, "--runs", "130", "--seed", seed),
  }));
}

export async function enter(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Enter");
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const goTo = (page, hash) => page.goto(new URL(hash, page.url()).href);

export const notices = (page) => page.locator(".notices").textContent();

export const problems = (page) => page.getByLabel("Problems").allTextContents().then(String);

/** Types over the line of the editor that holds this text. */
export async function retype(page, text, replacement) {
  await page.getByRole("tab", { name: "Text" }).click();
  await page.locator(".cm-line", { hasText: text }).first().click();
  await page.keyboard.press("End");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.insertText(replacement);
}

/** Long enough to earn a specialised build on any machine, so it compiles two modules. */
export const longBatch = () => ({
  hash: "#scenario=world/deckbuilder&runs=200000",
  expected: fromCli("world/deckbuilder", "--runs", "200000"),
});

/** Returns a function that says how many wasm modules the page has compiled since. */
export async function countCompilations(page) {
  await page.evaluate(() => {
    const { compile } = WebAssembly;
    globalThis.compilations = 0;
    WebAssembly.compile = async (bytes) => {
      const module = await compile(bytes);
      globalThis.compilations++;
      return module;
    };
  });
  return () => page.evaluate(() => globalThis.compilations);
}
