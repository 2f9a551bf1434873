/* A read is a pass into a staging target, which converts and flips, then a fence. A hardware driver
 * queues the transfer into a pixel buffer ahead of the fence. A software driver would wait for its
 * drawing there, so the staging target itself is read once the fence has passed. */
#include "renderer/readback.h"

#include "gl/webgl.h"
#include "renderer/renderer.h"
#include "renderer/targets.h"

#include "read.frag.h"

/* A blocking read goes in blocks of this side, which bounds its staging memory. */
enum { BLOCK_SIDE = 4096, MAX_READS = 1024 };

typedef struct Slot {
    AgRenderTarget staging;
    AgId holder; /* the target that has the pixels: the staging one, unless read in place */
    AgRect area; /* of the holder, from its bottom left */
    AgGlObject buffer;
    GLsync fence;
    AgRead read;
} Slot;

struct AgReader {
    AgRenderer *renderer;
    int capacity, oldest, count;
    Slot slots[];
};

AgStatus ag_reader_create(AgRenderer *renderer, int capacity, AgReader **reader) {
    *reader = NULL;
    if (capacity < 1 || capacity > MAX_READS)
        return AG_FAIL(&renderer->error, AG_ERROR_LIMIT,
                       "a reader holds from 1 to %d reads, not %d", MAX_READS, capacity);
    AgReader *made = *reader = calloc(1, sizeof *made + (size_t)capacity * sizeof(Slot));
    if (!made)
        return AG_OUT_OF_MEMORY(&renderer->error);
    made->renderer = renderer;
    made->capacity = capacity;
    for (int i = 0; i < capacity; i++) {
        made->slots[i].staging = ag_color_target(0, 0, AG_FORMAT_RGBA8);
        made->slots[i].staging.label = "readback";
    }
    return AG_OK;
}

void ag_reader_destroy(AgReader *reader) {
    if (!reader)
        return;
    AgRenderer *renderer = reader->renderer;
    ag_enter(renderer);
    for (int i = 0; i < reader->capacity; i++) {
        renderer->gl.api.DeleteSync(reader->slots[i].fence);
        ag_gl_delete(&renderer->gl, &reader->slots[i].buffer);
        ag_release(renderer, reader->slots[i].staging.id);
    }
    ag_leave(renderer, AG_OK);
    free(reader);
}

/* What is asked for. `as_shown` puts colour over black, as a window does. */
typedef struct Request {
    AgTexture source;
    AgRect rect;
    AgFormat format;
    bool as_shown, in_place;
} Request;

static AgStatus find_program(AgRenderer *renderer, const Request *request, AgProgram **program) {
    AgEncoding encoding = request->source.encoding;
    uint64_t key =
        ag_hash_shader(request->format * 8U + encoding * 2U + request->as_shown, &read_frag);
    *program = ag_find_program(renderer, key);
    if (*program)
        return AG_OK;
    AgSource source = {0};
    ag_text_printf(&source.text, "#define READ_%s\n#define FROM %d\n#define TO %d\n",
                   ag_format_name(request->format), encoding,
                   request->as_shown ? AG_ENCODING_DISPLAY : AG_ENCODING_SRGB);
    ag_source_add(&source, &read_frag);
    return ag_build_program(renderer, key, "readback", NULL, &source, program);
}

static AgStatus check_read(AgRenderer *renderer, const AgTexture *source, AgRect rect,
                           AgFormat format, AgTextureInfo *info) {
    AgError *error = &renderer->error;
    const char *label = ag_label(source->label);
    AG_TRY(ag_describe_texture(renderer, source, info));
    if (!ag_fits_in_memory(format) || ag_format_size(format) < 4 ||
        (!info->blank && (format == AG_FORMAT_ID) != (info->format == AG_FORMAT_ID)))
        return AG_FAIL(error, AG_ERROR_INVALID, "\"%s\" is %s, and cannot be read as %s", label,
                       ag_format_name(info->format), ag_format_name(format));
    if (info->blank)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "target \"%s\" cannot be read: nothing has been drawn into it", label);
    if (rect.x < 0 || rect.y < 0 || rect.width < 1 || rect.height < 1 ||
        rect.width > info->width - rect.x || rect.height > info->height - rect.y)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "cannot read %dx%d at (%d, %d) from \"%s\", which is %dx%d", rect.width,
                       rect.height, rect.x, rect.y, label, info->width, info->height);
    return AG_OK;
}

static AgStatus stage(AgRenderer *renderer, Slot *slot, const Request *request) {
    AgTexture source = request->source;
    AgRect rect = request->rect;
    AgFormat format = request->format;
    AgTextureInfo info;
    source.filter = AG_FILTER_NEAREST;
    source.mipmaps = false;
    AG_TRY(check_read(renderer, &source, rect, format, &info));
    AgUniform uniforms[] = {
        {format == AG_FORMAT_ID ? "ids" : "image", ag_sampler(source)},
        {"corner", ag_vec2((float)rect.x, (float)(info.height - 1 - rect.y))},
    };
    AgPass pass = {
        .label = "readback", .scopes = &(AgScope){uniforms, AG_COUNT(uniforms)}, .scope_count = 1};
    AG_TRY(find_program(renderer, request, &pass.program));
    slot->staging.format = format == AG_FORMAT_RGBA32F ? format : AG_FORMAT_RGBA8;
    slot->staging.width = rect.width * (format == AG_FORMAT_SRGBA16 ? 2 : 1);
    slot->staging.height = rect.height;
    slot->holder = slot->staging.id;
    slot->area = (AgRect){0, 0, slot->staging.width, slot->staging.height};
    return ag_draw_pass(renderer, &pass, &slot->staging);
}

static AgStatus locate(AgRenderer *renderer, Slot *slot, const Request *request) {
    AgTextureInfo info;
    AG_TRY(check_read(renderer, &request->source, request->rect, request->format, &info));
    slot->holder = request->source.id;
    slot->area = request->rect;
    slot->area.y = info.height - request->rect.y - request->rect.height;
    return AG_OK;
}

/* `pixels` is an offset while a pixel buffer is bound. */
static void read_rows(AgRenderer *renderer, const Slot *slot, int first, int count, void *pixels) {
    const GladGLContext *api = &renderer->gl.api;
    api->BindFramebuffer(GL_READ_FRAMEBUFFER,
                         ag_target_find(renderer, slot->holder)->framebuffer.name);
    api->ReadBuffer(GL_COLOR_ATTACHMENT0);
    api->ReadPixels(slot->area.x, slot->area.y + first, slot->area.width, count, GL_RGBA,
                    slot->read.format == AG_FORMAT_RGBA32F ? GL_FLOAT : GL_UNSIGNED_BYTE, pixels);
}

static size_t row_bytes(const AgRead *read) {
    return (size_t)read->width * ag_format_size(read->format);
}

static AgStatus queue_transfer(AgRenderer *renderer, Slot *slot) {
    AgGl *gl = &renderer->gl;
    size_t size = row_bytes(&slot->read) * (size_t)slot->read.height;
    if (!slot->buffer.name)
        slot->buffer = ag_gl_create(gl, AG_GL_BUFFER);
    gl->api.BindBuffer(GL_PIXEL_PACK_BUFFER, slot->buffer.name);
    if (slot->buffer.bytes != size) {
        ag_gl_forget_errors(gl);
        ag_gl_set_bytes(gl, &slot->buffer, 0);
        gl->api.BufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_READ);
        AG_TRY(ag_gl_check_storage(gl, "buffer", "readback", &renderer->error));
        ag_gl_set_bytes(gl, &slot->buffer, size);
    }
    read_rows(renderer, slot, 0, slot->read.height, NULL);
    return AG_OK;
}

static AgStatus start(AgReader *reader, Request request, int64_t frame) {
    AgRenderer *renderer = reader->renderer;
    if (reader->count == reader->capacity)
        return AG_FAIL(&renderer->error, AG_ERROR_BUSY,
                       "the reader is full, with %d reads; take one first", reader->count);
    Slot *slot = &reader->slots[(reader->oldest + reader->count) % reader->capacity];
    AG_TRY((request.in_place ? locate : stage)(renderer, slot, &request));
    slot->read = (AgRead){request.rect.width, request.rect.height, request.format, frame};
    /* In a browser, any read but one into a buffer holds up the page. */
    if (!renderer->gl.driver.software || AG_WEBGL)
        AG_TRY(queue_transfer(renderer, slot));
    slot->fence = renderer->gl.api.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    renderer->gl.api.Flush();
    reader->count++;
    return AG_OK;
}

AgStatus ag_reader_start(AgReader *reader, AgTexture source, AgRect rect, AgFormat format,
                         int64_t frame) {
    ag_enter(reader->renderer);
    return ag_leave(reader->renderer, start(reader, (Request){source, rect, format}, frame));
}

AgStatus ag_reader_start_shown(AgReader *reader, AgTexture source, AgRect rect, int64_t frame) {
    ag_enter(reader->renderer);
    return ag_leave(reader->renderer,
                    start(reader, (Request){source, rect, AG_FORMAT_SRGBA8, true}, frame));
}

AgStatus ag_reader_start_in_place(AgReader *reader, const AgRenderTarget *target, AgRect rect,
                                  int64_t frame) {
    AgFormat format = target->format == AG_FORMAT_RGBA32F ? target->format : AG_FORMAT_SRGBA8;
    Request request = {ag_target_color(target), rect, format, .in_place = true};
    ag_enter(reader->renderer);
    return ag_leave(reader->renderer, start(reader, request, frame));
}

int ag_reader_pending(const AgReader *reader) {
    return reader->count;
}

bool ag_reader_poll(AgReader *reader, int64_t frame, AgRead *read) {
    if (!reader->count)
        return false;
    const Slot *slot = &reader->slots[reader->oldest];
    *read = slot->read;
    read->frames_late = frame - read->frame;
    ag_enter(reader->renderer);
    bool finished =
        reader->renderer->gl.api.ClientWaitSync(slot->fence, 0, 0) != GL_TIMEOUT_EXPIRED;
    ag_leave(reader->renderer, AG_OK);
    return finished;
}

static AgStatus copy_out(AgRenderer *renderer, const Slot *slot, const AgImage *image) {
    const GladGLContext *api = &renderer->gl.api;
    size_t row = row_bytes(&slot->read);
    AgImage rows = *image;
    if (slot->holder != slot->staging.id) {
        rows.pixels = ag_image_row(image, image->height - 1);
        rows.stride = image->stride ? -image->stride : -(ptrdiff_t)row;
    }
    if (!slot->buffer.name) {
        int at_once = rows.stride == 0 || rows.stride == (ptrdiff_t)row ? rows.height : 1;
        for (int y = 0; y < rows.height; y += at_once)
            read_rows(renderer, slot, y, at_once, ag_image_row(&rows, y));
        return AG_OK;
    }
    api->BindBuffer(GL_PIXEL_PACK_BUFFER, slot->buffer.name);
    const char *mapped = api->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0,
                                             (GLsizeiptr)slot->buffer.bytes, GL_MAP_READ_BIT);
    if (!mapped)
        return AG_FAIL(&renderer->error, AG_ERROR_MEMORY,
                       "the driver cannot map the pixels that were read");
    for (int y = 0; y < image->height; y++)
        memcpy(ag_image_row(&rows, y), mapped + row * (size_t)y, row);
    api->UnmapBuffer(GL_PIXEL_PACK_BUFFER);
    return AG_OK;
}

/* Steady frames ask the driver nothing, so pixels are vouched for here, as they leave it. A browser
 * reports both faults as a lost context. */
static AgStatus check_driver(AgRenderer *renderer) {
    ag_gl_notice_reset(&renderer->gl);
    if (!AG_WEBGL && renderer->gl.api.GetError() == GL_OUT_OF_MEMORY)
        return AG_FAIL(&renderer->error, AG_ERROR_MEMORY,
                       "the driver had no memory for part of the picture; make it smaller");
    return AG_OK;
}

static AgStatus take(AgReader *reader, const AgImage *image) {
    AgRenderer *renderer = reader->renderer;
    Slot *slot = &reader->slots[reader->oldest];
    const AgRead *read = &slot->read;
    if (!reader->count)
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID, "the reader has no read to take");
    if (image && (!image->pixels || image->width != read->width || image->height != read->height ||
                  image->format != read->format))
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID,
                       "the read needs an image of %dx%d %s pixels", read->width, read->height,
                       ag_format_name(read->format));
    AgStatus status = image ? copy_out(renderer, slot, image) : AG_OK;
    if (image && status == AG_OK)
        status = check_driver(renderer);
    renderer->gl.api.DeleteSync(slot->fence);
    slot->fence = NULL;
    /* An empty ring starts over, so that occasional reads share one staging target. */
    reader->oldest = --reader->count ? (reader->oldest + 1) % reader->capacity : 0;
    return status;
}

AgStatus ag_reader_take(AgReader *reader, const AgImage *image) {
    ag_enter(reader->renderer);
    return ag_leave(reader->renderer, take(reader, image));
}

static AgStatus read_now(AgRenderer *renderer, AgTexture source, int x, int y,
                         const AgImage *image) {
    AgTextureInfo info;
    AG_TRY(check_read(renderer, &source, (AgRect){x, y, image->width, image->height}, image->format,
                      &info));
    if (!image->pixels)
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID,
                       "the image to read into has no pixels; make it with ag_image_create()");
    if (!renderer->reader)
        AG_TRY(ag_reader_create(renderer, 1, &renderer->reader));
    int side = ag_min(BLOCK_SIDE, renderer->gl.driver.max_size / 2);
    for (int top = 0; top < image->height; top += side) {
        for (int left = 0; left < image->width; left += side) {
            AgImage block =
                ag_image_crop(image, (AgRect){left, top, ag_min(side, image->width - left),
                                              ag_min(side, image->height - top)});
            AgRect rect = {x + left, y + top, block.width, block.height};
            AG_TRY(start(renderer->reader, (Request){source, rect, image->format}, 0));
            AG_TRY(take(renderer->reader, &block));
        }
    }
    return AG_OK;
}

AgStatus ag_read(AgRenderer *renderer, AgTexture source, int x, int y, const AgImage *image) {
    ag_enter(renderer);
    return ag_leave(renderer, read_now(renderer, source, x, y, image));
}
