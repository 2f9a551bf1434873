// The engine's own suites, as WebAssembly. TEST_SUITES is a pattern that chooses among them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openBrowser } from "./browser.mjs";

const withPage = await openBrowser();

// Runs in the page. Each call has an instance and a context of its own, as a test has a process.
async function runProgram(...args) {
    const { default: create } = await import("/build/tests/web/suites.js");
    window.compiled ??= await WebAssembly.compileStreaming(fetch("/build/tests/web/suites.wasm"));
    const canvas = Object.assign(document.createElement("canvas"), { id: "canvas", width: 13, height: 7 });
    document.body.replaceChildren(canvas);
    const output = [];
    const print = (line) => output.push(line);
    const status = await new Promise((resolve) => {
        // After an asynchronous call, both an exit and a trap arrive here.
        window.onunhandledrejection = (event) => {
            event.preventDefault();
            resolve(event.reason.status ?? event.reason.stack);
        };
        create({
            arguments: args.map(String), print, printErr: print, onExit: resolve, onAbort: resolve,
            instantiateWasm(imports, done) {
                WebAssembly.instantiate(window.compiled, imports).then(done);
                return {};
            },
        }).catch((error) => error.name === "ExitStatus" || resolve(error.stack));
    });
    canvas.GLctxObject?.GLctx.getError();
    canvas.GLctxObject?.GLctx.getExtension("WEBGL_lose_context").loseContext();
    return { status, output };
}

// Tests of what a page does not have.
const native = new Set([
    "it_renders_with_no_display_and_lists_devices_for_a_wrong_one",
    "the_date_is_local_and_runs_with_the_time",
    "images_come_only_from_the_shaders_folder_or_below",
]);

const provokesTheDriver = new Set(["a_target_too_large_for_memory_says_so_and_loses_nothing"]);

const listed = await withPage("/tests/blank.html", (page) => page.evaluate(runProgram));
const tests = listed.output.map((line, index) => {
    const [, suite, name, runs] = /tests\/(?:web\/\.\.\/)?(\S+)\.c (\S+) (\d+)/.exec(line);
    return { suite, name, runs: Number(runs), index };
});
const suites = [...new Set(tests.map(({ suite }) => suite))].filter((suite) => suite.match(process.env.TEST_SUITES));
assert.ok(suites.length > 0);

for (const suite of suites) {
    test(suite, (context) => withPage("/tests/blank.html", async (page, faults) => {
        for (const { name, runs, index } of tests.filter((entry) => entry.suite === suite && !native.has(entry.name))) {
            await context.test(name, async () => {
                for (let run = 0; run < runs; run++) {
                    const { status, output } = await page.evaluate(runProgram, index, run);
                    assert.ok(status === 0, `run ${run}: ${status}: ${output.join("\n")}`);
                }
                // That is how Firefox reports an exit after an asynchronous call, even once it is handled.
                const errors = faults.splice(0).filter((fault) => fault !== "uncaught exception: Object");
                assert.deepEqual(provokesTheDriver.has(name) ? [] : errors, []);
            });
        }
    }));
}
