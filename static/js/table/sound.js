// Quiet sounds, synthesised so that there is nothing to download.

let context = null;

function fadingGain(volume, start, length) {
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + length);
  gain.connect(context.destination);
  return gain;
}

function rustle(frequency, length, volume) {
  const buffer = context.createBuffer(1, context.sampleRate * length, context.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency });
  source.connect(filter).connect(fadingGain(volume, context.currentTime, length));
  source.start();
}

function chime(...frequencies) {
  frequencies.forEach((frequency, index) => {
    const start = context.currentTime + index * 0.11;
    const note = new OscillatorNode(context, { frequency });
    note.connect(fadingGain(0.05, start, 0.45));
    note.start(start);
    note.stop(start + 0.45);
  });
}

const SOUNDS = {
  card: () => rustle(1900, 0.09, 0.35),
  sweep: () => rustle(900, 0.4, 0.2),
  turn: () => chime(660),
  hurry: () => chime(880, 880),
  refusal: () => chime(196),
  verdict: () => chime(587, 440),
  end: () => chime(392, 494, 587, 784),
};

// Browsers allow sound only after the visitor has touched the page.
for (const name of ["click", "keyup"]) {
  document.addEventListener(name, ({ isTrusted }) => {
    if (!isTrusted || !navigator.userActivation.hasBeenActive || !document.querySelector("[data-sound] #table[data-game]")) return;
    context ??= new AudioContext();
    context.resume();
  });
}

export function sound(name) {
  if (context?.state === "running") SOUNDS[name]();
}
