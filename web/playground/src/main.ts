// The playground: ties the page's controls to the look and the stage.
import { Afterglow, type Effect } from "afterglow";
import { type Actions, effectCard } from "./controls.js";
import { byId, download, element, say, sayFailure } from "./dom.js";
import { type DemoScene, scenes } from "./scenes.js";
import { sizeOf, Stage, type Subject } from "./stage.js";

const glow = await Afterglow.create(byId("result", HTMLCanvasElement)).catch((error: unknown) => {
    sayFailure(error);
    throw error;
});
const stage = new Stage(glow, scenes[0] as DemoScene);
const lookText = byId("look", HTMLTextAreaElement);
const sceneMenu = byId("scene", HTMLSelectElement);
const effectList = byId("effects", HTMLOListElement);
const [widthField, heightField] = [byId("width", HTMLInputElement), byId("height", HTMLInputElement)];
const hint = byId("message", HTMLParagraphElement).textContent;
const openCards = new Set<Effect>();
const moves = !matchMedia("(prefers-reduced-motion: reduce)").matches;

async function change(edit: () => void | Promise<void>): Promise<void> {
    say(hint);
    stage.showPass = 0;
    try {
        await edit();
    } catch (error) {
        sayFailure(error);
    }
    if (document.activeElement !== lookText) {
        lookText.value = glow.look;
    }
    stage.redraw();
}

const actions: Actions = {
    change,
    addFile: (file) => glow.addFile(file.name, file),
    rearrange: (edit, effect, tool) => void change(() => {
        edit();
        listEffects();
        const card = effectList.children[glow.effects.indexOf(effect)];
        const buttons = [...card?.querySelectorAll<HTMLButtonElement>("button:enabled") ?? []];
        (buttons.find(({ name }) => name === tool) ?? buttons[0] ?? byId("effect", HTMLSelectElement)).focus();
    }),
};

function listEffects(): void {
    const { effects } = glow;
    effectList.replaceChildren(...effects.map((effect, index) => effectCard(effect, index, effects.length, openCards, actions)));
}

let listedPasses = "";
function listPasses(): void {
    const list = byId("passes", HTMLOListElement);
    const { passes } = glow;
    if (stage.showPass === 0 && JSON.stringify(passes) !== listedPasses) {
        listedPasses = JSON.stringify(passes);
        byId("pass-count", HTMLSpanElement).textContent = `(${String(passes.length)})`;
        list.replaceChildren(...passes.map(({ label, width, height }, index) => element("li", {}, element("button", {
            type: "button",
            onclick: () => {
                stage.showPass = stage.showPass === index + 1 || index === passes.length - 1 ? 0 : index + 1;
                stage.redraw();
            },
        }, label, element("small", {}, `${String(width)} × ${String(height)}`)))));
    }
    list.querySelectorAll("button").forEach((button, index) => {
        button.ariaPressed = String(stage.showPass === index + 1);
    });
}

function show(subject: Subject): void {
    stage.subject = subject;
    stage.playing = moves && !(subject instanceof HTMLImageElement);
    [widthField.valueAsNumber, heightField.valueAsNumber] = sizeOf(subject);
}

function showScene(): void {
    const scene = scenes[sceneMenu.selectedIndex] as DemoScene;
    show(scene);
    glow.look = scene.look;
    listEffects();
}

async function mediaOf(file: File): Promise<HTMLImageElement | HTMLVideoElement> {
    const src = URL.createObjectURL(file);
    const media = file.type.startsWith("video/")
        ? element("video", { src, loop: true, muted: true, playsInline: true })
        : element("img", { src });
    await new Promise((resolve, reject) => {
        media.addEventListener(media instanceof HTMLVideoElement ? "loadeddata" : "load", resolve);
        media.addEventListener("error", () => reject(new Error(`This browser cannot open '${file.name}'.`)));
    });
    return media;
}

async function openMedia(file: File): Promise<void> {
    const media = await mediaOf(file);
    // A scene's look needs its depth, and its light above white.
    if (sceneMenu.selectedIndex >= 0) {
        glow.look = "";
    }
    sceneMenu.selectedIndex = -1;
    show(media);
}

/** Files that come with a shader or a look are there for it to use, and are not opened themselves. */
async function open(files: File[]): Promise<void> {
    const named = (pattern: RegExp): File[] => files.filter(({ name }) => pattern.test(name));
    const [look] = named(/\.look$/i);
    const shaders = named(/\.(fs|isf|frag|glsl|json)$/i);
    const luts = named(/\.(cube|3dl)$/i);
    const media = look || shaders.length > 0 ? undefined : files.find((file) => !luts.includes(file));
    for (const file of files.filter((other) => other !== look && other !== media)) {
        await actions.addFile(file);
    }
    try {
        if (media) {
            await openMedia(media);
        }
        if (look) {
            glow.look = await look.text();
            return;
        }
        for (const { name } of shaders) {
            openCards.add(glow.add(name));
            stage.playing = moves;
        }
        for (const { name } of luts) {
            const lut = glow.add("lut");
            try {
                lut.set("file", name);
            } catch (error) {
                lut.remove();
                throw error;
            }
        }
    } finally {
        listEffects();
    }
}

function on(id: string, event: string, handle: (target: HTMLInputElement) => void | Promise<void>): void {
    const target = byId(id, HTMLElement);
    target.addEventListener(event, (happened) => {
        happened.preventDefault();
        void change(() => handle(target as HTMLInputElement));
    });
}

on("scene", "change", showScene);
on("open", "change", async (input) => {
    const files = [...input.files ?? []];
    input.value = "";
    await open(files);
});
on("play", "click", () => {
    stage.playing = !stage.playing;
});
on("compare", "click", async (button) => {
    button.ariaPressed = String(button.ariaPressed !== "true");
    await stage.compare(button.ariaPressed === "true");
});
on("split", "input", ({ value }) => document.body.style.setProperty("--split", `${value}%`));
on("add", "submit", () => {
    openCards.add(glow.add(byId("effect", HTMLSelectElement).value));
    listEffects();
    effectList.lastElementChild?.scrollIntoView({ block: "nearest" });
});
on("look", "input", ({ value }) => {
    glow.look = value;
    listEffects();
});
on("width", "input", ({ valueAsNumber }) => {
    const [across, down] = sizeOf(stage.subject);
    heightField.valueAsNumber = Math.max(Math.round(valueAsNumber * down / across), 1);
});
on("save", "submit", async () => {
    stage.draw();
    download("afterglow.png", await glow.export({ width: widthField.valueAsNumber, height: heightField.valueAsNumber }));
});
on("save-look", "click", () => download("my.look", new Blob([glow.look])));

for (const event of ["dragover", "dragleave", "drop"] as const) {
    document.addEventListener(event, (happened) => {
        happened.preventDefault();
        document.body.classList.toggle("dropping", event === "dragover");
        if (event === "drop") {
            const files = [...happened.dataTransfer?.files ?? []];
            void change(() => open(files));
        }
    });
}

sceneMenu.append(...scenes.map(({ name }) => new Option(name)));
byId("effect", HTMLSelectElement).append(...glow.types.map(({ name, summary }) => element("option", { title: summary }, name)));
stage.ondraw = listPasses;
await change(showScene);
