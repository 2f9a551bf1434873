/* Files of kinds that no decoder here reads. */
#ifndef AG_IMAGE_FOREIGN_H
#define AG_IMAGE_FOREIGN_H

#include "image/decoder.h"

/* Fails with a message that names the file's kind, if its first bytes or its name tell. */
AgStatus ag_refuse_foreign_file(AgDecoding *decoding);

#endif
