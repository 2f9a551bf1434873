/* -sJS_MATH replaces most of the C library's tables by the page's Math. These are the rest. Two
 * are marked as used because the optimiser adds calls to them after it has dropped unused code. */
#include <emscripten.h>
#include <math.h>

/* clang-format off */
EM_JS(double, page_exp2, (double x), { return Math.pow(2, x); })
EM_JS(double, page_log2, (double x), { return Math.log2(x); })
/* clang-format on */

__attribute__((used)) double exp2(double x) {
    return page_exp2(x);
}

__attribute__((used)) float exp2f(float x) {
    return (float)page_exp2(x);
}

double log2(double x) {
    return page_log2(x);
}

float log2f(float x) {
    return (float)page_log2(x);
}
