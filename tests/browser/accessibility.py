from axe_playwright_python.sync_playwright import Axe

STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Summed up in the page, because the whole of axe's answer is slow to carry out of it.
FIND_VIOLATIONS = """async (options) => (await axe.run(options)).violations.flatMap((rule) =>
    rule.nodes.map((node) => `${rule.id}: ${node.html.slice(0, 200)} (${node.failureSummary})`))"""


def violations(page):
    """What axe finds wrong with the page as it stands, one line for each element."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(FIND_VIOLATIONS, {"runOnly": STANDARDS, "resultTypes": ["violations"]})


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
