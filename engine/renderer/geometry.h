/* The GL side of geometry. */
#ifndef AG_RENDERER_GEOMETRY_H
#define AG_RENDERER_GEOMETRY_H

#include "renderer/draw_list.h"
#include "renderer/programs.h"

/* Finds the buffers, checking and uploading the arrays if they have changed. */
AgStatus ag_geometry_prepare(AgRenderer *renderer, const AgGeometry *geometry,
                             AgGeometryStorage **storage);
/* False if a copy with other arrays has since taken the buffers. */
bool ag_geometry_is_stored(const AgGeometryStorage *storage, const AgGeometry *geometry);
/* Feeds the program's inputs from the attributes of the same names, those of `instances` first. */
void ag_geometry_bind(AgGl *gl, AgBuffers vertices, AgBuffers instances, const AgProgram *program);
/* After that, feeds it the AgPlaces in `buffer`. */
void ag_feed_merged(AgGl *gl, const AgProgram *program, AgGlObject buffer, int first);
void ag_geometry_draw(AgGl *gl, const AgGeometry *geometry, int instances);

/* Fresh storage each time, so that the driver need not wait for draws that use the old. */
AgStatus ag_fill_buffer(AgGl *gl, AgGlBuffer *buffer, GLenum binding, size_t size, const void *data,
                        const char *label, AgError *error);

#endif
