// Players and watchers on real sockets, who read the site's fragments as its pages do.
// Takes one JSON command a line, and answers each with one JSON line.
const readline = require("readline");
const { setTimeout: sleep } = require("timers/promises");
const WebSocket = require("./baseline/node_modules/ws");

const CSRF_TOKEN = "b".repeat(32);
const tables = [];
const watchers = [];
let tally;
let keepsPlaying = () => false;
let rematching = false;

const newTally = () => ({ moves: 0, endings: 0, pushes: 0, bytes: 0, refusals: 0, drops: 0, latencies: [] });
const until = async (condition) => {
  while (!condition()) await sleep(5);
};

// `viewer` is a seat, a spectator or a lobby watcher. The promise is kept at its first push.
function connect(viewer, onPush) {
  const headers = viewer.cookie ? { cookie: `sessionid=${viewer.cookie}` } : {};
  const address = viewer.url.replace("http", "ws") + viewer.path;
  const socket = (viewer.socket = new WebSocket(address, { origin: viewer.url, headers, perMessageDeflate: false }));
  return new Promise((greeted) => {
    socket.on("error", () => {});
    socket.on("close", () => {
      if (viewer.socket !== socket) return;
      tally.drops++;
      setTimeout(() => greeted(connect(viewer, onPush)), 1000);
    });
    socket.on("message", (data) => {
      const html = data.toString();
      if (html.startsWith("beat ")) return socket.send(JSON.stringify({ beat: html.slice(5) }));
      tally.pushes++;
      tally.bytes += data.length;
      onPush(html);
      greeted();
    });
  });
}

function read(table, seat, html) {
  const game = /data-game="(\d+)"/.exec(html);
  const version = /id="turn" data-version="(\d+)"/.exec(html);
  const moves = /<i id="moves"[^>]*>(.*?)<\/i>/.exec(html);
  const result = /<div id="result"[^>]*>(<\/div>)?/.exec(html);
  if (game) seat.game = Number(game[1]);
  if (version) seat.version = Number(version[1]);
  if (moves) seat.moves = moves[1] ? moves[1].split(",") : [];
  if (result) seat.over = !result[1];
  if (version && table.silent) table.heard[seat.version] = Date.now() / 1000;
  if (/<p id="refusal"[^>]*>[^<]/.test(html)) {
    tally.refusals++;
    table.awaited = null;
  }
  if (table.awaited && table.seats.every(({ version }) => version >= table.awaited)) {
    tally.moves++;
    tally.latencies.push(performance.now() - table.sentAt);
    table.awaited = null;
    if (seat.over) tally.endings++;
    if (seat.over && rematching) rematch(table);
  }
  if (keepsPlaying(table)) move(table);
}

const inStep = ({ seats }) => seats.every(({ game, version }) => game && game === seats[0].game && version === seats[0].version);
const canMove = (table) => !table.silent && !table.awaited && inStep(table) && !table.seats[0].over;

// The defender answers first; everyone plays the first card offered, else takes or passes.
function move(table) {
  if (!canMove(table)) return false;
  const able = table.seats.filter(({ moves }) => moves?.length);
  const seat = able.find(({ moves }) => moves.includes("take")) ?? able[0];
  if (!seat) return false;
  table.awaited = seat.version + 1;
  table.sentAt = performance.now();
  seat.socket.send(JSON.stringify({ game: seat.game, version: seat.version, move: seat.moves[0] }));
  return true;
}

async function rematch(table) {
  for (const { url, cookie } of table.seats.filter(({ cookie }) => cookie)) {
    const headers = { cookie: `sessionid=${cookie}; csrftoken=${CSRF_TOKEN}`, "x-csrftoken": CSRF_TOKEN, "hx-request": "true" };
    const reply = await fetch(`${url}/room/${table.code}/agree/`, { method: "POST", headers });
    if (!reply.ok) throw new Error(`a rematch was refused: ${await reply.text()}`);
  }
}

const sit = (table, seat) => connect(seat, (html) => read(table, seat, html));
const playing = () => tables.filter(({ silent }) => !silent);
const atRest = () => until(() => tables.every(({ awaited }) => !awaited));

async function playWhile(condition) {
  keepsPlaying = condition;
  tables.filter(condition).forEach(move);
  await until(() => playing().every((table) => !table.awaited && (table.seats[0].over || !condition(table))));
  keepsPlaying = () => false;
}

const commands = {
  async open({ opened }) {
    for (const table of opened) {
      tables.push(Object.assign(table, { heard: {} }));
      await Promise.all(table.seats.map((seat) => sit(table, seat)));
    }
  },
  async watch({ opened }) {
    watchers.push(...opened);
    for (const watcher of opened) await connect(watcher, () => {});
  },
  dealt: () => until(() => playing().every((table) => inStep(table) && !table.seats[0].over)),
  // One move in flight at every table, until each game has ended.
  finish: () => playWhile(() => true),
  // The same, but stopping short of any ending.
  opening: ({ moves }) => playWhile((table) => table.seats[0].version < moves),
  // Each table stops somewhere else in its game, so that bouts and games end at their natural rate.
  scatter({ most }) {
    tables.forEach((table, index) => (table.stopAt = (index * 37) % most));
    return playWhile((table) => table.seats[0].version < table.stopAt);
  },
  async pace({ rate, seconds, rematches }) {
    rematching = rematches;
    const [end, active] = [performance.now() + 1000 * seconds, playing()];
    for (let due = performance.now(), turn = 0; due < end; due -= (Math.log(1 - Math.random()) * 1000) / rate) {
      if (due > performance.now()) await sleep(due - performance.now());
      for (let tried = 0; tried < active.length && !move(active[turn++ % active.length]); tried++);
    }
    await atRest();
    rematching = false;
  },
  async reconnect() {
    const seats = tables.flatMap((table) => table.seats.map((seat) => [table, seat]));
    await Promise.all(seats.map(([table, seat]) => (seat.socket.terminate(), sit(table, seat))));
  },
  wait: ({ seconds }) => sleep(1000 * seconds),
};

(async () => {
  tally = newTally();
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const { command, ...details } = JSON.parse(line);
    const began = performance.now();
    tally = newTally();
    await commands[command](details);
    const seconds = (performance.now() - began) / 1000;
    await sleep(60);
    const heard = Object.fromEntries(tables.filter(({ silent }) => silent).map(({ seats, heard }) => [seats[0].game, heard]));
    console.log(JSON.stringify({ ...tally, seconds, heard }));
  }
  process.exit(0);
})();
