import { builtInTypes, define, type Effect, type EffectDefinition, type EffectType, Look } from "./effects.js";
import { checkFileOptions, encode, type FileOptions } from "./encode.js";
import { AfterglowError, choose, Engine, loadCore, loadImporter, type Sharing } from "./engine.js";
import { bytesOf, type FileData, writeFile } from "./files.js";
import { type FrameOptions, Frames, isScene, layers, type Source } from "./frame.js";
import { Reads, until } from "./reads.js";
import { encodings, type Image, sizeOf, Slot } from "./textures.js";

export interface ExportOptions extends FileOptions {
    /** With one side, the shape is kept. With neither, it is the image's size, or else the frame's. */
    width?: number;
    height?: number;
    /** Draws this many pixels each way for one, and averages their light. */
    supersample?: number;
    /** The largest tile's side, in pixels. */
    tile?: number;
}

/** In the frame's pixels, from its top left. */
export interface Rect {
    x: number;
    y: number;
    width: number;
    height: number;
}

export interface Picked {
    /** sRGB from 0 to 255, with straight alpha. */
    color: [number, number, number, number];
    /** Along the camera's axis, if the source has depth. The background's is Infinity. */
    distance?: number;
    /** If the source has ids. */
    id?: number;
}

export interface Pass {
    /** The steps that share it, such as "blur up + vignette + output". */
    label: string;
    width: number;
    height: number;
    format: string;
}

export interface Probe {
    verdict: "shown" | "blank" | "not-presented" | "not-drawn";
    message: string;
}

const MAX_SIDE = 65500;

/** A look, and the renderer that draws it into one WebGL 2 context. */
export class Afterglow {
    readonly gl: WebGL2RenderingContext;
    #engine: Engine;
    #frames: Frames;
    #reads: Reads;
    readonly #look: Look;
    readonly #definitions = new Map<string, EffectDefinition>();
    readonly #textures = new Map<string, Slot>();
    readonly #listeners = new AbortController();
    #importing: Promise<void> | undefined;
    #began: number | undefined;

    /** Takes a canvas for its own, or shares a context that the page already has. */
    static async create(where: HTMLCanvasElement | OffscreenCanvas | WebGL2RenderingContext, sharing: Sharing = {}): Promise<Afterglow> {
        const isCanvas = "getContext" in where;
        const gl = isCanvas ? where.getContext("webgl2", { antialias: false, depth: false }) : where;
        if (!(gl instanceof WebGL2RenderingContext)) {
            throw new AfterglowError("Afterglow needs WebGL 2: this browser lacks it, or the canvas has another kind of context");
        }
        return new Afterglow(new Engine(await loadCore(), gl, { exclusive: isCanvas, ...sharing }));
    }

    private constructor(engine: Engine) {
        this.gl = engine.gl;
        this.#engine = engine;
        this.#look = new Look(engine);
        this.#frames = new Frames(engine);
        this.#reads = new Reads(engine);
        this.#start(engine);
        const { signal } = this.#listeners;
        this.canvas.addEventListener("webglcontextlost", (event) => {
            // Otherwise the browser would never restore it.
            event.preventDefault();
            this.#stop();
            this.#frames.forgetPageObjects();
        }, { signal });
        this.canvas.addEventListener("webglcontextrestored", () => {
            this.#start(this.#engine);
        }, { signal });
    }

    get canvas(): HTMLCanvasElement | OffscreenCanvas {
        return this.gl.canvas;
    }

    /** The chain as text, one effect on a line. Text with a mistake throws, and changes nothing. */
    get look(): string {
        return this.#look.text;
    }

    set look(text: string) {
        this.#look.text = text;
    }

    get effects(): readonly Effect[] {
        return this.#look.effects;
    }

    /** The look's first effect of this name. */
    effect(name: string): Effect {
        const names = this.effects.map(({ type }) => type.name);
        return this.effects[choose(names, name, "the effect")] as Effect;
    }

    /** Appends an effect with its defaults, by its name or its file. */
    add(name: string): Effect {
        return this.#look.add(name);
    }

    /** The built-in effects, with their parameters. */
    get types(): EffectType[] {
        return builtInTypes(this.#engine);
    }

    /** Lets looks use an effect of your own. Defining a name again replaces it. */
    define(definition: EffectDefinition): void {
        define(this.#engine, definition);
        this.#definitions.set(definition.name, definition);
        this.#look.reload();
    }

    /** Lets looks use an image by this name, as in `blend layer=logo`. Call it again when the image changes. */
    setTexture(name: string, image: Image): void {
        const engine = this.#engine;
        const slot = this.#textures.get(name) ?? new Slot(engine);
        const texture = engine.attached ? slot.describe(image) : slot.keep(image);
        engine.check(engine.with(name, (address) => engine.c._web_name_texture(address, texture)));
        this.#textures.set(name, slot);
    }

    /**
     * Lets looks use a file by this path: an ISF, Shadertoy or GLSL shader, a LUT, or an image. The
     * first call loads the importer. Adding a path again replaces the file.
     */
    async addFile(path: string, data: FileData): Promise<void> {
        this.#importing ??= this.#loadImporter().catch((error: unknown) => {
            this.#importing = undefined;
            throw error;
        });
        const [bytes] = await Promise.all([bytesOf(path, data), this.#importing]);
        writeFile(this.#engine, path, bytes);
        this.#look.reload();
    }

    /** Draws the next frame at the canvas's size. While the context is lost, it does nothing. */
    render(source: Source = null, options: FrameOptions = {}): void {
        this.#checkOpen();
        this.#began ??= performance.now();
        if (this.#engine.attached && !this.gl.isContextLost()) {
            const time = options.time ?? (performance.now() - this.#began) / 1000;
            this.#engine.use(() => {
                this.#frames.render(source, { ...options, time });
            });
        }
    }

    /** Those of the latest frame. */
    get passes(): Pass[] {
        const engine = this.#engine;
        const { c } = engine;
        return Array.from({ length: engine.attached ? this.#engine.use(() => c._web_list_passes()) : 0 }, (_, index) => ({
            label: engine.text(c._web_pass_text(index, false)),
            width: c._web_pass_side(index, false),
            height: c._web_pass_side(index, true),
            format: engine.text(c._web_pass_text(index, true)),
        }));
    }

    /** The latest frame as a file. It is drawn again offscreen, so this is right at any moment. */
    async screenshot(options: FileOptions = {}): Promise<Blob> {
        checkFileOptions(options);
        const { width, height } = this.#latest();
        const pixels = await this.#read({ x: 0, y: 0, width, height }, "color", options.type === "image/jpeg");
        return encode(pixels, width, height, options);
    }

    /** The latest frame as a file, drawn at a size of its own, in tiles if it is large. */
    async export(options: ExportOptions = {}): Promise<Blob> {
        checkFileOptions(options);
        const { source, ...frame } = this.#latest();
        const [across, down] = source && !isScene(source) ? sizeOf(source) : [frame.width, frame.height];
        const width = options.width ?? Math.max(Math.round(across * (options.height ?? down) / down), 1);
        const height = options.height ?? Math.max(Math.round(down * width / across), 1);
        if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
            throw new AfterglowError(`cannot export at ${String(width)}x${String(height)}: the limits are 1 and ${String(MAX_SIDE)} pixels a side`);
        }
        const encoding = encodings.indexOf(options.type === "image/jpeg" ? "opaque-srgb" : "srgb");
        const pixels = await this.#collect(width, height, 4, (reader) =>
            this.#engine.c._web_export(reader, encoding, width, height, options.supersample ?? 1, options.tile ?? 0));
        return encode(pixels, width, height, options);
    }

    /** The pixels of the latest frame, or of a part of it. The page does not wait for the GPU. */
    async read(rect?: Rect): Promise<ImageData> {
        const { width, height } = this.#latest();
        const part = rect ?? { x: 0, y: 0, width, height };
        return new ImageData(new Uint8ClampedArray(await this.#read(part, "color")), part.width);
    }

    /** What is under one of the frame's pixels, counted from its top left. */
    async pick(x: number, y: number): Promise<Picked> {
        const { source, options } = this.#latest();
        const pixel = { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 };
        const [color, depth, ids] = await Promise.all([
            this.#read(pixel, "color"),
            (isScene(source) || options.depth) && this.#read(pixel, "depth"),
            options.ids && this.#read(pixel, "ids"),
        ]);
        return {
            color: [...new Uint8Array(color)] as Picked["color"],
            ...depth && { distance: new Float32Array(depth)[0] },
            ...ids && { id: new Uint32Array(ids)[0] },
        };
    }

    /** Why is the canvas blank? It tells a frame that was not drawn from one that was not shown. */
    async probe(): Promise<Probe> {
        const engine = this.#engine;
        if (!this.#frames.latest || !engine.attached) {
            return { verdict: "not-drawn", message: engine.attached ? "no frame has been drawn" : "the context is lost" };
        }
        const probe = engine.got(this.#engine.use(() => this.#frames.drawn(engine.c._web_start_probe(this.#visibility()))));
        const verdict = await until(engine, () =>
            ([undefined, "shown", "blank", "not-presented"] as const)[engine.c._web_finish_probe(probe)]);
        return { verdict, message: engine.message };
    }

    /** Frees all that it made in the context. Reads that are under way fail. */
    dispose(): void {
        this.#listeners.abort();
        this.#stop();
        this.#frames.latest = undefined;
        this.#textures.clear();
    }

    #checkOpen(): void {
        if (this.#listeners.signal.aborted) {
            throw new AfterglowError("this Afterglow has been disposed of");
        }
    }

    #latest(): NonNullable<Frames["latest"]> {
        this.#checkOpen();
        if (!this.#frames.latest || !this.#engine.attached) {
            throw new AfterglowError(this.#engine.attached ? "there is no frame yet: call render() first" : "the context is lost");
        }
        return this.#frames.latest;
    }

    /** In the order of AgVisibility. */
    #visibility(): number {
        const { canvas } = this;
        if (!("clientWidth" in canvas)) {
            return 0;
        }
        if (document.hidden || !canvas.checkVisibility({ opacityProperty: true, visibilityProperty: true })) {
            return 1;
        }
        return canvas.clientWidth && canvas.clientHeight ? 0 : 3;
    }

    #collect(width: number, height: number, pixelSize: number, start: (reader: number) => number): Promise<ArrayBuffer> {
        return this.#reads.collect(width, height, pixelSize, (reader) => this.#frames.drawn(start(reader)));
    }

    #read({ x, y, width, height }: Rect, layer: (typeof layers)[number], opaque = false): Promise<ArrayBuffer> {
        const frame = this.#latest();
        const inside = x >= 0 && y >= 0 && width >= 1 && height >= 1 && x + width <= frame.width && y + height <= frame.height;
        if (!inside || ![x, y, width, height].every(Number.isInteger)) {
            throw new AfterglowError(
                `cannot read ${String(width)}x${String(height)} at (${String(x)}, ${String(y)}) ` +
                `from a frame of ${String(frame.width)}x${String(frame.height)}`,
            );
        }
        const encoding = encodings.indexOf(opaque ? "opaque-srgb" : "srgb");
        return this.#collect(width, height, 4, (reader) =>
            this.#engine.c._web_read(reader, layers.indexOf(layer), encoding, x, y, width, height));
    }

    #stop(): void {
        this.#engine.use(() => {
            this.#reads.release();
            this.#frames.release();
            for (const slot of this.#textures.values()) {
                slot.release();
            }
            this.#engine.detach();
        });
    }

    /** Makes a renderer, and draws the latest frame again. */
    #start(engine: Engine): void {
        const { latest } = this.#frames;
        const textures = [...this.#textures];
        this.#engine = engine;
        this.#frames = new Frames(engine);
        this.#reads = new Reads(engine);
        this.#textures.clear();
        if (!this.gl.isContextLost()) {
            engine.attach();
        }
        for (const [name, { image }] of textures) {
            this.setTexture(name, image as Image);
        }
        this.#look.reload(engine);
        if (latest) {
            this.render(latest.source, latest.options);
        }
    }

    async #loadImporter(): Promise<void> {
        const module = await loadImporter();
        while (!this.#reads.idle) {
            await new Promise((resolve) => setTimeout(resolve, 1));
        }
        this.#checkOpen();
        const engine = new Engine(module, this.gl, this.#engine.sharing);
        for (const definition of this.#definitions.values()) {
            define(engine, definition);
        }
        this.#stop();
        this.#start(engine);
    }
}
