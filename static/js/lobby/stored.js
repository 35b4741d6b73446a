// JSON in localStorage. A browser may forbid storage or run out of it, and the game must go on.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

// Each entry whose key starts with `prefix`, as [the rest of its key, its value].
export function recallAll(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.map((key) => [key.slice(prefix.length), recall(key) ?? {}]);
  } catch {
    return [];
  }
}

// Keeps only the newest `most` entries whose keys start with `prefix`.
export function remember(prefix, name, value, most) {
  try {
    localStorage.setItem(prefix + name, JSON.stringify({ seenAt: Date.now(), ...value }));
    const newestFirst = recallAll(prefix).sort(([, a], [, b]) => (b.seenAt ?? 0) - (a.seenAt ?? 0));
    for (const [old] of newestFirst.slice(most)) localStorage.removeItem(prefix + old);
  } catch {
    // Nothing is remembered, and the pages that would have used it say so.
  }
}
