// comlink ships these types, but under a name that does not match its .mjs file.
declare module "comlink/dist/esm/node-adapter.mjs" {
  export { default } from "comlink/dist/esm/node-adapter";
}
