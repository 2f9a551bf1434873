#include "model.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Part {
    AgGeometry geometry;
    uint32_t *indices;
} Part;

typedef struct Surface {
    AgMaterial material;
    AgImage image;
} Surface;

static AgStatus fail(AgError *error, AgStatus status, const char *path, const char *cause) {
    ag_set_error(error, status, "cannot load '%s': %s", path, cause);
    return status;
}

/* An image is a file beside the model, or else inside it, where assimp names it like "*0". */
static AgStatus load_image(AgImage *image, const struct aiScene *file, const char *path,
                           const char *name, AgError *error) {
    unsigned long index = name[0] == '*' ? strtoul(name + 1, NULL, 10) : file->mNumTextures;
    if (index < file->mNumTextures) {
        const struct aiTexture *packed = file->mTextures[index];
        *image = (AgImage){.format = AG_FORMAT_SRGBA8};
        image->pixels = stbi_load_from_memory((const stbi_uc *)packed->pcData, (int)packed->mWidth,
                                              &image->width, &image->height, NULL, 4);
        return image->pixels ? AG_OK
                             : fail(error, AG_ERROR_MALFORMED, path,
                                    "an image in it is not a whole PNG or JPEG");
    }
    char beside[4096];
    const char *slash = strrchr(path, '/');
    snprintf(beside, sizeof beside, "%.*s%s", slash && name[0] != '/' ? (int)(slash + 1 - path) : 0,
             path, name);
    /* Models made on Windows have its separator. */
    for (char *c = beside; (c = strchr(c, '\\'));)
        *c = '/';
    return ag_image_load(image, beside, error);
}

static AgStatus load_surface(Surface *surface, const struct aiScene *file,
                             const struct aiMaterial *from, const char *path, AgError *error) {
    struct aiColor4D color = {1, 1, 1, 1};
    aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color);
    ag_material_set(&surface->material, "color", ag_color((AgColor){color.r, color.g, color.b, 1}));
    surface->material.cull = AG_CULL_NONE;
    struct aiString name;
    if (aiGetMaterialString(from, AI_MATKEY_TEXTURE_DIFFUSE(0), &name) != aiReturn_SUCCESS)
        return AG_OK;
    AG_TRY(load_image(&surface->image, file, path, name.data, error));
    AgTexture texture = ag_texture_from_image(surface->image);
    texture.wrap = AG_WRAP_REPEAT;
    texture.mipmaps = true;
    ag_material_set_texture(&surface->material, "image", texture);
    return AG_OK;
}

/* The geometry borrows assimp's arrays. */
static bool load_part(Part *part, const struct aiMesh *mesh) {
    AgGeometry *geometry = &part->geometry;
    *geometry = ag_geometry(AG_TRIANGLES, (int)mesh->mNumVertices);
    ag_geometry_set_attribute(geometry, "position", 3, &mesh->mVertices->x);
    if (mesh->mNormals)
        ag_geometry_set_attribute(geometry, "normal", 3, &mesh->mNormals->x);
    if (mesh->mTextureCoords[0])
        ag_geometry_set_attribute(geometry, "texcoord", 3, &mesh->mTextureCoords[0]->x);
    if (mesh->mColors[0])
        ag_geometry_set_attribute(geometry, "color", 4, &mesh->mColors[0]->r);
    geometry->indices = part->indices = calloc(mesh->mNumFaces, sizeof(uint32_t[3]));
    for (unsigned i = 0; part->indices && i < mesh->mNumFaces; i++)
        for (int corner = 0; corner < 3; corner++)
            part->indices[geometry->index_count++] = mesh->mFaces[i].mIndices[corner];
    return part->indices != NULL;
}

static void stand_on_origin(AgNode *root, const struct aiScene *file) {
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (unsigned i = 0; i < file->mNumMeshes; i++) {
        struct aiAABB box = file->mMeshes[i]->mAABB;
        const float corners[][3] = {{box.mMin.x, box.mMin.y, box.mMin.z},
                                    {box.mMax.x, box.mMax.y, box.mMax.z}};
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = fminf(low[axis], corners[0][axis]);
            high[axis] = fmaxf(high[axis], corners[1][axis]);
        }
    }
    float scale =
        1 / fmaxf(fmaxf(high[0] - low[0], high[1] - low[1]), fmaxf(high[2] - low[2], 1e-20f));
    for (int axis = 0; axis < 3; axis++) {
        root->scale[axis] = scale;
        root->position[axis] = -scale * (axis == 1 ? low[axis] : (low[axis] + high[axis]) / 2);
    }
}

/* Points and lines are left out, and every node's transform is applied. */
static const struct aiScene *read_triangles(const char *path) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_PP_SBP_REMOVE,
                               aiPrimitiveType_POINT | aiPrimitiveType_LINE);
    unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                     aiProcess_SortByPType | aiProcess_FindInvalidData | aiProcess_GenNormals |
                     aiProcess_PreTransformVertices | aiProcess_GenBoundingBoxes;
    const struct aiScene *file = aiImportFileExWithProperties(path, steps, NULL, settings);
    aiReleasePropertyStore(settings);
    return file;
}

AgStatus model_load(Model *model, const char *path, AgMaterial base, AgError *error) {
    const struct aiScene *file = model->file = read_triangles(path);
    if (!file || !file->mNumMeshes)
        return fail(error, AG_ERROR_FILE, path, file ? "it has no meshes" : aiGetErrorString());
    model->parts = calloc(file->mNumMeshes, sizeof *model->parts);
    model->nodes = calloc(file->mNumMeshes, sizeof *model->nodes);
    model->surfaces = calloc(file->mNumMaterials, sizeof *model->surfaces);
    if (!model->parts || !model->nodes || !model->surfaces)
        return fail(error, AG_ERROR_MEMORY, path, "out of memory");

    for (unsigned i = 0; i < file->mNumMaterials; i++) {
        model->surfaces[i].material = base;
        AG_TRY(load_surface(&model->surfaces[i], file, file->mMaterials[i], path, error));
    }
    for (unsigned i = 0; i < file->mNumMeshes; i++) {
        const struct aiMesh *mesh = file->mMeshes[i];
        if (!load_part(&model->parts[i], mesh))
            return fail(error, AG_ERROR_MEMORY, path, "out of memory");
        model->nodes[i] =
            ag_node(&model->parts[i].geometry, &model->surfaces[mesh->mMaterialIndex].material);
    }
    model->root = ag_group(model->nodes, (int)file->mNumMeshes);
    stand_on_origin(&model->root, file);
    return AG_OK;
}

void model_free(Model *model) {
    for (unsigned i = 0; model->parts && i < model->file->mNumMeshes; i++)
        free(model->parts[i].indices);
    for (unsigned i = 0; model->surfaces && i < model->file->mNumMaterials; i++)
        ag_image_free(&model->surfaces[i].image);
    free(model->parts);
    free(model->surfaces);
    free(model->nodes);
    aiReleaseImport(model->file);
}
