#include "post/step_check.h"

#include "base/fail.h"
#include "base/glsl.h"
#include "post/scope.h"
#include "renderer/services.h"

#include <string.h>

static const struct {
    const char *kind, *function, *first_type, *signature;
} kinds[] = {
    [AG_KIND_POINT] = {"point effect", "effect", "vec4", "vec4 effect(vec4 color, vec2 uv)"},
    [AG_KIND_WARP] = {"warp", "warp", "vec2", "vec2 warp(vec2 uv)"},
    [AG_KIND_PIXEL_WARP] = {"warp", "warp", "vec2", "vec2 warp(vec2 uv)"},
    [AG_KIND_GATHER] = {"gather", "effect", "vec2", "vec4 effect(vec2 uv)"},
};

typedef struct Findings {
    const AgPlan *plan;
    const AgLayerSpec *layer;
    bool has_function;
    const char *other_function; /* where one of another kind is defined */
    AgToken unset;              /* the first such uniform */
} Findings;

static bool is_set(const Findings *findings, AgToken name) {
    AgRange uniforms = findings->layer->uniforms;
    for (int i = uniforms.first; i < uniforms.first + uniforms.count; i++)
        if (ag_token_is(name, findings->plan->uniforms.items[i].name))
            return true;
    return strncmp(name.start, "ag_", 3) == 0;
}

static void inspect(AgDeclaration declaration, void *user) {
    Findings *findings = user;
    AgKind kind = findings->layer->step.kind;
    AgLexer lexer = {declaration.name.start + declaration.name.length};
    AgToken next = ag_next_token(&lexer);
    if (ag_token_is(ag_peek_token((AgLexer){declaration.statement}), "uniform")) {
        if (!findings->unset.start && !ag_token_is(next, "=") &&
            !is_set(findings, declaration.name) && ag_has_token(lexer.cursor, declaration.name))
            findings->unset = declaration.name;
        return;
    }
    if (!ag_token_is(declaration.name, "effect") && !ag_token_is(declaration.name, "warp") &&
        !ag_token_is(declaration.name, "main"))
        return;
    /* A macro may stand for a type, so only the other kinds' own first types count against it. */
    bool is_wrong = !ag_token_is(declaration.name, kinds[kind].function);
    for (AgToken token;
         !declaration.is_macro && (token = ag_next_token(&lexer)).kind == AG_TOKEN_NAME;)
        is_wrong |= (ag_token_is(token, "vec2") || ag_token_is(token, "vec4")) &&
                    !ag_token_is(token, kinds[kind].first_type);
    findings->has_function |= !is_wrong;
    if (is_wrong)
        findings->other_function = declaration.name.start;
}

static int line_of(const AgShader *shader, const char *place) {
    return (shader->line > 0 ? shader->line : 1) +
           (place ? ag_line_at(shader->source, place) - 1 : 0);
}

AgStatus ag_check_step_shader(const AgPlan *plan, AgLayer layer) {
    const AgLayerSpec *spec = ag_layer(plan, layer);
    const AgShader *shader = spec->step.shader;
    if (!spec->effect)
        return AG_OK;
    Findings findings = {plan, spec};
    ag_visit_declarations(ag_skip_bom(shader->source), inspect, &findings);
    AgError *error = ag_error_of(plan->renderer);
    const char *file = shader->file ? shader->file : "shader";
    if (!findings.has_function &&
        (findings.other_function || !ag_is_called(shader->source, kinds[spec->step.kind].function)))
        return AG_FAIL(error, AG_ERROR_SHADER,
                       "effect \"%s\": %s:%d: a %s defines %s; write that, or change its `kind`",
                       spec->effect, file, line_of(shader, findings.other_function),
                       kinds[spec->step.kind].kind, kinds[spec->step.kind].signature);
    if (!findings.unset.start)
        return AG_OK;
    ag_set_error(error, AG_ERROR_UNIFORM,
                 "effect \"%s\": %s:%d: nothing sets the uniform \"%.*s\"; it is given",
                 spec->effect, file, line_of(shader, findings.unset.start), findings.unset.length,
                 findings.unset.start);
    for (int i = 0; i < spec->uniforms.count; i++)
        ag_append_error(error, "%s %s", i ? "," : "",
                        plan->uniforms.items[spec->uniforms.first + i].name);
    if (!spec->uniforms.count)
        ag_append_error(error, " no values, so add a parameter of that name");
    return AG_ERROR_UNIFORM;
}
