// Calling the server, and trying again once it is back or the key is given.

const RETRY_MS = 1500;
let key = "";

export const $ = (id) => document.getElementById(id);

// It fires "locked" when the key is refused, and "back" when a call that failed for that, or for want of a server, may work.
export const server = new EventTarget();

// `answer` is the server's JSON. A failure that `passes` says nothing about what was sent.
export class Failure extends Error {
  constructor(message, { passes = false, answer = {} } = {}) {
    super(message);
    Object.assign(this, { passes, answer });
  }
}

let retry = 0;

function unreachable() {
  clearTimeout(retry);
  retry = setTimeout(() => reconnect().catch(() => {}), RETRY_MS);
  return new Failure("The server cannot be reached. This page will try again.", { passes: true });
}

export async function call(path, options = {}) {
  // A header holds bytes, and the server reads the key as UTF-8.
  const headers = key ? { Authorization: `Bearer ${String.fromCharCode(...new TextEncoder().encode(key))}` } : {};
  const response = await fetch(path, { cache: "no-store", ...options, headers }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  options.signal?.throwIfAborted();
  if (response?.ok && answer) return answer;
  if (response?.status === 401) {
    server.dispatchEvent(new Event("locked"));
    throw new Failure(key ? "That key is not right." : "Give the server's key first.", { passes: true });
  }
  if (answer?.detail) throw new Failure(answer.detail, { answer });
  // From 502 up, it is a proxy that answers for the server.
  if (response && !response.ok && response.status < 502) throw new Failure(`The server answered ${response.status}.`);
  throw unreachable();
}

// It is asked for each time, since the server may have been started again with another model.
export const describeModel = (signal) => call("v1/model", { signal });

export async function reconnect(newKey = key) {
  key = newKey;
  await describeModel();
  server.dispatchEvent(new Event("back"));
}
