import fc from "fast-check";
import { expect, test } from "vitest";
import { parseAddress } from "../../src/node/queue/address.ts";

test("a URL gives its host, port, database, user and TLS", () => {
  expect(parseAddress("redis://127.0.0.1")).toEqual({
    name: "redis://127.0.0.1:6379",
    options: { host: "127.0.0.1", port: 6379, db: 0 },
  });
  expect(parseAddress("valkeys://ann:a%2Fb@localhost:7000/3")).toEqual({
    name: "valkeys://localhost:7000/3",
    options: {
      host: "localhost",
      port: 7000,
      db: 3,
      username: "ann",
      password: "a/b",
      tls: { servername: "localhost" },
    },
  });
  expect(parseAddress("redis://[::1]:7000").options.host).toBe("::1");
});

test.each([
  ["6379", "this is not a URL"],
  ["localhost:6379", "this is not a Redis URL"],
  ["redis://", "the URL names no host"],
  ["redis://localhost/jobs", "only a database's number may follow the host"],
  ["redis://:a/b@localhost", "write / ? and # in a password as"],
  ["redis://:100%@localhost", "write a % in a user or a password as %25"],
])("%s is refused", (url, cause) => {
  expect(() => parseAddress(url)).toThrow(`--queue: ${cause}`);
});

test("a password is in no name and no refusal, however badly it is escaped", () => {
  const marks = fc.string({ unit: fc.constantFrom(..."/?#@:%[] \\1a"), maxLength: 4 });
  const property = fc.property(marks, marks, (before, after) => {
    let shown = "";
    try {
      shown = parseAddress(`redis://:${before}sesame${after}@127.0.0.1:7000`).name;
    } catch (error) {
      shown = error.message;
    }
    expect(shown).toMatch(/^(redis:\/\/127\.0\.0\.1:7000$|--queue: )/);
    expect(shown).not.toContain("sesame");
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
