// The notices that a bundle owes to the libraries and fonts in it.
import { readdirSync, readFileSync } from "node:fs";

const fileName = "THIRD-PARTY-NOTICES.md";

const read = (name, file) => readFileSync(`node_modules/${name}/${file}`, "utf8");

function dependenciesOf(name) {
  const { dependencies = {} } = JSON.parse(read(name, "package.json"));
  return Object.keys(dependencies).flatMap((dependency) => [dependency, ...dependenciesOf(dependency)]);
}

function noticeOf(name) {
  const { version, license } = JSON.parse(read(name, "package.json"));
  const files = readdirSync(`node_modules/${name}`).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return `\n## ${name} - ${version} (${license})\n\n${files.map((file) => read(name, file)).join("\n")}`;
}

/** Vite lists what it bundles, but sees neither the standard library in the cores nor what linkedom has built in. */
export const licencesPlugin = {
  name: "tickwright-licences",
  config: () => ({ build: { license: { fileName } } }),
  generateBundle: {
    order: "post",
    handler(_options, { [fileName]: notices }) {
      const unseen = ["assemblyscript", ...(notices.source.includes("## linkedom ") ? dependenciesOf("linkedom") : [])];
      notices.source += [...new Set(unseen)].map(noticeOf).join("");
    },
  },
};
