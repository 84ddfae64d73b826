// The state of sync, in the sidebar and in a dialog that also lists the values which gave way in merges.
import { element } from "../shared/dom.js";
import { choice, labelled } from "../shared/form.js";
import { takeReply, inTurn } from "./changes.js";
import { openSheet } from "./dialog.js";
import { coalesced } from "./events.js";
import { icon } from "./icons.js";
import { complain, notify, reportingUnlessOffline, reporting } from "./notices.js";
import { refill } from "./redraw.js";
import { call, send } from "./server.js";
import { taskLink } from "./task-link.js";
import { tracker } from "./tracker.js";
import { counted, moment } from "./wording.js";

/**
 * @typedef {object} SyncReport
 * @property {object[]} received
 * @property {object[]} sent
 * @property {{ owner: string, field: string, kept: string, lost: string }[]} losses
 */

const MODES = [
  ["manual", "When I ask"],
  ["auto", "After each change, and every minute"],
  ["off", "Never"],
];

let state = { mode: "", hasRemote: false, unpushedCount: 0, lastSuccess: "", lastFailure: "" };
/** @type {{ notes: (TaskLink & TaskComment)[], twoVersions: TaskLink[] }} */
let merges = { notes: [], twoVersions: [] };
let isSyncing = false;
/** What came of the last sync that this page asked for. */
let outcome = "";

const details = element("div", { class: "sync" });
export const syncButton = element("button", { class: "place", onclick: openSync });

export const loadSyncState = coalesced(
  reportingUnlessOffline(async () => {
    [state, merges] = await Promise.all([call("sync_state"), call("merge_notes")]);
    draw();
  }),
);

/** @returns {Promise<void>} */
export function syncNow() {
  return run(() => send("sync"));
}

export function openSync() {
  const [newest] = merges.notes;
  if (newest) localStorage.setItem(seenKey(), newest.creationDate || "");
  draw();
  const { node, close } = openSheet("Sync", [details]);
  // Following a link to a task leaves the dialog.
  node.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) close();
  });
}

/**
 * The page's later changes do not wait for this, since a remote may be slow.
 * @param {() => Promise<Reply>} ask
 */
async function run(ask) {
  if (isSyncing) return;
  isSyncing = true;
  draw();
  const synchronize = async () => {
    await inTurn(() => Promise.resolve());
    /** @type {SyncReport | null} */
    const report = takeReply(await ask());
    outcome = report ? summary(report) : "";
    if (report && report.losses.length > 0) complain(outcome);
    else if (report) notify(outcome);
  };
  await reporting(synchronize, ({ message }) => {
    outcome = message;
    complain(message);
  })();
  isSyncing = false;
  draw();
  await loadSyncState();
}

/**
 * @param {SyncReport} report
 * @returns {string}
 */
function summary({ received, sent, losses }) {
  const sentences = losses.map(({ owner, field, kept, lost }) =>
    kept || lost ? `${owner}, ${field}: kept “${kept}”, not “${lost}”.` : `${owner}, ${field}: kept both versions, marked.`,
  );
  return [`Synced: ${counted(received.length, "task")} came in, ${sent.length} went out.`, ...sentences].join(" ");
}

/** @returns {string} */
function headline() {
  if (isSyncing) return "Syncing…";
  if (!state.hasRemote) return "No remote";
  if (state.mode === "off") return "Sync is off";
  if (state.lastFailure) return "Sync failed";
  if (state.unpushedCount > 0) return `${state.unpushedCount} to send`;
  return state.lastSuccess ? "Synced" : "Not synced yet";
}

/** @returns {number} A description counts until it is mended, and a note until the dialog has shown it. */
function countUnseenClashes() {
  const seenUntil = localStorage.getItem(seenKey()) || "";
  return merges.twoVersions.length + merges.notes.filter((note) => (note.creationDate || "") > seenUntil).length;
}

/** @returns {string} */
function seenKey() {
  return `merge notes seen in ${tracker.name}`;
}

function draw() {
  syncButton.classList.toggle("failed", headline() === "Sync failed");
  const unseenCount = countUnseenClashes();
  refill(syncButton, [headline(), unseenCount], () => [
    icon("sync"),
    element("span", { class: "text" }, headline()),
    unseenCount > 0 && element("span", { class: "badge tone-waiting", title: "Conflicts in merges" }, unseenCount),
  ]);
  refill(details, [state, merges, isSyncing, outcome], () => [
    element("p", {}, element("strong", {}, headline()), state.lastSuccess && ` · last on ${moment(state.lastSuccess)}`),
    !state.hasRemote && element("p", {}, "To share these tasks, add a remote: git remote add origin URL"),
    element("p", { role: "status" }, outcome || state.lastFailure),
    element("div", { class: "editor" }, labelled("Sync", modeMenu(), true)),
    element("button", { class: "primary", "data-key": "sync now", onclick: syncNow }, "Sync now"),
    merges.twoVersions.length > 0 && element("h3", {}, "Descriptions that hold two versions"),
    merges.twoVersions.map((task) => taskLink(task)),
    merges.notes.length > 0 && element("h3", {}, "Values that were replaced in a merge"),
    merges.notes.map((note) => element("div", {}, taskLink(note), element("p", { class: "quiet lines" }, note.content))),
  ]);
}

/** @returns {HTMLSelectElement} */
function modeMenu() {
  const onchange = () => {
    const mode = menu.value;
    run(() => send("set_sync_mode", { mode }));
  };
  const menu = choice(MODES, { "data-key": "sync mode", disabled: isSyncing, onchange });
  menu.value = state.mode;
  return menu;
}
