// Describes elements, and brings the document in line with a description. Elements that stay are kept, and with them
// the focus, typed text and running animations. A string is only ever text.

/** @typedef {Record<string, any>} Props Attributes, `on…` handlers, `style` as an object, and a `key` that makes a new element when it changes. */
/** @typedef {{ tag: string, props: Props, children: (Piece | string)[] }} Piece */
/** @typedef {Piece | string | number | false | null | undefined} Child What is absent still keeps its place. */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Piece>} */
const described = new WeakMap();

/** @param {string} selector A tag, and classes after dots. @param {Props | null} [props] @param {(Child | Child[])[]} children @returns {Piece} */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props?.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: className || null }, children: children.flat().map(normal) };
}

/** @param {Child} child */
const normal = (child) => (typeof child === "number" ? `${child}` : child || "");

/** @param {Element} parent @param {Child[]} children */
export function render(parent, children) {
  children.map(normal).forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = old && fits(old, child) ? old : create(parent, child);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @param {Node} node @param {Piece | string} child */
function fits(node, child) {
  if (typeof child === "string") return node instanceof Text;
  const old = described.get(node);
  return old?.tag === child.tag && old.props.key === child.props.key;
}

/** @param {Element} parent @param {Piece | string} child */
function create(parent, child) {
  if (typeof child === "string") return new Text();
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/** @param {HTMLElement} element @param {Piece} piece */
function update(element, piece) {
  const old = described.get(element)?.props ?? {};
  described.set(element, piece);
  render(element, piece.children);
  for (const name of Object.keys({ ...old, ...piece.props })) {
    const value = piece.props[name];
    if (name === "style") {
      for (const each of Object.keys({ ...old.style, ...value }))
        element.style.setProperty(each, value?.[each] ?? "");
    } else if (name.startsWith("on") || name === "value" || name === "checked") {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? null);
    } else if (name !== "key" && value !== old[name]) {
      const isAbsent =
        value === null || value === undefined || (value === false && !name.startsWith("aria-"));
      if (isAbsent) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  }
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
