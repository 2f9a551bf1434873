// A three.js scene as the source of a look. It is drawn straight into the engine's framebuffer.
import { type Camera, type Object3D, type WebGLRenderer, WebGLRenderTarget } from "three";
import { Afterglow } from "./afterglow.js";
import { AfterglowError } from "./engine.js";
import type { FrameOptions, SceneView } from "./frame.js";

/** three.js has this for WebXR, and leaves it out of its types. */
interface DrawsIntoFramebuffers {
    setRenderTargetFramebuffer(target: WebGLRenderTarget, framebuffer: WebGLFramebuffer): void;
}

/** three.js keeps a record of the context's state, and takes for granted what it never changes. */
function handBack(renderer: WebGLRenderer): void {
    const gl = renderer.getContext() as WebGL2RenderingContext;
    for (let unit = 0; unit < renderer.capabilities.maxTextures; unit++) {
        gl.bindSampler(unit, null);
    }
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    renderer.resetState();
}

/** Takes the place of `renderer.render(scene, camera)`. */
export class AfterglowPass {
    /** Of the scene, for multisampling. */
    samples = 1;
    readonly #target = new WebGLRenderTarget();

    static async create(renderer: WebGLRenderer, scene: Object3D, camera: Camera, look = ""): Promise<AfterglowPass> {
        if (renderer.capabilities.reversedDepthBuffer) {
            throw new AfterglowError("the pass cannot read a reversedDepthBuffer: use logarithmicDepthBuffer for a vast scene");
        }
        const glow = await Afterglow.create(renderer.getContext() as WebGL2RenderingContext, {
            exclusive: true,
            afterUse: () => {
                handBack(renderer);
            },
        });
        try {
            glow.look = look;
        } catch (error) {
            glow.dispose();
            throw error;
        }
        return new AfterglowPass(glow, renderer, scene, camera);
    }

    /** `glow` has the look, screenshots, exports and picks. */
    private constructor(readonly glow: Afterglow, readonly renderer: WebGLRenderer, public scene: Object3D, public camera: Camera) {}

    render(options: FrameOptions = {}): void {
        const { camera, renderer } = this;
        camera.updateWorldMatrix(true, false);
        const isLogarithmic = renderer.capabilities.logarithmicDepthBuffer && "isPerspectiveCamera" in camera && "far" in camera;
        this.glow.render({
            draw: (view) => {
                this.#draw(view);
            },
            camera: {
                projection: camera.projectionMatrix.elements,
                world: camera.matrixWorld.elements,
                logarithmicFar: isLogarithmic ? Number(camera.far) : undefined,
            },
            samples: this.samples,
            stencil: renderer.getContextAttributes().stencil,
        }, { pixelRatio: renderer.getPixelRatio(), ...options });
    }

    dispose(): void {
        this.glow.dispose();
    }

    #draw({ framebuffer, width, height, projection }: SceneView): void {
        const { camera, renderer } = this;
        const own = camera.projectionMatrix.clone();
        const target = this.#target;
        handBack(renderer);
        // setSize() would have three.js delete the framebuffer.
        Object.assign(target, { width, height });
        target.viewport.set(0, 0, width, height);
        (renderer as unknown as DrawsIntoFramebuffers).setRenderTargetFramebuffer(target, framebuffer);
        renderer.setRenderTarget(target);
        camera.projectionMatrixInverse.copy(camera.projectionMatrix.fromArray(projection)).invert();
        try {
            if (!renderer.autoClear) {
                renderer.clear();
            }
            renderer.render(this.scene, camera);
        } finally {
            camera.projectionMatrixInverse.copy(camera.projectionMatrix.copy(own)).invert();
        }
    }
}
