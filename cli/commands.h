#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "request.h"

AgStatus run_render(const Request *request, AgError *error);
AgStatus run_view(const Request *request, AgError *error);
AgStatus run_effects(const Request *request, AgError *error);
AgStatus run_info(const Request *request, AgError *error);
void print_help(void);

#endif
