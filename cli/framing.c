#include "framing.h"

#include "fail.h"

#include <math.h>

/* A shape is the largest such part, in the middle. */
static AgRect rect_of(const Crop *crop, int width, int height) {
    AgRect rect = crop->rect;
    if (crop->shape > 0) {
        rect.width = (int)fmax(fmin(round(height * crop->shape), width), 1);
        rect.height = (int)fmax(fmin(round(width / crop->shape), height), 1);
    }
    if (!crop->placed) {
        rect.x = (width - rect.width) / 2;
        rect.y = (height - rect.height) / 2;
    }
    return rect;
}

static AgStatus find_part(const Project *project, const Crop *crop, AgRect *part, AgError *error) {
    int width = project->source.width, height = project->source.height;
    *part = crop->text ? rect_of(crop, width, height) : (AgRect){0, 0, width, height};
    if (crop->text && !project->footage)
        return WRONG_USAGE(error, "--crop is for images and videos: give a shader a --size");
    if (part->width > width - fmax(part->x, 0) || part->height > height - fmax(part->y, 0))
        return WRONG_USAGE(error, "--crop %s does not lie within '%s', which is %dx%d", crop->text,
                           project->request->stages[0], width, height);
    return AG_OK;
}

/* Whether the shapes differ only by the rounding of their sides. */
static bool is_same_shape(AgRect part, const AgView *view) {
    return fabs((double)part.width * view->height - (double)part.height * view->width) <=
           (fmax(part.width, part.height) + fmax(view->width, view->height)) / 2;
}

AgStatus frame_output(Project *project, const Output *output, AgExport *job, AgError *error) {
    AgRect part;
    AG_TRY(find_part(project, &output->crop, &part, error));
    *job = output->job;
    job->view.width = part.width;
    job->view.height = part.height;
    job->view.seed = project->request->seed;
    if (output->size)
        AG_TRY(ag_export_parse_size(job, output->size, error));

    AgPicture *picture = &project->picture;
    picture->crop = output->crop.text ? part : (AgRect){0};
    /* Rounding must not leave an empty line along one edge. */
    bool fills = (output->keeps_shape || output->crop.text) && is_same_shape(part, &job->view);
    picture->fit = fills ? AG_FIT_COVER : project->request->fit;
    return project_set_background(project, output->background, error);
}
