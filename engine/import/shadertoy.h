/* A Shadertoy shader as its tabs, whether they come from an export or from files. */
#ifndef AG_IMPORT_SHADERTOY_H
#define AG_IMPORT_SHADERTOY_H

#include "import/document.h"

/* In the order in which they run. */
enum { AG_TAB_BUFFER_A, AG_TAB_CUBE = 4, AG_TAB_IMAGE, AG_TAB_COUNT };

/* What a tab has on one channel. */
typedef struct AgTabChannel {
    bool given; /* by the export or the file; otherwise the channel is empty, or is guessed */
    bool reads_tab;
    int tab;
    AgFileInput input;  /* unless it reads a tab */
    AgChannel sampling; /* its name, parameter and buffer are ignored */
} AgTabChannel;

typedef struct AgTab {
    AgShader code; /* with no source if there is no such tab */
    AgTabChannel channels[AG_SHADERTOY_CHANNELS];
} AgTab;

typedef struct AgTabs {
    AgTab tabs[AG_TAB_COUNT];
    AgShader common;
    bool has_sound;
    bool exported; /* so every channel is known */
} AgTabs;

/* Adds a pass for each tab. */
AgStatus ag_add_tabs(AgDocument *document, const AgTabs *tabs, AgError *error);

#endif
