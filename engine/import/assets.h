#ifndef AG_IMPORT_ASSETS_H
#define AG_IMPORT_ASSETS_H

#include "base/path.h"
#include "import/document.h"

/* All but the first two are textures. */
typedef enum AgAssetKind {
    AG_ASSET_DOCUMENT,
    AG_ASSET_SHADER,
    AG_ASSET_TEXTURE,
    AG_ASSET_CUBE_MAP,
    AG_ASSET_MIRRORED_CUBE_MAP,
} AgAssetKind;

/* One version of a file. The member for its kind is set. */
typedef struct AgContents {
    AgTexture texture;
    bool animated; /* the texture is the first of several frames */
    AgDocument *document;
    char *text;
} AgContents;

typedef struct AgAsset {
    AgAssetKind kind;
    AgImageUse use;
    char path[AG_PATH_SIZE];
    char folder[AG_PATH_SIZE]; /* the folder that an imported image must be in; or empty */
    uint64_t stamp;            /* of the version that was last tried */
    AgContents contents;       /* the last good version */
    AgError failure;           /* why a later version failed */
    AgShader shader;
    char *waiting;       /* GLSL that was read, but has not compiled yet */
    AgSiblings siblings; /* the includes and tabs that the document last read */
    AgEffect as_texture; /* the document with its defaults, for other effects' parameters */
} AgAsset;

struct AgAssets {
    AG_LIST(AgAsset *) files;
    AgHost host;
};

/* Changes with the file, and with a document's vertex shader. */
uint64_t ag_asset_stamp(const AgAsset *asset);
AgStatus ag_asset_read(AgAssets *assets, AgAsset *asset, AgContents *contents, AgError *error);
/* `renderer` may be NULL. */
void ag_contents_free(AgContents *contents, AgRenderer *renderer);

#endif
