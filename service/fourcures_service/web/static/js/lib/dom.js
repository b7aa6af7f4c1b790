/** Building and updating the page. Strings only ever become text nodes, never markup. */

import { oneAtATime } from "./aim.js";

/** @typedef {Node | string | number | null | undefined | false | unknown[]} Child lists may nest */
/** @typedef {Record<string, any>} Props */

/** @type {WeakMap<Element, Props>} */
const propsOf = new WeakMap();

/**
 * An HTML element, from a tag with its classes, like `button.primary`.
 * @param {string} selector
 * @param {Props | null} [props] attributes, `on…` handlers, and `style` as CSS properties
 * @param {Child[]} children
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, props ?? {}, children);
}

/**
 * The same for SVG.
 * @param {string} selector
 * @param {Props | null} [props]
 * @param {Child[]} children
 */
export function svg(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(element, classes, props ?? {}, children);
}

/**
 * Makes a parent's content equal to `children` by changing what differs, so that focus, scrolling,
 * transitions and a half-made click survive. Elements with different `data-key`s are never merged.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function update(parent, ...children) {
  const wanted = nodes(children);
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.children]) {
    if (keyOf(old) !== null && !keys.has(keyOf(old))) old.remove();
  }
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (old && alike(old, node)) merge(old, node);
    else if (old && keyOf(old) === null && keyOf(node) === null) old.replaceWith(node);
    else parent.insertBefore(node, old ?? null);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/** @param {Node} old @param {Node} fresh */
const alike = (old, fresh) => old.nodeName === fresh.nodeName && keyOf(old) === keyOf(fresh);

/** @param {Node} old @param {Node} fresh */
function merge(old, fresh) {
  if (old instanceof Element && fresh instanceof Element) {
    apply(/** @type {HTMLElement} */ (old), propsOf.get(fresh) ?? {});
    update(old, [...fresh.childNodes]);
  } else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {string[]} classes @param {Props} props @param {Child[]} children
 */
function fill(element, classes, props, children) {
  const names = [classes, props.class].flat().filter(Boolean).join(" ");
  element.append(...nodes(children));
  apply(element, { ...props, class: names || null });
  return element;
}

/** @param {HTMLElement | SVGElement} element @param {Props} props */
function apply(element, props) {
  const before = propsOf.get(element) ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    // A select shows what the page says, and not a choice that has come to nothing.
    const shown = name === "value" && element instanceof HTMLSelectElement;
    if (value === (shown ? element.value : before[name])) continue;
    if (value && (name === "onclick" || name === "onsubmit")) {
      Reflect.set(element, name, oneAtATime(value));
    } else if (name.startsWith("on") || name === "value" || name === "checked") {
      Reflect.set(element, name, value ?? null);
    } else if (name === "style") {
      // Through the object model: the page's policy forbids style attributes.
      for (const property of Object.keys({ ...before.style, ...value })) {
        element.style.setProperty(property, value?.[property] ?? null);
      }
    } else if (value == null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else element.setAttribute(name, String(value));
  }
  propsOf.set(element, props);
}

/** @param {unknown[]} children @returns {Node[]} */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child == null || child === false || child === "") return [];
    return [child instanceof Node ? child : document.createTextNode(String(child))];
  });
}
