// What a frame is made from, and where it goes.
import { AfterglowError, choose, type Engine } from "./engine.js";
import { type Encoding, encodings, type Format, formatNumber, type Image, Slot } from "./textures.js";

/** Matrices run by column, as in WebGL and three.js. */
export interface Camera {
    projection: ArrayLike<number>;
    /** From the camera's space to the world's: the inverse of the view matrix. */
    world?: ArrayLike<number>;
    /** For logarithmic depth, stored as log(1 + distance) / log(1 + far): that far distance. */
    logarithmicFar?: number;
}

/** One draw of a scene: the whole frame, a smaller one for a render scale, or a tile of an export. */
export interface SceneView {
    /** It is not yet bound or cleared, and takes premultiplied linear light and depth. */
    framebuffer: WebGLFramebuffer;
    width: number;
    height: number;
    /** Use it in place of the camera's: it has the tile, and the jitter that `taa` needs. */
    projection: Float32Array;
}

/** A source that the page draws on request, so that exports are sharp at any size. */
export interface Scene {
    /** It may be called many times for one frame, so it must not move anything on. */
    draw(view: SceneView): void;
    camera: Camera;
    samples?: number;
    stencil?: boolean;
}

/** With null, the chain starts from transparency, as suits a shader that makes its own picture. */
export type Source = Image | Scene | null;

export interface Target {
    framebuffer: WebGLFramebuffer;
    width: number;
    height: number;
    /** The default is "rgba8". */
    format?: Format;
    /** The default is "srgb" for "rgba8", and otherwise "linear". */
    encoding?: Encoding;
}

export interface FrameOptions {
    /** In seconds. The default is the time since the first frame. */
    time?: number;
    /** History, such as a trail, moves on only when this changes. The default counts the calls. */
    frame?: number;
    /** Where a ramp such as 0..8 ends, in seconds. The default is a video's length. */
    duration?: number;
    /** How an image meets a frame of another shape. The default is "contain". */
    fit?: "contain" | "cover";
    /** What a length of one pixel measures, such as devicePixelRatio. The default is 1. */
    pixelRatio?: number;

    /** More layers of an image. Depth is raw with a camera, and otherwise holds distances. */
    depth?: Image;
    normals?: Image;
    ids?: Image;
    velocity?: Image;
    camera?: Camera;
    /** The distances that a depth of 0 and of 1 stand for. */
    depthRange?: readonly [number, number];

    /** The latest sound, in one channel, as an AnalyserNode gives it. */
    sound?: { samples: Float32Array; rate: number };
    /** For shader files: fractions of the picture from its top left, and the button. */
    mouse?: { x: number; y: number; down: boolean };
    /** For shader files: the `keyCode` of each key that is held. */
    keys?: Iterable<number>;

    /** The default is the canvas. */
    target?: Target;
    /** For debugging: shows what a pass drew, counted from 1, in place of the result. */
    showPass?: number;
}

// In the order of AgContent, each with the format that its texture has by default.
export const layers = ["color", "depth", "ids", "normals", "velocity"] as const;
const layerFormats = [undefined, "depth", "id", "rgba16f", "rgba16f"] as const;
const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export function isScene(source: Source | undefined): source is Scene {
    return !!source && "draw" in source;
}

/**
 * Describes frames to the engine, and draws them.
 * @internal
 */
export class Frames {
    /** The latest, which captures draw again. */
    latest: { source: Source; options: FrameOptions; width: number; height: number } | undefined;
    #slots: Slot[];
    #sound = 0;
    #failure: unknown;
    readonly #canvasHasAlpha: boolean;
    readonly #canvasIsPremultiplied: boolean;

    constructor(readonly engine: Engine) {
        const { alpha = true, premultipliedAlpha = true } = engine.gl.getContextAttributes() ?? {};
        this.#canvasHasAlpha = alpha;
        this.#canvasIsPremultiplied = alpha && premultipliedAlpha;
        this.#slots = layerFormats.map((format) => new Slot(engine, format));
        engine.c.draw = (framebuffer, width, height, projection, attachments) => {
            // An exception must not pass through the engine.
            try {
                if (attachments > 1) {
                    throw new AfterglowError("the look needs ids, and a scene in a page draws only colour and depth");
                }
                const view = { framebuffer: engine.c.GL.framebuffers[framebuffer] as WebGLFramebuffer, width, height, projection };
                (this.latest?.source as Scene).draw(view);
                return true;
            } catch (error) {
                this.#failure = error;
                return false;
            }
        };
    }

    /** Passes on the status of a call that may have drawn the scene, or throws what the scene threw. */
    drawn(status: number): number {
        const failure = this.#failure;
        this.#failure = undefined;
        if (failure !== undefined) {
            throw failure as Error;
        }
        return status;
    }

    render(source: Source, options: FrameOptions & { time: number }): void {
        const { c, gl } = this.engine;
        const { target, sound, mouse } = options;
        const { width, height } = target ?? { width: gl.drawingBufferWidth, height: gl.drawingBufferHeight };
        this.latest = undefined;
        this.#describe(source, options, width / height);
        c._free(this.#sound);
        this.#sound = 0;
        this.#sound = sound ? this.engine.copy(sound.samples) : 0;
        const held = c.HEAPU8.subarray(c._web_keys()).subarray(0, 256).fill(0);
        for (const key of options.keys ?? []) {
            held[key] = 1;
        }
        const length = source && "videoWidth" in source && Number.isFinite(source.duration) ? source.duration : 0;
        c._web_advance(
            width, height, options.pixelRatio ?? 1, options.time, options.frame ?? -1, options.duration ?? length,
            this.#sound, sound?.samples.length ?? 0, sound?.rate ?? 1, mouse?.x ?? 0, mouse?.y ?? 0, mouse?.down ?? false,
        );
        this.latest = { source, options, width, height };
        this.engine.check(this.drawn(target ? this.#drawInto(target, options) : this.#drawOnCanvas(options)));
    }

    /** A frame that needs the page's textures, or its drawing, does not outlive the context. */
    forgetPageObjects(): void {
        const { source, options = {} } = this.latest ?? {};
        const images = [source, options.depth, options.ids, options.normals, options.velocity];
        if (options.target || images.some((image) => image && ("texture" in image || "draw" in image))) {
            this.latest = undefined;
        }
    }

    release(): void {
        for (const slot of this.#slots) {
            slot.release();
        }
    }

    #describe(source: Source, options: FrameOptions, aspect: number): void {
        const { c } = this.engine;
        const scene = isScene(source) ? source : undefined;
        const fit = choose(["contain", "cover"], options.fit ?? "contain", "the fit");
        const { depth } = options;
        const holdsDistances = depth && !options.camera && !("texture" in depth && (depth.format ?? "depth") === "depth");
        c._web_source(!!scene, scene?.samples ?? 1, scene?.stencil ?? false, fit, ...options.depthRange ?? [0, holdsDistances ? 1 : 0]);
        layers.forEach((layer, content) => {
            const image = layer === "color" ? !isScene(source) && source : options[layer];
            const slot = this.#slots[content];
            if (image && slot) {
                c._web_source_layer(content, slot.describe(image));
            }
        });
        const camera = scene?.camera ?? options.camera;
        if (camera) {
            const matrices = new Float32Array(32);
            matrices.set(camera.projection);
            matrices.set(camera.world ?? identity, 16);
            this.engine.with(matrices, (address) => {
                c._web_source_camera(address, scene ? aspect : 0, camera.logarithmicFar ?? 0, camera.logarithmicFar ? 1 : 0);
            });
        }
    }

    #drawOnCanvas({ showPass = 0 }: FrameOptions): number {
        const encoding = encodings.indexOf(this.#canvasHasAlpha && !showPass ? "srgb" : "opaque-srgb");
        return this.engine.c._web_draw(0, formatNumber("rgba8"), encoding, this.#canvasIsPremultiplied, showPass);
    }

    #drawInto({ framebuffer, format = "rgba8", encoding }: Target, { showPass = 0 }: FrameOptions): number {
        const { c } = this.engine;
        const meaning = choose(encodings, encoding ?? (format === "rgba8" ? "srgb" : "linear"), "the encoding");
        const status = c._web_draw(this.engine.name(c.GL.framebuffers, framebuffer), formatNumber(format), meaning, false, showPass);
        this.engine.forget(c.GL.framebuffers, framebuffer);
        return status;
    }
}
