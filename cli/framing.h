/* Which part of the source an output shows, and at what size. */
#ifndef CLI_FRAMING_H
#define CLI_FRAMING_H

#include "project.h"

/* Gives the picture the output's crop and background, and `job` its size.
 */
AgStatus frame_output(Project *project, const Output *output, AgExport *job, AgError *error);

#endif
