from axe_playwright_python.sync_playwright import Axe


def check_page(page):
    """axe finds nothing, nothing runs off the side, and every button is big enough for a finger."""
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    small = """buttons => buttons.filter((one) => one.offsetParent && Math.min(one.offsetWidth, one.offsetHeight) < 44)
        .map((one) => one.outerHTML)"""
    assert page.locator("main :is(button, .button):not(.card)").evaluate_all(small) == []
