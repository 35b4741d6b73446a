// Which lessons this browser has finished. Lessons need no account, so the server keeps nothing.

import { recall, remember } from "../lobby/stored.js";

const PREFIX = "durak:lesson:";

export const isLearnt = (slug) => recall(PREFIX + slug) !== null;
export const markLearnt = (slug) => remember(PREFIX, slug, {}, Infinity);
