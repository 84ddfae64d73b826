// The task's fields. A click on a value opens its picker there.
import { element, tinted } from "../shared/dom.js";
import { RULES } from "../shared/rules.js";
import { barUndo, changeWithRemote } from "./changes.js";
import { itemsOf } from "./fields.js";
import { notify } from "./notices.js";
import { pick, pickerButton } from "./picker.js";
import { refill } from "./redraw.js";
import { send } from "./server.js";
import { statusBadge } from "./task-link.js";
import { projectOf, tracker } from "./tracker.js";
import { pickMetadata, pickPlan, pickProject, pickStatus, pickType } from "./field-pickers.js";
import { moment, titled } from "./wording.js";

/** @typedef {import("../shared/dom.js").Child} Child */

/** @returns {import("./task-panel.js").Section} */
export function propertiesSection() {
  const node = element("dl", { class: "properties" });
  return { node, update: (task) => refill(node, [task.revision, task.claim, projectOf(task)], () => rows(task)) };
}

/**
 * Takes a task for the user, or ends the claim on it.
 * @param {Summary} task
 */
export async function claimOrRelease({ taskId, claim, status }) {
  if (claim && claim.expiryDate) {
    await changeWithRemote(() => send("release_task", { taskId, holder: claim.holder }));
    barUndo();
    notify(`Released the claim of ${claim.holder}`);
  } else {
    await changeWithRemote(() => send("claim_task", { taskId, holder: tracker.user || "" }));
    if (status === "in-progress") barUndo();
    notify("Claimed, so that no agent takes it");
  }
}

/**
 * @param {Detail} task
 * @returns {HTMLElement[]}
 */
function rows(task) {
  const project = tinted(element("span", { class: "project" }, task.projectName), projectOf(task));
  const planned = RULES.fields.filter(({ key }) => !(key in task.links));
  const isShown = (/** @type {string} */ key) => !RULES.hiddenKeyStarts.some((start) => key.startsWith(start));
  const metadata = Object.entries(task.metadata).filter(([key]) => isShown(key));
  return [
    row("Status", statusBadge(task.status), (anchor) => pickStatus([task], anchor)),
    row("Project", project, (anchor) => pickProject([task], anchor)),
    row("Type", titled(task.type), (anchor) => pickType([task], anchor)),
    ...planned.map((field) => row(field.title, planValue(task, field), (anchor) => pickPlan(field, [task], anchor))),
    claimRow(task),
    ...metadata.map(([key, value]) => row(key, value, (anchor) => pickMetadata(task, key, anchor))),
    row("Other", element("span", { class: "quiet" }, "Add a field"), (anchor) => pickNewKey(task, anchor)),
  ];
}

/**
 * @param {string} title
 * @param {Child} value
 * @param {(anchor: Element) => unknown} openPicker
 * @returns {HTMLElement}
 */
function row(title, value, openPicker) {
  const button = pickerButton(
    openPicker,
    { class: "plain", "data-key": `field ${title}` },
    element("span", { class: "unseen" }, `${title}: `),
    value || element("span", { class: "quiet" }, "None"),
  );
  return element("div", {}, element("dt", {}, title), element("dd", {}, button));
}

/**
 * @param {Detail} task
 * @param {PlanField} field
 * @returns {string}
 */
function planValue(task, field) {
  const text = itemsOf(task, field).join(", ");
  return field.kind === "word" ? titled(text) : text;
}

/**
 * @param {Detail} task
 * @returns {HTMLElement}
 */
function claimRow(task) {
  const { claim } = task;
  const isHeld = Boolean(claim && claim.expiryDate);
  const value = claim && claim.expiryDate && `${claim.holder}, until ${moment(claim.expiryDate)}`;
  const choice = { text: isHeld ? "Release the claim" : "Claim it and start it", run: () => claimOrRelease(task) };
  return row("Claim", value, (anchor) => pick({ title: "Claim", anchor, choices: () => [choice] }));
}

/**
 * @param {Detail} task
 * @param {Element} anchor
 */
function pickNewKey(task, anchor) {
  const choices = (/** @type {string} */ key) =>
    key ? [{ text: `Add “${key}”`, run: () => pickMetadata(task, key, anchor) }] : [];
  pick({ title: "New field", invitation: "type its name", anchor, choices });
}
