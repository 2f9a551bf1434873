/* The linker puts these in place of code that a page does not need, so that less is downloaded. */
#include "binding.h"

#include "base/fail.h"
#include "renderer/services.h"
#include "scene/motion.h"

#include <locale.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): --wrap sets the names. */

static const char no_scenes[] = "the package draws no AgScene";

AgStatus __wrap_ag_render_layers(AgRenderer *renderer, const AgScene *scene, const AgCamera *camera,
                                 const AgView *view, const AgSceneLayers *layers,
                                 const AgRenderTarget *target) {
    (void)scene, (void)camera, (void)view, (void)layers, (void)target;
    return ag_fail(renderer, AG_ERROR_UNSUPPORTED, no_scenes);
}

AgStatus __wrap_ag_poses_record(AgPoses *poses, const AgScene *scene, AgError *error) {
    (void)poses, (void)scene;
    return AG_FAIL(error, AG_ERROR_UNSUPPORTED, no_scenes);
}

/* clang-format off */
EM_JS(double, page_parse_number, (const char *text, char **end), {
    const digits = /^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e[-+]?[0-9]+)?/i.exec(UTF8ToString(text, 400));
    HEAP32[end >> 2] = text + (digits ? digits[0].length : 0);
    return digits ? Number(digits[0]) : 0;
})
/* clang-format on */

/* The C library's own would bring 128-bit arithmetic along. */
double __wrap_strtod(const char *text, char **end) {
    char *unused;
    return page_parse_number(text, end ? end : &unused);
}

float __wrap_strtof(const char *text, char **end) {
    return (float)__wrap_strtod(text, end);
}

/* A page has only the C locale, so there is none to switch to. */
locale_t __wrap_newlocale(int mask, const char *name, locale_t base) {
    (void)mask, (void)name;
    return base;
}

locale_t __wrap_uselocale(locale_t locale) {
    return locale;
}

void __wrap_freelocale(locale_t locale) {
    (void)locale;
}

/* NOLINTEND(bugprone-reserved-identifier) */
