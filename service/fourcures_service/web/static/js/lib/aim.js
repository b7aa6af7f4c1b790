/**
 * No control takes a click that was aimed at what stood there before. One that has just appeared,
 * moved or changed its words is held for a moment, and for longer if it is under the last click.
 * Where the same words can mean something new, an ancestor's `data-about` tells the two apart.
 */

const CONTROLS = "button, a[href], summary, select, [type=checkbox], [type=radio]";
/** Nobody sees a thing and hits it sooner. */
const REACTION_MS = 300;
/** The gap in a slow double click. */
const DOUBLE_CLICK_MS = 800;
/** A control that shifts by less is still under the finger. */
const SLACK_PIXELS = 12;

/** @type {WeakMap<Element, {meaning: string, x: number, y: number}>} */
const seen = new WeakMap();
/** Controls whose last click is still being carried out. @type {WeakSet<EventTarget>} */
const working = new WeakSet();
let lastClick = { x: 0, y: 0, at: -Infinity, meaning: "" };
/** What it hit, until that is gone. @type {Element | null} */
let lastHit = null;

/** A handler that returns a promise is not run again until that settles.
 * @param {(event: Event) => unknown} handler */
export function oneAtATime(handler) {
  return (/** @type {Event} */ event) => {
    const control = /** @type {EventTarget} */ (event.currentTarget);
    if (working.has(control)) return event.preventDefault();
    const work = handler(event);
    if (!(work instanceof Promise)) return;
    working.add(control);
    void work.finally(() => working.delete(control));
  };
}

/** Leaves for another page, and settles only if the reader comes back. @param {string} address */
export function goTo(address) {
  location.assign(address);
  return new Promise((back) => addEventListener("pageshow", back, { once: true }));
}

/** @param {EventTarget | null} target */
const controlAt = (target) =>
  target instanceof Element ? target.closest(`${CONTROLS}, [role=button]`) : null;

/** @param {Element | null} control */
function meaningOf(control) {
  const about = control?.closest("[data-about]")?.getAttribute("data-about");
  return [about, control?.getAttribute("data-key"), control?.textContent].join("\n");
}

/** Where the layout puts an element, however the page is scrolled. @param {HTMLElement} element */
function placeOf(element) {
  const place = { x: 0, y: 0 };
  for (let box = element; box; box = /** @type {HTMLElement} */ (box.offsetParent)) {
    place.x += box.offsetLeft;
    place.y += box.offsetTop;
  }
  return place;
}

/** An animation counts from the first frame that shows the control, however slow the device.
 * @param {Element} control @param {number} duration */
const hold = (control, duration) =>
  control.animate({ pointerEvents: ["none", "none"] }, { id: "hold", duration });

/** @param {Element | null} control */
const isHeld = (control) => control?.getAnimations().some(({ id }) => id === "hold");

/** @param {Element} control */
function isUnderFinger(control) {
  const [{ x, y }, box] = [lastClick, control.getBoundingClientRect()];
  return Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom) < SLACK_PIXELS;
}

function holdWhatChanged() {
  const controls = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(CONTROLS));
  const changed = [...controls].filter((control) => {
    const [was, now] = [seen.get(control), { meaning: meaningOf(control), ...placeOf(control) }];
    seen.set(control, now);
    return was?.meaning !== now.meaning || Math.hypot(was.x - now.x, was.y - now.y) > SLACK_PIXELS;
  });
  // However long the service took, what a click's control uncovers has only just appeared.
  if (lastHit && !lastHit.checkVisibility()) {
    lastHit = null;
    for (const control of [...controls].filter(isUnderFinger)) hold(control, DOUBLE_CLICK_MS);
  }
  const left = lastClick.at + DOUBLE_CLICK_MS - performance.now();
  const under = left > 0 && controlAt(document.elementFromPoint(lastClick.x, lastClick.y));
  if (under && meaningOf(under) !== lastClick.meaning) hold(under, left);
  for (const control of changed) hold(control, REACTION_MS);
}

/** Keys and labels reach a control that the pointer cannot. @param {MouseEvent} click */
function screenClick(click) {
  const control = controlAt(click.target);
  if (isHeld(control)) {
    click.preventDefault();
    click.stopPropagation();
  } else if (control && click.detail) {
    const { clientX: x, clientY: y } = click;
    lastClick = { x, y, at: performance.now(), meaning: meaningOf(control) };
    lastHit = control;
  }
}

/** A key that is held down would press each control that the focus moves on to.
 * @param {KeyboardEvent} press */
function screenKey(press) {
  if (!press.repeat || !["Enter", " "].includes(press.key) || !controlAt(press.target)) return;
  press.preventDefault();
  press.stopPropagation();
}

const everything = { subtree: true, childList: true, characterData: true, attributes: true };
new MutationObserver(holdWhatChanged).observe(document.body, everything);
addEventListener("click", screenClick, { capture: true });
addEventListener("keydown", screenKey, { capture: true });
