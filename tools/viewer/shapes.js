// Triangles for MuJoCo's shapes. A vertex is a position, a normal and a colour.

const add = (a, b, times = 1) => a.map((x, i) => x + times * b[i]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const unit = (a) => a.map((x) => x / (Math.hypot(...a) || 1));
const unpack = (text, Type) => new Type(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer);

function rotate([w, ...axis], v) {
  const across = cross(axis, v);
  return add(add(v, across, 2 * w), cross(axis, across), 2);
}

// A sphere cut into octants that can be pulled apart: with its cuts doubled, it also makes capsules and rounded boxes.
function* octants(steps, point) {
  const angles = (quarters) =>
    quarters.flatMap((q) => Array.from({ length: steps + 1 }, (_, i) => [(q + i / steps) * Math.PI / 2, (q + 0.5) * Math.PI / 2]));
  const around = angles([0, 1, 2, 3]);
  const ring = ([up, upMiddle], closed) => [...around, around[0]].map(([turn, middle]) => {
    const normal = [Math.cos(up) * Math.cos(turn), Math.cos(up) * Math.sin(turn), Math.sin(up)];
    const side = [closed ? 0 : Math.sign(Math.cos(middle)), closed ? 0 : Math.sign(Math.sin(middle)), Math.sign(upMiddle)];
    return point(normal, side);
  });
  const ups = angles([-1, 0]);
  const rings = [ring(ups[0], true), ...ups.map((up) => ring(up, false)), ring(ups.at(-1), true)];
  for (let i = 1; i < rings.length; i++) {
    for (let j = 1; j < rings[i].length; j++) {
      yield* [rings[i - 1][j - 1], rings[i - 1][j], rings[i][j], rings[i - 1][j - 1], rings[i][j], rings[i][j - 1]];
    }
  }
}

const SHAPES = {
  ellipsoid: ({ size }) => octants(7, (n) => [n.map((x, i) => x * size[i]), unit(n.map((x, i) => x / size[i]))]),
  capsule: ({ size: [radius, half] }) => octants(4, (n, side) => [add([0, 0, side[2] * half], n, radius), n]),
  box({ size, wall }) {
    const radius = wall ? 0.002 : Math.min(0.035, 0.3 * Math.min(...size));
    return octants(2, (n, side) => [add(side.map((s, i) => s * (size[i] - radius)), n, radius), n]);
  },
  cylinder({ size: [radius, half] }) {
    const bevel = 0.12 * Math.min(radius, half);
    return octants(5, (n, side) => {
      const rim = side[0] ? unit([n[0], n[1], 0]) : [0, 0, 0];
      return [add(add([0, 0, side[2] * (half - bevel)], rim, radius - bevel), n, bevel), n];
    });
  },
  *mesh(shape) {
    const vertices = unpack(shape.vertices, Float32Array), faces = unpack(shape.faces, Uint32Array);
    for (let i = 0; i < faces.length; i += 3) {
      const [a, b, c] = [0, 1, 2].map((k) => [...vertices.subarray(3 * faces[i + k], 3 * faces[i + k] + 3)]);
      const normal = unit(cross(add(b, a, -1), add(c, a, -1)));
      yield* [[a, normal], [b, normal], [c, normal]];
    }
  },
};

// In the frame of the shapes' body.
function triangles(shapes) {
  const out = [];
  for (const shape of shapes) {
    for (const [position, normal] of SHAPES[shape.shape](shape)) {
      out.push(...add(shape.pos, rotate(shape.quat, position)), ...rotate(shape.quat, normal), ...shape.rgba.slice(0, 3));
    }
  }
  return new Float32Array(out);
}
