// Builds elements, and brings a page up to date without disturbing focus or what is being typed.
// Strings only ever become text nodes, so nothing that a user wrote can become markup.

const HANDLERS = /** @type {const} */ (["onclick", "onsubmit", "oninput"]);

/**
 * An element, as in h("button.primary", { onclick }, "Text"). Falsy children are left out.
 * @param {string} selector @param {Record<string, unknown>} attributes @param {unknown[]} children
 */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else if (value === true) element.setAttribute(name, "");
    else if (value) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * An element that must exist.
 * @param {string} selector @param {ParentNode} within
 */
export function find(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/**
 * Gives `parent` these children, keeping each that it has with the same tag and data-key.
 * @param {Node} parent @param {unknown[]} children
 */
export function patch(parent, children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  }
  const nodes = present(children).map((desired) => {
    const kept = spare.get(identity(desired))?.shift();
    if (kept) update(kept, desired);
    return kept ?? desired;
  });
  for (const unused of [...spare.values()].flat()) unused.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node)
      parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** @param {Node} node @param {Node} desired */
function update(node, desired) {
  if (!(node instanceof HTMLElement && desired instanceof HTMLElement)) {
    if (node.nodeValue !== desired.nodeValue) node.nodeValue = desired.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!desired.hasAttribute(name) && name !== "aria-busy") node.removeAttribute(name);
  }
  for (const { name, value } of desired.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  for (const name of HANDLERS) Object.assign(node, { [name]: desired[name] });
  if (!desired.hasAttribute("data-own-text")) patch(node, [...desired.childNodes]);
}

/** @param {Node} node */
function identity(node) {
  return `${node.nodeName} ${node instanceof HTMLElement ? node.dataset.key : ""}`;
}

/** @param {unknown[]} children */
function present(children) {
  return children
    .flat(Infinity)
    .filter(Boolean)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
}
