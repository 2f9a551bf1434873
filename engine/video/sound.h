#ifndef AG_VIDEO_SOUND_H
#define AG_VIDEO_SOUND_H

#include "video/media.h"

#include <afterglow/footage.h>

const AgMedia *ag_sound_media(const AgSound *sound);

#endif
