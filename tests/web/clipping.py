"""Finds text that a reader cannot see whole."""

SCREENS = [
    {"width": width, "height": height}
    for width, height in [(320, 640), (390, 720), (780, 340), (900, 700), (1280, 720)]
]

_CLIPPED = """() => {
    const faults = [];
    const page = document.documentElement;
    if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");
    const once = (work, known = new Map()) => (element) =>
        known.get(element) ?? known.set(element, work(element)).get(element);
    const style = once((element) => getComputedStyle(element));
    const lineage = once((element) =>
        element ? [element, ...lineage(element.parentElement)] : []);
    // What is clipped to nothing is meant for screen readers.
    const isClipped = once((box) => style(box).clipPath !== "none");
    const onShow = (element) => element.checkVisibility() && !lineage(element).some(isClipped);
    const frame = once((box) => {
        const {overflowY, display, position, backgroundColor} = style(box);
        return {overflowY, display, position, backgroundColor, edge: box.getBoundingClientRect()};
    });

    // Text must stay inside each box that hides its overflow, or that has an edge to be seen.
    function sticksOut(line, element) {
        let scrolls = false;
        for (const box of lineage(element)) {
            const {overflowY, display, position, backgroundColor, edge} = frame(box);
            const painted = backgroundColor !== "rgba(0, 0, 0, 0)" && display !== "inline";
            if (display === "contents" || (overflowY === "visible" && !painted)) continue;
            const wide = line.left < edge.left - 1 || line.right > edge.right + 1;
            if (wide) return !box.matches("[data-scrolls-sideways]");
            scrolls ||= overflowY === "auto" || box === page;
            const middle = (line.top + line.bottom) / 2;
            if (!scrolls && (middle < edge.top + 3 || middle > edge.bottom - 3)) return true;
            if (position === "fixed" || position === "absolute" && painted) break;
        }
        return false;
    }

    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (texts.nextNode()) {
        const {data, parentElement: element} = texts.currentNode;
        if (!data.trim() || element.closest("svg, select") || !onShow(element)) continue;
        range.selectNode(texts.currentNode);
        if ([...range.getClientRects()].some((line) => sticksOut(line, element))) faults.push(data);
    }

    const ruler = document.createElement("canvas").getContext("2d");
    const ARROW = 18;
    for (const field of [...document.querySelectorAll("select, [placeholder]")].filter(onShow)) {
        const {fontWeight, fontSize, fontFamily, paddingLeft, paddingRight} = style(field);
        ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
        const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight)
            - (field.options ? ARROW : 0);
        const choices = [...(field.options ?? [{text: field.placeholder}])].map(({text}) => text);
        faults.push(...choices.filter((text) => ruler.measureText(text).width > room + 1));
    }
    return faults;
}"""


def clipped(page):
    """The texts that are cut off or stick out of their box, a select's other choices among them.

    A box that is meant to scroll sideways says so with the attribute `data-scrolls-sideways`.
    """
    page.evaluate("document.fonts.ready")
    return page.evaluate(_CLIPPED)


def clipped_on_any_screen(page):
    """By the screen's width."""
    found = {}
    for screen in SCREENS:
        page.set_viewport_size(screen)
        found[screen["width"]] = clipped(page)
    return {width: texts for width, texts in found.items() if texts}
