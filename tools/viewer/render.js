// Draws meshes with a sun, its shadows, and one lamp, lit as exports/raster.py lights the video.

const VERTEX = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 colour;
uniform mat4 view;
uniform vec3 origin;
uniform vec4 turn;
uniform float squash;
out vec3 world, facing, paint;
vec3 rotate(vec3 v) { return v + 2. * cross(turn.yzw, cross(turn.yzw, v) + turn.x * v); }
void main() {
  world = (origin + rotate(position)) * vec3(1, 1, squash);
  facing = rotate(normal);
  paint = colour;
  gl_Position = view * vec4(world, 1);
}`;

const FRAGMENT = `#version 300 es
precision highp float;
in vec3 world, facing, paint;
uniform highp sampler2DShadow shadows;
uniform mat4 sunView;
uniform vec3 sun, eye;
uniform vec4 lamp;
uniform bool boards;
out vec4 pixel;
void main() {
  vec3 facet = cross(dFdx(world), dFdy(world)), n = normalize(dot(facing, facing) > .01 ? facing : facet);
  vec3 albedo = pow(paint, vec3(2.2)), sunlit = (sunView * vec4(world + .02 * n, 1)).xyz * .5 + .5;
  if (boards) {
    float row = floor(world.y / .16), board = floor(world.x / 1.3 + fract(row * .37));
    albedo *= .93 + .12 * fract(sin(row * 12.99 + board * 78.23) * 437.5);
  }
  float light = 0.;
  for (int i = 0; i < 9; i++) light += texture(shadows, sunlit + vec3(vec2(i / 3 - 1, i % 3 - 1) / 1400., -.001)) / 9.;
  if (any(greaterThan(abs(sunlit.xy - .5), vec2(.49)))) light = 1.;
  vec3 sky = mix(vec3(.52, .45, .37), vec3(.54, .55, .58), .5 + .5 * n.z) + .16 * max(dot(n, normalize(eye - world)), 0.);
  sky *= 1.04 + .1 * n.x + .03 * n.y;
  vec3 toLamp = lamp.xyz - world;
  float far = length(toLamp), glow = lamp.w * ((.25 + .75 * max(dot(n, toLamp) / far, 0.)) / (1. + far * far) + 1.5 * smoothstep(.3, .24, far));
  vec3 lit = sky + vec3(.46, .42, .35) * light * max(dot(n, sun), 0.) + vec3(.6, .4, .17) * glow;
  pixel = vec4(pow(albedo * lit, vec3(1. / 2.2)), 1);
}`;

const SHADOW_SIZE = 2048, SHADOW_REACH = 7, NEAR = 0.2, FAR = 150;

// Column-major matrices from the rows that give clip x, y, z and w.
const matrix = (rows) => [0, 1, 2, 3].flatMap((column) => rows.map((row) => row[column]));
const plane = (axis, through, scale, offset = 0) => [...axis.map((x) => x * scale), offset - scale * dot(axis, through)];

function axes(forward) {
  const right = unit(cross(forward, [0, 0, 1]));
  return [right, cross(right, forward), forward];
}

function perspective(eye, target, focal, aspect) {
  const [right, up, forward] = axes(unit(add(target, eye, -1)));
  const depth = plane(forward, eye, (FAR + NEAR) / (FAR - NEAR), (-2 * FAR * NEAR) / (FAR - NEAR));
  return matrix([plane(right, eye, focal / Math.max(aspect, 1)), plane(up, eye, focal * Math.min(aspect, 1)), depth, plane(forward, eye, 1)]);
}

// It moves in whole texels, or the shadows' edges would crawl.
function sunlight(sun, target) {
  const rows = axes(sun.map((x) => -x)).map((axis) => plane(axis, target, 1 / SHADOW_REACH));
  for (const row of rows) row[3] = Math.round((row[3] * SHADOW_SIZE) / 2) / (SHADOW_SIZE / 2);
  return matrix([...rows, [0, 0, 0, 1]]);
}

class Renderer {
  constructor(gl, { sun, backdrop, focal }) {
    Object.assign(this, { gl, sun, focal });
    this.colour = this.program(FRAGMENT);
    this.depth = this.program("#version 300 es\nvoid main() {}");
    const shadows = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, shadows);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_SIZE, SHADOW_SIZE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    this.shadowBuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowBuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, shadows, 0);
    gl.enable(gl.DEPTH_TEST);
    gl.clearColor(...backdrop, 1);
  }

  program(fragment) {
    const { gl } = this, program = gl.createProgram(), locations = {};
    for (const [type, source] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, fragment]]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
    return { program, at: (name) => (locations[name] ??= gl.getUniformLocation(program, name)) };
  }

  mesh({ vertices, normals, colours, faces }) {
    const { gl } = this, array = gl.createVertexArray(), indices = unpack(faces, Uint32Array);
    gl.bindVertexArray(array);
    [[vertices, gl.FLOAT], [normals, gl.BYTE], [colours, gl.UNSIGNED_BYTE]].forEach(([packed, type], i) => {
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, unpack(packed, Uint8Array), gl.STATIC_DRAW);
      gl.enableVertexAttribArray(i);
      gl.vertexAttribPointer(i, 3, type, type !== gl.FLOAT, 0, 0);
    });
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    return { array, count: indices.length };
  }

  // A group is a mesh with a `role`, a `pose` (position, quaternion) and a `squash` (of height).
  draw(groups, eye, target, lamp) {
    const { gl } = this, { width, height } = gl.canvas, sunView = sunlight(this.sun, target);
    const passes = [
      [this.depth, this.shadowBuffer, [SHADOW_SIZE, SHADOW_SIZE], sunView, groups.filter((group) => group.role === "thing")],
      [this.colour, null, [width, height], perspective(eye, target, this.focal, width / height), groups],
    ];
    for (const [{ program, at }, buffer, size, view, drawn] of passes) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, buffer);
      gl.viewport(0, 0, ...size);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.useProgram(program);
      gl.uniformMatrix4fv(at("view"), false, view);
      gl.uniformMatrix4fv(at("sunView"), false, sunView);
      gl.uniform3fv(at("sun"), this.sun);
      gl.uniform3fv(at("eye"), eye);
      gl.uniform4fv(at("lamp"), lamp);
      for (const group of drawn) {
        gl.uniform3fv(at("origin"), group.pose.slice(0, 3));
        gl.uniform4fv(at("turn"), group.pose.slice(3));
        gl.uniform1f(at("squash"), group.squash);
        gl.uniform1i(at("boards"), group.role === "floor");
        gl.bindVertexArray(group.array);
        gl.drawElements(gl.TRIANGLES, group.count, gl.UNSIGNED_INT, 0);
      }
    }
  }
}
