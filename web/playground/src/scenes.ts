// The demo scenes: each is one ray-tracing shader, which writes light above white, and depth.
import type { Scene } from "afterglow";
import courtyard from "../../../shaders/web/courtyard.glsl";
import neon from "../../../shaders/web/neon.glsl";
import rays from "../../../shaders/web/rays.glsl";

export interface DemoScene {
    name: string;
    glsl: string;
    look: string;
}

export const scenes: DemoScene[] = [
    { name: "Courtyard", glsl: courtyard, look: "ssao\ndepth-of-field\nbloom\ntonemap\nvignette\nsmaa" },
    { name: "Neon", glsl: neon, look: "bloom\nlens-flare\nchromatic-aberration\ntonemap\nsmaa\ngrain" },
];

export const SCENE_SHAPE = 16 / 9;
const [NEAR, FAR, FOCAL_LENGTH] = [0.1, 100, 2.2];

const cover = `out vec2 clip;
void main() {
    clip = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(clip, 0, 1);
}`;

function link(gl: WebGL2RenderingContext, fragment: string): WebGLProgram {
    const program = gl.createProgram();
    for (const [stage, source] of [[gl.VERTEX_SHADER, cover], [gl.FRAGMENT_SHADER, fragment]] as const) {
        const shader = gl.createShader(stage) as WebGLShader;
        gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return program;
}

/** A camera that sways in front of the middle of the scene. */
function worldAt(time: number): number[] {
    const turn = 0.22 * Math.sin(0.25 * time) - 0.12;
    const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
    return [cos, 0, -sin, 0, 0, 1, 0, 0, sin, 0, cos, 0, 6.5 * sin, 1.3, 6.5 * cos, 1];
}

/** Returns the scene at any time. It is of use until the context is lost. */
export function openScene(gl: WebGL2RenderingContext, { glsl }: DemoScene): (time: number) => Scene {
    const program = link(gl, rays + glsl);
    const projection = [
        FOCAL_LENGTH / SCENE_SHAPE, 0, 0, 0, 0, FOCAL_LENGTH, 0, 0,
        0, 0, (FAR + NEAR) / (NEAR - FAR), -1, 0, 0, 2 * FAR * NEAR / (NEAR - FAR), 0,
    ];
    return (time) => ({
        camera: { projection, world: worldAt(time) },
        draw(view) {
            gl.bindFramebuffer(gl.FRAMEBUFFER, view.framebuffer);
            gl.viewport(0, 0, view.width, view.height);
            gl.disable(gl.BLEND);
            gl.enable(gl.DEPTH_TEST);
            gl.depthFunc(gl.ALWAYS);
            gl.depthMask(true);
            gl.bindVertexArray(null);
            gl.useProgram(program);
            gl.uniformMatrix4fv(gl.getUniformLocation(program, "projection"), false, view.projection);
            gl.uniformMatrix4fv(gl.getUniformLocation(program, "world"), false, worldAt(time));
            gl.uniform1f(gl.getUniformLocation(program, "time"), time);
            gl.drawArrays(gl.TRIANGLES, 0, 3);
        },
    });
}
