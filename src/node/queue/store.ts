// What is kept on the server. Every key has a lease, so whatever its owner does not remove expires.
import type { Redis, RedisValue } from "ioredis";
import * as z from "zod";
import { ENGINE_VERSION } from "../../version.ts";

export const PREFIX = "tickwright";
/** Each version of the engine has its own BullMQ queue, so one stray worker spoils no batch. */
export const QUEUE = `chunks-${ENGINE_VERSION}`;
export const BEAT_MILLISECONDS = 500;
export const LEASE_MILLISECONDS = 30_000;

const MEMBERS = `${PREFIX}:members`;
const queueKey = (name: string): string => `${PREFIX}:${QUEUE}:${name}`;
/** A hash of a client's scenarios and recipes. */
export const partsKey = (client: string): string => `${PREFIX}:parts:${client}`;
export const repliesKey = (client: string): string => `${PREFIX}:replies:${client}`;
/** BullMQ makes these again whenever it needs them, but never removes them. */
const QUEUE_KEYS = ["wait", "active", "stalled", "marker", "events", "id", "meta"].map(queueKey);

/** Versions tell each other apart by this, so it may gain fields but never lose one. A client has no threads. */
const member = z.object({ id: z.string(), engine: z.string(), threads: z.int().min(0) });
export type Member = z.infer<typeof member>;

// Scored by the server's own clock, since those of its members may disagree.
const REGISTER = `
  local time = redis.call("TIME")
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  redis.call("ZADD", KEYS[1], now + ARGV[2], ARGV[1])
  redis.call("ZREMRANGEBYSCORE", KEYS[1], 0, now)
  redis.call("PEXPIRE", KEYS[1], ${LEASE_MILLISECONDS})
  return redis.call("ZRANGE", KEYS[1], 0, -1)`;

const RENEW = `
  local found = {}
  for index, key in ipairs(KEYS) do found[index] = redis.call("PEXPIRE", key, ${LEASE_MILLISECONDS}) end
  return found`;

// BullMQ will not remove a job that is being played. Taking its lock too is what tells its worker to stop.
// Nor can it add a job with a lease, so one whose client died just after adding it is given a lease here.
const REMOVE_JOBS = `
  for index = 2, #ARGV do
    local id = ARGV[index]
    redis.call("DEL", ARGV[1] .. id, ARGV[1] .. id .. ":lock")
    redis.call("LREM", KEYS[1], 0, id)
    redis.call("LREM", KEYS[2], 0, id)
  end
  if redis.call("EXISTS", KEYS[1], KEYS[2]) == 0 then return redis.call("DEL", unpack(KEYS)) end
  for _, key in ipairs(KEYS) do redis.call("PEXPIRE", key, ${LEASE_MILLISECONDS}) end
  for _, id in ipairs(redis.call("LRANGE", KEYS[1], 0, -1)) do
    if redis.call("PTTL", ARGV[1] .. id) == -1 then redis.call("PEXPIRE", ARGV[1] .. id, ${LEASE_MILLISECONDS}) end
  end`;

const REPLY = `
  if redis.call("EXISTS", KEYS[1]) == 0 then return end
  redis.call("RPUSH", KEYS[2], ARGV[1])
  redis.call("PEXPIRE", KEYS[2], ${LEASE_MILLISECONDS})`;

/** The server runs a script as one step. Each is one of the constants above, and values go in beside it. */
function inLua(redis: Redis, script: string, keys: string[], values: RedisValue[] = []): Promise<unknown> {
  return redis.call("EVAL", [script, keys.length, ...keys, ...values]);
}

/** Registers `self` as present for this much longer, and returns all who are. */
export async function register(redis: Redis, self: Member, milliseconds: number): Promise<Member[]> {
  const present = (await inLua(redis, REGISTER, [MEMBERS], [JSON.stringify(self), milliseconds])) as string[];
  return present.flatMap((text) => member.safeParse(JSON.parse(text)).data ?? []);
}

export async function leave(redis: Redis, self: Member): Promise<void> {
  await redis.zrem(MEMBERS, JSON.stringify(self));
}

/** Extends a client's leases. Says whether its parts were still there, and which of these jobs. */
export async function renew(
  redis: Redis,
  client: string,
  jobs: readonly string[],
): Promise<{ hasParts: boolean; hasJob: boolean[] }> {
  const keys = [partsKey(client), ...jobs.map(queueKey), repliesKey(client), ...QUEUE_KEYS];
  const [hasParts, ...hasJob] = ((await inLua(redis, RENEW, keys)) as number[]).map(Boolean);
  return { hasParts, hasJob };
}

/** Removes these jobs, and the queue itself if that leaves it empty. */
export async function removeJobs(redis: Redis, jobs: readonly string[]): Promise<void> {
  await inLua(redis, REMOVE_JOBS, QUEUE_KEYS, [queueKey(""), ...jobs]);
}

/** A reply to a client that has gone is dropped. */
export async function reply(redis: Redis, client: string, bytes: Buffer): Promise<void> {
  await inLua(redis, REPLY, [partsKey(client), repliesKey(client)], [bytes]);
}

export async function putParts(redis: Redis, client: string, parts: Map<string, string>): Promise<void> {
  await Promise.all([redis.hset(partsKey(client), parts), redis.pexpire(partsKey(client), LEASE_MILLISECONDS)]);
}
