// Reaching the server, and saying why not.
import type { Redis } from "ioredis";
import { peerDependencies } from "../../../package.json";
import { InputError } from "../../scenario/problem.ts";
import { causeOf } from "../files.ts";
import type { Address } from "./address.ts";

export const TIMEOUT_SECONDS = 5;
const RETRY_MILLISECONDS = 1000;

/** They are optional, and so are not in the bundle. */
export async function libraries(): Promise<[typeof import("bullmq"), typeof import("ioredis")]> {
  try {
    return await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (error) {
    if (!/MODULE_NOT_FOUND$/.test(`${(error as NodeJS.ErrnoException).code}`)) throw error;
    const wanted = Object.entries(peerDependencies).map(([name, range]) => `${name}@${parseInt(range.slice(1), 10)}`);
    const message = `this needs two optional packages; install them beside Tickwright with: npm install ${wanted.join(" ")}`;
    throw new InputError({ file: "--queue", message });
  }
}

const notSupported = (mode: string): string => `Redis ${mode} is not supported; use a single Redis or Valkey server`;

export function refusalOf(address: Address, error: unknown): InputError {
  return new InputError({ message: `cannot use the queue at ${address.name}: ${explain(address, error)}` });
}

export function explain({ options: { password } }: Address, error: unknown): string {
  // A host with several addresses fails once for each.
  const cause = causeOf(error instanceof AggregateError ? error.errors[0] : error);
  if (/^NOAUTH/.test(cause) && !password) return "it needs a password, as in redis://:PASSWORD@HOST";
  if (/^NOAUTH|^WRONGPASS|invalid password/.test(cause)) return "it refused the user or the password";
  if (/in cluster mode/.test(cause)) return notSupported("Cluster");
  if (/^READONLY/.test(cause)) return "it is a read-only replica; give the primary's address";
  if (/^NOPERM|ACL failure|user executing the script/.test(cause))
    return `its ACL is too narrow (${cause.replace(/ script: .*/s, "")}); docs/cluster.md lists what to allow`;
  if (/^Protocol error/.test(cause)) return "it does not answer as Redis or Valkey would";
  if (/^Connection is closed/.test(cause)) return "it closed the connection";
  // A server may quote the command that it refuses.
  return cause.replace(/, with args beginning with.*/s, "").replaceAll(`'${password}'`, "the password");
}

/** A cluster would refuse only the scripts whose keys lie apart, and in words that do not say why. */
async function checkMode(redis: Redis): Promise<void> {
  const [, mode] = /^(?:redis|server)_mode:(cluster|sentinel)/m.exec(await redis.info("server")) ?? [];
  if (mode) throw new Error(notSupported(mode === "cluster" ? "Cluster" : "Sentinel"));
}

/** The first attempt is the only one. After that, a connection that `reconnects` keeps trying whenever it is lost. */
async function connect(address: Address, reconnects: boolean): Promise<Redis> {
  const [, { Redis }] = await libraries();
  let hasConnected = false;
  const redis = new Redis({
    ...address.options,
    protocol: 2,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    disconnectTimeout: 0,
    retryStrategy: () => (reconnects && hasConnected ? RETRY_MILLISECONDS : null),
  });

  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(reject, 1000 * TIMEOUT_SECONDS, new Error(`no answer in ${TIMEOUT_SECONDS} seconds`));
      // The event has the cause, where the promise says only that the connection closed.
      redis.on("error", reject);
      redis
        .connect()
        .then(() => checkMode(redis))
        .then(resolve, reject);
    });
  } catch (error) {
    redis.disconnect();
    throw refusalOf(address, error);
  } finally {
    clearTimeout(timer);
  }
  hasConnected = true;
  return redis;
}

/** Each end needs a second connection, since one that waits or carries a large value holds up all behind it. */
export async function connectTwice(address: Address, { reconnects = false } = {}): Promise<[Redis, Redis]> {
  const first = await connect(address, reconnects);
  try {
    return [first, await connect(address, reconnects)];
  } catch (error) {
    first.disconnect();
    throw error;
  }
}

/** Waits two seconds for some last commands, which a lost server would never answer. */
export async function waitBriefly(work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([work.catch(() => {}), new Promise((resolve) => (timer = setTimeout(resolve, 2000)))]);
  clearTimeout(timer);
}
