"""Measurements of the real site on loopback. docs/performance.md has the method and the figures."""
