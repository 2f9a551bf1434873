#include "stress/inject.h"

#include "support/host.h"

#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int armed = FAULT_KINDS, countdown;
static bool gl_ran_out;

void arm_fault(Fault fault, int spared) {
    countdown = spared;
    armed = (int)fault;
}

bool disarm_fault(void) {
    armed = FAULT_KINDS;
    return countdown < 0;
}

static bool strikes(Fault fault, int cause) {
    if (armed != (int)fault || countdown-- != 0)
        return false;
    errno = cause;
    return true;
}

#define WRAP(Type, name, parameters, arguments, fault, cause, failure)    \
    Type real_##name parameters __asm__("__real_" #name);                 \
    Type wrapped_##name parameters __asm__("__wrap_" #name);              \
    Type wrapped_##name parameters {                                      \
        return strikes(fault, cause) ? (failure) : real_##name arguments; \
    }

WRAP(void *, malloc, (size_t size), (size), FAULT_ALLOCATION, ENOMEM, NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), FAULT_ALLOCATION, ENOMEM, NULL)
WRAP(void *, realloc, (void *old, size_t size), (old, size), FAULT_ALLOCATION, ENOMEM, NULL)
WRAP(char *, strdup, (const char *text), (text), FAULT_ALLOCATION, ENOMEM, NULL)
WRAP(ssize_t, write, (int file, const void *bytes, size_t size), (file, bytes, size), FAULT_WRITE,
     ENOSPC, -1)

static bool has_storage(void) {
    bool struck = strikes(FAULT_STORAGE, ENOMEM);
    gl_ran_out |= struck;
    return !struck;
}

static GLenum get_error(void) {
    GLenum code = gl_ran_out ? GL_OUT_OF_MEMORY : host.GetError();
    gl_ran_out = false;
    return code;
}

static void tex_image(GLenum kind, GLint level, GLint storage, GLsizei width, GLsizei height,
                      GLint border, GLenum layout, GLenum type, const void *pixels) {
    if (has_storage())
        host.TexImage2D(kind, level, storage, width, height, border, layout, type, pixels);
}

static void tex_layers(GLenum kind, GLint level, GLint storage, GLsizei width, GLsizei height,
                       GLsizei layers, GLint border, GLenum layout, GLenum type,
                       const void *pixels) {
    if (has_storage())
        host.TexImage3D(kind, level, storage, width, height, layers, border, layout, type, pixels);
}

static void tex_samples(GLenum kind, GLsizei samples, GLenum storage, GLsizei width, GLsizei height,
                        GLboolean fixed) {
    if (has_storage())
        host.TexImage2DMultisample(kind, samples, storage, width, height, fixed);
}

static void renderbuffer(GLenum kind, GLsizei samples, GLenum storage, GLsizei width,
                         GLsizei height) {
    if (has_storage())
        host.RenderbufferStorageMultisample(kind, samples, storage, width, height);
}

static void buffer_data(GLenum kind, GLsizeiptr size, const void *data, GLenum usage) {
    if (has_storage())
        host.BufferData(kind, size, data, usage);
}

static void mipmaps(GLenum kind) {
    if (has_storage())
        host.GenerateMipmap(kind);
}

AgGlFunction faulty_loader(const char *name) {
    static const struct {
        const char *name;
        AgGlFunction function;
    } faulty[] = {
        {"glGetError", (AgGlFunction)get_error},
        {"glTexImage2D", (AgGlFunction)tex_image},
        {"glTexImage3D", (AgGlFunction)tex_layers},
        {"glTexImage2DMultisample", (AgGlFunction)tex_samples},
        {"glRenderbufferStorageMultisample", (AgGlFunction)renderbuffer},
        {"glBufferData", (AgGlFunction)buffer_data},
        {"glGenerateMipmap", (AgGlFunction)mipmaps},
    };
    for (int i = 0; i < AG_COUNT(faulty); i++)
        if (strcmp(name, faulty[i].name) == 0)
            return faulty[i].function;
    return host_loader(name);
}
