// The page's images, videos, canvases and textures, as the engine's textures.
import { AfterglowError, choose, type Engine } from "./engine.js";

/** A texture that the page made in the same context, with (0, 0) at the picture's bottom left. */
export interface Texture {
    texture: WebGLTexture;
    width: number;
    height: number;
    /** The nearest to its storage. The default is "rgba8" for colour, and the usual one for a layer. */
    format?: Format;
    /** What its numbers mean. The default is "srgb" for "rgba8", and otherwise "linear". */
    encoding?: Encoding;
}

export type Image = TexImageSource | Texture;

// In the order of AgFormat and AgEncoding.
const formats = [
    "depth", "srgba8", "", "rgba8", "rgba16f", "rgba32f", "r32f", "id",
    "r8", "rg8", "r16f", "rg16f", "r11g11b10f", "rgb10a2",
] as const;
export const encodings = ["linear", "srgb", "opaque-srgb"] as const;
export type Format = Exclude<(typeof formats)[number], "">;
/** Premultiplied linear light; sRGB with straight alpha; or sRGB whose alpha means nothing. */
export type Encoding = (typeof encodings)[number];

export function formatNumber(format: Format): number {
    return choose(formats, format, "the format");
}

export function sizeOf(image: Image): [number, number] {
    if ("videoWidth" in image) {
        return [image.videoWidth, image.videoHeight];
    }
    if ("naturalWidth" in image) {
        return [image.naturalWidth, image.naturalHeight];
    }
    return "displayWidth" in image ? [image.displayWidth, image.displayHeight] : [image.width, image.height];
}

/** WebGL neither flips a bitmap nor takes the alpha out of its colours, as it does for a canvas. */
function asCanvas(bitmap: ImageBitmap): OffscreenCanvas {
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    return canvas;
}

/** Runs `upload` with the texture bound, and then puts back all the state that this takes. */
export function withUpload(gl: WebGL2RenderingContext, texture: WebGLTexture, isColor: boolean, upload: () => void): void {
    const settings: [GLenum, number][] = [
        [gl.UNPACK_FLIP_Y_WEBGL, 1],
        [gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0],
        [gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, isColor ? gl.BROWSER_DEFAULT_WEBGL : gl.NONE],
        [gl.UNPACK_ROW_LENGTH, 0],
        [gl.UNPACK_SKIP_PIXELS, 0],
        [gl.UNPACK_SKIP_ROWS, 0],
    ];
    const saved = settings.map(([name]): [GLenum, number] => [name, Number(gl.getParameter(name))]);
    const bound = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
    const buffer = gl.getParameter(gl.PIXEL_UNPACK_BUFFER_BINDING) as WebGLBuffer | null;
    const apply = (values: [GLenum, number][]): void => {
        for (const [name, value] of values) {
            gl.pixelStorei(name, value);
        }
    };
    apply(settings);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    try {
        upload();
    } finally {
        gl.bindTexture(gl.TEXTURE_2D, bound);
        gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer);
        apply(saved);
    }
}

/**
 * A place for one image at a time. It uploads those that are not textures, and a still only once.
 * @internal
 */
export class Slot {
    image: Image | undefined;
    #own: Texture | undefined;
    #lent: WebGLTexture | undefined;
    #still: unknown;
    readonly #maxSide: number;

    /** With a format, it is for data, whose numbers are never converted. */
    constructor(readonly engine: Engine, readonly dataFormat?: Format) {
        this.#maxSide = Number(engine.gl.getParameter(engine.gl.MAX_TEXTURE_SIZE));
    }

    /** Returns the address of a description, which lasts until the next is made. */
    describe(image: Image): number {
        const { c } = this.engine;
        const { texture, width, height, ...given } = "texture" in image ? image : this.#upload(image);
        if (!(texture instanceof WebGLTexture)) {
            throw new AfterglowError("`texture` must be a WebGLTexture");
        }
        const format = given.format ?? this.dataFormat ?? "rgba8";
        const encoding = given.encoding ?? (format === "rgba8" && !this.dataFormat ? "srgb" : "linear");
        if (this.#lent && this.#lent !== texture) {
            this.engine.forget(c.GL.textures, this.#lent);
        }
        this.image = image;
        this.#lent = texture;
        return c._web_texture(
            this.engine.name(c.GL.textures, texture), width, height,
            formatNumber(format), choose(encodings, encoding, "the encoding"),
        );
    }

    /** The same while the context is lost: it is uploaded once there is a new one. */
    keep(image: Image): number {
        this.image = image;
        return this.engine.c._web_texture(0, 1, 1, formatNumber("rgba8"), 0);
    }

    release(): void {
        if (this.#own && !this.engine.gl.isContextLost()) {
            this.engine.gl.deleteTexture(this.#own.texture);
        }
        this.#own = this.#still = undefined;
    }

    #upload(image: TexImageSource): Texture {
        const { gl } = this.engine;
        const still = "naturalWidth" in image ? image.currentSrc : image instanceof ImageBitmap;
        if (this.#own && still && image === this.image && still === this.#still) {
            return this.#own;
        }
        const [width, height] = sizeOf(image);
        if (!width || !height || ("readyState" in image && image.readyState < image.HAVE_CURRENT_DATA)) {
            // A video that is seeking keeps its last frame.
            if (this.#own && image === this.image && "readyState" in image) {
                return this.#own;
            }
            throw new AfterglowError("the image has no pixels yet: await image.decode(), or a video's loadeddata event");
        }
        if (Math.max(width, height) > this.#maxSide) {
            throw new AfterglowError(
                `the image is ${String(width)}x${String(height)}, past this browser's limit of ${String(this.#maxSide)} pixels a side`,
            );
        }
        const own: Texture = { texture: this.#own?.texture ?? gl.createTexture(), width, height, format: "rgba8" };
        const source = image instanceof ImageBitmap ? asCanvas(image) : image;
        this.#own = own;
        this.#still = undefined;
        withUpload(gl, own.texture, !this.dataFormat, () => {
            gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, source);
        });
        this.#still = still;
        return own;
    }
}
