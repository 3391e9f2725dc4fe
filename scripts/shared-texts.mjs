// The command line and the library are bundled apart, but the package should hold each preset and core only once.

export const isText = (id) => /\?raw$|-core\.ts$/.test(id);

/** Two Vite plugins: one for the command line's build, which keeps the texts, and one for a later build to borrow them. */
export function sharedTexts() {
  const files = new Map();
  const textsIn = (bundle) => Object.values(bundle).filter(({ facadeModuleId }) => isText(facadeModuleId));
  const keep = {
    name: "tickwright-keep-texts",
    generateBundle(_options, bundle) {
      for (const chunk of textsIn(bundle)) {
        files.set(chunk.facadeModuleId, chunk.fileName);
        // No two tools agree on a script's default export, so it gets a name too.
        chunk.code += `\nexports.text = exports.${chunk.exports[0]};\n`;
      }
    },
  };
  const borrow = {
    name: "tickwright-borrow-texts",
    generateBundle(_options, bundle) {
      for (const chunk of textsIn(bundle))
        chunk.code = `export { text as ${chunk.exports[0]} } from "./${files.get(chunk.facadeModuleId)}";\n`;
    },
  };
  return { keep, borrow };
}
