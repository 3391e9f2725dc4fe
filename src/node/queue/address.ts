import { InputError } from "../../scenario/problem.ts";

export interface Address {
  /** For messages: it holds no user and no password. */
  name: string;
  options: { host: string; port: number; db: number; username?: string; password?: string; tls?: object };
}

const SCHEME = /^(?:redis|valkey)(s?):$/;
const USUAL_PORT = 6379;

/** A refusal never quotes the text, since any part of a malformed URL could be its password. */
export function parseAddress(text: string): Address {
  const refuse = (cause: string): never => {
    const form = "redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS";
    throw new InputError({ file: "--queue", message: `${cause}; expected ${form}` });
  };
  const decoded = (part: string): string | undefined => {
    try {
      return decodeURIComponent(part) || undefined;
    } catch {
      return refuse("write a % in a user or a password as %25");
    }
  };

  if (/\/\/.*[/?#].*@/.test(text)) refuse("write / ? and # in a password as %2F %3F and %23");
  if (!URL.canParse(text)) refuse("this is not a URL");
  const url = new URL(text);
  const [, secure] = SCHEME.exec(url.protocol) ?? refuse("this is not a Redis URL");
  if (url.hostname === "") refuse("the URL names no host");
  if (!/^(\/\d{0,9})?$/.test(url.pathname + url.search + url.hash))
    refuse("only a database's number may follow the host");

  const [port, db] = [Number(url.port || USUAL_PORT), Number(url.pathname.slice(1))];
  const host = url.hostname.replace(/^\[|\]$/g, "");
  return {
    name: `${url.protocol}//${url.hostname}:${port}${db > 0 ? `/${db}` : ""}`,
    options: {
      host,
      port,
      db,
      username: decoded(url.username),
      password: decoded(url.password),
      // A name, but never a number, tells a shared server which certificate to show.
      tls: secure ? { servername: /^[\d.]+$|:/.test(host) ? undefined : host } : undefined,
    },
  };
}
