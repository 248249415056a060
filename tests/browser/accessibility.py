from axe_playwright_python.sync_playwright import Axe

STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Summed up in the page, because the whole of axe's answer is slow to carry out of it.
FIND_VIOLATIONS = """async (options) => (await axe.run(options)).violations.flatMap((rule) =>
    rule.nodes.map((node) => `${rule.id}: ${node.html.slice(0, 200)} (${node.failureSummary})`))"""


def violations(page):
    """What axe finds wrong with the page as it stands, one line for each element."""
    # A click returns before the page that it leads to has its styles and scripts.
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(FIND_VIOLATIONS, {"runOnly": STANDARDS, "resultTypes": ["violations"]})


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def broken_words(page, words):
    """Those of these words that are split between two lines, with the element that holds each."""
    return page.evaluate(
        """(words) => {
            const broken = new Set();
            const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
            for (let text; (text = texts.nextNode()); ) {
                if (text.parentElement.closest(".visually-hidden")) continue;
                for (const word of words.filter((word) => text.data.includes(word))) {
                    const range = new Range(), start = text.data.indexOf(word);
                    range.setStart(text, start);
                    range.setEnd(text, start + word.length);
                    if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1)
                        broken.add(`${word} in ${text.parentElement.cloneNode().outerHTML}`);
                }
            }
            return [...broken];
        }""",
        words,
    )
