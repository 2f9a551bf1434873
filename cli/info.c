/* afterglow info */
#include "commands.h"

#include <afterglow/shader_file.h>

#include <stdio.h>

enum { MAX_DEVICES = 32 };

static const char *yes_or_no(bool yes) {
    return yes ? "yes" : "no";
}

static void print_driver(const AgDriverInfo *driver) {
    printf("Driver\n"
           "  name                %s\n"
           "  vendor              %s\n"
           "  version             %s\n"
           "  draws on            the %s\n"
           "  largest texture     %d pixels a side\n"
           "  samples             %d\n"
           "  samplers            %d\n",
           driver->name, driver->vendor, driver->version, driver->software ? "CPU" : "GPU",
           driver->max_size, driver->max_samples, driver->max_samplers);
    printf("  half-float targets  %s\n"
           "  float targets       %s\n"
           "  float filtering     %s\n"
           "  float blending      %s\n"
           "  timer queries       %s\n",
           yes_or_no(driver->half_targets), yes_or_no(driver->float_targets),
           yes_or_no(driver->float_filtering), yes_or_no(driver->float_blending),
           yes_or_no(driver->timer_queries));
}

static void print_limits(void) {
    printf("Limits\n"
           "  source              %d megapixels\n"
           "  output              %d pixels a side\n"
           "  effects             %d\n"
           "  shader file         %d KiB, %d passes, %d MiB of buffers\n",
           AG_MAX_SOURCE_PIXELS / 1000000, AG_MAX_IMAGE_SIDE, MAX_STAGES - 1,
           AG_MAX_SHADER_BYTES >> 10, AG_MAX_SHADER_PASSES, AG_MAX_SHADER_BUFFER_MIB);
}

AgStatus run_info(const Request *request, AgError *error) {
    AgDevice devices[MAX_DEVICES];
    int count = ag_list_devices(devices, MAX_DEVICES);
    AgRenderer *renderer;
    AG_TRY(ag_renderer_create(&renderer, &request->renderer, error));
    puts("Devices");
    for (int i = 0; i < count; i++)
        printf("  %d: %s\n", i, devices[i].name);
    print_driver(ag_renderer_driver(renderer));
    print_limits();
    ag_renderer_destroy(renderer);
    return AG_OK;
}
