// The picture: its source, its clock, and the original beside it.
import { Afterglow, type Scene, type Source } from "afterglow";
import { byId, sayFailure } from "./dom.js";
import { type DemoScene, openScene, SCENE_SHAPE } from "./scenes.js";

export type Subject = DemoScene | HTMLImageElement | HTMLVideoElement;

/** A ramp needs an end. */
const DURATION = 10;

export function sizeOf(subject: Subject): [number, number] {
    if (subject instanceof HTMLImageElement) {
        return [subject.naturalWidth, subject.naturalHeight];
    }
    return subject instanceof HTMLVideoElement ? [subject.videoWidth, subject.videoHeight] : [1080 * SCENE_SHAPE, 1080];
}

export class Stage {
    showPass = 0;
    /** Called after each frame that was drawn. */
    ondraw = (): void => undefined;
    #subject: Subject;
    #original: Afterglow | undefined;
    #playing = false;
    #time = 0;
    #frame = 0;
    #drawnAt: number | undefined;
    #wanted = false;
    #mouse = { x: 0, y: 0, down: false };
    readonly #keys = new Set<number>();
    readonly #box = byId("frame", HTMLDivElement);
    readonly #originalCanvas = byId("original", HTMLCanvasElement);
    readonly #opened = new Map<Afterglow, Map<DemoScene, (time: number) => Scene>>();

    constructor(readonly glow: Afterglow, subject: Subject) {
        this.#subject = subject;
        new ResizeObserver(() => this.redraw()).observe(this.#box);
        for (const name of ["pointermove", "pointerdown", "pointerup"] as const) {
            this.#box.addEventListener(name, ({ clientX, clientY, buttons }) => {
                const { left, top, width, height } = this.#box.getBoundingClientRect();
                this.#mouse = { x: (clientX - left) / width, y: (clientY - top) / height, down: buttons !== 0 };
            });
        }
        // Shadertoy numbers its keys by the old keyCode.
        addEventListener("keydown", ({ keyCode, target }) => target === document.body && this.#keys.add(keyCode));
        addEventListener("keyup", ({ keyCode }) => this.#keys.delete(keyCode));
        for (const canvas of [glow.canvas, this.#originalCanvas]) {
            canvas.addEventListener("webglcontextrestored", () => {
                this.#opened.clear();
                this.redraw();
            });
        }
    }

    get subject(): Subject {
        return this.#subject;
    }

    set subject(subject: Subject) {
        this.playing = false;
        if ("src" in this.#subject) {
            URL.revokeObjectURL(this.#subject.src);
        }
        this.#subject = subject;
        this.#time = this.#frame = 0;
        const [width, height] = sizeOf(subject);
        document.body.style.setProperty("--shape", String(width / height));
    }

    get playing(): boolean {
        return this.#playing;
    }

    set playing(playing: boolean) {
        this.#playing = playing;
        this.#drawnAt = undefined;
        if (this.#subject instanceof HTMLVideoElement) {
            // Pausing interrupts a play() that has not yet begun, which is no failure.
            this.#subject[playing ? "play" : "pause"]()?.catch(() => undefined);
        }
        byId("play", HTMLButtonElement).textContent = playing ? "Pause" : "Play";
        this.redraw();
    }

    async compare(shown: boolean): Promise<void> {
        this.#original ??= await Afterglow.create(this.#originalCanvas);
        this.#originalCanvas.hidden = byId("split", HTMLInputElement).hidden = !shown;
        this.redraw();
    }

    redraw(): void {
        if (!this.#wanted) {
            this.#wanted = true;
            requestAnimationFrame((now) => this.#tick(now));
        }
    }

    /** Draws at once, at the same moment. */
    draw(): void {
        for (const glow of [this.glow, this.#originalCanvas.hidden ? undefined : this.#original]) {
            if (glow) {
                this.#drawWith(glow);
            }
        }
        this.ondraw();
    }

    #tick(now: number): void {
        this.#wanted = false;
        if (this.#playing) {
            const step = Math.min((now - (this.#drawnAt ?? now)) / 1000, 0.25);
            this.#time = "currentTime" in this.#subject ? this.#subject.currentTime : this.#time + step;
            this.#drawnAt = now;
            this.#frame++;
            this.redraw();
        }
        try {
            this.draw();
        } catch (error) {
            sayFailure(error);
        }
    }

    #drawWith(glow: Afterglow): void {
        const { canvas } = glow;
        const [across, down] = sizeOf(this.#subject);
        const height = Math.max(Math.round(Math.min(this.#box.clientHeight * devicePixelRatio, down)), 1);
        const width = Math.max(Math.round(height * across / down), 1);
        if (canvas.width !== width || canvas.height !== height) {
            Object.assign(canvas, { width, height });
        }
        glow.render(this.#sourceFor(glow), {
            time: this.#time,
            frame: this.#frame,
            duration: "duration" in this.#subject ? undefined : DURATION,
            // Lengths in pixels are those of the picture's own size, as they are for the command.
            pixelRatio: height / down,
            fit: "cover",
            mouse: this.#mouse,
            keys: this.#keys,
            showPass: glow === this.glow ? this.showPass : 0,
        });
    }

    #sourceFor(glow: Afterglow): Source {
        const subject = this.#subject;
        if (!("glsl" in subject)) {
            return subject;
        }
        const opened = this.#opened.get(glow) ?? new Map<DemoScene, (time: number) => Scene>();
        const sceneAt = opened.get(subject) ?? openScene(glow.gl, subject);
        this.#opened.set(glow, opened.set(subject, sceneAt));
        return sceneAt(this.#time);
    }
}
