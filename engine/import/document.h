/* A document is a parsed shader file, in one form for all formats: its parameters, its buffers, and
 * the passes that fill them. Each format has a reader that builds one, and execute.c runs it. */
#ifndef AG_IMPORT_DOCUMENT_H
#define AG_IMPORT_DOCUMENT_H

#include "base/list.h"
#include "import/glsl/translate.h"
#include "import/sound.h"

#include <afterglow/plan.h>
#include <afterglow/shader_file.h>

enum { AG_NONE = -1 };

enum { AG_SHADERTOY_CHANNELS = 4, AG_CUBE_TAB_SIDE = 1024, AG_MAX_NOTES = 1024 };

/* What a parameter is, beyond its row in the table. */
typedef struct AgFileInput {
    AgInputKind kind;
    const char *uniform;       /* its name in the GLSL */
    const char *file;          /* the image that the shader file names as its default */
    bool file_is_optional;     /* if it is absent, the parameter has to be set */
    const AgTexture *imported; /* that image */
    const char *footage;       /* the path of the file, if it is video or music and is present */
    AgShape shape;             /* that its file is read as */
    bool mirrored;             /* a cube map that is turned upside down as it is read */
    bool has_no_default;       /* so it is zero or blank until it is set */
    bool is_guess;             /* its buffer was guessed from the channel's number */
    AgSoundImage sound;
} AgFileInput;

typedef struct AgBuffer {
    const char *name;
    const char *width, *height; /* formulas; NULL is the picture's */
    bool persistent;            /* set by an ISF header; execute.c works it out for other formats */
    bool is_float;
    bool is_cube; /* of half floats */
} AgBuffer;

/* A sampler, which reads a parameter or a buffer. With both, the buffer is the default. */
typedef struct AgChannel {
    const char *name;
    int param, buffer;
    AgFilter filter;
    AgWrap wrap;
    bool mipmaps, upside_down, linear_light;
    bool red_only;        /* green and blue read as 0 */
    bool for_images_only; /* anything else on it is clamped, and has no mipmaps */
} AgChannel;

typedef struct AgFilePass {
    AgShader fragment, vertex;
    int target;                       /* a buffer, or AG_NONE */
    int first_channel, channel_count; /* in the document's */
} AgFilePass;

/* A pass's fragment shader with its iChannel samplers declared in other shapes than 2D. */
typedef struct AgShapedPass {
    int pass;
    AgShape shapes[AG_SHADERTOY_CHANNELS];
    AgShader *fragment;
} AgShapedPass;

/* What the engine gives a uniform that a file declares under a well-known name. */
typedef enum AgQuantity {
    AG_QUANTITY_TIME,
    AG_QUANTITY_DELTA,
    AG_QUANTITY_FRAME,
    AG_QUANTITY_DATE,
    AG_QUANTITY_RESOLUTION,
    AG_QUANTITY_SURFACE,       /* the picture's size, with a height of 1 */
    AG_QUANTITY_POINTER,       /* in pixels */
    AG_QUANTITY_POINTER_SHARE, /* from 0 to 1 */
    AG_QUANTITY_SAMPLER_SIZE,
} AgQuantity;

typedef struct AgKnownUniform {
    const char *name;
    AgType type;
    AgQuantity quantity;
    const char *sampler; /* whose size it is */
} AgKnownUniform;

/* The words that a texture parameter takes in place of a file: see channels.h. */
enum { AG_CHANNEL_WORDS = 8 };

/* What the program supplies to every document: the sound, the date and the keyboard. */
typedef struct AgHost {
    AgSamples sound;
    uint64_t sound_version;
    bool has_date;
    double date;
    AgTexture keyboard; /* of `keys` */
    uint8_t keys[3][AG_KEY_CODES][4];
    AgTexture words[AG_CHANNEL_WORDS]; /* placeholders for those words; only their ids matter */
} AgHost;

typedef enum AgDialect { AG_DIALECT_ISF, AG_DIALECT_SHADERTOY, AG_DIALECT_PLAIN } AgDialect;

typedef struct AgDocument {
    AgEffectType type;
    const char *path;
    AgDialect dialect;
    bool opaque;              /* the last pass's alpha is always 1 */
    char notes[AG_MAX_NOTES]; /* lines for ag_shader_notes */
    AgSiblings *siblings;     /* while it is being read; may be NULL */
    bool uses_date;
    const AgHost *host;

    AgParam params[AG_MAX_PARAMS + 1];
    AgFileInput inputs[AG_MAX_PARAMS];
    int param_count;
    AgBuffer buffers[AG_MAX_SHADER_PASSES];
    int buffer_count;
    AgFilePass passes[AG_MAX_SHADER_PASSES];
    int pass_count;
    AG_LIST(AgChannel) channels;
    AG_LIST(AgKnownUniform) known;
    AG_LIST(AgShapedPass) shaped; /* made as they are needed */

    _Atomic int width, height; /* of the view that it last ran in */

    AG_LIST(void *) owned;
    bool out_of_memory;
} AgDocument;

static inline const AgChannel *ag_channel_of(const AgDocument *document, const AgFilePass *pass,
                                             int index) {
    return &document->channels.items[pass->first_channel + index];
}

/* `vertex` is the .vs file beside it, and may have no source. With no `siblings`, it reads no
 * files.
 */
AgStatus ag_parse_document(AgDocument **result, AgShader file, AgShader vertex,
                           AgSiblings *siblings, AgError *error);
void ag_document_free(AgDocument *document);
/* NULL for a type that is not from a file. */
AgDocument *ag_document_of(const AgEffectType *type);
/* The `plan` function of every document's effect type. */
AgLayer ag_plan_document(AgPlan *plan, const AgEffect *effect, AgLayer picture);
/* `effect` may be NULL, to check the formula alone. */
bool ag_buffer_side(const AgDocument *document, const AgEffect *effect, const char *formula,
                    const AgView *view, double *side);

/* For the readers of each format. */

/* Where the JSON of an ISF header starts, or NULL. */
const char *ag_find_isf_header(const char *text);
AgStatus ag_read_isf(AgDocument *document, const char *text, AgShader vertex, AgError *error);
AgStatus ag_read_shadertoy_code(AgDocument *document, const char *text, AgError *error);
AgStatus ag_read_shadertoy_export(AgDocument *document, const char *text, AgError *error);
AgStatus ag_read_plain_glsl(AgDocument *document, const char *text, AgError *error);
AgStatus ag_read_transition(AgDocument *document, const char *text, AgError *error);

/* Whether the text declares the time or the resolution as plain GLSL's hosts name them. */
bool ag_declares_plain_uniforms(const char *text);
/* Finds a source for each uniform that the user declared: a quantity, a buffer or a parameter. */
AgStatus ag_connect_uniforms(AgDocument *document, AgFilePass *pass,
                             const AgTranslation *translation, AgError *error);

/* These make the document own some memory, or a formatted string. If memory runs out, they set
 * `out_of_memory`, and return NULL and "". */
void *ag_own(AgDocument *document, void *memory);
AG_PRINTF(2, 3) const char *ag_own_text(AgDocument *document, const char *format, ...);
/* The numbers with commas between them. */
const char *ag_own_numbers(AgDocument *document, const float *numbers, int count);
int ag_param_index(const AgDocument *document, const char *name);
AgStatus ag_add_param(AgDocument *document, AgParam param, AgFileInput input, AgError *error);
int ag_buffer_index(const AgDocument *document, const char *name);
/* A pass's channels must all be added before the next pass's. */
void ag_add_channel(AgDocument *document, AgFilePass *pass, AgChannel channel);
/* Adds a line to the notes, unless it is there already. */
AG_PRINTF(2, 3) void ag_add_note(AgDocument *document, const char *format, ...);
/* The name as the translated GLSL spells it. */
const char *ag_own_glsl_name(AgDocument *document, const char *name);
/* Translates the pieces into the pass's vertex or fragment shader, and connects its uniforms.
 * `translation` may be NULL; what it receives lasts as long as the document. */
AgStatus ag_add_shader(AgDocument *document, AgFilePass *pass, const AgPiece *pieces, int count,
                       bool vertex, AgTranslation *translation, AgError *error);
/* NULL unless the translation has a uniform of that name, and uses it. */
const AgDeclared *ag_used_uniform(const AgTranslation *translation, const char *name);

#endif
