"""The pages at /admin/."""
