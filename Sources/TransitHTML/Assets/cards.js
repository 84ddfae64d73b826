/* global SETUP, host */
/* exported element, attempt, notify, show, projects, loadProjects, handle, card, prose, setStatus */

// Text only ever enters the page as text nodes and attribute values.
function element(tag, properties, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

function notify(text, isError) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  notice.className = isError ? "error" : "";
}

// Wraps work that may be refused, so that the refusal is shown.
function attempt(work) {
  return async (...values) => {
    try {
      await work(...values);
    } catch (error) {
      notify(error.message, true);
    }
  };
}

// Redraws the view. The focus goes to the element with this key, or else stays where it was.
function show(children, focusKey) {
  const key = focusKey || (document.activeElement.dataset || {}).key;
  document.getElementById("view").replaceChildren(...children.filter(Boolean));
  const target = [...document.querySelectorAll("[data-key]")].find((node) => node.dataset.key === key);
  if (target) target.focus();
}

const projects = [];

async function loadProjects() {
  if (!host.canCallTools()) return;
  projects.splice(0, Infinity, ...(await host.call("query_projects", { includeArchived: true })).projects);
}

function handle(task) {
  return task.displayId ? `T-${task.displayId}` : task.taskId.slice(0, 8);
}

// A view may be hours old, and must not overrule a change that its user has not seen.
async function setStatus(task, status) {
  const current = (await host.call("get_task", { taskId: task.taskId })).status;
  if (current !== task.status) return notify(`Not moved: ${handle(task)} has become ${current} meanwhile.`, true);
  await host.call("update_task_status", { taskId: task.taskId, status });
  return notify(`${handle(task)} is now ${status}.`);
}

/**
 * The badges for one of SETUP.fields, each as its class and its text.
 * @param {Record<string, any>} task
 * @param {{key: string, badge: string, words?: string[]}} field
 * @returns {string[][]}
 */
function fieldBadges(task, { key, badge, words = [] }) {
  const values = [task[key] || []].flat();
  if (values.length === 0) return [];
  const { isTerminal } = SETUP.statuses[task.status];
  if (key === "blockedBy") {
    // A result does not say which blockers are finished, so the badge does not claim that the task waits.
    const names = values.map((name) => (Number.isInteger(name) ? `T-${name}` : name.slice(0, 8)));
    return isTerminal ? [] : [["", `depends on ${names.join(", ")}`]];
  }
  if (key === "dueDate") {
    const isLate = new Date(`${task.dueDate}T23:59:59`) < new Date();
    return isTerminal ? [] : [[isLate ? "tone-late" : "", `due ${task.dueDate}`]];
  }
  return values.map((value) => [value === words[0] ? "tone-urgent" : "", badge.split("{}").join(value)]);
}

function badges(task, showsStatus) {
  const { isHandoff } = SETUP.statuses[task.status];
  const claim = task.claim;
  const branch = claim && claim.branch && `on ${claim.branch}`;
  const fields = [...SETUP.fields].sort((one, other) => one.order - other.order);
  return [
    [task.type, task.type],
    [isHandoff ? "handoff" : task.status, (showsStatus || (isHandoff && !claim)) && task.status],
    ["claim", claim && ["⚑", claim.status && `${claim.status} by`, claim.holder, branch].filter(Boolean).join(" ")],
    ...fields.flatMap((field) => fieldBadges(task, field)),
  ]
    .filter(([, text]) => text)
    .map(([kind, text]) => element("span", { class: `badge ${kind}` }, text));
}

function card(task, properties, { showsStatus, extras }) {
  const project = projects.find((candidate) => candidate.projectId === task.projectId) || { color: "gray" };
  const state = SETUP.statuses[task.status].isHandoff ? "handoff" : task.status;
  const number = element("span", { class: "number" }, task.displayId ? handle(task) : "T-•");
  const node = element(
    "article",
    { class: `card ${state}`, "aria-label": `${handle(task)} ${task.name}`, ...properties },
    element("div", { class: "top" }, element("span", { class: "project" }, task.projectName), number),
    element("div", { class: "name" }, task.name),
    element("div", { class: "badges" }, badges(task, showsStatus)),
    extras,
  );
  node.style.setProperty("--project", project.color);
  return node;
}

// A task's description and comments. The server has made their Markdown into safe HTML.
function prose(task) {
  const comments = task.comments || [];
  if (!task.description && comments.length === 0) return null;
  const [description, ...texts] = [task.description, ...comments.map((comment) => comment.content)].map((text, index) => {
    const node = element("div", {}, text);
    if (task.html) node.innerHTML = task.html[index];
    return node;
  });
  const style = { dateStyle: "medium", timeStyle: "short" };
  const byline = ({ authorName, isAgent, creationDate }) =>
    creationDate && `${authorName}${isAgent ? " (agent)" : ""} · ${new Date(creationDate).toLocaleString([], style)}`;
  const followLink = attempt(async (event) => {
    const link = event.target.closest("a");
    if (!link) return;
    event.preventDefault();
    await host.openLink(link.href);
  });
  const notes = comments.map((comment, index) =>
    element("div", { class: "comment" }, element("p", { class: "quiet" }, byline(comment)), texts[index]),
  );
  return element("div", { class: "prose", onclick: followLink }, description, notes);
}
