// A build for Node takes node/hash-leaf.ts instead, through "imports" in package.json.
export { sha256 as hashLeaf } from "@noble/hashes/sha2.js";
