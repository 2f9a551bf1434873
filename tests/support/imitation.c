#include "support/imitation.h"

#include "renderer/renderer.h"

typedef struct Function {
    const char *name;
    AgGlFunction address;
} Function;

static Function imitated[8], waiting[256];
static int imitated_count, waiting_count, hidden_count;
static const char *hidden[4];
static GladGLContext allowed;

void imitate(const char *name, AgGlFunction function) {
    ck_assert_int_lt(imitated_count, AG_COUNT(imitated));
    imitated[imitated_count++] = (Function){name, function};
}

void hide_extension(const char *name) {
    ck_assert_int_lt(hidden_count, AG_COUNT(hidden));
    hidden[hidden_count++] = name;
}

static const GLubyte *GLAD_API_PTR get_extension(GLenum name, GLuint index) {
    const GLubyte *extension = host.GetStringi(name, index);
    for (int i = 0; i < hidden_count; i++)
        if (strcmp((const char *)extension, hidden[i]) == 0)
            return (const GLubyte *)"GL_hidden";
    return extension;
}

/* A driver with a thread of its own must drain it before it can answer anything. */
static bool waits(const char *name) {
    static const char *const starts[] = {"glGet",        "glIs",         "glCheck", "glFinish",
                                         "glClientWait", "glReadPixels", "glMap"};
    for (int i = 0; i < AG_COUNT(starts); i++)
        if (strncmp(name, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

static AgGlFunction load(const char *name) {
    AgGlFunction address = host_loader(name);
    for (int i = imitated_count - 1; i >= 0; i--)
        address = strcmp(name, imitated[i].name) == 0 ? imitated[i].address : address;
    if (waits(name) && waiting_count < AG_COUNT(waiting))
        waiting[waiting_count++] = (Function){name, address};
    return address;
}

void open_imitation(HostKind kind) {
    IMITATE(GetStringi, get_extension);
    open_host(kind, false);
    open_hosted_renderer(load, false);
    renderer->gl.driver.software = false;
}

static void fail_for_waiting(void) {
    ck_abort_msg("the renderer waited for the driver");
}

void forbid_waiting(void) {
    ck_assert(waiting_count > 20 && waiting_count < AG_COUNT(waiting));
    allowed = renderer->gl.api;
    char *table = (char *)&renderer->gl.api;
    for (size_t at = offsetof(GladGLContext, ActiveTexture); at < sizeof allowed;
         at += sizeof(AgGlFunction))
        for (int i = 0; i < waiting_count; i++)
            if (waiting[i].address && memcmp(table + at, &waiting[i].address, sizeof(void *)) == 0)
                memcpy(table + at, &(AgGlFunction){fail_for_waiting}, sizeof(void *));
}

void allow_waiting(void) {
    renderer->gl.api = allowed;
}
