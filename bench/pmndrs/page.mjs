// Runs in the browser. A frame is one merged effect pass, or another library's passes, from a
// half-float buffer that already holds the picture to the 8-bit sRGB canvas, ended by reading a pixel.
import * as THREE from "three";
import { EffectPass } from "postprocessing";
import { jobs as effectsOf } from "./jobs.mjs";
import { passes } from "./passes.mjs";

const WARM_FRAMES = 2;
const TIMED_FRAMES = 7;
const BUDGET_MILLISECONDS = 15000; // past this, one timed frame is enough

async function load(name, width, height, format) {
    const floats = new Float32Array(await (await fetch(`/${name}`)).arrayBuffer());
    const texture = new THREE.DataTexture(floats, width, height, format, THREE.FloatType);
    texture.flipY = true;
    texture.needsUpdate = true;
    return { value: texture };
}

function fill(renderer, target, uniforms, body) {
    const material = new THREE.ShaderMaterial({
        uniforms,
        depthFunc: THREE.AlwaysDepth,
        vertexShader: `varying vec2 at;
            void main() { at = uv; gl_Position = vec4(position, 1.0); }`,
        fragmentShader: `varying vec2 at; uniform sampler2D color, depth; uniform mat4 unproject;
            void main() { float z = texture2D(depth, at).r; ${body} }`,
    });
    renderer.setRenderTarget(target);
    renderer.render(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material), new THREE.Camera());
    return target;
}

// What a scene's passes would have left. The normals are not timed, though Afterglow's are.
async function prepare(renderer, camera, width, height) {
    const uniforms = {
        color: await load("color", width, height, THREE.RGBAFormat),
        depth: await load("depth", width, height, THREE.RedFormat),
        unproject: { value: camera.projectionMatrixInverse },
    };
    const input = new THREE.WebGLRenderTarget(width, height, {
        type: THREE.HalfFloatType,
        depthTexture: new THREE.DepthTexture(width, height, THREE.FloatType),
    });
    fill(renderer, input, uniforms, "gl_FragColor = texture2D(color, at); gl_FragDepth = z;");
    const halves = new THREE.WebGLRenderTarget(width, height, { type: THREE.HalfFloatType });
    const normalsInto = (target) => fill(renderer, target, uniforms, `
        vec4 p = unproject * vec4(2.0 * vec3(at, z) - 1.0, 1.0);
        p /= p.w;
        gl_FragColor = vec4(0.5 + 0.5 * normalize(cross(dFdx(p.xyz), dFdy(p.xyz))), 1.0);`).texture;
    const normals = normalsInto(new THREE.WebGLRenderTarget(width, height));
    return { input, normals, fineNormals: normalsInto(halves) };
}

function bestTime(renderer, pass, input) {
    const gl = renderer.getContext();
    const times = [];
    const end = performance.now() + BUDGET_MILLISECONDS;
    while (times.length < WARM_FRAMES + (performance.now() < end ? TIMED_FRAMES : 1)) {
        const start = performance.now();
        pass.render(renderer, input, null, 1 / 60);
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        times.push(performance.now() - start);
    }
    if (gl.getError() !== gl.NO_ERROR)
        throw new Error("a GL call failed");
    return Math.min(...times.slice(WARM_FRAMES));
}

function effectPass(job, scene, renderer) {
    if (!effectsOf[job])
        throw new Error(`there is no job called ${job}`);
    const pass = new EffectPass(scene.camera, ...effectsOf[job](scene));
    pass.renderToScreen = true;
    pass.setSize(scene.width, scene.height);
    pass.initialize(renderer, true, THREE.HalfFloatType);
    pass.setDepthTexture(scene.input.depthTexture);
    return pass;
}

export async function measure({ width, height, jobs }) {
    const renderer = new THREE.WebGLRenderer({ depth: false, stencil: false });
    renderer.setSize(width, height);
    const gl = renderer.getContext();
    const driver = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
    if (driver.includes("SwiftShader"))
        throw new Error(`Chromium is not using the system's driver, but ${driver}`);

    const camera = new THREE.PerspectiveCamera(50, width / height, 0.1, 100);
    const scene = { camera, width, height, ...(await prepare(renderer, camera, width, height)) };
    renderer.autoClear = false;

    return jobs.map((job) => {
        const pass = passes[job]?.(scene, renderer) ?? effectPass(job, scene, renderer);
        const milliseconds = bestTime(renderer, pass, scene.input);
        const png = renderer.domElement.toDataURL().split(",")[1];
        pass.dispose();
        return { job, milliseconds, png };
    });
}
