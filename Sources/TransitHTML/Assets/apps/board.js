import { element, tinted } from "../shared/dom.js";
import { RULES } from "../shared/rules.js";
import { appCard, attempt, notify, projects, setStatus, show } from "./cards.js";
import { openEditor } from "./editor.js";
import { host } from "./host.js";

export function showBoard(firstBoard) {
  let board = firstBoard;
  let limit = host.toolInput().limit || 50;
  let tab = RULES.openingColumns.find((index) => board.columns[index].count > 0) || 0;
  let dragged = null;
  const { query, view } = host.toolInput();
  const asked = [host.toolInput().project || []].flat().map((name) => name.trim().toLowerCase());
  const isAsked = ({ projectId, key, name }) => [projectId, key, name].some((text) => asked.includes(text.toLowerCase()));
  const chosen = new Set(projects.filter(isAsked).map((project) => project.projectId));
  const isFiltered = () => chosen.size > 0 || Boolean(query || view);

  async function reload(focusKey) {
    board = await host.call("get_board", { project: [...chosen], limit, query, view });
    draw(focusKey);
  }

  const move = attempt(async (task, index) => {
    if (!RULES.columns[index] || index === RULES.statuses[task.status].column) return;
    await setStatus(task, RULES.columns[index].status);
    tab = index;
    await reload(task.taskId);
  });

  const edit = attempt((task) => openEditor(task.taskId, () => reload(task.taskId)));

  function onCardKey(event, task, column, row) {
    const [across, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] || [];
    if (event.key === "Enter" || event.key === " ") edit(task);
    else if (across && event.shiftKey) move(task, column + across);
    else if (across !== undefined) step(column, row + down, across);
    else return;
    event.preventDefault();
  }

  // Sideways, empty columns are passed over.
  function step(column, row, across) {
    const next = board.columns[column + across];
    if (!next || row < 0) return;
    if (next.tasks.length === 0) return step(column + across, row, across);
    tab = column + across;
    draw(next.tasks[Math.min(row, next.tasks.length - 1)].taskId);
  }

  function movableCard(task, column, row) {
    const behaviour = {
      draggable: "true",
      tabindex: 0,
      "data-key": task.taskId,
      onclick: () => edit(task),
      onkeydown: (event) => onCardKey(event, task, column, row),
      ondragstart(event) {
        dragged = task;
        event.dataTransfer.setData("text/plain", task.name);
      },
      ondragend: () => (dragged = null),
    };
    return appCard(task, host.canCallTools() ? behaviour : {});
  }

  function dropTarget(index) {
    return {
      ondragover(event) {
        if (!dragged) return;
        event.preventDefault();
        event.currentTarget.classList.add("target");
      },
      ondragleave: (event) => event.currentTarget.classList.remove("target"),
      ondrop(event) {
        event.preventDefault();
        event.currentTarget.classList.remove("target");
        if (dragged) move(dragged, index);
      },
    };
  }

  function column({ name, count, tasks }, index) {
    const firstAbandoned = tasks.findIndex((task) => task.status === "abandoned");
    const older = index === board.columns.length - 1 && board.olderCount;
    const showMore = attempt(() => {
      limit += 100;
      return reload();
    });
    return element(
      "section",
      { class: "column", "data-column": index, "aria-label": name, ...dropTarget(index) },
      element("h2", {}, `${name} `, element("span", { class: "count" }, count)),
      tasks.flatMap((task, row) => [
        row === firstAbandoned && element("p", { class: "divider" }, "Abandoned"),
        movableCard(task, index, row),
      ]),
      count === 0 && element("p", { class: "quiet" }, isFiltered() ? "No match." : "No tasks. Drop one here."),
      count > tasks.length && element("button", { onclick: showMore }, `${count - tasks.length} more`),
      older > 0 && element("p", { class: "quiet" }, `${older} older`),
    );
  }

  function tabFor({ count }, index) {
    const radio = { type: "radio", name: "tab", value: index, checked: index === tab, onchange: () => (tab = index) };
    const title = [`${RULES.columns[index].shortName} `, element("span", { class: "count" }, count)];
    return element("label", { class: "tab", ...dropTarget(index) }, element("input", radio), title);
  }

  function chip({ projectId, name, color }) {
    const onchange = attempt(() => {
      if (chosen.has(projectId)) chosen.delete(projectId);
      else chosen.add(projectId);
      return reload();
    });
    const box = element("input", { type: "checkbox", checked: chosen.has(projectId), "data-key": projectId, onchange });
    return tinted(element("label", { class: "chip" }, box, name), { color });
  }

  function draw(focusKey) {
    const clear = attempt(() => {
      chosen.clear();
      return reload("refresh");
    });
    const refresh = attempt(() => {
      notify("");
      return reload();
    });
    const bar = element(
      "div",
      { class: "bar", role: "group", "aria-label": "Filter by project" },
      projects.filter((project) => !project.archived || chosen.has(project.projectId)).map(chip),
      chosen.size > 0 && element("button", { onclick: clear }, `Clear filter (${chosen.size})`),
      element("button", { "data-key": "refresh", onclick: refresh }, "Refresh"),
      element("span", { class: "quiet" }, "Drag a card or press Shift+← → to move it; Enter edits it."),
    );
    const tabs = element("nav", { class: "tabs", "aria-label": "Columns" }, board.columns.map(tabFor));
    show([host.canCallTools() && bar, element("div", { class: "board" }, tabs, board.columns.map(column))], focusKey);
  }

  draw();
}
