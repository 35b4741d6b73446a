// JSON in localStorage. A browser may forbid storage or run out of it, and the game must go on.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

// Keeps only the newest `most` entries whose keys start with `prefix`.
export function remember(prefix, name, value, most) {
  try {
    localStorage.setItem(prefix + name, JSON.stringify({ seenAt: Date.now(), ...value }));
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    const ages = new Map(keys.map((key) => [key, recall(key)?.seenAt ?? 0]));
    for (const key of keys.sort((a, b) => ages.get(b) - ages.get(a)).slice(most)) localStorage.removeItem(key);
  } catch {
    // Nothing is remembered, and the pages that would have used it say so.
  }
}
