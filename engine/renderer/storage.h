/* The GL objects of one render target. */
#ifndef AG_RENDERER_STORAGE_H
#define AG_RENDERER_STORAGE_H

#include "base/list.h"
#include "gl/formats.h"
#include "gl/framebuffer.h"
#include "scene/target.h"

/* A texture whose mipmaps are made when a draw first asks for them. */
typedef struct AgStoredTexture {
    AgGlObject object;
    bool has_mipmaps, mipmaps_current;
} AgStoredTexture;

/* A framebuffer that draws go to. */
typedef struct AgSurface {
    GLuint framebuffer;
    unsigned attachments; /* one bit for each that it takes */
} AgSurface;

/* The attachment number that means depth and stencil. */
enum { AG_DEPTH_SLOT = AG_MAX_ATTACHMENTS, AG_SLOTS };

/* A 2D copy of one face, layer or mip level of an attachment. */
typedef struct AgSlice {
    int slot, layer, level;
    uint64_t version; /* of the target, when it was copied */
    AgStoredTexture texture;
} AgSlice;

typedef struct AgTargetStorage {
    AgRenderTarget description; /* whose layer and level are those that are attached */
    AgGlExtent extent;
    AgFormat formats[AG_MAX_ATTACHMENTS];
    AgGlObject framebuffer, sample_framebuffer;
    AgStoredTexture textures[AG_SLOTS];
    AgGlObject multisampled[AG_SLOTS];
    int samples;         /* how many the driver gave; 1 without a sample framebuffer */
    unsigned unresolved; /* one bit for each texture that is older than its samples */
    /* Multisampled colour and single-sample data are two surfaces, and every draw goes to both. */
    AgSurface surfaces[2];
    int surface_count;
    AgId serial;           /* differs for every build */
    AgId depth_serial;     /* of the storage whose depth it has borrowed */
    uint64_t version;      /* rises with every draw */
    uint64_t lent_version; /* when a host was last given its framebuffer */
    AG_LIST(AgSlice) slices;
} AgTargetStorage;

/* What to clear, and to what. */
typedef struct AgClear {
    unsigned attachments;
    int slot;            /* the attachment that gets `value`; the others get zeros */
    const void *value;   /* four floats, or for ids four uints */
    bool depth, stencil; /* stencil goes only with depth */
    float depth_value;
    AgRect area; /* from the bottom left; empty means all of it */
} AgClear;

/* Whether the target's fields ask for this very storage. */
bool ag_storage_matches(const AgTargetStorage *storage, const AgRenderTarget *target);
/* The attachments that would be drawn with samples, and those that would be drawn without. */
void ag_split_attachments(const AgGl *gl, const AgRenderTarget *target, unsigned *multisampled,
                          unsigned *single);
/* Builds it, cleared. A failure leaves nothing to free. */
AgStatus ag_storage_build(AgGl *gl, const AgRenderTarget *target, AgTargetStorage *storage,
                          AgError *error);
void ag_storage_free(AgGl *gl, AgTargetStorage *storage);

AgGlFormat ag_storage_slot_format(const AgTargetStorage *storage, int slot);
GLenum ag_storage_point(const AgTargetStorage *storage, int slot);
/* Attaches a face or layer, at a mip level. */
void ag_storage_select(AgGl *gl, AgTargetStorage *storage, int layer, int level);
/* Binds a surface, with the attachments in `written` open to drawing. */
void ag_storage_bind(AgGl *gl, AgTargetStorage *storage, int surface, unsigned written);
/* The part of that which calls no GL: what was derived from the surface is now stale. */
void ag_storage_note_drawing(AgTargetStorage *storage, int surface);
void ag_storage_clear(AgGl *gl, AgTargetStorage *storage, int surface, const AgClear *clear);

#endif
