// Cards are bursts of filtered noise and chimes are fading tones, so there are no audio files.

const audio = new AudioContext();
const noise = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
const samples = Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1);
noise.copyToChannel(samples, 0);

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output the source, or the last node that it feeds
 * @param {{delay: number, seconds: number, volume: number}} shape
 */
function strike(source, output, { delay, seconds, volume }) {
  const start = audio.currentTime + delay;
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + 0.004);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** @param {number} frequency @param {number} seconds */
function rustle(frequency, seconds, delay = 0) {
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency });
  strike(source, source.connect(filter), { delay, seconds, volume: 0.5 });
}

/** @param {number} frequency @param {number} seconds */
function chime(frequency, seconds, delay = 0) {
  const source = new OscillatorNode(audio, { type: "triangle", frequency });
  strike(source, source, { delay, seconds, volume: 0.16 });
}

const SOUNDS = {
  move: () => rustle(1100, 0.08),
  flip: () => rustle(3200, 0.06),
  deal() {
    for (let card = 0; card < 10; card++) rustle(1800 + 70 * card, 0.05, 0.04 * card);
  },
  home() {
    chime(784, 0.25);
    chime(1175, 0.4, 0.07);
  },
  refuse() {
    chime(196, 0.12);
    chime(156, 0.2, 0.09);
  },
  win() {
    for (const [step, note] of [523, 659, 784, 1047, 784, 1047, 1319].entries()) {
      chime(note, 0.7, 0.13 * step);
    }
  },
};

/** @param {import("./sound.js").SoundName} name */
export function play(name) {
  // Sounds queued before the player's first gesture would all play at once after it.
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (audio.state !== "running") audio.resume();
  SOUNDS[name]();
}
