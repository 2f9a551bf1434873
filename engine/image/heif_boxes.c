#include "image/heif_boxes.h"

#include "image/bytes.h"
#include "image/orientation.h"
#include "image/pixels.h"

#include <math.h>
#include <string.h>

enum { HEADER = 8, VERSION_AND_FLAGS = 4, CLAP_SIZE = HEADER + 32 };

typedef struct Span {
    uint8_t *start, *end;
} Span;

/* The size of the box at the start of `rest`, which may be more than is left; 0 if there is none.
 */
static uint64_t box_size(Span rest) {
    uint64_t left = (uint64_t)(rest.end - rest.start);
    if (left < HEADER)
        return 0;
    uint64_t size = ag_big_endian(rest.start, 4);
    if (size == 1 && left >= 2 * HEADER)
        size = (uint64_t)ag_big_endian(rest.start + 8, 4) << 32 | ag_big_endian(rest.start + 12, 4);
    return size == 0 ? left : size < HEADER ? 0 : size;
}

static bool next_box(Span *rest, Span *box) {
    uint64_t size = box_size(*rest);
    if (!size || size > (uint64_t)(rest->end - rest->start))
        return false;
    *box = (Span){rest->start, rest->start + size};
    rest->start = box->end;
    return true;
}

static bool is(const uint8_t *box, const char *type) {
    return memcmp(box + 4, type, 4) == 0;
}

/* What the first box of a type holds, from byte `skip` on; empty if there is none. */
static Span contents_of(Span rest, const char *type, int skip) {
    for (Span box; next_box(&rest, &box);)
        if (is(box.start, type) && box.end - box.start >= HEADER + skip)
            return (Span){box.start + HEADER + skip, box.end};
    return (Span){rest.end, rest.end};
}

/* Yields 0 at the end. */
static uint32_t take_number(Span *rest, int size) {
    bool there = rest->end - rest->start >= size;
    uint32_t number = there ? ag_big_endian(rest->start, size) : 0;
    rest->start = there ? rest->start + size : rest->end;
    return number;
}

bool ag_heif_is_cut_short(const AgDecoding *decoding) {
    Span rest = {decoding->bytes, decoding->bytes + decoding->size};
    Span within = contents_of(contents_of(rest, "meta", VERSION_AND_FLAGS), "idat", 0);
    bool has_pixels = within.start < within.end;
    for (Span box; next_box(&rest, &box);)
        has_pixels |= is(box.start, "mdat");
    return box_size(rest) > 0 || !has_pixels;
}

/* Property `index`, counted from 1, if it is a transform. */
static const uint8_t *transform_at(Span properties, uint32_t index) {
    Span box = {0};
    for (uint32_t i = 0; i < index; i++)
        if (!next_box(&properties, &box))
            return NULL;
    if (!index || box.end - box.start <= HEADER)
        return NULL;
    bool crop = is(box.start, "clap") && box.end - box.start >= CLAP_SIZE;
    return crop || is(box.start, "irot") || is(box.start, "imir") ? box.start : NULL;
}

static bool is_among(const AgHeifTransforms *transforms, const uint8_t *box) {
    for (int i = 0; i < transforms->count; i++)
        if (is(box, (const char *)transforms->boxes[i] + 4) &&
            memcmp(box + HEADER, transforms->boxes[i] + HEADER,
                   is(box, "clap") ? CLAP_SIZE - HEADER : 1) == 0)
            return true;
    return false;
}

/* Goes through ipma, which lists each item's properties. The first time it collects those of the
 * primary item. The second time it unlinks them from every item, and so from the alpha too. The
 * empty links go last, since libheif stops searching at one. */
static void visit_links(AgHeifTransforms *transforms, Span links, Span properties, uint32_t primary,
                        bool unlink) {
    uint32_t version = take_number(&links, 1);
    size_t link_size = take_number(&links, 3) & 1 ? 2 : 1;
    for (uint32_t items = take_number(&links, 4); items > 0 && links.start < links.end; items--) {
        uint32_t item = take_number(&links, version ? 4 : 2);
        size_t size = take_number(&links, 1) * link_size;
        if (size > (size_t)(links.end - links.start))
            return;
        uint8_t *kept = links.start, *end = links.start + size;
        for (; links.start < end; links.start += link_size) {
            uint32_t index =
                ag_big_endian(links.start, (int)link_size) & (link_size == 2 ? 0x7fff : 0x7f);
            const uint8_t *box = transform_at(properties, index);
            if (box && !unlink && item == primary && transforms->count < AG_MAX_HEIF_TRANSFORMS)
                transforms->boxes[transforms->count++] = box;
            if (!box || !unlink || !is_among(transforms, box))
                kept = (uint8_t *)memmove(kept, links.start, link_size) + link_size;
        }
        memset(kept, 0, (size_t)(end - kept));
    }
}

AgHeifTransforms ag_take_heif_transforms(const AgDecoding *decoding) {
    Span file = {decoding->bytes, decoding->bytes + decoding->size};
    Span meta = contents_of(file, "meta", VERSION_AND_FLAGS);
    Span pitm = contents_of(meta, "pitm", 0), iprp = contents_of(meta, "iprp", 0);
    int id_size = take_number(&pitm, VERSION_AND_FLAGS) >> 24 ? 4 : 2;
    uint32_t primary = take_number(&pitm, id_size);
    AgHeifTransforms transforms = {0};
    for (int unlink = 0; unlink < 2; unlink++)
        visit_links(&transforms, contents_of(iprp, "ipma", 0), contents_of(iprp, "ipco", 0),
                    primary, unlink);
    return transforms;
}

/* A clean aperture is a width, a height, and how far its centre is moved, each as a fraction. */
static AgStatus crop(AgDecoding *decoding, const uint8_t *fractions) {
    AgImage *image = &decoding->image;
    double values[4];
    for (int i = 0; i < 4; i++)
        values[i] = (double)(int32_t)ag_big_endian(fractions + 8 * i, 4) /
                    fmax(ag_big_endian(fractions + 8 * i + 4, 4), 1);
    double width = round(values[0]), height = round(values[1]);
    double x = floor((image->width - width) / 2 + values[2] + 0.25);
    double y = floor((image->height - height) / 2 + values[3] + 0.25);
    if (width < 1 || height < 1 || x < 0 || y < 0 || x + width > image->width ||
        y + height > image->height)
        return AG_DAMAGED(decoding, "its crop lies outside the picture");
    AgImage from = ag_image_crop(image, (AgRect){(int)x, (int)y, (int)width, (int)height});
    image->width = from.width;
    image->height = from.height;
    for (int row = 0; row < from.height; row++)
        memmove(ag_image_row(image, row), ag_image_row(&from, row), ag_image_row_size(image));
    return AG_OK;
}

AgStatus ag_apply_heif_transforms(AgDecoding *decoding, const AgHeifTransforms *transforms) {
    static const int anticlockwise[] = {AG_UPRIGHT, 8, 3, 6}; /* quarter turns, as orientations */
    for (int i = 0; i < transforms->count; i++) {
        const uint8_t *box = transforms->boxes[i];
        int orientation = is(box, "irot")   ? anticlockwise[box[HEADER] & 3]
                          : box[HEADER] & 1 ? AG_MIRRORED
                                            : AG_UPSIDE_DOWN;
        AG_TRY(is(box, "clap") ? crop(decoding, box + HEADER)
                               : ag_make_upright(&decoding->image, orientation, decoding->error));
    }
    return AG_OK;
}
