#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "request.h"

AgStatus run_render(const Request *request, AgError *error);
AgStatus run_view(const Request *request, AgError *error);
AgStatus run_effects(const Request *request, AgError *error);
AgStatus run_info(const Request *request, AgError *error);
void print_help(void);

/* For a driver's name. A GPU's driver is easily missing, and little but the speed would show it. */
#define CPU_NOTICE "afterglow: drawing on the CPU, with %s\n"

#endif
