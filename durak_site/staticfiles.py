from django.contrib.staticfiles.apps import StaticFilesConfig


class Config(StaticFilesConfig):
    # No page loads htmx 4, or the unminified extensions, whose comments would be mistaken for modules' imports.
    ignore_patterns = [*StaticFilesConfig.ignore_patterns, "*-4.js", "*-4.min.js", "hx-*-2.js"]
