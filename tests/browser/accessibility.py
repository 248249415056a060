from axe_playwright_python.sync_playwright import Axe

STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def violations(page):
    """What axe finds wrong with the page as it stands, one line for each element."""
    options = {"runOnly": STANDARDS, "resultTypes": ["violations"]}
    return [
        f"{rule['id']}: {node['html'][:200]} ({node['failureSummary']})"
        for rule in Axe().run(page, options=options).response["violations"]
        for node in rule["nodes"]
    ]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
