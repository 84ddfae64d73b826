import { element } from "../shared/dom.js";
import { address, go } from "./address.js";
import { openProjectForm } from "./project-form.js";
import { openQuickAdd } from "./quick-add.js";
import { activeProjects, tracker } from "./tracker.js";

/**
 * What stands in for a board or a list without tasks: why there are none, and what to do.
 * @returns {import("./redraw.js").Part}
 */
export function emptyState() {
  const { title, text, action, onclick } = reason();
  const make = () =>
    element(
      "div",
      { class: "empty" },
      element("h2", {}, title),
      element("p", {}, text),
      element("button", { class: "primary", onclick }, action),
    );
  return { key: "empty", data: title, make };
}

/** @returns {{ title: string, text: string, action: string, onclick: () => void }} */
function reason() {
  if (address().q.trim()) {
    const text = "Finished and snoozed tasks are found with is:finished and is:snoozed, in the list.";
    return { title: "No task matches", text, action: "Clear the filter", onclick: () => go({ q: "" }) };
  }
  if (tracker.isLoaded && activeProjects().length === 0) {
    const text = "Each task belongs to a project, so create a project first.";
    return { title: "No project yet", text, action: "Add a project", onclick: () => openProjectForm() };
  }
  const text = "Add one here, or with transit add. Each is a Markdown file in your repository.";
  return { title: "No open tasks", text, action: "Add a task", onclick: () => openQuickAdd() };
}
