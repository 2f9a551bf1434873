/* Captures draw the latest frame again, offscreen. So they need nothing of the canvas, which the
 * browser clears once it has shown it. */
#include "binding.h"

#include <stdlib.h>

enum { READS_IN_FLIGHT = 4 };

/* clang-format off */
EM_JS(void, page_expect_tile, (int x, int y), { Module["expectTile"](x, y); })
EM_JS(void, page_take_tile, (void), { Module["takeTile"](); })
/* clang-format on */

typedef struct Capture {
    AgReader *reader;
    AgRect rect;
    AgFormat format;
} Capture;

/* NULL if there is no memory. */
EXPORT AgReader *web_create_reader(void) {
    AgReader *reader;
    with_message(ag_reader_create(web.renderer, READS_IN_FLIGHT, &reader));
    return reader;
}

EXPORT void web_destroy_reader(AgReader *reader) {
    ag_reader_destroy(reader);
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static AgStatus read_tile(AgRenderer *renderer, const AgTile *tile, void *user) {
    (void)renderer;
    const Capture *capture = user;
    AgRect place = tile->place, wanted = capture->rect;
    int left = larger(place.x, wanted.x), top = larger(place.y, wanted.y);
    AgRect part = {tile->part.x + left - place.x, tile->part.y + top - place.y,
                   smaller(place.x + place.width, wanted.x + wanted.width) - left,
                   smaller(place.y + place.height, wanted.y + wanted.height) - top};
    if (part.width < 1 || part.height < 1)
        return AG_OK;
    /* Only a poster has this many tiles. Waiting keeps the GPU's memory bounded. */
    if (ag_reader_pending(capture->reader) == READS_IN_FLIGHT)
        page_take_tile();
    AG_TRY(
        ag_reader_start(capture->reader, ag_target_color(tile->target), part, capture->format, 0));
    page_expect_tile(left - wanted.x, top - wanted.y);
    return AG_OK;
}

static AgPicture latest_picture(void) {
    AgPicture picture = web.picture;
    picture.chain = ag_look_chain(web.look);
    return picture;
}

static AgStatus draw_tiles(const AgView *view, AgTiles tiles, AgReader *reader, AgRect rect) {
    static const AgFormat formats[] = {AG_FORMAT_RGBA8, AG_FORMAT_R32F, AG_FORMAT_ID,
                                       AG_FORMAT_RGBA32F, AG_FORMAT_RGBA32F};
    Capture capture = {reader, rect, formats[tiles.content]};
    AgPicture picture = latest_picture();
    tiles.take = read_tile;
    tiles.format = capture.format;
    tiles.user = &capture;
    return with_message(ag_render_tiles(web.renderer, &picture, view, &tiles));
}

/* Starts reading part of the frame as it was shown. */
EXPORT AgStatus web_read(AgReader *reader, AgContent content, AgEncoding encoding, int x, int y,
                         int width, int height) {
    AgTiles tiles = {.encoding = encoding, .content = content, .in_sequence = true};
    return draw_tiles(&web.view, tiles, reader, (AgRect){x, y, width, height});
}

/* Starts reading the frame at another size. Its history is cloned, so the page's is left alone. */
EXPORT AgStatus web_export(AgReader *reader, AgEncoding encoding, int width, int height,
                           int supersample, int tile) {
    AgView view = web.view;
    view.pixel_ratio *= (float)height / (float)view.height;
    view.width = width;
    view.height = height;
    AG_TRY(with_message(ag_chain_state_clone(web.renderer, NULL, &view.state)));
    AgTiles tiles = {.encoding = encoding, .supersample = supersample, .side = tile};
    AgStatus status = draw_tiles(&view, tiles, reader, (AgRect){0, 0, width, height});
    ag_chain_state_destroy(web.renderer, view.state);
    return status;
}

EXPORT bool web_tile_has_arrived(AgReader *reader) {
    return ag_reader_poll(reader, 0, &(AgRead){0});
}

/* The oldest tile's width and height as two ints, then its pixels, for the caller to free. NULL if
 * it cannot be had. */
EXPORT int *web_take_tile(AgReader *reader) {
    AgRead read;
    ag_reader_poll(reader, 0, &read);
    size_t size = (size_t)read.width * (size_t)read.height * ag_format_size(read.format);
    int *tile = malloc(2 * sizeof(int) + size);
    if (!tile) {
        ag_set_error(&web.error, AG_ERROR_MEMORY, "out of memory");
        ag_reader_take(reader, NULL);
        return NULL;
    }
    tile[0] = read.width;
    tile[1] = read.height;
    AgImage image = {read.width, read.height, read.format, tile + 2};
    if (with_message(ag_reader_take(reader, &image)) == AG_OK)
        return tile;
    free(tile);
    return NULL;
}

/* NULL if it fails. */
EXPORT AgProbe *web_start_probe(AgVisibility visibility) {
    AgProbe *probe;
    AgPicture picture = latest_picture();
    AgRenderTarget frame = ag_color_target(web.view.width, web.view.height, AG_FORMAT_SRGBA8);
    AgStatus status = ag_probe_create(web.renderer, &probe);
    if (status == AG_OK)
        status = ag_render_picture(web.renderer, &picture, &web.view, &frame);
    if (status == AG_OK)
        status = ag_probe_frame(probe, &frame, visibility, web.view.frame);
    if (with_message(status) != AG_OK)
        ag_probe_destroy(probe);
    ag_release(web.renderer, frame.id);
    return status == AG_OK ? probe : NULL;
}

/* Once there is a verdict, the probe is freed, and its words are the latest message. */
EXPORT AgVerdict web_finish_probe(AgProbe *probe) {
    AgProbeResult result = ag_probe_result(probe);
    ag_set_error(&web.error, AG_OK, "%s", result.message);
    if (result.verdict != AG_FRAME_UNKNOWN)
        ag_probe_destroy(probe);
    return result.verdict;
}
