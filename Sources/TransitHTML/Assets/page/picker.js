// A list to choose from, which typing narrows. It serves as menu, as palette and as the editor of a field.
import { element, fill } from "../shared/dom.js";
import { openDialog } from "./dialog.js";
import { intercept } from "./events.js";
import { attempt, reporting } from "./notices.js";

/**
 * @typedef {object} Choice
 * @property {string} text
 * @property {string} [note]
 * @property {string} [key] Takes it at once, while nothing has been typed.
 * @property {string} [hint] Keys that do the same outside the picker.
 * @property {boolean} [isCurrent]
 * @property {() => unknown} run
 */

/**
 * @typedef {object} Picker
 * @property {string} title
 * @property {(typed: string) => Choice[] | Promise<Choice[]>} choices
 * @property {Element | null} [anchor] It opens there, and otherwise in the middle.
 * @property {string} [invitation] What may be typed, besides words of the choices.
 * @property {string} [text] What is typed at the start.
 * @property {boolean} [hasKeys] Whether a digit, a hyphen or a dot may be a choice's key.
 */

const MARGIN = 8;
const STRAY_KEY_MILLISECONDS = 500;

/** @param {Picker} picker */
export function pick({ title, choices, anchor, invitation, text = "", hasKeys = false }) {
  /** @type {Choice[]} */
  let shown = [];
  let marked = 0;
  let takesKeys = hasKeys;
  /** @type {Promise<void>} */
  let listing = Promise.resolve();

  const list = element("ul", { id: "choices", role: "listbox", "aria-label": title });
  const message = element("p", { class: "quiet", role: "status" });
  const input = element("input", {
    ...comboboxFor(list),
    "aria-expanded": "true",
    "aria-label": title,
    placeholder: invitation ? `${title}: ${invitation}` : title,
    // A phone's keyboard would cover a menu.
    inputmode: !invitation && "none",
    oninput: relist,
    onkeydown,
  });
  const onclick = (/** @type {Event} */ click) => click.target === dialog.node && dialog.close();
  const dialog = openDialog({ class: "picker", "aria-label": title, onclick }, [input, list, message]);

  function relist() {
    const typed = input.value;
    const load = async () => {
      const found = await choices(typed.trim());
      if (typed === input.value) draw(found, typed);
    };
    listing = reporting(load, (refusal) => {
      // Otherwise Enter would take a choice that was found for another text.
      draw([], typed);
      fill(message, refusal.message);
    })();
  }

  /**
   * @param {Choice[]} found
   * @param {string} typed
   */
  function draw(found, typed) {
    shown = found;
    marked = typed ? 0 : Math.max(0, found.findIndex((choice) => choice.isCurrent));
    fill(list, found.map((choice, index) => row(choice, () => take(choice), () => mark(index))));
    const whenEmpty = invitation ? "Type a value." : "There is nothing to choose.";
    fill(message, found.length === 0 && (typed ? "Nothing matches." : whenEmpty));
    if (anchor) place(dialog.node, anchor);
    mark(marked);
  }

  /** @param {number} index */
  function mark(index) {
    marked = index;
    markOption(input, list, index);
  }

  /** @param {Choice | undefined} choice */
  function take(choice) {
    if (!choice || !dialog.node.open) return;
    dialog.close();
    attempt(choice.run)();
  }

  /** @param {KeyboardEvent} event */
  async function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: shown.length - 1 }[event.key];
    const mayBeKey = takesKeys && input.value === "" && /^[\d./-]$/.test(event.key);
    if (event.isComposing || (step === undefined && event.key !== "Enter" && !mayBeKey)) return;
    event.preventDefault();
    if (step !== undefined) return mark((marked + step) % (shown.length || 1));
    if (event.key === "/") {
      takesKeys = false;
      return;
    }
    await listing;
    if (event.key === "Enter") return take(shown[marked]);
    const choice = shown.find(({ key }) => key === event.key);
    if (choice && invitation) ignoreRestOfNumber();
    if (choice) return take(choice);
    input.value = event.key + input.value;
    relist();
  }

  input.value = text;
  input.select();
  if (anchor) place(dialog.node, anchor);
  relist();
}

/**
 * A button that opens a picker beside itself.
 * @param {(anchor: Element) => void} openPicker
 * @param {Properties} properties
 * @param {...import("../shared/dom.js").Child} children
 * @returns {HTMLElement}
 */
export function pickerButton(openPicker, properties, ...children) {
  const button = element("button", { "aria-haspopup": "dialog", ...properties }, ...children);
  button.addEventListener("click", () => openPicker(button));
  return button;
}

/**
 * Those of some choices that have each typed word in them. Any that is just what was typed comes first.
 * @param {Choice[]} choices
 * @param {string} typed
 * @returns {Choice[]}
 */
export function matching(choices, typed) {
  const words = typed.toLowerCase().split(/\s+/);
  const found = choices.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)));
  return [...found.filter((choice) => isSpelled(choice, typed)), ...found.filter((choice) => !isSpelled(choice, typed))];
}

/**
 * @param {Choice} choice
 * @param {string} typed
 * @returns {boolean}
 */
export function isSpelled(choice, typed) {
  return choice.text.toLowerCase() === typed.toLowerCase();
}

/**
 * Gives the first nine a digit as their key.
 * @param {Choice[]} choices
 * @returns {Choice[]}
 */
export function numbered(choices) {
  return choices.map((choice, index) => (index < 9 ? { ...choice, key: String(index + 1) } : choice));
}

/**
 * The attributes of an input that a list of options belongs to.
 * @param {HTMLElement} list
 * @returns {Properties}
 */
export function comboboxFor(list) {
  return { role: "combobox", "aria-controls": list.id, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
}

/**
 * Marks one option of a list, or none, while the focus stays in the input.
 * @param {HTMLElement} input
 * @param {HTMLElement} list
 * @param {number} marked
 */
export function markOption(input, list, marked) {
  input.removeAttribute("aria-activedescendant");
  [...list.children].forEach((option, index) => {
    option.id = `${list.id}-${index}`;
    option.setAttribute("aria-selected", String(index === marked));
    if (index !== marked) return;
    input.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  });
}

/**
 * @param {Choice} choice
 * @param {() => void} onclick
 * @param {() => void} onpointermove
 * @returns {HTMLElement}
 */
function row({ text, note, key, hint, isCurrent }, onclick, onpointermove) {
  return element(
    "li",
    { role: "option", "aria-current": isCurrent && "true", onclick, onpointermove },
    element("span", { class: "text" }, text),
    note && element("span", { class: "quiet" }, note),
    (key || hint) && element("kbd", { "aria-hidden": "true" }, key || hint),
  );
}

/**
 * Puts a dialog below an element, as far as the window allows.
 * @param {HTMLElement} dialog
 * @param {Element} anchor
 */
function place(dialog, anchor) {
  if (!anchor.isConnected) return;
  dialog.classList.add("anchored");
  const { left, bottom } = anchor.getBoundingClientRect();
  dialog.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - dialog.offsetWidth - MARGIN))}px`;
  dialog.style.top = `${Math.max(MARGIN, Math.min(bottom + 4, innerHeight - dialog.offsetHeight - MARGIN))}px`;
}

/** The first digit of a number or a date may have been taken for a choice. The rest must not run commands. */
function ignoreRestOfNumber() {
  intercept("keydown", STRAY_KEY_MILLISECONDS, (event) => {
    if (/^[\d./-]$/.test(event.key) && !document.querySelector("dialog")) event.stopPropagation();
  });
}
