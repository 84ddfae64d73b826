// A browser opens only six connections to a server. So one tab holds the stream of changes, and tells the others.
import { byId, element, fill } from "../shared/dom.js";
import { emit, on } from "./events.js";
import { isRefusal, request } from "./server.js";
import { token } from "./session.js";

const RETRY_MILLISECONDS = 1000;
/** @type {BroadcastChannel} */
let tabs;

/**
 * What a hidden tab has been told, and will act on when it is shown.
 * @type {Set<"changed" | "settled">}
 */
const postponed = new Set();

export function followChanges() {
  // Tabs of another tracker, whose server had this port before, have another token.
  tabs = new BroadcastChannel(token());
  tabs.onmessage = ({ data }) => hear(data);
  document.addEventListener("visibilitychange", catchUp);
  on("reached", () => fill(byId("connection")));
  on("unreachable", () => showConnection("The server has stopped.", "What you have typed is kept. To go on, run "));
  on("locked", () =>
    showConnection(
      "This page has no valid token.",
      "The server may belong to another tracker. Open the address that is printed by ",
    ),
  );
  navigator.locks.request(`stream ${token()}`, holdStream);
}

/** It never ends, so the lock passes to another tab only when this one is closed. */
async function holdStream() {
  for (;;) {
    try {
      await readStream(await request("/events"));
      tell("unreachable");
    } catch (error) {
      // A stream that breaks off throws a TypeError.
      if (error instanceof TypeError) tell("unreachable");
      else if (!isRefusal(error, "NO_SERVER")) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

/** @param {Response} response */
async function readStream(response) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const messages = (unfinished + chunk.value).split("\n\n");
    unfinished = messages.pop() || "";
    for (const message of new Set(messages)) tell(message === "data: settled" ? "settled" : "changed");
  }
}

/** @param {"changed" | "settled" | "unreachable"} news */
function tell(news) {
  tabs.postMessage(news);
  hear(news);
}

/** @param {"changed" | "settled" | "unreachable"} news */
function hear(news) {
  if (news === "unreachable") return emit(news);
  postponed.add(news);
  catchUp();
}

function catchUp() {
  if (document.hidden) return;
  postponed.forEach((news) => emit(news));
  postponed.clear();
}

/**
 * @param {string} cause
 * @param {string} remedy The command follows it.
 */
function showConnection(cause, remedy) {
  const banner = byId("connection");
  // A screen reader would read it out again at each retry.
  if (String(banner.textContent).startsWith(cause)) return;
  fill(banner, element("strong", {}, cause), " ", remedy, element("code", {}, "transit serve"), ".");
}
