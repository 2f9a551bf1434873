/* A glTF or OBJ file as nodes, through assimp. The engine itself reads no models. */
#ifndef MIRROR_ROOM_MODEL_H
#define MIRROR_ROOM_MODEL_H

#include <afterglow/afterglow.h>

typedef struct Model {
    AgNode root; /* one unit at its longest, and standing on the origin */
    const struct aiScene *file;
    struct Part *parts;
    struct Surface *surfaces;
    AgNode *nodes;
} Model;

/* Its materials are `base`, with the file's `color` and `image`. Free it even if this fails. */
AgStatus model_load(Model *model, const char *path, AgMaterial base, AgError *error);
void model_free(Model *model);

#endif
