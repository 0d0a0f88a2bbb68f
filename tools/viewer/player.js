// Time, the camera and the controls. The take's text only ever becomes textContent.

const byId = (id) => document.getElementById(id);
const take = JSON.parse(byId("take").textContent);
const frames = unpack(take.frames, Float32Array), shots = unpack(take.camera, Float32Array);
const lastFrame = shots.length / 4 - 1, duration = lastFrame / take.fps;
const canvas = document.querySelector("canvas"), gl = canvas.getContext("webgl2");
const renderer = gl && new Renderer(gl, take), meshes = renderer ? take.meshes.map((mesh) => renderer.mesh(mesh)) : [];
const groups = take.pieces.map((piece) => ({ ...piece, ...meshes[piece.mesh], squash: 1 }));

const USUAL_VIEW = { turn: 0, rise: take.rise, distance: take.distance }, SINKING_STEPS = 8;
let view = { ...USUAL_VIEW }, time = 0, playing = duration > 0, stale = true;

// Item `index` of the `count` in each frame, between two frames.
function sampled(array, width, count, index, moment) {
  const exact = clamp(moment * take.fps, 0, lastFrame), before = Math.floor(exact);
  const [a, b] = [before, Math.min(before + 1, lastFrame)].map((frame) => {
    const start = (frame * count + index) * width;
    return [...array.subarray(start, start + width)];
  });
  return add(a, add(b, a, -1), exact - before);
}

function camera(moment) {
  const shot = sampled(shots, 4, 1, 0, moment), target = shot.slice(0, 3), yaw = shot[3] + view.turn;
  const back = [Math.cos(yaw) * Math.cos(view.rise), Math.sin(yaw) * Math.cos(view.rise), Math.sin(view.rise)];
  return { target, eye: add(target, back, view.distance), pelvis: sampled(frames, 7, take.movers, take.pelvis, moment) };
}

// As `wall_heights` in exports/cutaway.py, for a camera that the viewer may have moved.
function sinkWalls() {
  const shares = Array.from({ length: 2 * SINKING_STEPS + 1 }, (_, i) => i / SINKING_STEPS - 1);
  const around = shares.map((share) => [Math.abs(share), camera(time + share * take.sinking)]);
  for (const wall of groups.filter((group) => group.across)) {
    const side = ([x, y]) => dot(wall.across, [x, y, 1]);
    const heights = around.map(([off, { eye, pelvis }]) => off + clamp((Math.sign(side(pelvis)) * side(eye) - 0.1) / 0.5, 0, 1));
    wall.squash = Math.max(Math.min(...heights), take.lowWall);
  }
}

function draw() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * Math.min(devicePixelRatio, 2)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  for (const group of groups.filter((group) => group.track !== null)) {
    const pose = sampled(frames, 7, take.movers, group.track, time);
    group.pose = [...pose.slice(0, 3), ...unit(pose.slice(3))];
  }
  sinkWalls();
  const { eye, target } = camera(time), lit = take.lamp && take.lamp.switched.filter((at) => at <= time).length % 2;
  renderer.draw(groups, eye, target, lit ? [...take.lamp.at, 1] : [0, 0, -9, 0]);
}

const title = (row) => [row.skill, row.object].filter(Boolean).join(" ");
const manner = (row) => [row.style, row.caption].filter(Boolean).join(": ") + (row.caption_followed === false ? " (not acted)" : "");
const items = take.keyframes.map((row) => {
  const [item, button, note] = ["li", "button", "small"].map((tag) => document.createElement(tag));
  item.className = row.status + (row.inserted ? " inserted" : "");
  note.textContent = row.status === "done" ? manner(row) : row.detail ?? row.status;
  button.append(title(row), note);
  button.onclick = () => seek(row.start ?? duration);
  item.append(button);
  byId("keyframes").append(item);
  return item;
});

function show() {
  const current = take.keyframes.findLastIndex((row) => row.status === "done" && row.start <= time), row = take.keyframes[current];
  if (items[current] && !items[current].ariaCurrent) items[current].scrollIntoView({ block: "nearest" });
  items.forEach((item, index) => (item.ariaCurrent = index === current ? "step" : null));
  byId("now").textContent = row ? title(row) : "";
  byId("caption").textContent = !renderer ? "This browser has no WebGL 2, which the picture needs." : row ? row.caption ?? "" : "";
  byId("clock").textContent = `${time.toFixed(1)} / ${duration.toFixed(1)} s`;
  byId("scrub").value = time;
  byId("play").textContent = playing ? "Pause" : "Play";
  if (renderer) draw();
  stale = false;
}

function seek(seconds) {
  time = clamp(seconds, 0, duration);
  stale = true;
}

function toggle() {
  playing = !playing;
  seek(playing && time === duration ? 0 : time);
}

function look(changes) {
  view = { ...view, ...changes };
  stale = true;
}

byId("story").textContent = take.story ?? "";
if (take.story) document.title = `${take.story.slice(0, 60)} · playact`;
byId("scrub").max = duration;
byId("scrub").oninput = (event) => seek(Number(event.target.value));
byId("play").onclick = toggle;
byId("recentre").onclick = () => look(USUAL_VIEW);
onresize = () => look({});
onkeydown = (event) => {
  if (event.code === "Space" && event.target.tagName !== "BUTTON") toggle();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.code];
  if (!step) return;
  event.preventDefault();
  playing = false;
  seek((Math.round(time * take.fps) + step * (event.shiftKey ? take.fps : 1)) / take.fps);
};
canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
canvas.onpointermove = ({ buttons, movementX, movementY }) => {
  if (buttons) look({ turn: view.turn - movementX / 200, rise: clamp(view.rise + movementY / 200, 0, 1.5) });
};
canvas.onwheel = (event) => {
  event.preventDefault();
  look({ distance: clamp(view.distance * Math.exp(event.deltaY / 800), 1.2, 40) });
};

let before = null;
requestAnimationFrame(function tick(now) {
  if (playing) {
    seek(time + Math.min(now - (before ?? now), 250) / 1000);
    playing = time < duration;
  }
  before = now;
  if (stale) show();
  requestAnimationFrame(tick);
});
