// Takes the place of the page's own connection.js: here the game is in a worker, not on a server.

import { collect } from "./files.js";
import { hush, say } from "./own-voice.js";
import { remember } from "./remembered.js";

/** The game answered, and said no. */
export class Refused extends Error {}

const VIEWS_A_COLLECTION = 8;

const calls = new Map();
let numbered = 0;
let shown = 0;
let worker;
let page;
export let latest = null;
let begun = false;

/** Runs one of game-worker.js's `CALLS`. */
export function call(name, ...values) {
  if (!worker) return Promise.reject(new Refused("The game has not started yet."));
  const ports = values.filter((value) => value instanceof MessagePort);
  worker.postMessage({ number: ++numbered, name, values }, ports);
  return new Promise((resolve, reject) => calls.set(numbered, { resolve, reject }));
}

function show() {
  if (!begun || !latest) return;
  remember("playing", latest.started && !latest.winner && latest.ask?.kind !== "wake");
  page.received({ view: latest });
  // Fitting a view to the screen leaves a megabyte or so behind.
  if (++shown % VIEWS_A_COLLECTION === 0) collect();
}

function receive({ data }) {
  if (data.view) {
    latest = JSON.parse(data.view);
    show();
  } else if (data.say) {
    say(data.say).then(() => call("said", data.say.serial));
  } else if (data.hush) {
    hush();
  } else {
    const { resolve, reject } = calls.get(data.number);
    calls.delete(data.number);
    if (data.error) reject(Object.assign(new Refused(), data.error));
    else resolve(data.result);
  }
}

/** Gives whether there is a game to carry on with. */
export async function openGame(site, { ownVoice }) {
  const start = (name) => new Worker(name, { type: "module" });
  const workers = [(worker = start("game-worker.js")), ...(ownVoice ? [] : [start("voice-worker.js")])];
  worker.onmessage = receive;
  const failed = new Promise((_, reject) => {
    for (const one of workers) {
      one.onerror = ({ error, message }) => reject(error ?? new Error(message ?? "one of its files is missing."));
    }
  });
  // Compiled once, so that the workers share its code.
  const runtime = await WebAssembly.compileStreaming(fetch("ort-wasm-simd-threaded.wasm"));
  const { port1, port2 } = new MessageChannel();
  workers[1]?.postMessage({ site, runtime, port: port2 }, [port2]);
  return Promise.race([failed, call("open", site, runtime, ownVoice ? null : port1)]);
}

export function begin() {
  begun = true;
  show();
}

export async function request(target, { body = null }, _ms) {
  const { pathname, searchParams } = new URL(target, "file:///");
  const bytes = new Uint8Array(body ? await body.arrayBuffer() : []);
  const answer = await call("packs", pathname.slice(1), searchParams.get("name") ?? "", bytes);
  return { body: new TextEncoder().encode(answer) };
}

export function stayConnected(handlers) {
  page = handlers;
  return (message) => {
    call("reply", JSON.stringify(message)).then((taken) => taken || page.received({ late: true }));
    return true;
  };
}
