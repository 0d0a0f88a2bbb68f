// Time, the camera and the controls. The take's text only ever becomes textContent.

const byId = (id) => document.getElementById(id);
const take = JSON.parse(byId("take").textContent);
const frames = unpack(take.frames, Float32Array), shots = unpack(take.camera, Float32Array);
const lastFrame = shots.length / 4 - 1, duration = lastFrame / take.fps;
const canvas = document.querySelector("canvas"), gl = canvas.getContext("webgl2");
const renderer = gl && new Renderer(gl);
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

const USUAL_VIEW = { turn: 0, rise: 0.4, distance: 4.4 }, LOW_WALL = 0.06;
let view = { ...USUAL_VIEW }, time = 0, playing = duration > 0, stale = true;

function furnish() {
  const onBody = take.bodies.map(() => []);
  for (const shape of take.shapes) if (!shape.wall) onBody[shape.body].push(shape);
  const bodies = onBody.map((shapes, body) => renderer.group(shapes, { pose: take.bodies[body] }));
  const walls = take.shapes.filter((shape) => shape.wall).map((wall) => renderer.group([wall], { wall, casts: false }));
  const slabs = take.floors.map(([x0, y0, x1, y1]) => ({
    shape: "box", wall: true, quat: [1, 0, 0, 0], rgba: [0.8, 0.68, 0.53],
    pos: [(x0 + x1) / 2, (y0 + y1) / 2, -0.05], size: [Math.abs(x1 - x0) / 2, Math.abs(y1 - y0) / 2, 0.05],
  }));
  return { bodies, walls, all: [...bodies, ...walls, renderer.group(slabs, { boards: true, casts: false })] };
}
const set = renderer && furnish();

// Item `index` of the `count` in each frame, between two frames.
function sampled(array, width, count, index) {
  const exact = time * take.fps, before = Math.min(Math.floor(exact), lastFrame);
  const [a, b] = [before, Math.min(before + 1, lastFrame)].map((frame) => {
    const start = (frame * count + index) * width;
    return [...array.subarray(start, start + width)];
  });
  return add(a, add(b, a, -1), exact - before);
}

function draw() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * Math.min(devicePixelRatio, 2)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  take.moving.forEach((body, index) => {
    const pose = sampled(frames, 7, take.moving.length, index);
    set.bodies[body].pose = [...pose.slice(0, 3), ...unit(pose.slice(3))];
  });
  const shot = sampled(shots, 4, 1, 0), target = shot.slice(0, 3), yaw = shot[3] + view.turn;
  const back = [Math.cos(yaw) * Math.cos(view.rise), Math.sin(yaw) * Math.cos(view.rise), Math.sin(view.rise)];
  const eye = add(target, back, view.distance);
  for (const group of set.walls) {  // a wall sinks as the camera passes behind it
    const normal = rotate(group.wall.quat, [0, 1, 0]), side = (point) => dot(normal, add(point, group.wall.pos, -1));
    group.squash = clamp((Math.sign(side(target)) * side(eye) - 0.1) / 0.6, LOW_WALL, 1);
  }
  const lit = take.lamp && take.lamp.switched.filter((at) => at <= time).length % 2;
  renderer.draw(set.all, eye, target, lit ? [...take.lamp.at, 1] : [0, 0, -9, 0]);
}

const title = (row) => [row.skill, row.object].filter(Boolean).join(" ");
const items = take.keyframes.map((row) => {
  const [item, button, note] = ["li", "button", "small"].map((tag) => document.createElement(tag));
  item.className = row.status + (row.inserted ? " inserted" : "");
  note.textContent = row.status === "done" ? [row.style, row.caption].filter(Boolean).join(": ") : row.detail ?? row.status;
  button.append(title(row), note);
  button.onclick = () => seek(row.start ?? duration);
  item.append(button);
  byId("keyframes").append(item);
  return item;
});

function show() {
  const current = take.keyframes.findLastIndex((row) => row.status === "done" && row.start <= time), row = take.keyframes[current];
  items.forEach((item, index) => item.toggleAttribute("aria-current", index === current));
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
byId("scrub").max = duration;
byId("scrub").oninput = (event) => seek(Number(event.target.value));
byId("play").onclick = toggle;
byId("recentre").onclick = () => look(USUAL_VIEW);
onresize = () => look({});
onkeydown = (event) => {
  if (event.code === "Space" && event.target.tagName !== "BUTTON") toggle();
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
