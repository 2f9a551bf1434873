/* Runs the suites in a page. With no arguments it lists the tests as SUITE NAME RUNS, and with an
 * index and a run it runs one. The page gives each a new instance, in place of a process. */
#include "support/registry.h"

#include "gl/headless.h"

#include <emscripten.h>
#include <emscripten/html5.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void fail_test(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: ", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

int main(int argc, char **argv) {
    if (argc < 3) {
        for (int i = 0; i < test_count; i++)
            printf("%s %s %d\n", tests[i].test->file, tests[i].test->name, tests[i].runs);
        return 0;
    }
    setenv("TEST_GLES", "1", 1);
    ck_assert(mkdir("/tmp/test", 0700) == 0 && chdir("/tmp/test") == 0);
    tests[strtol(argv[1], NULL, 10)].test->fn((int)strtol(argv[2], NULL, 10));
    clean_up();
    /* After an asynchronous call, the page would not learn of a return from main. */
    exit(0);
}

/* clang-format off */
/* The suites hide extensions by Mesa's variable, as in "-GL_EXT_float_blend". */
EM_JS(void, hide_extensions, (const char *names), {
    const hidden = UTF8ToString(names).split(" ");
    GLctx.getExtension = (name) =>
        hidden.includes("-GL_" + name) ? null : WebGL2RenderingContext.prototype.getExtension.call(GLctx, name);
})
/* clang-format on */

/* The linker sends the engine's calls here, so that the suites' renderers get the page's context.
 */
// NOLINTBEGIN(bugprone-reserved-identifier)

AgStatus __wrap_ag_headless_create(AgHeadless *headless, const AgRendererOptions *options,
                                   AgError *failure) {
    (void)headless, (void)options, (void)failure;
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.enableExtensionsByDefault = false;
    if (!emscripten_webgl_get_current_context())
        emscripten_webgl_make_context_current(emscripten_webgl_create_context("#canvas", &wanted));
    hide_extensions(getenv("MESA_EXTENSION_OVERRIDE"));
    return AG_OK;
}
// NOLINTEND(bugprone-reserved-identifier)
