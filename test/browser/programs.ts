// Finds the browsers and other programs on this machine, for the tests and the benchmark.
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

export const NO_CHROMIUM = "no Chrome or Chromium was found; install one, or set CHROME_BIN to its path";
export const NO_FIREFOX = "no Firefox was found; install one, or set FIREFOX_BIN to its path";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findProgram(names: string[], macApps: string[] = [], windowsPaths: string[] = []): string | undefined {
  const { PATH = "", PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": x86 } = process.env;
  return [
    ...names.flatMap((name) => PATH.split(delimiter).map((directory) => join(directory, name))),
    ...macApps.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...[PROGRAMFILES, x86, LOCALAPPDATA].flatMap((root) => (root ? windowsPaths.map((path) => join(root, path)) : [])),
  ].find(isProgram);
}

/** A path in the environment is trusted as given, so that a wrong one fails instead of testing another browser. */
export function findChromium(): string | undefined {
  const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
  const onWindows = ["Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe"];
  return process.env.CHROME_BIN || findProgram(names, ["Google Chrome", "Chromium"], onWindows);
}

export function findFirefox(): string | undefined {
  return (
    process.env.FIREFOX_BIN || findProgram(["firefox-esr", "firefox"], ["Firefox"], ["Mozilla Firefox/firefox.exe"])
  );
}

/** Chromium draws its address bar's menus as two pages for each window, which cost as much as the page under test. */
const MENUS = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"];
/** Only the last `--disable-features` counts, so those of Playwright's own that keep it quiet and steady are repeated. */
const QUIET = ["AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"];
const STEADY = [
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "PaintHolding",
];

export function launchChromium(executablePath: string): Promise<Browser> {
  const args = ["--disable-gpu", "--disable-quic", `--disable-features=${[...MENUS, ...QUIET, ...STEADY]}`];
  return chromium.launch({ executablePath, args });
}
