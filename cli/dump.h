/* --dump: the names of the files that show each pass and layer. */
#ifndef CLI_DUMP_H
#define CLI_DUMP_H

#include <afterglow/error.h>

#include <limits.h>

/* `output` has an extension. For out.png, the third pass and the label "blur up + output", that is
 * out.03-blur-up-output.png. */
AgStatus name_dump(char name[PATH_MAX], const char *output, int number, const char *label,
                   AgError *error);

#endif
