// Draws groups of triangles with a sun, its shadows, and one lamp.

const VERTEX = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 colour;
uniform mat4 view, sunView;
uniform vec3 origin;
uniform vec4 turn;
uniform float squash;
out vec3 world, facing, paint, sunlit;
vec3 rotate(vec3 v) { return v + 2. * cross(turn.yzw, cross(turn.yzw, v) + turn.x * v); }
void main() {
  world = (origin + rotate(position)) * vec3(1, 1, squash);
  facing = rotate(normal);
  paint = colour;
  sunlit = (sunView * vec4(world + .012 * facing, 1)).xyz * .5 + .5;
  gl_Position = view * vec4(world, 1);
}`;

const FRAGMENT = `#version 300 es
precision highp float;
in vec3 world, facing, paint, sunlit;
uniform highp sampler2DShadow shadows;
uniform vec3 sun, eye;
uniform vec4 lamp;
uniform bool boards;
out vec4 pixel;
void main() {
  vec3 n = normalize(facing), albedo = pow(paint, vec3(2.2));
  if (!gl_FrontFacing && dot(n, eye - world) < 0.) n = -n;
  if (boards) {
    float row = floor(world.y / .16), board = floor(world.x / 1.3 + fract(row * .37));
    albedo *= .93 + .12 * fract(sin(row * 12.99 + board * 78.23) * 437.5);
  }
  float light = 0.;
  for (int i = 0; i < 9; i++) light += texture(shadows, sunlit + vec3(vec2(i / 3 - 1, i % 3 - 1) / 1400., -.001)) / 9.;
  if (any(greaterThan(abs(sunlit.xy - .5), vec2(.49)))) light = 1.;
  vec3 sky = mix(vec3(.33, .28, .24), vec3(.5, .52, .57), .5 + .5 * n.z) + .12 * max(dot(n, normalize(eye - world)), 0.);
  sky *= 1.04 + .1 * n.x + .03 * n.y;
  vec3 toLamp = lamp.xyz - world;
  float far = length(toLamp), glow = lamp.w * ((.25 + .75 * max(dot(n, toLamp) / far, 0.)) / (1. + far * far) + 1.5 * smoothstep(.3, .24, far));
  vec3 lit = sky + vec3(.55, .5, .42) * light * max(dot(n, sun), 0.) + vec3(.6, .4, .17) * glow;
  pixel = vec4(pow(albedo * lit, vec3(1. / 2.2)), 1);
}`;

const SUN = unit([0.35, -0.45, 1]), SHADOW_SIZE = 2048, SHADOW_REACH = 7, FOCAL = 2.7, NEAR = 0.2, FAR = 150;

// Column-major matrices from the rows that give clip x, y, z and w.
const matrix = (rows) => [0, 1, 2, 3].flatMap((column) => rows.map((row) => row[column]));
const plane = (axis, through, scale, offset = 0) => [...axis.map((x) => x * scale), offset - scale * dot(axis, through)];

function axes(forward) {
  const right = unit(cross(forward, [0, 0, 1]));
  return [right, cross(right, forward), forward];
}

function perspective(eye, target, aspect) {
  const [right, up, forward] = axes(unit(add(target, eye, -1)));
  const depth = plane(forward, eye, (FAR + NEAR) / (FAR - NEAR), (-2 * FAR * NEAR) / (FAR - NEAR));
  return matrix([plane(right, eye, FOCAL / aspect), plane(up, eye, FOCAL), depth, plane(forward, eye, 1)]);
}

// It moves in whole texels, or the shadows' edges would crawl.
function sunlight(target) {
  const rows = axes(SUN.map((x) => -x)).map((axis) => plane(axis, target, 1 / SHADOW_REACH));
  for (const row of rows) row[3] = Math.round((row[3] * SHADOW_SIZE) / 2) / (SHADOW_SIZE / 2);
  return matrix([...rows, [0, 0, 0, 1]]);
}

class Renderer {
  constructor(gl) {
    this.gl = gl;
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
    gl.clearColor(0.2, 0.22, 0.26, 1);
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

  // A group moves as one: set its `pose` (position, quaternion) and its `squash` (of height).
  group(shapes, options) {
    const { gl } = this, array = gl.createVertexArray(), vertices = triangles(shapes);
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
    for (let i = 0; i < 3; i++) {
      gl.enableVertexAttribArray(i);
      gl.vertexAttribPointer(i, 3, gl.FLOAT, false, 36, 12 * i);
    }
    return { array, count: vertices.length / 9, pose: [0, 0, 0, 1, 0, 0, 0], squash: 1, casts: true, boards: false, ...options };
  }

  draw(groups, eye, target, lamp) {
    const { gl } = this, { width, height } = gl.canvas, sunView = sunlight(target);
    const passes = [
      [this.depth, this.shadowBuffer, [SHADOW_SIZE, SHADOW_SIZE], sunView, groups.filter((group) => group.casts)],
      [this.colour, null, [width, height], perspective(eye, target, width / height), groups],
    ];
    for (const [{ program, at }, buffer, size, view, drawn] of passes) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, buffer);
      gl.viewport(0, 0, ...size);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.useProgram(program);
      gl.uniformMatrix4fv(at("view"), false, view);
      gl.uniformMatrix4fv(at("sunView"), false, sunView);
      gl.uniform3fv(at("sun"), SUN);
      gl.uniform3fv(at("eye"), eye);
      gl.uniform4fv(at("lamp"), lamp);
      for (const group of drawn) {
        gl.uniform3fv(at("origin"), group.pose.slice(0, 3));
        gl.uniform4fv(at("turn"), group.pose.slice(3));
        gl.uniform1f(at("squash"), group.squash);
        gl.uniform1i(at("boards"), group.boards);
        gl.bindVertexArray(group.array);
        gl.drawArrays(gl.TRIANGLES, 0, group.count);
      }
    }
  }
}
