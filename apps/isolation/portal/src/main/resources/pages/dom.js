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
  const nodes = present(children).map((wanted) => {
    const kept = spare.get(identity(wanted))?.shift();
    if (kept) update(kept, wanted);
    return kept ?? wanted;
  });
  for (const unused of [...spare.values()].flat()) unused.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node)
      parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** @param {Node} node @param {Node} wanted */
function update(node, wanted) {
  if (!(node instanceof HTMLElement && wanted instanceof HTMLElement)) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "aria-busy") node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  for (const name of HANDLERS) Object.assign(node, { [name]: wanted[name] });
  if (!wanted.hasAttribute("data-own-text")) patch(node, [...wanted.childNodes]);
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
