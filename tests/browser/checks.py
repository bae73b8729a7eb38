"""Scripts that list what is wrong with the page as it stands."""

FAULTS = """async () => (await axe.run({ resultTypes: ["violations"], preload: false })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`))"""
# Links in a line of text are as high as the line.
TOO_SMALL = """() => [...document.querySelectorAll("a, button, select")]
    .filter((node) => node.checkVisibility() && getComputedStyle(node).display !== "inline")
    .filter((node) => !node.matches(".person") && Math.min(node.offsetWidth, node.offsetHeight) < 36)
    .map((node) => node.outerHTML.slice(0, 120))"""
# iOS zooms in on these when they get the focus. Hidden ones count too.
ZOOMING = """() => [...document.querySelectorAll("select, textarea, input")]
    .filter((node) => parseFloat(getComputedStyle(node).fontSize) < 16)
    .map((node) => node.outerHTML.slice(0, 120))"""
# Text that spills out of its box or off the screen. Strips scroll, and long names are cut short, on purpose.
OVERFLOWING = """() => [...document.querySelectorAll("body *")]
    .filter((node) => !node.closest("svg, option"))
    .filter((node) => node.checkVisibility() && node.clientWidth > 1 && !node.closest(".unseen, .board"))
    .filter((node) => {
        const strips = ".hints, .turns, .knockout";
        const { left, right } = node.getBoundingClientRect();
        const wide = node.scrollWidth > node.clientWidth + 1;
        const names = ".name, .turns bdi, h2 .who, .graph figcaption";
        const spills = wide && !node.matches(`.sheet, header, input, ${names}, ${strips}`);
        return spills || (!node.closest(strips) && (left < 0 || right > screen.width));
    })
    .map((node) => node.outerHTML.slice(0, 160))"""
# A field cuts its text short without spilling.
CUT_SHORT = """() => [...document.querySelectorAll("select, input[placeholder]")]
    .filter((node) => node.checkVisibility())
    .flatMap((node) => {
        const text = node.placeholder ?? node.selectedOptions[0]?.text ?? "";
        const { paddingLeft, paddingRight } = getComputedStyle(node);
        const { fontSize, fontFamily } = getComputedStyle(node, node.placeholder ? "::placeholder" : null);
        const pen = document.createElement("canvas").getContext("2d");
        Object.assign(pen, { font: `${fontSize} ${fontFamily}`, textRendering: "geometricPrecision" });
        const room = node.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
        return pen.measureText(text).width > room + 2 ? [text] : [];
    })"""
MOVING = """() => [...document.querySelectorAll("*")]
    .filter((node) => node.getAnimations().length || [null, "::before", "::after"]
        .map((part) => getComputedStyle(node, part))
        .some((style) => style.animationName !== "none" || /[1-9]/.test(style.transitionDuration)))
    .map((node) => node.outerHTML.slice(0, 120))"""
# What is read or spoken, but for commands, keys, hashes and what is marked as another language.
WORDS = """() => {
    const shown = [...document.querySelectorAll("body, body *")].filter((node) => node.checkVisibility())
        .filter((node) => !node.closest("code, kbd, .digits, body [lang]"));
    const texts = shown.flatMap((node) => [
        ...[...node.childNodes].filter((child) => child instanceof Text).map((child) => child.data),
        ...["title", "aria-label", "placeholder", "alt"].map((name) => node.getAttribute(name) ?? ""),
    ]);
    return [document.title, ...texts].join("\\n");
}"""
