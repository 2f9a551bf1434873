/* Another driver, made by replacing some of the functions of the mock host's. */
#ifndef TESTS_SUPPORT_IMITATION_H
#define TESTS_SUPPORT_IMITATION_H

#include "support/host.h"

/* Call these first. The real function stays in `host`. */
#define IMITATE(name, function) imitate("gl" #name, (AgGlFunction)(function))
void imitate(const char *name, AgGlFunction function);
void hide_extension(const char *name);

/* Opens a host, and `renderer` in it, which takes the driver for a GPU's. */
void open_imitation(HostKind kind);
/* From here on, the test fails if the renderer calls a function that waits for the driver. */
void forbid_waiting(void);
void allow_waiting(void);

#endif
