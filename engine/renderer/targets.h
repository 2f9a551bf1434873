/* The GL side of a render target: built on first use, rebuilt on change. */
#ifndef AG_RENDERER_TARGETS_H
#define AG_RENDERER_TARGETS_H

#include "renderer/cache.h"

/* A texture whose mipmaps are made when a draw first asks for them. */
typedef struct AgStoredTexture {
    AgGlObject object;
    bool mipmaps_current;
} AgStoredTexture;

/* A framebuffer that draws go to. */
typedef struct AgSurface {
    GLuint framebuffer;
    unsigned attachments; /* one bit for each that it takes */
} AgSurface;

/* Stands for depth where a number stands for an attachment. */
enum { AG_DEPTH_SLOT = AG_MAX_ATTACHMENTS };

typedef struct AgTargetStorage {
    AgRenderTarget description;
    AgFormat formats[AG_MAX_ATTACHMENTS];
    AgStoredTexture colors[AG_MAX_ATTACHMENTS];
    AgGlObject framebuffer, depth;
    AgGlObject sample_framebuffer, sample_colors[AG_MAX_ATTACHMENTS], sample_depth;
    /* Multisampled colour and single-sample data are two surfaces, and every draw goes to both. */
    AgSurface surfaces[2];
    int surface_count;
    int samples;         /* how many the driver gave; 1 without a sample framebuffer */
    unsigned unresolved; /* one bit for each texture that is older than its samples */
} AgTargetStorage;

/* Finds, builds or rebuilds the storage. If that fails, the old storage stays. */
AgStatus ag_target_prepare(AgRenderer *renderer, const AgRenderTarget *target,
                           AgTargetStorage **storage);
AgTargetStorage *ag_target_find(AgRenderer *renderer, AgId id);
/* Binds a surface, with the attachments in `written` open to drawing. */
void ag_target_bind(AgGl *gl, AgTargetStorage *storage, int surface, unsigned written);
/* Clears `area` of a surface, or all of it if that is empty. */
void ag_target_clear(AgGl *gl, AgTargetStorage *storage, int surface, const float color[4],
                     float depth, AgRect area);
/* Brings the texture of an attachment, or of AG_DEPTH_SLOT, up to date with its samples. */
AgStatus ag_target_resolve(AgRenderer *renderer, AgTargetStorage *storage, int slot);
/* Data are never averaged. */
bool ag_is_data(AgFormat format);

/* These two are about the framebuffer that is bound. */
AgStatus ag_check_complete(AgGl *gl, const char *label, AgError *error);
void ag_open_attachments(AgGl *gl, unsigned attachments);

static inline GLenum ag_color_point(int slot) {
    return GL_COLOR_ATTACHMENT0 + (GLenum)slot;
}

AgFormat ag_attachment_format(const AgRenderTarget *target, int slot);
/* The first attachment that holds ids, or -1. */
int ag_id_attachment(const AgRenderTarget *target);

#endif
