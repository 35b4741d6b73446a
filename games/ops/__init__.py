"""Running the site: health, metrics, logs, pruning, backups."""
