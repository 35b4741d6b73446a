"""What every socket shares: the process's hub, news between processes, and memoised fragments."""
