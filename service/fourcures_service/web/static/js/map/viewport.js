/** Zooming and panning. The browser's own scrolling does the panning, for fingers and keys. */

import { frame } from "./world.js";

/** Pixels a map unit. A map that would be smaller than the first starts at the second. */
const SMALLEST_READABLE = 0.6;
const COMFORTABLE = 0.9;
const LARGEST = 2.2;
const DRAG_PIXELS = 5;

export class Viewport {
  /** Null while the whole map is fitted in. @type {number | null} */
  #scale = null;
  #chosen = false;
  /** The piece last revealed, which stays in sight when a phone is turned. @type {Element | null} */
  #kept = null;
  #width = 0;

  /** @param {HTMLElement} window @param {HTMLElement} drawing @param {() => void} onMove */
  constructor(window, drawing, onMove) {
    this.window = window;
    this.drawing = drawing;
    window.addEventListener("scroll", onMove, { passive: true });
    window.addEventListener("pointerdown", (event) => this.#drag(event));
    window.addEventListener("wheel", (event) => this.#pinch(event), { passive: false });
    new ResizeObserver(() => {
      this.#resize();
      if (this.#kept && window.offsetWidth !== this.#width) this.reveal(this.#kept);
      this.#width = window.offsetWidth;
      onMove();
    }).observe(window);
  }

  get #fit() {
    const { width, height } = frame();
    return Math.min(this.window.offsetWidth / width, this.window.offsetHeight / height);
  }

  #resize() {
    if (!this.#chosen) this.#scale = this.#fit < SMALLEST_READABLE ? COMFORTABLE : null;
    const { width, height } = frame();
    const scale = this.#scale;
    this.drawing.style.width = scale ? `${width * scale}px` : "";
    this.drawing.style.height = scale ? `${height * scale}px` : "";
    this.window.classList.toggle("zoomed", scale !== null);
  }

  /** @param {number} factor */
  zoom(factor) {
    const { window } = this;
    const across = (window.scrollLeft + window.clientWidth / 2) / window.scrollWidth;
    const down = (window.scrollTop + window.clientHeight / 2) / window.scrollHeight;
    const scale = Math.min(LARGEST, (this.#scale ?? this.#fit) * factor);
    this.#scale = scale > this.#fit * 1.01 ? scale : null;
    this.#chosen = true;
    this.#resize();
    window.scrollLeft = across * window.scrollWidth - window.clientWidth / 2;
    window.scrollTop = down * window.scrollHeight - window.clientHeight / 2;
  }

  /** Scrolls a piece of the map to the middle, unless it is well in sight. @param {Element} piece */
  reveal(piece) {
    this.#kept = piece;
    this.#resize();
    const [outer, inner] = [this.window.getBoundingClientRect(), piece.getBoundingClientRect()];
    const left = inner.x + inner.width / 2 - (outer.x + outer.width / 2);
    const top = inner.y + inner.height / 2 - (outer.y + outer.height / 2);
    if (Math.abs(left) > outer.width * 0.3 || Math.abs(top) > outer.height * 0.3) {
      this.window.scrollBy({ left, top });
    }
  }

  /** A touchpad's pinch arrives as a wheel with Ctrl. @param {WheelEvent} event */
  #pinch(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.zoom(Math.exp(-Math.max(-20, Math.min(20, event.deltaY)) / 100));
  }

  /** @param {PointerEvent} start */
  #drag(start) {
    if (start.pointerType !== "mouse" || start.button !== 0 || this.#scale === null) return;
    const { scrollLeft, scrollTop } = this.window;
    const released = new AbortController();
    const { signal } = released;
    /** @param {PointerEvent} event */
    const pan = (event) => {
      const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (Math.hypot(across, down) < DRAG_PIXELS) return;
      // Captured, the release is no click on the city under the pointer.
      this.window.setPointerCapture(start.pointerId);
      const [left, top] = [scrollLeft - across, scrollTop - down];
      this.window.scrollTo({ left, top, behavior: "instant" });
    };
    addEventListener("pointermove", pan, { signal });
    addEventListener("pointerup", () => released.abort(), { signal });
  }
}
